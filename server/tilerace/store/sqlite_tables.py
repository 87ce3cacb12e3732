"""The embedded store's tables. Every method blocks, and is one transaction."""

import math
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tilerace.store.interface import (
    FORMAT,
    Append,
    Claim,
    Epoch,
    OwnedBy,
    Record,
    Score,
    Swap,
    require_known_format,
    summary_key,
)

_SCHEMA = f"""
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
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Tables:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path)
        try:
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            require_known_format(found, str(path))
            self._db.execute("PRAGMA journal_mode = WAL")
            # An acknowledged move must survive a power cut, not only a crash.
            self._db.execute("PRAGMA synchronous = FULL")
            if not self._db.execute("PRAGMA table_info(scores)").fetchall():
                self._db.executescript(_SCHEMA)
        except BaseException:
            self._db.close()
            raise

    def create(self, log: str, node: str, entry: bytes) -> Claim | None:
        with self._writing():
            if self._owner(log) is not None or self.get(summary_key(log)) is not None:
                return None
            epoch = Epoch.after(0)
            self._db.execute("INSERT INTO logs VALUES (?, ?, ?, ?, 1)", (log, node, *epoch))
            self._db.execute("INSERT INTO entries VALUES (?, 0, ?)", (log, entry))
        return Claim(epoch, [entry])

    def claim(self, log: str, node: str, holders: Collection[str]) -> Claim | OwnedBy | None:
        """`holders` are the nodes that may keep their logs."""
        with self._writing():
            if (found := self._owner(log)) is None:
                return None
            owner, counter = found
            if owner != node and owner in holders:
                return OwnedBy(owner)
            epoch = Epoch.after(counter)
            self._db.execute(
                "UPDATE logs SET node = ?, counter = ?, token = ? WHERE log = ?",
                (node, *epoch, log),
            )
            return Claim(epoch, self.read(log))

    def read(self, log: str) -> list[bytes]:
        rows = self._db.execute("SELECT entry FROM entries WHERE log = ? ORDER BY position", (log,))
        return [entry for (entry,) in rows]

    def commit(self, appends: Sequence[Append]) -> list[bool]:
        with self._writing():
            return [self._append(append) for append in appends]

    def owners(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT log, node FROM logs"))

    def get(self, key: str) -> bytes | None:
        row = self._db.execute(
            "SELECT value FROM records WHERE key = ? AND expires > ?", (key, time.time())
        ).fetchone()
        return None if row is None else bytes(row[0])

    def put(self, key: str, value: bytes, ttl_s: int) -> None:
        with self._writing():
            self._put(key, value, ttl_s)

    def swap(self, changes: Sequence[Swap | Score]) -> bool:
        with self._writing():
            if any(self.get(it.key) != it.expected for it in changes if isinstance(it, Swap)):
                return False
            for change in changes:
                if isinstance(change, Swap):
                    self._put(change.key, change.value, change.ttl_s)
                elif change.value is None:
                    self._db.execute(
                        "DELETE FROM scores WHERE ranking = ? AND member = ?", change[:2]
                    )
                else:
                    self._db.execute("REPLACE INTO scores VALUES (?, ?, ?)", change)
        return True

    def delete(self, key: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM records WHERE key = ?", (key,))

    def records_after(self, last_key: str, prefix: str) -> list[Record]:
        now = time.time()
        rows = self._db.execute(
            "SELECT key, value, expires FROM records WHERE key > ? AND instr(key, ?) = 1 "
            "AND expires > ? ORDER BY key LIMIT 500",
            (last_key, prefix, now),
        )
        return [Record(key, value, math.ceil(expires - now)) for key, value, expires in rows]

    def top(self, ranking: str, count: int) -> list[str]:
        rows = self._db.execute(
            "SELECT member FROM scores WHERE ranking = ? ORDER BY value DESC, member DESC LIMIT ?",
            (ranking, count),
        )
        return [member for (member,) in rows]

    def rank(self, ranking: str, member: str) -> int | None:
        row = self._db.execute(
            "SELECT (SELECT count(*) FROM scores WHERE ranking = own.ranking AND value > own.value)"
            " FROM scores AS own WHERE ranking = ? AND member = ?",
            (ranking, member),
        ).fetchone()
        return None if row is None else int(row[0]) + 1

    def scores(self) -> list[Score]:
        return [Score(*row) for row in self._db.execute("SELECT * FROM scores")]

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Takes the lock before the first read, because `admin` may write beside the node."""
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def _owner(self, log: str) -> tuple[str, int] | None:
        row = self._db.execute("SELECT node, counter FROM logs WHERE log = ?", (log,)).fetchone()
        return None if row is None else (row[0], row[1])

    def _append(self, append: Append) -> bool:
        log, epoch, position, entries, summary, close = append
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
        if summary is not None:
            self._put(summary_key(log), *summary)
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
