"""The parts of a tournament that messages carry. Times are Unix times in seconds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from tilerace.domain.players import StatusReason
from tilerace.protocol.fields import Text
from tilerace.protocol.views import Delay
from tilerace_engine.extensible import Extensible, always_encoded
from tilerace_engine.games import AnyRules
from tilerace_engine.tournament import AnyFormat, Ending, Feed, Result
from tilerace_engine.tournament.fixtures import Section
from tilerace_engine.tournament.standings import Placing, Status, TieBreak

_TIME_BOUNDS = Meta(ge=0, le=2**40)
_Time = Annotated[int, _TIME_BOUNDS] | Annotated[float, _TIME_BOUNDS]
_FirstTo = Annotated[int, Meta(ge=1, le=9)]

TournamentPhase = Literal["signup", "running", "finished"]
MatchState = Literal["pending", "waiting", "live", "referred", "done", "skipped", "cancelled"]


class Terms(Extensible, frozen=True, kw_only=True):
    name: Text
    """Up to 80 characters."""
    rules: AnyRules
    format: AnyFormat
    """Its `kind`, and that format's options."""
    first_to: _FirstTo = always_encoded(1)
    """How many games win a match."""
    last_first_to: _FirstTo | None = always_encoded(None)
    """The same, in the last rounds of a knock-out."""
    starts_at: _Time | None = always_encoded(None)
    """A Unix time within 366 days of the creation. A fraction of a second is dropped.

    None leaves the start to the host. So does a time at which too few are there, except in an
    arena.
    """
    public: bool = always_encoded(False)
    """Whether it is listed, with its matches, and open without an invite."""
    open: bool = always_encoded(True)
    """Whether people may sign themselves up: in a Swiss, an arena or heats also after the start."""
    check_in: bool = always_encoded(False)
    """Whether those who have not checked in are left out at the start."""
    seeding: Literal["rating", "random", "listed"] = always_encoded("rating")
    """`listed` is the order of the entrants' list."""
    wait_s: Annotated[int, Meta(ge=1, le=3600)] = always_encoded(120)
    """How long a match waits for an absent player."""
    delay_s: Delay = always_encoded(10)
    """How far spectators are behind the players."""
    description: Annotated[str, Meta(max_length=1000)] = ""
    """Up to 500 characters of plain text, with line breaks."""
    hints: Annotated[int, Meta(ge=0, le=99)] = 0
    """For each player in each game."""
    generated_names: bool = False
    """Those who sign themselves up get a generated name. The host's own names stay."""

    def __post_init__(self) -> None:
        super().__post_init__()
        # Facts, and the requests that nodes relay, hold whole seconds.
        if self.starts_at is not None:
            force_setattr(self, "starts_at", int(self.starts_at))


class _Row(Struct, tag_field="row"):
    key: str


class EntrantRow(_Row, tag="entrant"):
    entrant: int
    name: str
    bot: bool
    claimed: bool
    """Whether someone plays as this entrant. A listed one must first open their link."""
    checked_in: bool
    here: bool
    seed: int | None
    """From 1. None before the start, and for someone who was left out."""
    status: Status
    annulled: bool = False
    member: bool = False
    """They play as a member of the tournament's club, and so have no personal link."""


class StandingRow(_Row, tag="standing", omit_defaults=True):
    entrant: int
    name: str
    bot: bool
    seed: int
    rank: int | None
    status: Status
    points: float
    wins: int
    draws: int
    losses: int
    tiebreaks: dict[TieBreak, float]
    """In the order in which they apply."""
    group: int | None
    group_rank: int | None
    streak: int
    annulled: bool = False
    """They left, and their matches count for nobody."""
    placings: tuple[Placing | None, ...] = ()
    """For each round of heats that is over. Null for one that they missed."""


class Contestant(Struct):
    entrant: int
    name: str
    seed: int


class Heat(Struct):
    racers: int
    advance: int | None
    """How many go on, in a knockout."""
    final: bool
    places: list[int]
    """Of the row's `sides`."""


