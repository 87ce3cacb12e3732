"""What the routes of clubs answer. Times are Unix times in seconds."""

from typing import Literal

from msgspec import Struct

from tilerace.protocol.club_requests import ClubSettings
from tilerace.protocol.tournament_views import Terms


class ClubSummary(Struct):
    id: str
    name: str
    members: int
    host: bool
    """Whether the reader is one of its hosts."""


class ClubOverview(Struct):
    """Answers `/api/clubs`: the 30 listed clubs that were last active, and the reader's own."""

    listed: list[ClubSummary]
    own: list[ClubSummary]


class MemberRow(Struct):
    member: int
    name: str
    claimed: bool
    """Whether a guest has used their link."""
    key: str | None
    """For a host, and for the member."""


class ComingTournament(Struct):
    id: str
    name: str
    at: int | None
    running: bool


class PastTournament(Struct):
    id: str
    name: str
    at: int
    counts: bool


class SeasonScore(Struct):
    place: int
    points: float
    counts: bool


class SeasonLine(Struct):
    rank: int
    member: int
    name: str
    points: float
    scores: list[SeasonScore | None]
    """One for each of the season's `events`."""


class SeasonName(Struct):
    number: int
    name: str
    """Empty unless a host has named it."""


class SeasonTable(SeasonName):
    points: list[int]
    best: int | None
    events: list[PastTournament]
    lines: list[SeasonLine]


class Week(Struct):
    date: str
    at: int
    skipped: bool


class WeeklyView(Struct):
    weekday: int
    minute: int
    zone: str
    weeks: list[Week]
    stopped: Literal["hosting_key", "no_host", "unplayed"] | None
    terms: Terms | None
    """For a host."""


class ClubPage(Struct, kw_only=True):
    """Answers `/api/clubs/ID`."""

    id: str
    settings: ClubSettings
    public: bool
    """It is listed, and its name passes the name filter."""
    invite: str | None
    now: int
    host_key: str | None
    """For a host."""
    member: int | None
    """The reader's number."""
    hosts: list[str]
    members: list[MemberRow]
    coming: list[ComingTournament]
    """Those that are running, and then the soonest first."""
    weekly: WeeklyView | None
    seasons: list[SeasonName]
    season: SeasonTable
