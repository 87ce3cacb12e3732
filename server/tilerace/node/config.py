"""A node's options."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tilerace.gateway.certificate import Certificate
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.proxies import Proxies
from tilerace.operations.backup.schedule import BackupConfig
from tilerace.players.name_filter import NameFilter
from tilerace.rooms.config import RoomConfig
from tilerace.tournaments.config import TournamentConfig
from tilerace.workers.link import WorkerLink


@dataclass(frozen=True)
class NodeConfig:
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    lan_address: str | None = None
    certificate: Certificate | None = None
    proxies: Proxies = field(default_factory=Proxies)
    limits: Limits = field(default_factory=Limits)
    rooms: RoomConfig = field(default_factory=RoomConfig)
    events: TournamentConfig = field(default_factory=TournamentConfig)
    name_filter: NameFilter = field(default_factory=NameFilter)
    backups: BackupConfig | None = None
    admin_key: str | None = field(default=None, repr=False)
    worker: WorkerLink | None = None
    """If this node is one of several behind one port."""
    wall_clock: Callable[[], float] = time.time
    """Says which day's board is today's, and which week a club is in. Only tests give another."""

    @property
    def scheme(self) -> str:
        return "https" if self.certificate else "http"
