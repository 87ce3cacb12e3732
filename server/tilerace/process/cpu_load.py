"""How busy this node's core is."""

import time

_SAMPLE_S = 0.25
_SMOOTHING_S = 1.5
"""A single long job, such as a takeover, must not look like a node that is full."""


class CpuLoad:
    def __init__(self) -> None:
        self.percent = 0.0
        self._at, self._used = time.monotonic(), time.thread_time()

    def sample(self) -> None:
        at, used = time.monotonic(), time.thread_time()
        if (elapsed := at - self._at) >= _SAMPLE_S:
            latest = 100 * (used - self._used) / elapsed
            self.percent += (latest - self.percent) * min(1.0, elapsed / _SMOOTHING_S)
            self._at, self._used = at, used
