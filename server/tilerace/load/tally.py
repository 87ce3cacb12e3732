"""What a load counts, and the report that it makes of that."""

import math
import time
from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct

_STEPS_A_MS = 10
_NOTICEABLE_LAG_MS = 5
_BUSY = 0.9
_LIMITS = {
    "as many connections": "connections",
    "too many connections": "connections-per-address",
    "too many new guests": "guests-per-address",
    "too many new rooms": "rooms-per-address",
    "too many wrong invites": "wrong-invites-per-address",
    "as many rooms": "rooms",
    "as busy as it can be": "cpu",
}
"""The words of a server's refusal, and the limit behind it."""


def limit_behind(refusal: str) -> str | None:
    return next((limit for words, limit in _LIMITS.items() if words in refusal), None)


class Durations:
    """A histogram, so that a long run needs no more memory than a short one."""

    def __init__(self) -> None:
        self._counts = defaultdict[int, int](int)

    def __len__(self) -> int:
        return sum(self._counts.values())

    def add(self, seconds: float) -> None:
        self._counts[math.ceil(seconds * 1000 * _STEPS_A_MS)] += 1

    def percentile_ms(self, percent: float) -> float | None:
        left = len(self) * percent / 100
        for step in sorted(self._counts):
            left -= self._counts[step]
            if left <= 0:
                return step / _STEPS_A_MS
        return None


class Report(Struct):
    seconds: float
    moves: int
    moves_a_second: float
    errors: int
    causes: dict[str, int]
    limits: list[str]
    p50_ms: float | None
    p90_ms: float | None
    p99_ms: float | None
    max_ms: float | None
    matches: int
    spectator_events: int
    bytes_sent: int
    bytes_received: int
    own_cpu: float
    """The share of one core that the generator used."""
    own_lag_p99_ms: float | None
    is_own_bottleneck: bool


class _Totals(NamedTuple):
    seconds: float
    cpu_s: float
    moves: int
    matches: int
    spectator_events: int
    bytes_sent: int
    bytes_received: int


class Tally:
    """A move is timed if it was due inside the window. Errors count from the very start."""

    def __init__(self) -> None:
        self.moves = self.matches = self.spectator_events = 0
        self.bytes_sent = self.bytes_received = 0
        self.unanswered = 0
        self.errors = Counter[str]()
        self.latencies = Durations()
        self.lags = Durations()
        self.opens_at = self.closes_at = math.inf
        self._first = self._last = self._totals()

    def open_window(self) -> None:
        self._first = self._totals()
        self.opens_at = self._first.seconds

    def close_window(self) -> None:
        self._last = self._totals()
        self.closes_at = self._last.seconds

    def report(self) -> Report:
        first, last = self._first, self._last if self.closes_at < math.inf else self._totals()
        seconds, moves = last.seconds - first.seconds, last.moves - first.moves
        own_cpu = (last.cpu_s - first.cpu_s) / seconds
        p50, p90, p99, worst = map(self.latencies.percentile_ms, (50, 90, 99, 100))
        lag = self.lags.percentile_ms(99)
        lag_shows = (lag or 0) > max(_NOTICEABLE_LAG_MS, (p99 or 0) / 4)
        return Report(
            seconds=round(seconds, 3),
            moves=moves,
            moves_a_second=round(moves / seconds, 1),
            errors=self.errors.total(),
            causes=dict(self.errors.most_common()),
            limits=sorted(set(filter(None, map(limit_behind, self.errors)))),
            p50_ms=p50,
            p90_ms=p90,
            p99_ms=p99,
            max_ms=worst,
            matches=last.matches - first.matches,
            spectator_events=last.spectator_events - first.spectator_events,
            bytes_sent=last.bytes_sent - first.bytes_sent,
            bytes_received=last.bytes_received - first.bytes_received,
            own_cpu=round(own_cpu, 3),
            own_lag_p99_ms=lag,
            is_own_bottleneck=own_cpu > _BUSY or lag_shows,
        )

    def _totals(self) -> _Totals:
        counts = self.moves, self.matches, self.spectator_events
        return _Totals(
            time.monotonic(), time.process_time(), *counts, self.bytes_sent, self.bytes_received
        )
