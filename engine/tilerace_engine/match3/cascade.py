"""Resolve a board that somebody wrote down, step by step."""

from collections.abc import Sequence
from typing import NamedTuple

from tilerace_engine.boardtext import read_board
from tilerace_engine.diff import EMPTY, KINDS, Group, Move, points
from tilerace_engine.errors import BadInput
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import Refills, SeededRefills, given_refills, no_refills
from tilerace_engine.rng import SeededRng

MAX_STEPS = 1000
_DEFAULT_COLOURS = 5


class CascadeStep(NamedTuple):
    before: list[str]
    groups: list[Group]
    points: int
    board: list[str]


class Cascade(NamedTuple):
    steps: list[CascadeStep]
    points: int
    board: list[str]
    swaps: list[Move]
    """The legal moves on the last board."""


def cascade(
    rows: Sequence[str],
    *,
    swap: Move | None = None,
    refills: Sequence[str] | None = None,
    seed: str | None = None,
) -> Cascade:
    """Gaps take each column's `refills`, or else tiles from the `seed`, or else stay empty."""
    rows = read_board("\n".join(rows), zero="pattern").rows
    grid = Match3Grid(rows, _source(rows, refills, seed))
    if swap is not None:
        grid.swap(*swap)
    board = grid.rows()
    steps: list[CascadeStep] = []
    for step in grid.settle():
        if len(steps) == MAX_STEPS:
            raise BadInput(f"the cascade is still going after {MAX_STEPS} steps")
        steps.append(CascadeStep(board, step.groups, points([step]), grid.rows()))
        board = steps[-1].board
    return Cascade(steps, sum(step.points for step in steps), board, list(grid.moves()))


def _source(rows: Sequence[str], refills: Sequence[str] | None, seed: str | None) -> Refills:
    if refills is not None:
        return given_refills(refills, len(rows[0]))
    if seed is None:
        return no_refills
    # With only the colours of a small example, a cascade might never stop.
    kinds = set("".join(rows)) - {EMPTY}
    kinds.update(
        [kind for kind in KINDS if kind not in kinds][: max(0, _DEFAULT_COLOURS - len(kinds))]
    )
    return SeededRefills(seed, len(rows[0]), sorted(kinds, key=KINDS.index)).take


def random_board(seed: str) -> list[str]:
    """A random 8 x 8 board, filled with no regard for runs."""
    rng = SeededRng(seed, "full")
    return ["".join(KINDS[rng.below(_DEFAULT_COLOURS)] for _ in range(8)) for _ in range(8)]
