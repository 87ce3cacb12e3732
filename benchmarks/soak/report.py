"""What a soak has found so far, as Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from statistics import median
from typing import NamedTuple

from benchmarks.soak.plan import FAULTS
from benchmarks.soak.traffic import Traffic
from benchmarks.support.markdown import table_lines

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
    setups = [it.setup for it in findings]
    fault_columns = "fault", "times", "moves in flight", "logs moved", *setups
    parts = [
        "Seconds until play goes on, as the median and the worst:",
        "\n".join(table_lines(fault_columns, _fault_rows(findings))),
        "\n".join(table_lines(["", *setups, "in all"], _count_rows(findings))),
    ]
    for it in findings:
        errors = it.traffic.errors
        parts += (f"{it.setup}: {error}" for error in errors[:_ERRORS_SHOWN])
        verdict = "passed" if it.passed() else "FAILED" if it.is_complete else "not finished"
        parts.append(f"{it.setup}: {verdict}, with {len(errors)} errors")
    return "\n\n".join(parts)


def _fault_rows(findings: Sequence[Findings]) -> Iterator[list[str]]:
    for kind in FAULTS:
        by_setup = [[it for it in setup.faults if it.fault == kind] for setup in findings]
        if these := [it for theirs in by_setup for it in theirs]:
            waits = ([it.longest_wait_s for it in theirs] for theirs in by_setup)
            yield [
                kind,
                f"{len(these):,}",
                f"{sum(it.moves_in_flight for it in these):,}",
                f"{sum(it.logs_moved for it in these):,}",
                *(f"{median(it):.1f}, {max(it):.1f}" if it else "" for it in waits),
            ]


def _count_rows(findings: Sequence[Findings]) -> Iterator[list[str]]:
    counts = [
        {"faults": len(it.faults), **it.traffic.audited, **asdict(it.traffic.damage)}
        for it in findings
    ]
    for name in max(counts, key=len):
        row = [it.get(name, 0) for it in counts]
        yield [name.replace("_", " "), *(f"{it:,}" for it in (*row, sum(row)))]
