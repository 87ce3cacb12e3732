"""The facts that bring a club's tournament in line with the club's hosts and members.

A host may still rename or remove an entrant in the tournament alone. So each member's link holds
what was last seen of them, and only a later change in the club is copied.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tilerace.domain.clubs import ClubList, Member, Place
from tilerace.domain.players import Player
from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.tournament import TournamentState
from tilerace_engine.tournament import Standing
from tilerace_engine.tournament.fixtures import Side

NameInPublic = Callable[[str, str], str]
"""The name filter, which takes a guest's id and name."""


def follow_club(
    state: TournamentState,
    club: ClubList | None,
    present: Mapping[str, Player],
    in_public: NameInPublic,
    at: int,
) -> Iterator[facts.Fact]:
    """Each fact must be applied before the next is taken. `club` is None if it is gone."""
    if state.phase == "signup" and (club is None or club.is_called_off):
        yield _act(at, actions.Delete())
        return
    if club is None:
        return
    if set(club.hosts) != state.club_hosts:
        yield facts.ClubHostsChanged(at, club.hosts)
    yield from _withdraw_former(state, club.members, at)
    if state.phase == "finished":
        return
    yield from _link_entrants(state, club.members, at)
    yield from _list_members(state, club.members, at)
    guests = {member.guest for member in club.members}
    # All releases come first, since a guest may have become another member.
    for member, entrant in _entered(state, club.members):
        yield from _copy_changes(state, member, entrant, guests, at)
    come = {it: present[it.guest] for it in club.members if it.guest and it.guest in present}
    for member, player in come.items():
        if member.number not in state.member_links:
            yield from _enter(state, member, player, in_public, at)
    for member, entrant in _entered(state, list(come)):
        yield from _welcome(state, member, entrant, come[member], at)


def places_of(state: TournamentState, table: Sequence[Standing]) -> dict[int, Place]:
    """By member who came. Visitors and bots fill places too, so a place is the tournament's own."""
    came = _seeds_who_came(state)
    table = [line for line in table if line.entrant in came or any(line.placings)]
    tied = Counter(line.rank for line in table)
    ranks = {state.entrants.by_seed[line.entrant].member: line.rank for line in table}
    return {it: Place(rank, tied[rank]) for it, rank in ranks.items() if it is not None and rank}


def _seeds_who_came(state: TournamentState) -> set[Side | None]:
    """A bye or a walkover proves nothing. But someone may have waited, and never got a match."""
    came: set[Side | None] = {
        it.seed
        for it in state.entrants.by_seed
        if it.checked_in and it.status == "playing" and not it.missed_last
    }
    for fixture in state.started().tournament.fixtures.values():
        if (result := fixture.result) is None or fixture.automatic:
            continue
        if not result.forfeit:
            came.update(fixture.sides)
        elif result.winner is not None:
            came.add(fixture.sides[result.winner])
    return came


def _act(at: int, action: actions.Action) -> facts.Acted:
    return facts.Acted(at, facts.CLUB, "", action)


def _link(member: Member, entrant: Entrant) -> facts.MemberLink:
    return facts.MemberLink(member.number, entrant.number, member.renames, member.guest)


def _entered(state: TournamentState, members: list[Member]) -> list[tuple[Member, Entrant]]:
    by_member = {entrant.member: entrant for entrant in state.entrants.listed}
    return [(it, by_member[it.number]) for it in members if it.number in by_member]


def _is_in_match(state: TournamentState, entrant: Entrant) -> bool:
    """A change in the club waits for the end of a match, whose result may be on its way."""
    fixture = state.ready_match_of(entrant)
    return fixture is not None and fixture.id in state.started().live


def _withdraw_former(
    state: TournamentState, members: list[Member], at: int
) -> Iterator[facts.Fact]:
    current = {None, *(member.number for member in members)}
    for entrant in [it for it in state.entrants.listed if it.member not in current]:
        is_playing = entrant.status == "playing" and state.phase != "finished"
        if is_playing and not _is_in_match(state, entrant):
            yield _act(at, actions.Withdraw(entrant.number))


def _link_entrants(state: TournamentState, members: list[Member], at: int) -> Iterator[facts.Fact]:
    """A member may have signed up as a visitor, or a host may have put their name back."""
    entered = {member.number for member, _ in _entered(state, members)}
    free = [it for it in state.entrants.listed if it.member is None and it.level is None]
    by_guest = {it.guest.id: it for it in free if it.guest}
    by_name = {it.name: it for it in free if it.guest is None}
    links = [
        _link(member, entrant)
        for member in members
        if member.number not in entered
        and (entrant := by_guest.get(member.guest or "") or by_name.get(member.name))
    ]
    if links:
        yield facts.MembersLinked(at, links)


def _list_members(state: TournamentState, members: list[Member], at: int) -> Iterator[facts.Fact]:
    """Before the start, if the format has room for all. Any other member enters when they come."""
    new = [it for it in members if it.number not in state.member_links and not it.chose_name]
    if new and state.matches is None and len(new) <= _places_left(state):
        yield _act(at, actions.Add(state.entrants.respelled(it.name for it in new)))
        yield facts.MembersLinked(at, list(map(_link, new, state.entrants.listed[-len(new) :])))


def _enter(
    state: TournamentState, member: Member, player: Player, in_public: NameInPublic, at: int
) -> Iterator[facts.Fact]:
    """A name that they chose is a sign-up's, which the tournament may filter or replace."""
    is_open = _places_left(state) > 0 and (state.matches is None or state.takes_late_sign_ups())
    if not is_open or player.id in state.entrants.by_guest or player.id in state.entrants.barred:
        return
    name = in_public(player.id, member.name) if state.terms.public else member.name
    [name] = state.entrants.respelled([name])
    if member.chose_name:
        yield facts.SignedUp(at, replace(player, name=name))
    else:
        yield _act(at, actions.Add([name]))
    yield facts.MembersLinked(at, [_link(member, state.entrants.listed[-1])])


def _places_left(state: TournamentState) -> int:
    return state.terms.format.capacity - len(state.entrants.listed)


def _copy_changes(
    state: TournamentState, member: Member, entrant: Entrant, guests: set[str | None], at: int
) -> Iterator[facts.Fact]:
    link = state.member_links[member.number]
    guest = link.guest
    if link.renames != member.renames:
        [name] = state.entrants.respelled([member.name], entrant)
        yield _act(at, actions.Rename(entrant.number, name))
    if guest != member.guest:
        if entrant.guest is None or entrant.guest.id == member.guest:
            guest = member.guest
        # A member's new browser takes over only when it comes, so that their match can go on.
        elif (not member.guest or entrant.guest.id in guests) and not _is_in_match(state, entrant):
            yield _act(at, actions.Reissue(entrant.number))
            guest = member.guest
    if (seen := facts.MemberLink(member.number, entrant.number, member.renames, guest)) != link:
        yield facts.MembersLinked(at, [seen])


def _welcome(
    state: TournamentState, member: Member, entrant: Entrant, player: Player, at: int
) -> Iterator[facts.Fact]:
    """A member who has come plays as their entrant, and is checked in."""
    is_new_guest = state.member_links[member.number].guest != member.guest
    if player.id not in state.entrants.by_guest and (entrant.guest is None or is_new_guest):
        yield facts.Claimed(at, entrant.number, player)
    is_theirs = state.entrants.by_guest.get(player.id) is entrant
    if is_theirs and entrant.seed is None and not entrant.checked_in and state.is_check_in_open(at):
        yield facts.CheckedIn(at, entrant.number, True)
