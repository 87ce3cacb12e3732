"""Brings many tables to a steady state, and measures a window of it.

In a steady state the rooms are spread evenly over a match's life. Getting there by starting them
one by one takes a whole life. So all start at once, and each cuts its first match short at its
own moment. Early in the window, games are therefore younger than in the long run: link boards are
fuller, and logs and replays shorter. `cuts_first_matches=False` takes the slow and exact way.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import Self, TypeVar

from tilerace.load.plan import Plan
from tilerace.load.schedule import Schedule
from tilerace.load.scripts import LAST_CALL_S, Script
from tilerace.load.tables import Table
from tilerace.load.tally import Report, Tally
from tilerace.load.visitors import Setback
from tilerace.load.wire import masked
from tilerace.rooms.policy import RoomPolicy

COUNTDOWN_S = RoomPolicy.countdown_ms / 1000

_OPENING_AT_ONCE = 32
_SLOWEST_SET_UP_S = 30
_RETRY_S = 3
_LAST_ANSWERS_S = 5

NewTable = Callable[[Tally, int], Table]
"""Makes a table with so many spectators."""
_Outcome = TypeVar("_Outcome")


def run_fast(main: Coroutine[None, None, _Outcome]) -> _Outcome:
    """On uvloop, where it exists."""
    if sys.platform != "win32" and find_spec("uvloop"):
        import uvloop

        return uvloop.run(main)
    return asyncio.run(main)


class Load:
    def __init__(self, plan: Plan, scripts: Sequence[Script], new_table: NewTable) -> None:
        self.tally = Tally()
        self.set_up = 0
        """The tables whose first game has begun, or failed to."""
        self._plan = plan
        self._tables = [
            new_table(self.tally, len(range(number, plan.spectators, plan.rooms)))
            for number in range(plan.rooms)
        ]
        payload_of = self._tables[0].payload_of
        self._scripts = [
            (script, [[masked(payload_of(move)) for move in moves] for moves in script.moves])
            for script in scripts
        ]
        self._spread_s = plan.spread_s or COUNTDOWN_S + scripts[0].seconds
        self._bells = [asyncio.Event() for _ in self._tables]
        """Each ends its table's match early."""
        self._opening = asyncio.Semaphore(_OPENING_AT_ONCE)
        self._all_started = asyncio.Event()
        self._any_opened = self._is_ending = False

    async def __aenter__(self) -> Self:
        self._schedule = Schedule(self._plan.pace)
        self._tasks = [asyncio.create_task(self._keep_busy(n)) for n in range(self._plan.rooms)]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._schedule.stop()
        for task in self._tasks:
            task.cancel()
        outcomes = await asyncio.gather(*self._tasks, return_exceptions=True)
        for table in self._tables:
            table.hang_up()
        gc.unfreeze()
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    async def warm_up(self, settle_s: float = COUNTDOWN_S) -> None:
        """The first rooms to start again need a countdown's time to get back into play."""
        plan = self._plan
        patience_s = (plan.rooms + plan.spectators) / plan.rooms_a_second + _SLOWEST_SET_UP_S
        deadline = time.monotonic() + patience_s
        await self._until(lambda: self.set_up == plan.rooms, deadline)
        self._all_started.set()
        if self.set_up < plan.rooms:
            self.tally.errors["a room was not set up in time"] += plan.rooms - self.set_up
        # A full collection over thousands of sockets would show as the server's latency.
        gc.freeze()
        for number, bell in enumerate(self._bells, 1):
            asyncio.get_running_loop().call_later(
                self._spread_s * number / len(self._bells), bell.set
            )
        if not plan.cuts_first_matches:
            await asyncio.sleep(self._spread_s + COUNTDOWN_S)
        await asyncio.sleep(settle_s)

    async def measure(self, seconds: float) -> None:
        self.tally.open_window()
        await asyncio.sleep(seconds)
        self.tally.close_window()

    async def report(self) -> Report:
        """The load stays on while the window's last moves get their answers."""
        await self._until(lambda: not self.tally.unanswered, time.monotonic() + _LAST_ANSWERS_S)
        for table in self._tables:
            for player in table.players:
                player.write_off()
        return self.tally.report()

    async def wind_down(self) -> None:
        """End every match, also those that must first finish their countdown."""
        self._is_ending = True
        for bell in self._bells:
            bell.set()
        await asyncio.wait(self._tasks, timeout=COUNTDOWN_S + _LAST_ANSWERS_S)

    def rooms_held(self) -> int:
        return sum(table.has_room for table in self._tables)

    async def _until(self, condition: Callable[[], bool], deadline: float) -> None:
        while not condition() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
            if self._is_hopeless():
                raise Setback(next(iter(self.tally.errors)))

    def _is_hopeless(self) -> bool:
        tried_enough = self.set_up >= min(self._plan.rooms, _OPENING_AT_ONCE)
        return tried_enough and bool(self.tally.errors) and not self._any_opened

    async def _keep_busy(self, number: int) -> None:
        bell, played = self._bells[number], 0
        if self._plan.cuts_first_matches:
            await asyncio.sleep(number / self._plan.rooms_a_second)
            await self._match(number, played)
        else:
            self.set_up += 1
        await bell.wait()
        while not self._is_ending:
            bell.clear()
            played += 1
            if not await self._match(number, played):
                await _rings(bell, _RETRY_S)

    async def _match(self, number: int, played: int) -> bool:
        table = self._tables[number]
        script, frames = self._scripts[(number + played) % len(self._scripts)]
        try:
            await self._start(table, script, is_first=not played)
            seconds = script.seconds
            if not played:
                # Moves would slow down the start of the other rooms. The game's clock runs on.
                started_at = time.monotonic()
                await self._all_started.wait()
                seconds -= time.monotonic() - started_at + LAST_CALL_S
            for player in table.players:
                player.begin(frames[player.seat])
                self._schedule.add(player)
            if early := await _rings(self._bells[number], seconds) or not played:
                for player in table.players:
                    player.stop()
            for player in table.players:
                await player.hear_answers()
            await table.finish(early)
        except Setback:
            table.abandon()
            return False
        finally:
            table.has_room = False
            for player in table.players:
                player.write_off()
        self.tally.matches += 1
        return True

    async def _start(self, table: Table, script: Script, is_first: bool) -> None:
        try:
            async with self._opening:
                await table.open(script)
            self._any_opened = table.has_room = True
            await table.count_down()
        finally:
            self.set_up += is_first


async def _rings(bell: asyncio.Event, within_s: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within_s):
            await bell.wait()
    return bell.is_set()
