"""A node's clock, which runs only while the store answers."""

import asyncio
import time
from collections.abc import Callable

_LAST_LOOKS = 5
_BETWEEN_LOOKS_S = 0.01


class LeasedClock:
    """Monotonic milliseconds that stand still from the end of one lease to the start of the next.

    So neither a store outage nor a frozen process is charged to a match.
    """

    def __init__(self) -> None:
        self._lease_end = time.monotonic()
        self._lost = self._lease_end

    def now(self) -> int:
        return int((min(time.monotonic(), self._lease_end) - self._lost) * 1000)

    def lease(self, seconds: float) -> bool:
        """Run for this much longer. True if the clock had stopped."""
        real = time.monotonic()
        gap = max(0.0, real - self._lease_end)
        self._lost += gap
        self._lease_end = real + seconds
        return gap > 0


class Watchdog:
    """Calls back when a request has taken too long. Many requests in turn share one timer.

    A burst of connections can hold the event loop up for that long, with the answer still unread.
    So an overdue request gets a few more turns of the loop.
    """

    def __init__(self, on_overdue: Callable[[], None]) -> None:
        self._on_overdue = on_overdue
        self._due_at: float | None = None
        self._looks_left = 0
        self._has_timer = False

    def start(self, seconds: float) -> None:
        self._due_at, self._looks_left = time.monotonic() + seconds, _LAST_LOOKS
        if not self._has_timer:
            self._check_in(seconds)

    def stop(self) -> None:
        self._due_at = None

    def _check_in(self, seconds: float) -> None:
        self._has_timer = True
        asyncio.get_running_loop().call_later(seconds, self._check)

    def _check(self) -> None:
        self._has_timer = False
        if self._due_at is None:
            return
        if (left_s := self._due_at - time.monotonic()) > 0:
            self._check_in(left_s)
        elif self._looks_left:
            self._looks_left -= 1
            self._check_in(_BETWEEN_LOOKS_S)
        else:
            self._on_overdue()
