"""A club as the store holds it, and the keys in its links."""

from typing import Literal

from msgspec import Struct

from tilerace.domain.clubs import Member
from tilerace.domain.refusal import Refusal
from tilerace.tournaments.state.actions import Terms
from tilerace.tournaments.state.keys import derived_key, is_same

INVITE_KIND = "club"
MOST_MEMBERS = 300
MOST_HOSTS = 20
MOST_SEASONS = 30
MOST_IN_A_SEASON = 60
MOST_OPEN = 20


class Season(Struct, frozen=True, omit_defaults=True):
    number: int
    name: str = ""
    points: tuple[int, ...] = (10, 8, 6, 5, 4, 3, 2, 1)
    """For each place. The last is also for every place after it."""
    best: int | None = None
    """How many of a member's results count, or None for all."""
    tournaments: tuple[str, ...] = ()
    """Each is in the season in which it first finished."""
    left_out: tuple[str, ...] = ()


class OpenTournament(Struct, frozen=True):
    """The last report of a tournament whose log has not closed."""

    version: int
    name: str
    at: int | None
    phase: Literal["signup", "running", "finished", "deleted"]
    has_finished: bool = False
    """At any time. So it has had its season, even if a host has deleted that since."""


class Weekly(Struct, frozen=True, omit_defaults=True):
    terms: Terms
    weekday: int
    """Monday is 0."""
    minute: int
    """Of the day, on the clocks of `zone`."""
    zone: str
    number: int
    """Which of the club's schedules this is. A new time is a new schedule, with new ids."""
    next_day: int
    """The first day whose tournament has not been opened, as a date's ordinal."""
    key_proof: str
    """Of the hosting key that the host gave."""
    skipped: tuple[int, ...] = ()
    unplayed: int = 0
    """How many have been opened since a tournament of the club last started."""
    stopped: Literal["hosting_key", "no_host", "unplayed"] | None = None


class Club(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    secret: str = ""
    """Its keys and its weekly tournaments' ids follow from this. Empty if there is no such club."""
    invite: str = ""
    listed: bool = False
    open: bool = False
    generated_names: bool = False
    hosts: tuple[str, ...] = ()
    """The first is the founder, or whoever has been a host for longest."""
    host_reissues: int = 0
    members: tuple[Member, ...] = ()
    members_ever: int = 0
    seasons: tuple[Season, ...] = ()
    """The last is the current one."""
    tournaments: dict[str, OpenTournament] = {}
    weekly: Weekly | None = None
    schedules_ever: int = 0
    cancelled: tuple[str, ...] = ()
    """The last few weekly tournaments that were called off. Each deletes itself."""
    refs: tuple[str, ...] = ()
    """Of the last few actions, so that one that is sent again is done once."""
    renewed_at: int = 0
    hidden: bool = False
    """The operator keeps it from being listed."""

    def member_of(self, player_id: str | None) -> Member | None:
        return next((it for it in self.members if player_id and it.guest == player_id), None)

    def has_role_for(self, player_id: str | None) -> bool:
        return player_id in self.hosts or self.member_of(player_id) is not None

    def season_of(self, tournament_id: str) -> Season | None:
        return next((it for it in self.seasons if tournament_id in it.tournaments), None)

    def is_invite(self, typed: str | None) -> bool:
        return is_same((typed or "").strip().upper(), self.invite)

    def host_key(self) -> str:
        return derived_key(self.secret, "host", self.host_reissues)

    def member_key(self, member: Member) -> str:
        return derived_key(self.secret, str(member.number), member.reissues)

    def holder_of(self, key: str) -> Member | None:
        """None for the hosts' key. A wrong key is refused."""
        holder = key.partition("-")[0]
        member = next((it for it in self.members if str(it.number) == holder), None)
        if not is_same(key, self.member_key(member) if member else self.host_key()):
            raise Refusal("bad_key", "that link is wrong, or a host has replaced it")
        return member

    def require_host(self, player_id: str) -> None:
        if player_id not in self.hosts:
            raise Refusal("not_host", "only a host of this club may do that")
