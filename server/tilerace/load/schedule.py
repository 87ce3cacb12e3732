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
        self._tickets = count()
        self._ticket_of: dict[Player, int] = {}
        self._random = Random(0)
        self._tick()

    def add(self, player: Player) -> float:
        """Gives the moment of the first move, which is random, so that nobody moves in step."""
        due = time.monotonic() + self._random.uniform(0, self._gap_s)
        self._ticket_of[player] = ticket = next(self._tickets)
        heappush(self._turns, (due, ticket, player))
        return due

    def stop(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        turns, now = self._turns, time.monotonic()
        while turns and turns[0][0] <= now:
            due, ticket, player = turns[0]
            if self._ticket_of[player] == ticket and player.move(due):
                heapreplace(turns, (due + self._gap_s, ticket, player))
            else:
                heappop(turns)
        self._timer: asyncio.TimerHandle = asyncio.get_running_loop().call_later(
            _TICK_S, self._tick
        )
