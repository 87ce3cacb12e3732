"""Paths of at most three segments, on a bit mask for each row and each column.

Bit n + 1 of a mask is cell n of its line. The bits on either side are the ring outside the board.
"""

from collections.abc import Sequence

from tilerace_engine.diff import GAP, Cell

_BINARY_DIGITS = bytes(ord("0" if byte == GAP else "1") for byte in range(256))


class Obstacles:
    """Which cells hold a tile. Once a cell is empty it stays so, under any gravity."""

    __slots__ = ("columns", "rows")

    def __init__(self, rows: Sequence[str], around: bool) -> None:
        height, width = len(rows), len(rows[0])
        digits = "".join(rows).encode().translate(_BINARY_DIGITS)
        starts = range(0, len(digits), width)
        self.rows = _masks([digits[start : start + width] for start in starts], width, around)
        self.columns = _masks([digits[column::width] for column in range(width)], height, around)

    def remove(self, *cells: Cell) -> None:
        for row, column in cells:
            self.rows[row] ^= 2 << column
            self.columns[column] ^= 2 << row

    def joins(self, a: Cell, b: Cell) -> bool:
        return bool(
            _crossings(self.rows, a[0], a[1], b[0], b[1])
            or _crossings(self.columns, a[1], a[0], b[1], b[0])
        )

    def path(self, a: Cell, b: Cell) -> list[Cell] | None:
        """The corners of the path with the fewest segments, then the shortest, then the first."""
        if b < a:
            backwards = self.path(b, a)
            return backwards and backwards[::-1]
        (row_a, column_a), (row_b, column_b) = a, b
        if row_b - row_a + abs(column_b - column_a) == 1:
            return [a, b]
        columns = _crossings(self.rows, row_a, column_a, row_b, column_b)
        if columns & 2 << column_b:
            return [a, b] if column_a == column_b else [a, (row_a, column_b), b]
        if columns & 2 << column_a:
            return [a, (row_b, column_a), b]
        rows = _crossings(self.columns, column_a, row_a, column_b, row_b)
        if row_a == row_b and rows & 2 << row_a:
            return [a, b]
        paths = []
        for detour, column in _nearest(columns, column_a, column_b) if columns else ():
            paths.append((detour, [a, (row_a, column), (row_b, column), b]))
        for detour, row in _nearest(rows, row_a, row_b) if rows else ():
            paths.append((detour, [a, (row, column_a), (row, column_b), b]))
        return min(paths)[1] if paths else None


def _masks(lines: list[bytes], length: int, around: bool) -> list[int]:
    walls = 4 << length if around else 2 << length | 1
    return [int(digits[::-1], 2) << 1 | walls for digits in lines]


def reach(line: int, position: int) -> int:
    """The cells that the tile at this position reaches along its line, its own included."""
    bit = 2 << position
    beyond = line & -(bit << 1)
    return (beyond & -beyond) - (1 << (line & bit - 1).bit_length())


def _crossings(lines: list[int], line_a: int, at_a: int, line_b: int, at_b: int) -> int:
    """The positions where a middle segment can cross from one tile's line to the other's."""
    if line_a == line_b:
        return 0
    free = reach(lines[line_a], at_a) & reach(lines[line_b], at_b)
    if free:
        for line in lines[line_a + 1 : line_b] if line_a < line_b else lines[line_b + 1 : line_a]:
            free &= ~line
    return free


def _nearest(crossings: int, at_a: int, at_b: int) -> list[tuple[int, int]]:
    """The best crossing on each side of the lower position, with the detour that it costs."""
    low, high = (at_a, at_b) if at_a < at_b else (at_b, at_a)
    before = crossings & (2 << low) - 1
    after = crossings ^ before
    nearest = []
    if before:
        position = before.bit_length() - 2
        nearest.append((low - position, position))
    if after:
        position = (after & -after).bit_length() - 2
        nearest.append((max(0, position - high), position))
    return nearest
