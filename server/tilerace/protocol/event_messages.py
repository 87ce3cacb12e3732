"""What the server may send about a tournament."""

from msgspec import Struct

from tilerace.protocol.event_views import (
    EntrantRow,
    EventView,
    MatchRow,
    PersonalLink,
    Row,
    StandingRow,
)
from tilerace.protocol.roster import RefusalCode, Roster
from tilerace_engine.tournament import AnyFormat, Estimate
from tilerace_engine.tournament.planning import SeedPair


class _Message(Struct, tag_field="type"):
    pass


class EventPlan(_Message, tag="event_plan"):
    estimate: Estimate | None
    """None if the format does not suit that many entrants."""
    suggestion: AnyFormat


class PlannedRounds(_Message, tag="planned_rounds"):
    rounds: list[list[SeedPair]]


class RosterRead(_Message, tag="roster"):
    roster: Roster


class RosterRefused(_Message, tag="roster_refused"):
    code: RefusalCode
    line: int | None
    message: str


class EventFound(_Message, tag="event_found"):
    event: str
    invite: str


class _OfPage(_Message):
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


class You(_Message, tag="you"):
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


class KeyHolder(_Message, tag="key_holder"):
    name: str | None
    """None for a host's key."""


class Managed(_Message, tag="managed"):
    ref: str


class Correction(_Message, tag="correction"):
    match: str
    undone: int
    matches: list[MatchRow]


class Links(_Message, tag="links"):
    links: list[PersonalLink]


_Preparation = EventPlan | PlannedRounds | RosterRead | RosterRefused
_Answer = EventFound | KeyHolder | Managed | Correction | Links
EventMessage = _Preparation | _Answer | EventSnapshot | EventChanged | You
