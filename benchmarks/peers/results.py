"""Medians and ranges over the rounds, and the targets that they meet or miss."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.peers.trial import Case, Trial
from benchmarks.support.markdown import number, print_table, verdict


class Comparison(NamedTuple):
    figure: str
    case: Case
    against: Case
    at_most: float | None = None
    """The target for their ratio, if there is one."""


class Results:
    def __init__(self, trials: Iterable[Trial]) -> None:
        self._trials = defaultdict[Case, list[Trial]](list)
        for trial in trials:
            self._trials[trial.case].append(trial)

    def print(self, title: str, figures: Sequence[str]) -> None:
        rows = (
            [str(case), str(len(trials)), *(self._spread(case, name) for name in figures)]
            for case, trials in self._trials.items()
        )
        print_table(f"{title}: median (range)", ["case", "rounds", *figures], rows)
        for case, trials in self._trials.items():
            if limited := sum(trial.report.is_own_bottleneck for trial in trials):
                print(f"\nThe load was itself a bottleneck in {limited} of the rounds of {case}.")

    def compare(self, comparisons: Iterable[Comparison]) -> Iterator[list[str]]:
        """A row for each comparison whose two sides have both been run."""
        for figure, case, against, at_most in comparisons:
            ours, theirs = self._values(case, figure), self._values(against, figure)
            if not ours or not theirs or min(theirs) <= 0:
                continue
            ratio = median(ours) / median(theirs)
            target = ["", ""]
            if at_most is not None:
                target = [f"at most {at_most:g}", self._judge(case, against, ratio <= at_most)]
            other = against.contender if against[1:] == case[1:] else str(against)
            yield [figure, str(case), other, *ratio_cells(ours, theirs), *target]

    def _judge(self, case: Case, against: Case, is_within: bool) -> str:
        if any(trial.report.errors for trial in self._trials[case]):
            return f"{verdict(False)}: it had errors"
        if any(trial.report.errors for trial in self._trials[against]):
            return f"{verdict(is_within)}, but the other had errors"
        return verdict(is_within)

    def _values(self, case: Case, figure: str) -> list[float]:
        values = (trial.figures()[figure] for trial in self._trials.get(case, ()))
        return [value for value in values if value is not None]

    def _spread(self, case: Case, figure: str) -> str:
        if not (values := self._values(case, figure)):
            return "-"
        low, high = number(min(values)), number(max(values))
        return number(median(values)) + f" ({low}-{high})" * (low != high)


def ratio_cells(ours: Sequence[float], theirs: Sequence[float]) -> list[str]:
    by_round = [a / b for a, b in zip(ours, theirs, strict=False)]
    spread = f" ({min(by_round):.2f}-{max(by_round):.2f})" * (len(by_round) > 1)
    medians = f"{number(median(ours))} / {number(median(theirs))}"
    return [medians, f"{median(ours) / median(theirs):.2f}{spread}"]


def print_ratios(title: str, rows: Iterable[Sequence[str]]) -> None:
    columns = ["figure", "case", "against", "medians", "ratio (by round)", "target", "verdict"]
    rows = list(rows)
    shown = len(columns) if any(row[-1] for row in rows) else -2
    print_table(title, columns[:shown], (row[:shown] for row in rows))
