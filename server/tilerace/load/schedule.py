"""One timer that sends every player's moves when they are due, whatever the replies do."""

import asyncio
import time
from heapq import heappop, heappush, heapreplace
from itertools import count
from random import Random

from tilerace.load.player import Player

_TICK_S = 0.001


class Schedule:
    def __init__(self, pace: float) -> None:
        self._gap_s = 1 / pace
        self._turns: list[tuple[float, int, Player]] = []
        self._entry_ids = count()
        self._entry_of: dict[Player, int] = {}
        self._random = Random(0)
        self._tick()

    def add(self, player: Player, after: float | None = None) -> float:
        """Gives the moment of the first move, which is random, so that nobody moves in step.

        `after` is that of a rival's, with whom this player takes turns.
        """
        if after is None:
            due = time.monotonic() + self._random.uniform(0, self._gap_s)
        else:
            due = after + self._gap_s / 2
        self._entry_of[player] = entry = next(self._entry_ids)
        heappush(self._turns, (due, entry, player))
        return due

    def stop(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        turns, now = self._turns, time.monotonic()
        while turns and turns[0][0] <= now:
            due, entry, player = turns[0]
            if self._entry_of[player] == entry and player.move(due):
                heapreplace(turns, (due + self._gap_s, entry, player))
            else:
                heappop(turns)
        self._timer: asyncio.TimerHandle = asyncio.get_running_loop().call_later(
            _TICK_S, self._tick
        )
