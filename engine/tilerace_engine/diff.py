"""What a move changes, in terms that are the same for every game."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from tilerace_engine.errors import IllegalMove

Cell = tuple[int, int]
"""Row and column, from 0."""

Move = tuple[Cell, Cell]

KINDS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0"
"""The characters that name a colour or pattern. Only a typed board uses the last one."""

EMPTY = "."
GAP = ord(EMPTY)
"""An empty cell of a board that is kept as bytes."""

MAX_SIDE = 30

CELLS = [[(row, column) for column in range(MAX_SIDE)] for row in range(MAX_SIDE)]
"""One tuple for each cell, which all boards and records share."""


@lru_cache(maxsize=64)
def reading_order(height: int, width: int) -> tuple[Cell, ...]:
    return tuple(cell for line in CELLS[:height] for cell in line[:width])


def cut(kinds: str, width: int) -> list[str]:
    """The rows of a board that is written on one line."""
    return [kinds[start : start + width] for start in range(0, len(kinds), width)]


class Group(Struct):
    """Tiles that leave the board together."""

    cells: list[Cell]
    points: int


class Step(Struct, omit_defaults=True):
    """One stage of a move: `groups` go, then `moved` tiles shift, then `added` tiles arrive."""

    kind: str
    """A game names its own steps. Only `shuffle` means the same in all of them."""
    groups: list[Group] = []
    path: list[Cell] = []
    moved: list[tuple[int, int, int]] = []
    """Tile id, new row, new column."""
    added: list[tuple[int, int, int, str]] = []
    """Tile id, row, column, kind. It replaces any tile that stands there."""


def points(steps: Iterable[Step]) -> int:
    """What a move scored."""
    total = 0
    for step in steps:
        for group in step.groups:
            total += group.points
    return total


class Layout(Struct):
    """A whole board: its rows as text, and the id of each tile in reading order."""

    rows: list[str]
    ids: list[int]

    @classmethod
    def dealt(cls, rows: Sequence[str]) -> Self:
        """A dealt tile's id is the number of its cell in reading order."""
        return cls(list(rows), [tile for tile, kind in enumerate("".join(rows)) if kind != EMPTY])

    def cells(self) -> list[Cell]:
        return [
            (row, column)
            for row, line in enumerate(self.rows)
            for column, kind in enumerate(line)
            if kind != EMPTY
        ]


class View:
    """A board as a player sees it. It knows no rules, and follows the steps it is given."""

    def __init__(self, layout: Layout) -> None:
        self._size = len(layout.rows), len(layout.rows[0])
        self._tiles = {
            (row, column): (tile, layout.rows[row][column])
            for (row, column), tile in zip(layout.cells(), layout.ids, strict=True)
        }

    def apply(self, step: Step) -> None:
        tiles = self._tiles
        for group in step.groups:
            for cell in group.cells:
                del tiles[cell]
        if step.moved:
            cell_of = {tile: cell for cell, (tile, _) in tiles.items()}
            tiles.update(
                [((row, column), tiles.pop(cell_of[tile])) for tile, row, column in step.moved]
            )
        for tile, row, column, kind in step.added:
            tiles[row, column] = tile, kind

    def tiles(self, move: Move) -> tuple[int, int]:
        """The ids of the tiles on two cells."""
        if not all(cell in self._tiles for cell in move):
            raise IllegalMove("no_tile")
        return self._tiles[move[0]][0], self._tiles[move[1]][0]

    def rows(self) -> list[str]:
        height, width = self._size
        grid = [[EMPTY] * width for _ in range(height)]
        for (row, column), (_, kind) in self._tiles.items():
            grid[row][column] = kind
        return ["".join(line) for line in grid]

    def layout(self) -> Layout:
        return Layout(self.rows(), [tile for _, (tile, _) in sorted(self._tiles.items())])
