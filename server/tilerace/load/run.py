"""Brings many rooms to a steady state, and measures a window of it.

In a steady state the rooms are spread evenly over a match's life. Getting there by starting them
one by one takes a whole life. So all start at once, and each cuts its first match short at its
own moment. Early in the window, games are therefore younger than in the long run: link boards are
fuller, and logs and replays shorter. `cuts_first_matches=False` is slower, but exact.
"""

import asyncio
import gc
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from tilerace.load.client import MatchFailed
from tilerace.load.match_driver import MatchDriver
from tilerace.load.plan import Plan
from tilerace.load.schedule import Schedule
from tilerace.load.scripts import END_MARGIN_S, Script
from tilerace.load.tally import Report, Tally
from tilerace.load.websocket import masked
from tilerace.rooms.config import RoomConfig

COUNTDOWN_S = RoomConfig.countdown_ms / 1000

_OPENING_AT_ONCE = 32
_SLOWEST_SET_UP_S = 30
_RETRY_S = 3
_LAST_ANSWERS_S = 5

DriverFactory = Callable[[Tally, int], MatchDriver]
"""Makes a driver with this many spectators."""


class Load:
    def __init__(self, plan: Plan, scripts: Sequence[Script], new_driver: DriverFactory) -> None:
        self.tally = Tally()
        self.set_up = 0
        """The rooms whose first game has begun, or failed to."""
        self._plan = plan
        self._drivers = [
            new_driver(self.tally, len(range(number, plan.spectators, plan.rooms)))
            for number in range(plan.rooms)
        ]
        payload_of = self._drivers[0].payload_of
        self._scripts = [
            (script, [[masked(payload_of(move)) for move in moves] for moves in script.moves])
            for script in scripts
        ]
        self._spread_s = plan.spread_s or COUNTDOWN_S + scripts[0].seconds
        self._end_signals = [asyncio.Event() for _ in self._drivers]
        """Each ends its driver's match early."""
        self._opening = asyncio.Semaphore(_OPENING_AT_ONCE)
        self._all_started = asyncio.Event()
        self._any_opened = self._is_ending = False

    async def __aenter__(self) -> Self:
        self._schedule = Schedule(self._plan.pace)
        self._tasks = [asyncio.create_task(self._run_matches(n)) for n in range(self._plan.rooms)]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._schedule.stop()
        for task in self._tasks:
            task.cancel()
        outcomes = await asyncio.gather(*self._tasks, return_exceptions=True)
        for driver in self._drivers:
            driver.disconnect()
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
        for number, end_signal in enumerate(self._end_signals, 1):
            asyncio.get_running_loop().call_later(
                self._spread_s * number / len(self._end_signals), end_signal.set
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
        for driver in self._drivers:
            for player in driver.players:
                player.fail_unanswered()
        return self.tally.report()

    async def end_matches(self) -> None:
        """End every match, also those that must first finish their countdown."""
        self._is_ending = True
        for end_signal in self._end_signals:
            end_signal.set()
        await asyncio.wait(self._tasks, timeout=COUNTDOWN_S + _LAST_ANSWERS_S)

    def rooms_held(self) -> int:
        return sum(driver.has_room for driver in self._drivers)

    async def _until(self, condition: Callable[[], bool], deadline: float) -> None:
        while not condition() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
            if self._no_room_can_open():
                raise MatchFailed(next(iter(self.tally.errors)))

    def _no_room_can_open(self) -> bool:
        tried_enough = self.set_up >= min(self._plan.rooms, _OPENING_AT_ONCE)
        return tried_enough and bool(self.tally.errors) and not self._any_opened

    async def _run_matches(self, number: int) -> None:
        end_signal, played = self._end_signals[number], 0
        if self._plan.cuts_first_matches:
            await asyncio.sleep(number / self._plan.rooms_a_second)
            await self._match(number, played)
        else:
            self.set_up += 1
        await end_signal.wait()
        while not self._is_ending:
            end_signal.clear()
            played += 1
            if not await self._match(number, played):
                await _is_set_within(end_signal, _RETRY_S)

    async def _match(self, number: int, played: int) -> bool:
        driver = self._drivers[number]
        script, frames = self._scripts[(number + played) % len(self._scripts)]
        try:
            await self._start(driver, script, is_first=not played)
            seconds = script.seconds
            if not played:
                # Moves would slow down the start of the other rooms. The game's clock runs on.
                started_at = time.monotonic()
                await self._all_started.wait()
                seconds -= time.monotonic() - started_at + END_MARGIN_S
            is_battle, due = script.settings.rules.battle, None
            for player in driver.players:
                player.begin(frames[player.seat])
                due = self._schedule.add(player, after=due if is_battle else None)
            is_cut_short = await _is_set_within(self._end_signals[number], seconds)
            if early := is_cut_short or is_battle or not played:
                for player in driver.players:
                    player.stop()
            for player in driver.players:
                await player.wait_for_answers()
            await driver.finish(early)
        except MatchFailed:
            driver.recover()
            return False
        finally:
            driver.has_room = False
            for player in driver.players:
                player.fail_unanswered()
        self.tally.matches += 1
        return True

    async def _start(self, driver: MatchDriver, script: Script, is_first: bool) -> None:
        try:
            async with self._opening:
                await driver.open(script)
            self._any_opened = driver.has_room = True
            await driver.count_down()
        finally:
            self.set_up += is_first


async def _is_set_within(end_signal: asyncio.Event, within_s: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within_s):
            await end_signal.wait()
    return end_signal.is_set()
