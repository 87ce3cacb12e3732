"""The daily leaderboards. A ranking holds only the order: the runs are in each guest's tries."""

import time
from collections.abc import Callable
from datetime import date

from tilerace.players.holds import in_good_standing, top_guests
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.daily import DailyLeader, DailyRun
from tilerace.solo.daily_boards import Board, end_of
from tilerace.solo.daily_tries import Run, first_tries
from tilerace.store.interface import DAY_S, Score, Store
from tilerace_engine.games import PRESETS

_KEPT_S = 30 * DAY_S
"""From the end of its day."""
_LONGEST_MS = 10**7


class DailyLeaders:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self._store = store
        self._clock = clock
        self._tries = {game: first_tries(store, game) for game in PRESETS}

    async def update(self, player_id: str) -> None:
        """Enter each of a guest's runs, or take them all out if the guest may not be shown.

        Call it after a change to either. It is safe to repeat.
        """
        is_shown = await self._is_shown(player_id)
        for game, tries in self._tries.items():
            for day, first in (await tries.get(player_id)).days.items():
                run = first.run if is_shown else None
                await self._store.put_scores(self.entry(game, day, player_id, run))

    async def enter(self, game: str, day: date, player_id: str, run: Run) -> None:
        if await self._is_shown(player_id):
            await self._store.put_scores(self.entry(game, day, player_id, run))

    def entry(self, game: str, day: date, player_id: str, run: Run | None) -> Score:
        ttl_s = end_of(day) + _KEPT_S - int(self._clock())
        merit = _merit(run) if run is not None and run.score > 0 and ttl_s > 0 else None
        return Score(_ranking(game, day), player_id, merit, ttl_s)

    async def top(self, board: Board, count: int) -> list[DailyLeader]:
        shown = await top_guests(self._store, _ranking(board.game, board.day), count)
        leaders: list[DailyLeader] = []
        places: dict[int, int] = {}
        of_each = await self._tries[board.game].get_many(list(shown))
        for guest, tries in zip(shown.values(), of_each, strict=True):
            if (run := tries.run_on(board.day)) is not None:
                place = places.setdefault(_merit(run), len(leaders) + 1)
                replay = tries.days[board.day].room if board.is_over else None
                leaders.append(DailyLeader(place, player_view(guest.player), run_view(run), replay))
        return leaders

    async def place(self, board: Board, player_id: str) -> int | None:
        return await self._store.rank(_ranking(board.game, board.day), player_id)

    async def size(self, board: Board) -> int:
        return await self._store.size(_ranking(board.game, board.day))

    async def erase(self, player_id: str) -> None:
        """The guest's own record must be gone already."""
        await self.update(player_id)
        for tries in self._tries.values():
            await tries.delete(player_id)

    async def _is_shown(self, player_id: str) -> bool:
        guest = (await in_good_standing(self._store, [player_id])).get(player_id)
        return guest is not None and not guest.player.bot


def run_view(run: Run) -> DailyRun:
    return DailyRun(run.score, run.ms, run.finished, run.pace)


def _merit(run: Run) -> int:
    """The higher score wins, and then the one that was reached sooner, as in a race."""
    return run.score * _LONGEST_MS - run.ms


def _ranking(game: str, day: date) -> str:
    return f"daily:{game}:{day}"
