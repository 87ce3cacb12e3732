"""The most matches that one core holds with a p99 under 50 ms."""

from collections.abc import Callable

from benchmarks.peers.parts import OF_MOVES
from benchmarks.peers.results import Results
from benchmarks.peers.trial import Case, Trial

_P99_MS = 50
_LEAST_SHARE_OF_MOVES = 0.8
"""Of the pace times the players. Countdowns take up to a tenth, and slow starts take more."""
_GROWTH = 1.5


def holds(trial: Trial) -> bool:
    case, report = trial.case, trial.report
    kept_up = report.moves_a_second >= _LEAST_SHARE_OF_MOVES * 2 * case.rooms * case.pace
    return kept_up and not report.errors and (report.p99_ms or _P99_MS) < _P99_MS


def next_size(held: int, failed: int | None) -> int:
    return round(held * _GROWTH + 0.5) if failed is None else (held + failed) // 2


def search(first: Case, steps: int, run: Callable[[Case], Trial]) -> None:
    held, failed, rooms, trials = 0, None, first.rooms, list[Trial]()
    while len(trials) < steps and rooms > held:
        trials.append(run(first._replace(rooms=rooms)))
        if holds(trials[-1]):
            held = rooms
        else:
            failed = rooms
        rooms = next_size(held, failed)
    trials.sort(key=lambda trial: trial.case.rooms)
    Results(trials).print("Capacity", (*OF_MOVES, "node CPU %", "load CPU %", "errors"))
    most = f"{held:,} matches" if held else "none of these numbers"
    beyond = "more were not tried" if failed is None else f"it did not hold {failed:,}"
    print(f"\n{first.contender}, {first.game}: one core held {most} under {_P99_MS} ms; {beyond}.")
