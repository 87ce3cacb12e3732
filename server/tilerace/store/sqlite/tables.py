"""The embedded store's tables. Every method blocks, and a write must be inside `transaction`."""

import math
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tilerace.store.interface import (
    Append,
    Claim,
    Epoch,
    OwnedBy,
    Record,
    Score,
    Swap,
    final_record_key,
    require_known_format,
)
from tilerace.store.sqlite.rankings import Rankings

_SCHEMA = """
BEGIN;
CREATE TABLE IF NOT EXISTS logs (
    log TEXT PRIMARY KEY, node TEXT NOT NULL, counter INTEGER NOT NULL, token TEXT NOT NULL,
    length INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS entries (
    log TEXT NOT NULL, position INTEGER NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (log, position)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS records (
    key TEXT PRIMARY KEY, value BLOB NOT NULL, expires REAL NOT NULL
);
CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires);
CREATE TABLE IF NOT EXISTS scores (
    ranking TEXT NOT NULL, member TEXT NOT NULL, value REAL NOT NULL, PRIMARY KEY (ranking, member)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS scores_in_order ON scores (ranking, value);
PRAGMA user_version = 1;
COMMIT;
"""


class Tables:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path)
        try:
            require_known_format(self.read_format(), str(path))
            self._db.execute("PRAGMA journal_mode = WAL")
            # An acknowledged move must survive a power cut, not only a crash.
            self._db.execute("PRAGMA synchronous = FULL")
            # A plain sync on macOS leaves the data in the disk's cache.
            self._db.execute("PRAGMA fullfsync = ON")
            if not self._db.execute("PRAGMA table_info(scores)").fetchall():
                self._db.executescript(_SCHEMA)
            self.rankings = Rankings(self._db)
        except BaseException:
            self._db.close()
            raise

    def read_format(self) -> int:
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        return int(found)

    def raise_format(self, level: int) -> None:
        self._lock_for_writing()
        self._db.execute(f"PRAGMA user_version = {max(self.read_format(), level):d}")

    def create(self, log: str, node: str, entries: Sequence[bytes]) -> Claim | None:
        self._lock_for_writing()
        if self._owner(log) is not None or self.get(final_record_key(log)) is not None:
            return None
        epoch = Epoch.after(0)
        self._db.execute(
            "INSERT INTO logs VALUES (?, ?, ?, ?, ?)", (log, node, *epoch, len(entries))
        )
        rows = [(log, position, entry) for position, entry in enumerate(entries)]
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
        return Claim(epoch, [*entries])

    def claim(
        self, log: str, node: str, displaced: Callable[[str], bool]
    ) -> Claim | OwnedBy | None:
        """`displaced` says whether an owner must give up its log."""
        self._lock_for_writing()
        if (found := self._owner(log)) is None:
            return None
        owner, counter = found
        if owner != node and not displaced(owner):
            return OwnedBy(owner)
        epoch = Epoch.after(counter)
        self._db.execute(
            "UPDATE logs SET node = ?, counter = ?, token = ? WHERE log = ?",
            (node, *epoch, log),
        )
        return Claim(epoch, self.read(log))

    def read(self, log: str, most: int | None = None) -> list[bytes]:
        query = "SELECT entry FROM entries WHERE log = ? ORDER BY position LIMIT ?"
        rows = self._db.execute(query, (log, most or -1))
        return [entry for (entry,) in rows]

    def commit(self, appends: Sequence[Append]) -> list[bool]:
        self._lock_for_writing()
        return [self._append(append) for append in appends]

    def owners(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT log, node FROM logs"))

    def get(self, key: str) -> bytes | None:
        row = self._db.execute(
            "SELECT value FROM records WHERE key = ? AND expires > ?", (key, time.time())
        ).fetchone()
        return None if row is None else bytes(row[0])

    def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        return [self.get(key) for key in keys]

    def put(self, key: str, value: bytes, ttl_s: int) -> None:
        self._lock_for_writing()
        self._put(key, value, ttl_s)

    def put_many(self, records: Sequence[Record]) -> None:
        for record in records:
            self.put(*record)

    def swap(self, changes: Sequence[Swap]) -> bool:
        self._lock_for_writing()
        if any(self.get(it.key) != it.expected for it in changes):
            return False
        for change in changes:
            self._put(change.key, change.value, change.ttl_s)
        return True

    def put_scores(self, scores: Sequence[Score]) -> None:
        self._lock_for_writing()
        for score in scores:
            self.rankings.write(score)

    def delete(self, key: str) -> None:
        self._lock_for_writing()
        self._db.execute("DELETE FROM records WHERE key = ?", (key,))

    def records_after(self, last_key: str, prefix: str) -> list[Record]:
        now = time.time()
        rows = self._db.execute(
            "SELECT key, value, expires FROM records WHERE key >= ? AND key < ? AND key != ? "
            "AND expires > ? ORDER BY key LIMIT 500",
            (max(last_key, prefix), prefix + chr(sys.maxunicode), last_key, now),
        )
        return [Record(key, value, math.ceil(expires - now)) for key, value, expires in rows]

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """It begins at the first write, so reads alone take no lock."""
        with self._db:
            yield

    def _lock_for_writing(self) -> None:
        """Before the write's first read, because `admin` may write beside the node."""
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")

    def _owner(self, log: str) -> tuple[str, int] | None:
        row = self._db.execute("SELECT node, counter FROM logs WHERE log = ?", (log,)).fetchone()
        return None if row is None else (row[0], row[1])

    def _append(self, append: Append) -> bool:
        log, epoch, position, entries, final_record, close = append
        row = self._db.execute(
            "SELECT length FROM logs WHERE log = ? AND counter = ? AND token = ?", (log, *epoch)
        ).fetchone()
        if row != (position,):
            return bool(row == (position + len(entries),))
        if entries:
            self._db.executemany(
                "INSERT INTO entries VALUES (?, ?, ?)",
                [(log, index, entry) for index, entry in enumerate(entries, position)],
            )
            self._db.execute(
                "UPDATE logs SET length = ? WHERE log = ?", (position + len(entries), log)
            )
        if final_record is not None:
            self._put(final_record_key(log), *final_record)
            if close:
                self._db.execute("DELETE FROM entries WHERE log = ?", (log,))
                self._db.execute("DELETE FROM logs WHERE log = ?", (log,))
        return True

    def _put(self, key: str, value: bytes, ttl_s: int) -> None:
        now = time.time()
        # Each write takes out more than it adds, so expired records never pile up.
        self._db.execute(
            "DELETE FROM records WHERE key IN (SELECT key FROM records WHERE expires <= ? LIMIT 8)",
            (now,),
        )
        self._db.execute("REPLACE INTO records VALUES (?, ?, ?)", (key, value, now + ttl_s))
