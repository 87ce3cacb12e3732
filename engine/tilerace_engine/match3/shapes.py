"""Runs and legal swaps of a whole board at once.

A board is one byte for each cell: its columns one after another, bottom cell first, with an empty
cell above each so that no shape wraps. Read as one integer, a shift lines every cell up with a
neighbour, and XOR leaves a zero byte wherever the two are alike. Subtracting the result from a
0x80 in every byte leaves that top bit, the cell's mark, on the zero bytes alone.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

from tilerace_engine.diff import CELLS, GAP, Cell

_POINTS = {3: 10, 4: 15, 5: 20, 6: 30, 7: 40, 8: 70, 9: 100, 10: 150}
_MARK = 0x80

Holes = list[tuple[int, int, list[int]]]
"""Columns from the left, each with its lowest hole's row and its holes' places from the top."""


def group_points(size: int) -> int:
    return _POINTS[size] if size <= 10 else _POINTS[10] + 50 * (size - 10)


class Clearing(Struct):
    groups: list[tuple[list[Cell], int]]
    """The cells and the points of each."""
    places: list[int]
    """Those of the groups' cells, in the same order."""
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
        self.places = [
            [column * stride + level for column in range(width)] for level in range(height)[::-1]
        ]
        self.reading_order = [place for line in self.places for place in line]
        numbers = {place: number for number, place in enumerate(self.reading_order)}
        self.by_place = itemgetter(*[numbers.get(place, -1) for place in range(stride * width)])
        """Rearranges items from reading order. One more item, the last, goes above each column."""
        ones = int.from_bytes(b"\1" * stride * width)
        self._marks = ones * _MARK
        # Every kind comes after EMPTY in ASCII, so adding this marks the cells that hold a tile.
        self._past_empty = ones * (_MARK - 1 - GAP)
        self._swaps = list(_swap_shapes(stride))
        self._straight: dict[int, Clearing] = {}

    def runs(self, kinds: bytearray) -> int:
        """In a cell's byte, the top bit marks the start of a run upwards, the next rightwards."""
        tiles = int.from_bytes(kinds, "little")
        marks, across = self._marks, 8 * self.stride
        occupied = tiles + self._past_empty & marks
        up, right = tiles ^ tiles >> 8, tiles ^ tiles >> across
        upwards = marks - (up | up >> 8) & occupied
        rightwards = marks - (right | right >> across) & occupied
        return upwards | rightwards >> 1

    def clearing(self, runs: int) -> Clearing:
        """What these runs take off the board. The answer is shared, so do not change it."""
        if (known := self._straight.get(runs)) is not None:
            return known
        clearing = self._compute(runs)
        # Most steps clear one straight run of three or four, and a board has room for few of those.
        if len(clearing.groups) == 1 and len(clearing.groups[0][0]) <= 4:
            self._straight[runs] = clearing
        return clearing

    def holes(self, places: Iterable[int]) -> Holes:
        holes: Holes = []
        stride, column_end = self.stride, 0
        for place in sorted(places):
            if place >= column_end:
                (row, column), in_column = self.cells[place], [place]
                column_end = (column + 1) * stride
                holes.append((column, row, in_column))
            else:
                in_column.insert(0, place)
        return holes

    def has_move(self, kinds: bytearray) -> bool:
        """Most boards hold the first shape that is tried, so this beats remembering a move."""
        tiles = int.from_bytes(kinds, "little")
        for shape in self._swaps:  # noqa: SIM110 (any() would cost a generator)
            if self._occurrences(shape, tiles):
                return True
        return False

    def swaps(self, kinds: bytearray) -> Iterator[tuple[int, int]]:
        """The places of each swap that makes a run, once for each way in which it does."""
        tiles = int.from_bytes(kinds, "little")
        for shape in self._swaps:
            found = self._occurrences(shape, tiles)
            # This is `_bits`, without a generator to close when the first swap is enough.
            while found:
                bit = found.bit_length() - 1
                found ^= 1 << bit
                yield (bit + shape[0]) // 8, (bit + shape[1]) // 8

    def _occurrences(self, shape: tuple[int, ...], tiles: int) -> int:
        """Marks each place where this shape of a legal swap starts."""
        mover, target, first, second = shape
        marks, moving, displaced = self._marks, tiles >> mover, tiles >> target
        alike = marks - (moving ^ tiles >> first | moving ^ tiles >> second)
        if found := alike & marks & moving + self._past_empty:
            return found & displaced + self._past_empty & ~(marks - (moving ^ displaced))
        return 0

    def _compute(self, runs: int) -> Clearing:
        groups: list[list[Cell]] = []
        cleared: set[Cell] = set()
        for bit in _bits(runs):
            place, step = bit // 8, 1 if bit % 8 == 7 else self.stride
            cells = self.cells[place : place + 3 * step : step]
            if not cleared.isdisjoint(cells):
                merged = set(cells)
                for group in groups.copy():
                    if not merged.isdisjoint(group):
                        groups.remove(group)
                        merged.update(group)
                cells = list(merged)
            cells.sort()
            groups.append(cells)
            cleared.update(cells)
        groups.sort()
        scored, places = [], []
        for cells in groups:
            scored.append((cells, group_points(len(cells))))
            for row, column in cells:
                places.append(self.places[row][column])
        return Clearing(scored, places, self.holes(places))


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
