"""What a move changes, in terms that are the same for every game."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from tilerace_engine.errors import IllegalMove

Cell = tuple[int, int]
"""Row and column, from 0."""

Move = tuple[Cell, Cell]

KINDS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0"
"""The characters that name a colour or pattern. Only a typed board uses the last one."""

PRISM = "@"
"""The kind of a tile with no colour, whose power is `prism`."""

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


class Group(Struct, omit_defaults=True):
    """Tiles that leave the board together."""

    cells: list[Cell]
    """Those of a step's groups are disjoint, so a power that clears nothing new has none."""
    points: int
    power: str | None = None
    """The power that cleared them. For a swap of two powers in match-3, it is `cross`,
    `wide_cross`, `big_bomb` or `board`.
    """
    at: Cell | None = None
    """Where that power fired."""


class Step(Struct, omit_defaults=True):
    """One stage of a move. Its fields apply in order, from `groups`, whose tiles go, except that
    `made` tiles appear before `moved` ones shift.
    """

    kind: str
    """A game names its own steps. Only `shuffle` and `ice` mean the same in all of them."""
    groups: list[Group] = []
    path: list[Cell] = []
    moved: list[tuple[int, int, int]] = []
    """Tile id, new row, new column."""
    added: list[tuple[int, int, int, str]] = []
    """Tile id, row, column, kind. It replaces any tile that stands there."""
    # Tuples, because an empty list would be allocated for every step of a plain game.
    made: tuple[tuple[int, int, int, str, str], ...] = ()
    """Like `added`, and then the tile's power."""
    iced: tuple[int, ...] = ()
    thawed: tuple[int, ...] = ()
    """Tiles that lose their ice and stay."""
    shown: tuple[int, ...] = ()
    """The pair that a compass shows. A step that clears tiles ends the one before."""


def points(steps: Iterable[Step]) -> int:
    """What a move scored."""
    total = 0
    for step in steps:
        for group in step.groups:
            total += group.points
    return total


class Layout(Struct, omit_defaults=True):
    """A whole board: its rows as text, and the id of each tile in reading order."""

    rows: list[str]
    """A character for each tile's kind, and `.` for an empty cell."""
    ids: list[int]
    """One for each tile. An empty cell has none."""
    powers: tuple[tuple[int, str], ...] = ()
    """Tile id and power, in reading order. Match-3 has `row`, `column`, `bomb` and `prism`, whose
    kind is `@`. Link has `bomb`, `compass`, `frost` and `shield`.
    """
    iced: tuple[int, ...] = ()
    """Tile ids, in reading order."""
    shown: tuple[int, ...] = ()
    """The pair that a compass shows."""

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

    def cells_of(self, tiles: Collection[int]) -> list[Cell]:
        cell_of = dict(zip(self.ids, self.cells(), strict=True)) if tiles else {}
        return [cell_of[tile] for tile in tiles]

    def powers_by_cell(self) -> dict[Cell, str]:
        powers = dict(self.powers)
        return dict(zip(self.cells_of(powers), powers.values(), strict=True))


class View:
    """A board as a player sees it. It knows no rules, and follows the steps it is given."""

    def __init__(self, layout: Layout) -> None:
        self._size = len(layout.rows), len(layout.rows[0])
        self._tiles = {
            (row, column): (tile, layout.rows[row][column])
            for (row, column), tile in zip(layout.cells(), layout.ids, strict=True)
        }
        self._powers, self._iced, self._shown = dict(layout.powers), set(layout.iced), layout.shown

    def apply(self, step: Step) -> None:
        tiles = self._tiles
        for group in step.groups:
            for cell in group.cells:
                del tiles[cell]
        for tile, row, column, kind, power in step.made:
            tiles[row, column], self._powers[tile] = (tile, kind), power
        if step.moved:
            cell_of = {tile: cell for cell, (tile, _) in tiles.items()}
            tiles.update(
                [((row, column), tiles.pop(cell_of[tile])) for tile, row, column in step.moved]
            )
        for tile, row, column, kind in step.added:
            tiles[row, column] = tile, kind
        self._iced.update(step.iced)
        self._iced.difference_update(step.thawed)
        if step.groups or step.shown:
            self._shown = step.shown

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
        ids = [tile for _, (tile, _) in sorted(self._tiles.items())]
        powers = tuple((tile, self._powers[tile]) for tile in ids if tile in self._powers)
        iced = tuple(tile for tile in ids if tile in self._iced)
        return Layout(self.rows(), ids, powers, iced, self._shown)
