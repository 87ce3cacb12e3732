"""What the server may send about a tournament."""

from tilerace.protocol.base_message import BaseMessage
from tilerace.protocol.roster import RefusalCode, Roster
from tilerace.protocol.tournament_views import (
    EntrantRow,
    MatchRow,
    PersonalLink,
    Row,
    StandingRow,
    StatusChange,
    TournamentView,
)
from tilerace_engine.tournament import AnyFormat, Estimate
from tilerace_engine.tournament.planning import SeedPair


class TournamentPlan(BaseMessage, tag="event_plan"):
    estimate: Estimate | None
    """None if the format does not suit that many entrants."""
    suggestion: AnyFormat


class PlannedRounds(BaseMessage, tag="planned_rounds"):
    rounds: list[list[SeedPair]]


class RosterRead(BaseMessage, tag="roster"):
    roster: Roster


class RosterRefused(BaseMessage, tag="roster_refused"):
    code: RefusalCode
    line: int | None
    message: str


class TournamentFound(BaseMessage, tag="event_found"):
    event: str
    invite: str


class _OfPage(BaseMessage):
    id: str
    view: str
    page: int
    epoch: int
    version: int
    pages: int


class TournamentSnapshot(_OfPage, tag="event"):
    event: TournamentView
    rows: list[Row]
    hosted: bool = False
    """The tournament is closed, so no `you` follows, and you were one of its hosts."""


class TournamentChanged(_OfPage, tag="event_changed"):
    event: TournamentView | None
    rows: list[Row]
    order: list[str] | None


class You(BaseMessage, tag="you"):
    id: str
    now: int
    host: bool
    invite: str | None
    host_key: str | None
    entrant: EntrantRow | None
    standing: StandingRow | None
    match: MatchRow | None
    last: MatchRow | None
    expected_by: int | None
    status_change: StatusChange | None = None
    listed_as: str | None = None
    """For a host: the title on the public list, if the name filter has changed it."""


class KeyHolder(BaseMessage, tag="key_holder"):
    name: str | None
    """None for a host's key."""


class Managed(BaseMessage, tag="managed"):
    ref: str


class Correction(BaseMessage, tag="correction"):
    match: str
    undone: int
    matches: list[MatchRow]


class ActionPreview(BaseMessage, tag="action_preview"):
    undone: int
    matches: list[MatchRow]
    """The first of those that it would undo."""
    reopened: int
    """How many walkovers would be played after all."""


class Links(BaseMessage, tag="links"):
    links: list[PersonalLink]


_Preparation = TournamentPlan | PlannedRounds | RosterRead | RosterRefused
_Answer = TournamentFound | KeyHolder | Managed | Correction | ActionPreview | Links
TournamentMessage = _Preparation | _Answer | TournamentSnapshot | TournamentChanged | You
