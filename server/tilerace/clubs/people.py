"""Changes to a club's members and hosts. Each function returns a changed copy, or refuses."""

from collections.abc import Iterable

from msgspec.structs import replace

from tilerace.clubs.club import MOST_HOSTS, MOST_MEMBERS, Club
from tilerace.domain.clubs import Member
from tilerace.domain.generated_names import generated_name
from tilerace.domain.names import clean_name, comparison_key
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal


def add(club: Club, names: Iterable[str]) -> Club:
    taken = _names(club)
    added = []
    for number, name in enumerate(names, club.members_ever):
        added.append(Member(number, _distinct(clean_name(name), taken)))
        taken.add(comparison_key(added[-1].name))
    if len(club.members) + len(added) > MOST_MEMBERS:
        raise Refusal("club_full", f"a club may have at most {MOST_MEMBERS} members")
    members = (*club.members, *added)
    return replace(club, members=members, members_ever=club.members_ever + len(added))


def join(club: Club, player: Player, name: str | None) -> Club:
    if club.member_of(player.id):
        return club
    if not club.open and player.id not in club.hosts:
        raise Refusal("entry_closed", "only a host adds members to this club")
    name = player.name if name is None else name
    if club.generated_names:
        name = generated_name(club.secret, player.id, name, _names(club))
    club = add(club, [name])
    member = replace(club.members[-1], guest=player.id, joined_alone=True)
    return _with(club, replace(member, chose_name=not club.generated_names))


def use_key(club: Club, player_id: str, key: str) -> Club:
    """A guest is one member at a time, so that pupils can take turns at a school's computer."""
    if (member := club.holder_of(key)) is not None:
        if (before := club.member_of(player_id)) is not None:
            club = _with(club, replace(before, guest=None))
        return _with(club, replace(member, guest=player_id))
    if player_id in club.hosts:
        return club
    if len(club.hosts) >= MOST_HOSTS:
        raise Refusal("club_full", f"a club may have at most {MOST_HOSTS} hosts")
    return replace(club, hosts=(*club.hosts, player_id))


def leave(club: Club, player_id: str) -> Club:
    """Someone on a host's list stays on it, with their results and their link."""
    if (member := club.member_of(player_id)) is None:
        return club
    if member.joined_alone:
        return remove(club, member.number)
    return _with(club, replace(member, guest=None))


def rename(club: Club, number: int, name: str) -> Club:
    member = _require_member(club, number)
    name = _distinct(clean_name(name), _names(club) - {comparison_key(member.name)})
    return _with(club, replace(member, name=name, chose_name=False, renames=member.renames + 1))


def reissue(club: Club, number: int) -> Club:
    member = _require_member(club, number)
    return _with(club, replace(member, guest=None, reissues=member.reissues + 1))


def remove(club: Club, number: int) -> Club:
    return replace(club, members=tuple(it for it in club.members if it.number != number))


def generate_names(club: Club) -> Club:
    """For the members who chose their own."""
    for member in club.members:
        if member.chose_name:
            name = generated_name(club.secret, str(member.number), member.name, _names(club))
            club = rename(club, member.number, name)
    return club


def revoke_hosts(club: Club, by: str) -> Club:
    # Whoever finds a host's link cannot use it to shut the founder out.
    hosts = tuple(dict.fromkeys([club.hosts[0], by]))
    return replace(club, hosts=hosts, host_reissues=club.host_reissues + 1)


def rename_guest(club: Club, player_id: str, name: str) -> Club:
    """The operator changes the tournaments' logs too, so this does not count as a rename."""
    if (member := club.member_of(player_id)) is None:
        return club
    name = _distinct(name, _names(club) - {comparison_key(member.name)})
    return _with(club, replace(member, name=name))


def erase_guest(club: Club, player_id: str) -> Club:
    members = tuple(it for it in club.members if it.guest != player_id)
    hosts = tuple(it for it in club.hosts if it != player_id)
    refs = tuple(it for it in club.refs if not it.startswith(f"{player_id}:"))
    return replace(club, members=members, hosts=hosts, refs=refs)


def _require_member(club: Club, number: int) -> Member:
    for member in club.members:
        if member.number == number:
            return member
    raise Refusal("not_now", "there is no such member")


def _with(club: Club, changed: Member) -> Club:
    members = tuple(changed if it.number == changed.number else it for it in club.members)
    return replace(club, members=members)


def _names(club: Club) -> set[str]:
    return {comparison_key(member.name) for member in club.members}


def _distinct(name: str, taken: set[str]) -> str:
    """A name that is taken gets a number, as in a tournament."""
    distinct, number = name, 1
    while comparison_key(distinct) in taken:
        number += 1
        distinct = f"{name} ({number})"
    return distinct
