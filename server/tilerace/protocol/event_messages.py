"""What the server may send about a tournament."""

from tilerace.protocol.event_views import (
    EntrantRow,
    EventView,
    MatchRow,
    PersonalLink,
    Row,
    StandingRow,
)
from tilerace.protocol.roster import RefusalCode, Roster
from tilerace.protocol.typed import Typed
from tilerace_engine.tournament import AnyFormat, Estimate
from tilerace_engine.tournament.planning import SeedPair


class EventPlan(Typed, tag="event_plan"):
    estimate: Estimate | None
    """None if the format does not suit that many entrants."""
    suggestion: AnyFormat


class PlannedRounds(Typed, tag="planned_rounds"):
    rounds: list[list[SeedPair]]


class RosterRead(Typed, tag="roster"):
    roster: Roster


class RosterRefused(Typed, tag="roster_refused"):
    code: RefusalCode
    line: int | None
    message: str


class EventFound(Typed, tag="event_found"):
    event: str
    invite: str


class _OfPage(Typed):
    id: str
    view: str
    page: int
    epoch: int
    version: int
    pages: int


class EventSnapshot(_OfPage, tag="event"):
    event: EventView
    rows: list[Row]


class EventChanged(_OfPage, tag="event_changed"):
    event: EventView | None
    rows: list[Row]
    order: list[str] | None


class You(Typed, tag="you"):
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


class KeyHolder(Typed, tag="key_holder"):
    name: str | None
    """None for a host's key."""


class Managed(Typed, tag="managed"):
    ref: str


class Correction(Typed, tag="correction"):
    match: str
    undone: int
    matches: list[MatchRow]


class Links(Typed, tag="links"):
    links: list[PersonalLink]


_Preparation = EventPlan | PlannedRounds | RosterRead | RosterRefused
_Answer = EventFound | KeyHolder | Managed | Correction | Links
EventMessage = _Preparation | _Answer | EventSnapshot | EventChanged | You
