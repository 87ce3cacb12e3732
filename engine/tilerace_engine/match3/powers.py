"""Which group leaves which power, and which cells a power reaches."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tilerace_engine.diff import Cell
from tilerace_engine.match3.shapes import Shapes

GEM_POWERS = ("row", "column", "bomb")
"""The powers that sit on a tile with a colour."""

POINTS_PER_TILE = 5
"""What a tile scores when a power clears it."""

_REACHES: dict[str, Callable[[int, int], bool]] = {
    "row": lambda rows, columns: rows == 0,
    "column": lambda rows, columns: columns == 0,
    "bomb": lambda rows, columns: max(rows, columns) <= 1,
    "cross": lambda rows, columns: min(rows, columns) == 0,
    "wide_cross": lambda rows, columns: min(rows, columns) <= 1,
    "big_bomb": lambda rows, columns: max(rows, columns) <= 2,
    "board": lambda rows, columns: True,
}
"""Whether a power clears the cell that is so many rows and columns away."""


def power_left_by(group: Sequence[Cell]) -> str:
    """The power of a group of four tiles or more, which are in reading order."""
    if len(group) == 4:
        return "row" if group[0][0] == group[1][0] else "column"
    cells = set(group)
    for row, column in group:
        for down, across in (0, 1), (1, 0):
            if (row + 4 * down, column + 4 * across) in cells and cells.issuperset(
                [(row + n * down, column + n * across) for n in (1, 2, 3)]
            ):
                return "prism"
    return "bomb"


def combination(first: str | None, second: str | None) -> str | None:
    """What fires when tiles with these powers are swapped, if anything does."""
    if first == "prism" or second == "prism":
        return "board" if first == second else "prism"
    if first is None or second is None:
        return None
    return ("cross", "wide_cross", "big_bomb")[(first, second).count("bomb")]


@lru_cache(maxsize=4096)
def area(shapes: Shapes, power: str, centre: int) -> tuple[int, ...]:
    """The places that any power but a prism reaches from this one, in reading order."""
    reaches, cells = _REACHES[power], shapes.cells
    row, column = cells[centre]
    return tuple(
        place
        for place in shapes.reading_order
        if reaches(abs(cells[place][0] - row), abs(cells[place][1] - column))
    )
