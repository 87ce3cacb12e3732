"""A node's clock, which runs only while the store answers."""

import time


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
