"""The embedded store: one process, one SQLite file, one thread."""

from tilerace.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
