"""A tournament's state, and the changes that both hosts and entrants can bring about."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tilerace.domain.players import StatusReason
from tilerace.tournaments.state import facts, formats
from tilerace.tournaments.state.entrants import Entrant, Entrants
from tilerace.tournaments.state.matches import Matches
from tilerace_engine.tournament import AnyFormat, Fixture, Result
from tilerace_engine.tournament.heats import HeatsTournament

_CHECK_IN_S = 30 * 60


class Changes(NamedTuple):
    """What a fact changed, so that views rebuild only those rows."""

    matches: Sequence[str] = ()
    """Added, changed or removed."""
    entrants: Sequence[int] = ()
    """Those whose matches now show them differently."""


class Activity(NamedTuple):
    """A line of the public record of what hosts, entrants and the server did."""

    at: int
    kind: str
    names: list[str]
    by: str | None = None
    match: str | None = None
    result: Result | None = None
    text: str | None = None
    amount: int | None = None


class TournamentState:
    def __init__(self, tournament_id: str, opened: facts.Opened) -> None:
        self.id = tournament_id
        self.terms = opened.terms
        self.invite = opened.invite
        self.secret = opened.secret
        self.founder = opened.host
        self.hosts = {opened.host}
        self.host_reissues = 0
        self.club = opened.club if isinstance(opened, facts.OpenedInClub) else None
        self.club_hosts = set[str]()
        self.member_links: dict[int, facts.MemberLink] = {}
        """By member of its club. One stays when its entrant is removed, so they stay out."""
        self.lost_roles: list[str] = []
        """The guests who have lost a role, in order. One may have another, or have it back."""
        self.entrants = Entrants(self.lost_roles)
        self.matches: Matches | None = None
        """None before the start."""
        self.activity: list[Activity] = []
        self.rulings: dict[str, int] = {}
        """By room, the position in `activity` of what ended its match or overruled its result."""
        self.refs: set[tuple[str, str]] = set()
        """The host and the `ref` of each action that has been done."""
        self.announcement = ""
        self.start_asked = self.timed_out = self.deleted = False
        self.opened_at = self.changed_at = opened.at
        self.started_at: int | None = None
        self.paused_at: int | None = None
        self.ends_at: int | None = None

    @property
    def phase(self) -> Literal["signup", "running", "finished"]:
        if self.matches is None:
            return "signup"
        return "finished" if self.matches.tournament.finished else "running"

    @property
    def heats(self) -> HeatsTournament | None:
        """None before the start, and in any other format."""
        tournament = self.matches.tournament if self.matches else None
        return tournament if isinstance(tournament, HeatsTournament) else None

    def started(self) -> Matches:
        assert self.matches is not None, "the tournament has not started"
        return self.matches

    def entrants_of(self, fixture: Fixture) -> list[Entrant]:
        return [self.entrants.by_seed[seed] for seed in fixture.entrants]

    def names_in(self, fixture: Fixture) -> list[str]:
        """For a line of the activity, which a heat's racers would not fit."""
        return [] if fixture.is_race else [entrant.name for entrant in self.entrants_of(fixture)]

    def ready_match_of(self, entrant: Entrant) -> Fixture | None:
        """Never a heat, which goes on whatever becomes of one racer."""
        fixture = self.ready_fixture_of(entrant)
        return None if fixture is None or fixture.is_race else fixture

    def ready_fixture_of(self, entrant: Entrant) -> Fixture | None:
        """The match that they are playing, or that is due."""
        return None if entrant.seed is None else self.started().tournament.playing(entrant.seed)

    def live_room_of(self, entrant: Entrant) -> str | None:
        fixture = self.ready_fixture_of(entrant)
        live = self.started().live.get(fixture.id) if fixture else None
        return live.room if live else None

    def is_overdue(self, at: int) -> bool:
        """Whether an arena's deadline has passed, and it has not been stopped yet."""
        is_timed = self.phase == "running" and self.paused_at is None
        return is_timed and self.ends_at is not None and at >= self.ends_at

    def is_check_in_open(self, at: int) -> bool:
        starts_at = self.terms.starts_at
        return self.matches is not None or starts_at is None or at >= starts_at - _CHECK_IN_S

    def takes_late(self) -> bool:
        """Whether a host may still add an entrant after the start."""
        return self.matches is not None and self.matches.tournament.why_closed() is None

    def takes_late_sign_ups(self) -> bool:
        return self.takes_late() and formats.allows_late_sign_up(self.terms.format)

    def takes_sign_ups(self) -> bool:
        return self.terms.open and (self.matches is None or self.takes_late_sign_ups())

    def starters(self) -> list[Entrant]:
        """The entrants who would be seeded if it started now."""
        return [it for it in self.entrants.listed if it.checked_in or not self.terms.check_in]

    def starting_format(self) -> AnyFormat | None:
        return formats.nearest_playable(self.terms.format, len(self.starters()))

    def enter(self, name: str, level: int | None = None) -> Entrant:
        entrant = self.entrants.add(name, level)
        if self.matches is not None:
            self.admit(entrant)
        return entrant

    def admit(self, entrant: Entrant) -> None:
        self.started().tournament.admit()
        self.entrants.seed(entrant)

    def withdraw(self, entrant: Entrant, reason: StatusReason) -> None:
        if entrant.seed is None:
            self.entrants.explain(entrant, reason)
            self.entrants.remove(entrant)
        else:
            self.started().tournament.withdraw(entrant.seed)
            entrant.status = "withdrawn"
            self.entrants.explain(entrant, reason)
