"""Adds each finished match to its guests' histories, and reads them out."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tilerace.history.lists import Found, MatchList, Tally
from tilerace.history.rows import Row, rated_row, unrated_rows
from tilerace.players.guests import Guests, guest_key
from tilerace.players.rated_history import HISTORY_S, Played, rated_histories
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.history import HistoryPage, HistoryRow, Rivalries, Rivalry
from tilerace.protocol.views import Player
from tilerace.replays.record import MatchRecord
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store
from tilerace.store.records import Records

_RIVALS_SHOWN = 20
_ROOMS_REMEMBERED = 100
_GUESTS_AT_ONCE = 8


class Added(Struct, frozen=True):
    """What a guest's lists hold already, so that nothing is added twice."""

    rooms: list[str] = []
    """The last unrated ones."""
    last_rated: str | None = None


class History:
    """Rated matches are copied from the ratings' own list, at every write and read.

    That also brings in those which no listener heard of: release 1's, and any whose room was
    closed by force.
    """

    def __init__(
        self, store: Store, config: RoomConfig, clock: Callable[[], float] = time.time
    ) -> None:
        self._store = store
        self._config = config
        self._clock = clock
        self._guests = Guests(store)
        self._rated = rated_histories(store)
        self._added = Records(store, "{guest:ID}:history:added", Added, HISTORY_S)

    async def record(self, match: MatchRecord) -> None:
        """A result listener. It takes one read and one write for each guest, side by side."""
        if match.replay.outcome == "void":
            return
        rows = list(unrated_rows(match, int(self._clock()), self._config).items())
        for first in range(0, len(rows), _GUESTS_AT_ONCE):
            await asyncio.gather(
                *(
                    self.add(player_id, [] if match.rated else [row], expected=[row])
                    for player_id, row in rows[first : first + _GUESTS_AT_ONCE]
                )
            )

    async def add(self, player_id: str, rows: Sequence[Row], expected: Sequence[Row] = ()) -> bool:
        """False if there is no such guest. Rows like the `expected` need no second read."""
        lists = [MatchList(self._store, player_id, it) for it in ("all", "public")]
        added_key, rated_key = self._added.key(player_id), self._rated.key(player_id)

        def keys_for(new: Sequence[Row]) -> set[str]:
            rivals = (guest_key(it.opponent) for it in new if it.opponent)
            return {*rivals, *(key for it in lists for key in it.keys(new))} if new else set()

        keys = {guest_key(player_id), added_key, rated_key, *keys_for([*rows, *expected])}
        while (found := await self._read(keys))[guest_key(player_id)] is not None:
            added, rated = self._added.read(found[added_key]), self._rated.read(found[rated_key])
            if added.last_rated and all(it.room != added.last_rated for it in rated):
                # On a cluster, the list may have been read before that match was rated.
                rated = await self._rated.get(player_id)
            new, added = self._not_added(rows, added, rated)
            if not new:
                return True
            if not keys_for(new) <= keys:
                keys |= keys_for(new)
                continue
            new = [_without_former_guest(it, found) for it in new]
            if await self._store.swap(
                self._added.replacing(player_id, found[added_key], added),
                *await lists[0].adding(new, found),
                *await lists[1].adding([it for it in new if it.public], found),
            ):
                return True
        return False

    async def page(
        self, player_id: str, reader: str | None, before: int | None
    ) -> HistoryPage | None:
        if not await self.add(player_id, []):
            return None
        rows, total, next_page = await self._list(player_id, reader).read(before)
        players = await self._players(it.opponent for it in rows if it.opponent)
        now = self._clock()
        views = [_row_view(it, players.get(it.opponent or ""), now) for it in rows]
        return HistoryPage(views, total, next_page)

    async def rivalries(self, player_id: str, reader: str | None) -> Rivalries | None:
        if not await self.add(player_id, []):
            return None
        tallies = await self._list(player_id, reader).tallies()
        most = nlargest(_RIVALS_SHOWN, tallies, key=lambda it: tallies[it].matches)
        players = await self._players([*most, player_id])
        own = None
        if reader and reader != player_id and await self.add(reader, []):
            own = await self._list(reader, reader).tally(player_id)
        return Rivalries(
            [_rivalry(players[it], tallies[it]) for it in most if it in players],
            _rivalry(players[player_id], own) if own and player_id in players else None,
        )

    def _not_added(
        self, rows: Sequence[Row], added: Added, all_rated: list[Played]
    ) -> tuple[list[Row], Added]:
        """The rows to add, the oldest first, and what the lists hold after that."""
        rated = list(takewhile(lambda it: it.room != added.last_rated, all_rated))
        unrated = [it for it in rows if it.room not in added.rooms]
        rooms = [*added.rooms, *(it.room for it in unrated)][-_ROOMS_REMEMBERED:]
        return (
            [*(rated_row(it, self._config) for it in reversed(rated)), *unrated],
            Added(rooms, rated[0].room if rated else added.last_rated),
        )

    def _list(self, player_id: str, reader: str | None) -> MatchList:
        return MatchList(self._store, player_id, "all" if reader == player_id else "public")

    async def _read(self, keys: set[str]) -> Found:
        return dict(zip(keys, await self._store.get_many(list(keys)), strict=True))

    async def _players(self, player_ids: Iterable[str]) -> dict[str, Player]:
        found = await self._guests.find(list(set(player_ids)))
        return {it.player.id: player_view(it.player) for it in found if it}


def _without_former_guest(row: Row, found: Found) -> Row:
    """A match that is heard of late must not bring an erased id back."""
    is_gone = row.opponent is not None and found[guest_key(row.opponent)] is None
    return replace(row, opponent=None) if is_gone else row


def _rivalry(rival: Player, tally: Tally) -> Rivalry:
    return Rivalry(rival, tally.won, tally.lost, tally.drawn)


def _row_view(row: Row, opponent: Player | None, now: float) -> HistoryRow:
    return HistoryRow(
        row.room,
        row.at,
        row.game,
        row.kind,
        row.public,
        row.players,
        row.teams,
        row.place,
        row.result,
        opponent,
        row.bot_level,
        row.score,
        row.ms,
        row.rating,
        row.change,
        row.event,
        "secret" if now < row.secret_until else "kept" if now < row.replay_until else "expired",
    )
