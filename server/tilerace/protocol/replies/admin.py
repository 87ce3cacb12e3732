"""What the admin page's routes take and answer. Only that page uses them, so they are private."""

from typing import Literal

from msgspec import Struct

from tilerace.protocol.replies.fairplay import Evidence
from tilerace.protocol.tournament_views import TournamentPhase
from tilerace.protocol.views import Notice, Phase, Player
from tilerace_engine.race.settings import Settings

ActionKind = Literal[
    "close",
    "delete-event",
    "rename-club",
    "hide-club",
    "unhide-club",
    "delete-club",
    "rename",
    "ban",
    "unban",
    "mark",
    "unmark",
    "erase",
    "clear",
]


class AdminAction(Struct, forbid_unknown_fields=True):
    kind: ActionKind
    id: str
    name: str
    """The new one, for a renaming. Otherwise empty."""


class NewNotice(Struct, forbid_unknown_fields=True):
    text: str
    minutes: int


class NodeSample(Struct):
    """A node's figures since its last sample."""

    at: int
    healthy: bool
    cpu: int
    """In percent of one core."""
    memory_mb: int | None
    connections: int
    logs: int
    facts: float
    """In a second."""
    commit_ms: float | None
    """The mean. None if nothing was written."""


class NodeHistory(Struct):
    node: str
    place: str
    """Its host's name and its port."""
    state: Literal["live", "stopped", "lost"]
    faults: int
    samples: list[NodeSample]
    """Of the last hour, the oldest first."""


class LastBackup(Struct):
    at: int
    file: str
    size: int


class FailedBackup(Struct):
    at: int
    reason: str


class ScheduledBackups(Struct):
    last: LastBackup | None
    failure: FailedBackup | None
    """Of the latest try."""
    writing: bool


class AdminOverview(Struct):
    now: int
    nodes: list[NodeHistory]
    notice: Notice | None
    backups: ScheduledBackups


class FoundRoom(Struct):
    room: str
    game: str
    settings: Settings
    phase: Phase
    node: str
    players: list[Player]


class FoundTournament(Struct):
    event: str
    name: str
    node: str
    phase: TournamentPhase
    entrants: int
    host: str


class FoundClub(Struct):
    club: str
    name: str
    invite: str
    listed: bool
    hidden: bool
    members: int
    hosts: list[str]


class FoundGuest(Struct):
    id: str
    name: str
    bot: bool
    banned: bool
    marked: bool
    club_names: list[str]
    """The other names that they have on clubs' lists."""


class FoundCase(Struct):
    at: int
    game: str
    open: bool
    held: bool
    suspects: list[Player]
    suspect_seats: list[int]
    evidence: Evidence


class Findings(Struct, omit_defaults=True):
    """The first few of one kind. The other lists are left out."""

    total: int
    rooms: list[FoundRoom] = []
    events: list[FoundTournament] = []
    clubs: list[FoundClub] = []
    guests: list[FoundGuest] = []
    cases: list[FoundCase] = []


class LoggedAction(Struct):
    at: int
    kind: str
    """That of an `AdminAction`, or `notice`, `clear-notice` or `export`."""
    id: str
    """Empty if the action had no subject, or that guest has been erased."""
    address: str | None
    """Where the admin page was used. None for a command."""


class AdminLogPage(Struct):
    actions: list[LoggedAction]
    """The newest first."""
    names: dict[str, str]
    """Today's names of the guests and clubs in them, by id."""
