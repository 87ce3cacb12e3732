"""Resolve a board that somebody wrote down, step by step."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tilerace_engine.boardtext import read_board
from tilerace_engine.diff import EMPTY, KINDS, PRISM, Cell, Group, Layout, Move, points
from tilerace_engine.errors import BadInput
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.power_grid import PowerGrid
from tilerace_engine.match3.powers import GEM_POWERS
from tilerace_engine.match3.refills import Refills, SeededRefills, given_refills, no_refills
from tilerace_engine.rng import SeededRng

MAX_STEPS = 1000
_DEFAULT_COLOURS = 5


class CascadeStep(NamedTuple):
    before: list[str]
    groups: list[Group]
    points: int
    board: list[str]
    powers: dict[Cell, str]
    """Those on `board`, in reading order. Its prisms show as `@`, and are not listed."""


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
    powers: Mapping[Cell, str] | None = None,
) -> Cascade:
    """Gaps take each column's `refills`, or else tiles from the `seed`, or else stay empty.

    To play with powers, give those that start on the board, or `{}` for none.
    """
    rows = read_board("\n".join(rows), zero="pattern", prisms=powers is not None).rows
    grid = typed_grid(rows, powers, _source(rows, refills, seed))
    if swap is not None:
        grid.swap(*swap)
    board = grid.rows()
    steps: list[CascadeStep] = []
    for step in grid.settle():
        if len(steps) == MAX_STEPS:
            raise BadInput(f"the cascade is still going after {MAX_STEPS} steps")
        after = grid.layout()
        steps.append(CascadeStep(board, step.groups, points([step]), after.rows, _gems(after)))
        board = after.rows
    return Cascade(steps, sum(step.points for step in steps), board, list(grid.moves()))


def typed_grid(
    rows: Sequence[str], powers: Mapping[Cell, str] | None, refills: Refills = no_refills
) -> Match3Grid:
    if powers is None:
        return Match3Grid(rows, refills)
    layout = Layout.dealt(rows)
    ids = dict(zip(layout.cells(), layout.ids, strict=True))
    prisms = {cell: "prism" for cell in ids if rows[cell[0]][cell[1]] == PRISM}
    for (row, column), power in powers.items():
        if power not in GEM_POWERS:
            raise BadInput(
                f"a power must be one of {', '.join(GEM_POWERS)}, not {power!r}; "
                f"a prism is written {PRISM} on the board"
            )
        if (row, column) not in ids or (row, column) in prisms:
            raise BadInput(
                f"row {row + 1}, column {column + 1} (counting from 1) "
                f"has no coloured tile to hold the power {power!r}"
            )
    layout.powers = tuple((ids[cell], power) for cell, power in {**powers, **prisms}.items())
    return PowerGrid(layout, refills)


def _gems(layout: Layout) -> dict[Cell, str]:
    return {cell: power for cell, power in layout.powers_by_cell().items() if power in GEM_POWERS}


def _source(rows: Sequence[str], refills: Sequence[str] | None, seed: str | None) -> Refills:
    if refills is not None:
        return given_refills(refills, len(rows[0]))
    if seed is None:
        return no_refills
    # With only the colours of a small example, a cascade might never stop.
    kinds = set("".join(rows)) - {EMPTY, PRISM}
    kinds.update(
        [kind for kind in KINDS if kind not in kinds][: max(0, _DEFAULT_COLOURS - len(kinds))]
    )
    return SeededRefills(seed, len(rows[0]), sorted(kinds, key=KINDS.index)).take


def random_board(seed: str) -> list[str]:
    """A random 8 x 8 board, filled with no regard for runs."""
    rng = SeededRng(seed, "full")
    return ["".join(KINDS[rng.below(_DEFAULT_COLOURS)] for _ in range(8)) for _ in range(8)]
