"""How the scheduled backups are going. One record holds it for all nodes."""

from msgspec import Struct

from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records

KEY = "backups"
"""Never exported: a restored store has made no backup yet."""


class Backup(Struct, frozen=True):
    at: float
    """When it began, in Unix seconds."""
    node: str
    file: str
    """Its path, on that node's machine."""
    size: int
    """In bytes."""


class BackupFailure(Struct, frozen=True):
    at: float
    node: str
    reason: str


class BackupState(Struct, frozen=True):
    """All None where no node has `--backup-dir`."""

    last: Backup | None = None
    """The newest one that was written whole."""
    failure: BackupFailure | None = None
    """Set while the latest try has failed."""
    writer: str | None = None
    """The node that is writing one now, unless it has died."""


def state_records(store: Store) -> Records[BackupState]:
    """The one record's id is empty."""
    return Records(store, KEY, BackupState, 30 * DAY_S)


async def backup_state(store: Store) -> BackupState:
    return await state_records(store).get("")
