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
    """Answers `plan_event`."""

    estimate: Estimate | None
    """None if the format does not suit that many entrants."""
    suggestion: AnyFormat
    """A format for the minutes that were given."""


class PlannedRounds(BaseMessage, tag="planned_rounds"):
    """Each round's pairs of seeds, if the better seed always wins. The second is null for a bye."""

    rounds: list[list[SeedPair]]


class RosterRead(BaseMessage, tag="roster"):
    """Says how the uploaded list was read. Enter its names with the action `add`."""

    roster: Roster


class RosterRefused(BaseMessage, tag="roster_refused"):
    """Says why the uploaded file cannot be read as a list."""

    code: RefusalCode
    line: int | None
    message: str


class TournamentFound(BaseMessage, tag="event_found"):
    """Answers `create_event`, or a `join` with a tournament's invite."""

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
    """Replaces all that you hold about the tournament and this page."""

    event: TournamentView
    rows: list[Row]
    hosted: bool = False
    """The tournament is closed, so no `you` follows, and you were one of its hosts."""


class TournamentChanged(_OfPage, tag="event_changed"):
    """Updates the page that you follow. It comes at least every 7 s."""

    event: TournamentView | None
    """None if it is the same."""
    rows: list[Row]
    """The new and the changed ones."""
    order: list[str] | None
    """The keys of all the page's rows, or None if their order is the same."""


class You(BaseMessage, tag="you"):
    """Your own part in the tournament. Each row is null if you have none."""

    id: str
    now: int
    """The server's Unix time."""
    host: bool
    invite: str | None
    host_key: str | None
    entrant: EntrantRow | None
    standing: StandingRow | None
    match: MatchRow | None
    """Your current or next match."""
    last: MatchRow | None
    """Your latest decided match or bye."""
    expected_by: int | None
    """While no match of yours is due: when those before it end, unless a game is drawn or void."""
    status_change: StatusChange | None = None
    """It stays when `entrant` has become None. Entering or checking in again clears it."""
    listed_as: str | None = None
    """For a host: the title on the public list, if the name filter has changed it."""


class KeyHolder(BaseMessage, tag="key_holder"):
    """Says whose key it is, for a request with `peek`."""

    name: str | None
    """None for a host's key."""


class Managed(BaseMessage, tag="managed"):
    """The action is done, and stored."""

    ref: str


class Correction(BaseMessage, tag="correction"):
    """Says how many other matches a correction would undo, and gives the first 100 of them."""

    match: str
    undone: int
    matches: list[MatchRow]


class ActionPreview(BaseMessage, tag="action_preview"):
    """Says how many matches an action would undo."""

    undone: int
    matches: list[MatchRow]
    """The first 100 of those that it would undo."""
    reopened: int
    """How many walkovers would be played after all."""


class Links(BaseMessage, tag="links"):
    """Gives each person's key. Their personal link is `/event/ID#KEY`.

    A club's members are left out: they come by the club's links.
    """

    links: list[PersonalLink]


_Preparation = TournamentPlan | PlannedRounds | RosterRead | RosterRefused
_Answer = TournamentFound | KeyHolder | Managed | Correction | ActionPreview | Links
TournamentMessage = _Preparation | _Answer | TournamentSnapshot | TournamentChanged | You
