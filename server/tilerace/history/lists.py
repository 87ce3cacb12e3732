"""A guest's rows in pages, with their score against each rival. This is stored format.

Each guest has two such lists: of all their matches, and of the public ones. A stranger is answered
from the second alone, so no count or page number can tell of a private match.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tilerace.history.rows import Row
from tilerace.players.rated_history import HISTORY_S
from tilerace.protocol.replies.api import Result
from tilerace.store.interface import Store, Swap
from tilerace.store.records import Records

PAGE_ROWS = 20
KEPT_ROWS = 10_000
RIVALS_A_GROUP = 100
_GROUPS = "0123456789abcdef"
"""Rivals are grouped by how their ids begin, so that a match rewrites only a few."""

Found = Mapping[str, bytes | None]
"""Records by key, from one read."""


class Page(Struct, frozen=True):
    rows: list[Row] = []
    """The oldest first."""
    first: int = 0
    """How many matches came before these."""

    @property
    def end(self) -> int:
        return self.first + len(self.rows)


class Tally(Struct, array_like=True, frozen=True):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def matches(self) -> int:
        return self.won + self.lost + self.drawn

    def after(self, result: Result | None) -> Self:
        return replace(
            self,
            won=self.won + (result == "won"),
            lost=self.lost + (result == "lost"),
            drawn=self.drawn + (result == "drawn"),
        )


class MatchList:
    def __init__(self, store: Store, player_id: str, name: Literal["all", "public"]) -> None:
        prefix = f"{{guest:{player_id}}}:history:{name}"
        self._store = store
        self._pages = Records(store, f"{prefix}:page:ID", Page, HISTORY_S)
        self._rivals = Records(store, f"{prefix}:rivals:ID", dict[str, Tally], HISTORY_S)

    def keys(self, rows: Sequence[Row]) -> list[str]:
        """What must be read to add these rows."""
        groups = {row.opponent[0] for row in rows if row.opponent}
        return [self._pages.key("last"), *map(self._rivals.key, groups)]

    async def adding(self, rows: Sequence[Row], found: Found) -> list[Swap]:
        """The changes that add these rows. It deletes the pages that they push past the limit."""
        if not rows:
            return []
        record = found[self._pages.key("last")]
        last, changes = self._pages.read(record), self._counting(rows, found)
        for row in rows:
            last = replace(last, rows=[*last.rows, row])
            if len(last.rows) == PAGE_ROWS:
                # An export that was taken during a match may hold this page already.
                old = await self._store.get(self._pages.key(name := str(last.first)))
                changes.append(self._pages.replacing(name, old, last))
                if last.first >= KEPT_ROWS:
                    await self._pages.delete(str(last.first - KEPT_ROWS))
                last = Page([], last.end)
        return [*changes, self._pages.replacing("last", record, last)]

    async def read(self, before: int | None) -> tuple[list[Row], int, int | None]:
        """The rows before a position, the newest first; the total; and the next page's position."""
        last = await self._pages.get("last")
        end = last.end if before is None else min(before, last.end)
        # One row more than is shown tells whether there is another page.
        wanted = range(max(end - PAGE_ROWS - 1, last.end - KEPT_ROWS, 0), end)
        firsts = {at - at % PAGE_ROWS for at in wanted} - {last.first}
        pages = [last, *await self._pages.get_many(list(map(str, firsts)))]
        kept = {at: row for page in pages for at, row in enumerate(page.rows, page.first)}
        rows = [kept[at] for at in reversed(wanted) if at in kept]
        return rows[:PAGE_ROWS], last.end, end - PAGE_ROWS if len(rows) > PAGE_ROWS else None

    async def tallies(self) -> dict[str, Tally]:
        groups = await self._rivals.get_many(_GROUPS)
        return {rival: tally for group in groups for rival, tally in group.items()}

    async def tally(self, rival: str) -> Tally | None:
        return (await self._rivals.get(rival[0])).get(rival)

    def _counting(self, rows: Sequence[Row], found: Found) -> list[Swap]:
        groups: dict[str, dict[str, Tally]] = {}
        for row in rows:
            if not (rival := row.opponent):
                continue
            if (name := rival[0]) not in groups:
                groups[name] = self._rivals.read(found[self._rivals.key(name)])
            group = groups[name]
            tally = group.pop(rival, Tally())
            if len(group) >= RIVALS_A_GROUP:
                # Of the least played, the first in the group was met longest ago.
                del group[min(group, key=lambda it: group[it].matches)]
            group[rival] = tally.after(row.result)
        return [
            self._rivals.replacing(name, found[self._rivals.key(name)], group)
            for name, group in groups.items()
        ]
