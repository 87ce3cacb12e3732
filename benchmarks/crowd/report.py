"""What a run with a crowd found, against its targets."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.crowd.spectators import Received
from benchmarks.support.markdown import number, print_table, verdict
from tilerace.load.tally import Durations, Tally

_MOST_EXTRA_MS = 10
_MOST_LATE_MS = 500


class Sample(NamedTuple):
    seconds: float
    resident_mb: float
    cpu_percent: float
    spectators: int


class Findings(NamedTuple):
    watched: Tally
    unwatched: dict[str, Tally]
    late: Durations
    received: Received
    samples: list[Sample]
    reading: int
    stalling: int

    def print(self) -> None:
        rooms = {"the watched room": self.watched, **self.unwatched}
        timings = {f"answers in {name}": room.latencies for name, room in rooms.items()}
        timings["updates at spectators, after they were due"] = self.late
        rows = (
            [what, number(len(times)), *(number(times.percentile_ms(p)) for p in (0, 50, 99, 100))]
            for what, times in timings.items()
        )
        print_table("Milliseconds", ["what", "count", "least", "p50", "p99", "worst"], rows)
        print_table(
            "The node over time",
            ["second", "resident MB", "CPU %", "spectators connected"],
            ([*map(number, sample)] for sample in self.samples),
        )
        print_table("Targets", ["target", "found", "verdict"], self._targets())
        kept = min(self.stalling, max(0, self.samples[-1].spectators - self.received.connected))
        behind = f" The others are {self.received.bytes_each / 1024:,.0f} KB behind." * bool(kept)
        dropped = self.stalling - kept
        print(f"\nOf {self.stalling} who stopped reading, {dropped} were dropped.{behind}")
        errors = sum((room.errors for room in rooms.values()), Counter(self.received.errors))
        for cause, count in errors.items():
            print(f"{count:,} x {cause}")

    def _targets(self) -> Iterator[list[str]]:
        received, worst = self.received, self.late.percentile_ms(100)
        for name, room in self.unwatched.items():
            ours, theirs = (
                tally.latencies.percentile_ms(99) or 0 for tally in (self.watched, room)
            )
            yield [
                f"the players' p99 within {_MOST_EXTRA_MS} ms of {name}",
                f"{ours - theirs:+.1f} ms",
                verdict(ours - theirs <= _MOST_EXTRA_MS and not self.watched.errors),
            ]
        yield [
            "every reader stays, and misses nothing",
            f"{received.connected:,} of {self.reading:,} stayed, "
            f"{received.complete:,} got every move",
            verdict(received.complete == self.reading and not received.errors),
        ]
        yield [
            f"each update within {_MOST_LATE_MS} ms of when it is due",
            f"{number(worst)} ms at worst",
            verdict(worst is not None and worst <= _MOST_LATE_MS),
        ]
