"""The embedded store's rankings. Every method blocks, and a write must be inside a transaction.

An index cannot say how many of its entries lie above one. So a ranking with a lifetime is also
counted in blocks, each from its `low` up to the next block's. A rank then adds up the blocks above
and counts within one. Other rankings have no blocks, since release 1 may write to them.
"""

import math
import sqlite3
import time
from typing import Any

from tilerace.store.interface import Score

_BLOCK = 512
"""A block with more members is split."""

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS rankings (ranking TEXT PRIMARY KEY, expires REAL NOT NULL)",
    "CREATE TABLE IF NOT EXISTS score_blocks (ranking TEXT NOT NULL, low REAL NOT NULL,"
    " members INTEGER NOT NULL, PRIMARY KEY (ranking, low)) WITHOUT ROWID",
)


class Rankings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        for statement in _SCHEMA:
            db.execute(statement)

    def write(self, score: Score) -> None:
        ranking, member, value, ttl_s = score
        if value is not None and self._has_expired(ranking):
            self._purge(ranking)
        if (old := self._value(ranking, member)) is not None:
            self._db.execute("DELETE FROM scores WHERE ranking = ? AND member = ?", score[:2])
            self._count_in_block(ranking, old, -1)
        if value is not None:
            if ttl_s is not None:
                self._set_lifetime(ranking, ttl_s)
            self._db.execute("INSERT INTO scores VALUES (?, ?, ?)", score[:3])
            self._count_in_block(ranking, value, 1)

    def top(self, ranking: str, count: int) -> list[str]:
        rows = self._db.execute(
            "SELECT member FROM scores WHERE ranking = ? ORDER BY value DESC, member DESC LIMIT ?",
            (ranking, count),
        )
        members = [member for (member,) in rows]
        return [] if self._has_expired(ranking) else members

    def rank(self, ranking: str, member: str) -> int | None:
        if (value := self._value(ranking, member)) is None or self._has_expired(ranking):
            return None
        return 1 + self._count_above(ranking, value)

    def size(self, ranking: str) -> int:
        if self._has_expired(ranking):
            return 0
        (in_blocks,) = self._row("SELECT sum(members) FROM score_blocks WHERE ranking = ?", ranking)
        return self._count_above(ranking, -math.inf) if in_blocks is None else int(in_blocks)

    def scores_after(self, last: tuple[str, str]) -> list[Score]:
        now = time.time()
        rows = self._db.execute(
            "SELECT ranking, member, value, expires FROM scores LEFT JOIN rankings USING (ranking)"
            " WHERE (ranking, member) > (?, ?) AND (expires IS NULL OR expires > ?)"
            " ORDER BY ranking, member LIMIT 500",
            (*last, now),
        )
        return [
            Score(ranking, member, value, expires and math.ceil(expires - now))
            for ranking, member, value, expires in rows
        ]

    def _value(self, ranking: str, member: str) -> float | None:
        row = self._row(
            "SELECT value FROM scores WHERE ranking = ? AND member = ?", ranking, member
        )
        return row[0] if row else None

    def _count_above(self, ranking: str, value: float) -> int:
        in_blocks, lowest = self._row(
            "SELECT total(members), min(low) FROM score_blocks WHERE ranking = ? AND low > ?",
            ranking,
            value,
        )
        return int(in_blocks) + self._count(ranking, value, math.inf if lowest is None else lowest)

    def _count(self, ranking: str, above: float, below: float) -> int:
        query = "SELECT count(*) FROM scores WHERE ranking = ? AND value > ? AND value < ?"
        return int(self._row(query, ranking, above, below)[0])

    def _count_in_block(self, ranking: str, value: float, change: int) -> None:
        block = self._row(
            "SELECT low, members FROM score_blocks WHERE ranking = ? AND low <= ?"
            " ORDER BY low DESC LIMIT 1",
            ranking,
            value,
        )
        if not block:
            return
        low, members = block[0], int(block[1]) + change
        self._set_block(ranking, low, members)
        # Members that equal `low` cannot be parted, and no rank has to count them.
        if change > 0 and members > _BLOCK and value > low:
            self._split(ranking, low, members)

    def _split(self, ranking: str, low: float, members: int) -> None:
        (high,) = self._row(
            "SELECT min(low) FROM score_blocks WHERE ranking = ? AND low > ?", ranking, low
        )
        rows = self._db.execute(
            "SELECT value FROM scores WHERE ranking = ? AND value > ? AND value < ? ORDER BY value",
            (ranking, low, math.inf if high is None else high),
        )
        values = [value for (value,) in rows]
        middle = values[len(values) // 2]
        moved = len(values) - values.index(middle)
        self._set_block(ranking, low, members - moved)
        self._set_block(ranking, middle, moved)

    def _set_block(self, ranking: str, low: float, members: int) -> None:
        self._db.execute("REPLACE INTO score_blocks VALUES (?, ?, ?)", (ranking, low, members))

    def _set_lifetime(self, ranking: str, ttl_s: int) -> None:
        now = time.time()
        # Each write takes out more than it adds, so expired rankings never pile up.
        for (expired,) in self._db.execute(
            "SELECT ranking FROM rankings WHERE expires <= ? LIMIT 1", (now,)
        ).fetchall():
            self._purge(expired, most=8)
        if not self._row("SELECT expires FROM rankings WHERE ranking = ?", ranking):
            self._set_block(ranking, -math.inf, self._count(ranking, -math.inf, math.inf))
        self._db.execute("REPLACE INTO rankings VALUES (?, ?)", (ranking, now + ttl_s))

    def _has_expired(self, ranking: str) -> bool:
        query = "SELECT expires FROM rankings WHERE ranking = ? AND expires <= ?"
        return bool(self._row(query, ranking, time.time()))

    def _purge(self, ranking: str, most: int = -1) -> None:
        """SQLite takes a negative limit for none."""
        purged = self._db.execute(
            "DELETE FROM scores WHERE ranking = :ranking AND member IN"
            " (SELECT member FROM scores WHERE ranking = :ranking LIMIT :most)",
            {"ranking": ranking, "most": most},
        )
        if purged.rowcount != most:
            self._db.execute("DELETE FROM score_blocks WHERE ranking = ?", (ranking,))
            self._db.execute("DELETE FROM rankings WHERE ranking = ?", (ranking,))

    def _row(self, query: str, *values: str | float) -> tuple[Any, ...]:
        """Empty if there is none."""
        return self._db.execute(query, values).fetchone() or ()
