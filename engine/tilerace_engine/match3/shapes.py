"""Runs and legal swaps of a whole board at once.

A board is one byte for each cell: its columns one after another, bottom cell first, with an empty
cell above each so that no shape wraps. Read as one integer, a shift lines every cell up with a
neighbour, and XOR leaves a zero byte wherever the two are alike. Subtracting the result from a
0x80 in every byte leaves that top bit, the cell's mark, on the zero bytes alone.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tilerace_engine.diff import CELLS, GAP, Cell, Move, reading_order

_POINTS = {3: 10, 4: 15, 5: 20, 6: 30, 7: 40, 8: 70, 9: 100, 10: 150}
_MARK = 0x80

Holes = list[tuple[int, list[int]]]
"""Columns from the left, each with the places of its holes from the top."""


def group_points(size: int) -> int:
    return _POINTS[size] if size <= 10 else _POINTS[10] + 50 * (size - 10)


class Clearing(NamedTuple):
    groups: list[tuple[list[Cell], int]]
    """The cells and the points of each."""
    holes: Holes


class Shapes:
    """The arithmetic and the tables for one size of board. A place is the index of a byte."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.stride = stride = height + 1
        self.cells = [
            CELLS[height - 1 - place % stride][place // stride] for place in range(stride * width)
        ]
        """The cell at each place. Nothing reads it for the places above the columns."""
        self.reading_order = [self.place(cell) for cell in reading_order(height, width)]
        ones = int.from_bytes(b"\1" * stride * width)
        self._marks = ones * _MARK
        # Every kind comes after EMPTY in ASCII, so adding this marks the cells that hold a tile.
        self._past_empty = ones * (_MARK - 1 - GAP)
        self._swaps = list(_swap_shapes(stride))
        self._straight: dict[int, Clearing] = {}

    def place(self, cell: Cell) -> int:
        return cell[1] * self.stride + self.height - 1 - cell[0]

    def runs(self, kinds: bytearray) -> int:
        """Marks each cell that starts three alike upwards. The bit below is for rightwards."""
        tiles = int.from_bytes(kinds, "little")
        marks, across = self._marks, 8 * self.stride
        occupied = tiles + self._past_empty & marks
        up, right = tiles ^ tiles >> 8, tiles ^ tiles >> across
        upwards = marks - (up | up >> 8) & occupied
        rightwards = marks - (right | right >> across) & occupied
        return upwards | rightwards >> 1

    def clearing(self, runs: int) -> Clearing:
        """What these runs take off the board. The answer is shared, so do not change it."""
        if known := self._straight.get(runs):
            return known
        groups: list[set[Cell]] = []
        for bit in _bits(runs):
            place, step = bit // 8, 1 if bit % 8 == 7 else self.stride
            merged = set(self.cells[place : place + 3 * step : step])
            for group in groups.copy():
                if not group.isdisjoint(merged):
                    groups.remove(group)
                    merged |= group
            groups.append(merged)
        scored = sorted([(sorted(group), group_points(len(group))) for group in groups])
        cleared = merged.union(*groups)
        clearing = Clearing(scored, self.holes(cleared))
        # Most steps clear one straight run of three or four, and a board has room for few of those.
        if len(cleared) <= 4:
            self._straight[runs] = clearing
        return clearing

    def holes(self, cells: Iterable[Cell]) -> Holes:
        columns: dict[int, list[int]] = {}
        for row, column in sorted(cells):
            columns.setdefault(column, []).append(column * self.stride + self.height - 1 - row)
        return sorted(columns.items())

    def has_move(self, kinds: bytearray) -> bool:
        for _ in self._legal_swaps(kinds):
            return True
        return False

    def moves(self, kinds: bytearray) -> Iterator[Move]:
        moves = set()
        for marked, mover, target in self._legal_swaps(kinds):
            for bit in _bits(marked):
                a, b = self.cells[(bit + mover) // 8], self.cells[(bit + target) // 8]
                moves.add((a, b) if a < b else (b, a))
        return iter(sorted(moves))

    def _legal_swaps(self, kinds: bytearray) -> Iterator[tuple[int, int, int]]:
        """For each shape that occurs: marks where it starts, and the shifts to the swap's cells."""
        tiles, marks = int.from_bytes(kinds, "little"), self._marks
        occupied = tiles + self._past_empty & marks
        for mover, target, first, second in self._swaps:
            moving = tiles >> mover
            alike = marks - (moving ^ tiles >> first | moving ^ tiles >> second) & occupied >> mover
            if alike:
                unlike_target = occupied >> target & ~(marks - (moving ^ tiles >> target))
                if legal := alike & unlike_target:
                    yield legal, mover, target


def _swap_shapes(stride: int) -> Iterator[tuple[int, ...]]:
    """The 16 ways for a tile to move to a target cell and line up with two others, as shifts."""
    for along, aside in ((1, stride), (stride, 1)):
        for others in ((-along, along), (along, 2 * along), (-along, -2 * along)):
            for mover in (aside, -aside, along, -along):
                if mover not in others:
                    places = (mover, 0, *others)
                    yield tuple(8 * (place - min(places)) for place in places)


def _bits(mask: int) -> Iterator[int]:
    while mask:
        bit = mask.bit_length() - 1
        mask ^= 1 << bit
        yield bit


shapes_for = lru_cache(maxsize=64)(Shapes)
