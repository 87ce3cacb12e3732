"""What a soak has found so far, as Markdown."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from statistics import median
from typing import NamedTuple

from benchmarks.soak.traffic import Traffic

_ERRORS_SHOWN = 5


class Injected(NamedTuple):
    fault: str
    moves_in_flight: int
    logs_moved: int
    longest_wait_s: float


@dataclass
class Findings:
    """Of one set-up."""

    setup: str
    traffic: Traffic
    faults: list[Injected] = field(default_factory=list)
    is_complete: bool = False

    def passed(self) -> bool:
        return self.is_complete and not (self.traffic.damage.total() or self.traffic.errors)


def report(findings: Sequence[Findings]) -> str:
    columns = "set-up", "fault", "times", "moves in flight", "logs moved", "play goes on after"
    parts = [
        _table(columns, (row for it in findings for row in _fault_rows(it))),
        _table(["", *(it.setup for it in findings), "in all"], _count_rows(findings)),
    ]
    for it in findings:
        errors = it.traffic.errors
        parts += (f"{it.setup}: {error}" for error in errors[:_ERRORS_SHOWN])
        verdict = "passed" if it.passed() else "FAILED" if it.is_complete else "not finished"
        parts.append(f"{it.setup}: {verdict}, with {len(errors)} errors")
    return "\n\n".join(parts)


def _fault_rows(findings: Findings) -> Iterator[list[str]]:
    by_kind = defaultdict(list)
    for injected in findings.faults:
        by_kind[injected.fault].append(injected)
    for kind, these in sorted(by_kind.items()):
        waits = [it.longest_wait_s for it in these]
        yield [
            findings.setup,
            kind,
            f"{len(these):,}",
            f"{sum(it.moves_in_flight for it in these):,}",
            f"{sum(it.logs_moved for it in these):,}",
            f"median {median(waits):.1f} s, worst {max(waits):.1f} s",
        ]


def _count_rows(findings: Sequence[Findings]) -> Iterator[list[str]]:
    counts = [
        {"faults": len(it.faults), **it.traffic.audited, **asdict(it.traffic.damage)}
        for it in findings
    ]
    for name in max(counts, key=len):
        row = [it.get(name, 0) for it in counts]
        yield [name.replace("_", " "), *(f"{it:,}" for it in (*row, sum(row)))]


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (columns, *rows))
    return "\n".join([head, "|---" * len(columns) + "|", *body])