class MatchRow(_Row, tag="match", omit_defaults=True):
    section: Section
    """`friendly` is a race of those who are out of heats."""
    group: int | None
    round: int
    position: int
    sides: list[Contestant | Literal["unknown", "nobody"]]
    feeds: tuple[Feed | None, Feed | None]
    """Where each side comes from: a group's place, or a `fixture`, which is a match's key."""
    state: MatchState
    """`pending` until its players are known and free, then `waiting` for them, `live` and `done`.
    It is `referred` to the host after two faults, `skipped` if nobody is left to play it, and
    `cancelled` if the tournament ended first.
    """
    first_to: int
    absent: list[int]
    """The sides that a waiting match waits for."""
    deadline: int | None
    """When those who are absent forfeit, or when a live match will be over for its spectators,
    unless a game is drawn or void.
    """
    room: str | None
    result: Result | None
    winner: int | None
    """The side that won, or that goes on from a drawn knock-out match."""
    automatic: bool
    """Whether it is a bye or a walkover."""
    annulled: bool = False
    heat: Heat | None = None
    """For a race of many. Its `sides` are empty until it is over, and then its first three."""


class LogRow(_Row, tag="log"):
    at: int
    by: str | None
    """A host's name, or None for what the server or an entrant did. Empty for its club."""
    kind: str
    """An action's kind, or `started`, `host_joined`, `dropped_out`, `operator_withdrew`, `no_show`,
    `voided`, `referred` or `time_up`.
    """
    names: list[str]
    match: str | None = None
    result: Result | None = None
    text: str | None = None
    amount: int | None = None


class FoundRow(_Row, tag="found"):
    entrant: int
    name: str
    rank: int | None
    status: Status
    pages: dict[str, int]
    """By view, the page with their row, or with their latest match."""


Row = EntrantRow | StandingRow | MatchRow | LogRow | FoundRow


class TournamentView(Struct, kw_only=True):
    id: str
    terms: Terms
    format: AnyFormat
    """The one in play. If the entrants do not suit the one in `terms`, the nearest that they do."""
    rounds: int | None
    """Of a Swiss, heats, a round robin or the groups, once started."""
    phase: TournamentPhase
    ending: Ending | None
    """Why it finished."""
    paused: bool
    closed: bool
    """A day after its last change, or 8 days in a club, a finished tournament can only be read."""
    entrants: int
    checked_in: int
    here: int
    startable: bool
    """This and the next three fields say what is possible now."""
    takes_sign_ups: bool
    takes_late: bool
    check_in_open: bool
    ends_at: int | None
    """An arena's deadline."""
    live: int
    """This, `waiting`, `referred` and `done` count the matches in those states."""
    waiting: int
    held_up: int
    """How many of the waiting matches lack a player. The rest are about to start."""
    referred: int
    done: int
    views: list[str]
    """This tournament's views of groups and matches, in the order of play."""
    announcement: str
    leaders: list[StandingRow]
    """The first four standings."""
    featured: list[MatchRow]
    """Up to four live matches of the best placed."""
    starting_format: AnyFormat | None = None
    """Before the start, what `format` would be now. None if too few are there."""
    paused_at: int | None = None
    """When the pause began, which stops an arena's clock."""
    awaits_results: bool = False
    """An arena's time is up, but spectators have yet to see the end of matches that count."""
    more_on_podium: int = 0
    """How many entrants are in the first three places besides the `leaders`."""
    timed_out: bool = False
    """It was `stopped` by its deadline, and not by a host."""
    next_round_at: int | None = None
    """When the break between two rounds of heats ends."""
    club: str | None = None
    """The id of its club."""


class StatusChange(Struct):
    """Why a guest is no longer paired, or no longer an entrant."""

    reason: StatusReason
    """`dropped_out`: you withdrew. `withdrawn`, `disqualified`, `substituted`: a host did that.
    `link_replaced`: a host reissued your key. `link_used`: another guest used it.
    `operator_withdrew`: the operator banned or erased you. `missed_match`: an arena checked you
    out, because you were away or never moved.
    """
    rank: int | None
    """Of the entrant who they are or were."""


class PersonalLink(Struct):
    entrant: int
    name: str
    key: str
