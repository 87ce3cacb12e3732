"""An index for many path searches on one board, for dealing and for bots."""

from collections.abc import Iterable, Sequence

from tilerace_engine.diff import reading_order
from tilerace_engine.link.paths import Obstacles, reach


class PathIndex:
    """Remembers how far each tile reaches, so that two ANDs rule out most pairs.

    That is two masks for each cell, which is too much memory for a board in play.
    """

    def __init__(self, rows: Sequence[str], around: bool) -> None:
        obstacles = Obstacles(rows, around)
        self._rows, self._columns = obstacles.rows, obstacles.columns
        self._height, self._width = len(rows), len(rows[0])
        self._cells = reading_order(self._height, self._width)
        self._across = _reaches(self._rows, self._width)
        down = _reaches(self._columns, self._height)
        self._down = [mask for row in range(self._height) for mask in down[row :: self._height]]

    def first_joined(self, place: int, tiles: Iterable[int], places: Sequence[int]) -> int | None:
        """The first of these tiles that a path joins to a place. `places` is where each stands."""
        across, down = self._across, self._down
        own_across, own_down = across[place], down[place]
        row, column = self._cells[place]
        for tile in tiles:
            other = places[tile]
            # Rows, then columns, written out twice: this is a deal's innermost loop.
            if free := own_across & across[other]:
                low, high = row, self._cells[other][0]
                if high < low:
                    low, high = high, low
                while free and (low := low + 1) < high:
                    free &= ~self._rows[low]
                if free:
                    return tile
            if free := own_down & down[other]:
                low, high = column, self._cells[other][1]
                if high < low:
                    low, high = high, low
                while free and (low := low + 1) < high:
                    free &= ~self._columns[low]
                if free:
                    return tile
        return None

    def remove(self, place: int) -> None:
        """The nearest tile on each side now reaches all that this one did."""
        row, column = self._cells[place]
        self._rows[row] ^= 2 << column
        self._columns[column] ^= 2 << row
        across, down, width = self._across[place], self._down[place], self._width
        if (left := (across & -across).bit_length() - 3) >= 0:
            self._across[row * width + left] |= across
        if (right := across.bit_length() - 1) < width:
            self._across[row * width + right] |= across
        if (above := (down & -down).bit_length() - 3) >= 0:
            self._down[above * width + column] |= down
        if (below := down.bit_length() - 1) < self._height:
            self._down[below * width + column] |= down


def _reaches(lines: list[int], length: int) -> list[int]:
    """What each tile reaches along its line, one line after another."""
    alone = [2 << position for position in range(length)]
    masks = []
    for line in lines:
        enclosed = line & line << 1 & line >> 1
        masks += [
            bit if bit & enclosed else bit & line and reach(line, position)
            for position, bit in enumerate(alone)
        ]
    return masks
