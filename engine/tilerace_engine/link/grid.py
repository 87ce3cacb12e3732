"""The core rule of link: two equal tiles go when a path joins them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tilerace_engine.diff import EMPTY, GAP, Cell, Group, Layout, Move, Step, cut, reading_order
from tilerace_engine.errors import IllegalMove
from tilerace_engine.link.gravity import Gravity
from tilerace_engine.link.paths import Obstacles
from tilerace_engine.link.tiles import GONE, Tiles


def places_by_pattern(rows: Sequence[str]) -> dict[str, list[int]]:
    alike: dict[str, list[int]] = {}
    for place, kind in enumerate("".join(rows)):
        if kind != EMPTY:
            alike.setdefault(kind, []).append(place)
    return alike


class LinkGrid:
    """Any rectangle of tiles that are at rest under its gravity."""

    __slots__ = ("_cells", "_height", "_kinds", "_patterns", "_tiles", "_width", "obstacles")

    def __init__(
        self, rows: Sequence[str], around: bool = False, gravity: Gravity = "none"
    ) -> None:
        self._height, self._width = len(rows), len(rows[0])
        self._cells = reading_order(self._height, self._width)
        self._tiles = Tiles(rows, gravity)
        self._patterns = "".join(rows).encode()
        """The pattern of each tile."""
        self._kinds = bytearray(self._patterns)
        """The pattern at each place."""
        self.obstacles = Obstacles(rows, around)

    def path(self, a: Cell, b: Cell) -> list[Cell]:
        """The corners of the path that makes this a legal pair, or `IllegalMove`."""
        return self._path(self._place(a), self._place(b))

    def link(self, a: Cell, b: Cell) -> Step:
        place_a, place_b = self._place(a), self._place(b)
        path = self._path(place_a, place_b)
        slid, empty_a, empty_b = self._tiles.take(place_a, place_b)
        kinds, cells = self._kinds, self._cells
        kinds[empty_a] = kinds[empty_b] = GAP
        self.obstacles.remove(cells[empty_a], cells[empty_b])
        moved = []
        for tile in slid:
            place = self._tiles.places[tile]
            kinds[place] = self._patterns[tile]
            row, column = cells[place]
            moved.append((tile, row, column))
        return Step("link", [Group([a, b], 1)], path, moved)

    def moves(self) -> Iterator[Move]:
        joins = self.obstacles.joins
        for places in places_by_pattern(self.rows()).values():
            for a, b in combinations([self._cells[place] for place in places], 2):
                if joins(a, b):
                    yield a, b

    def find(self, tile: int) -> Cell | None:
        places = self._tiles.places
        if 0 <= tile < len(places) and (place := places[tile]) != GONE:
            return self._cells[place]
        return None

    def rows(self) -> list[str]:
        return cut(self._kinds.decode(), self._width)

    def layout(self) -> Layout:
        return Layout(self.rows(), [tile for tile in self._tiles.at if tile != GONE])

    def _place(self, cell: Cell) -> int:
        row, column = cell
        if not (0 <= row < self._height and 0 <= column < self._width):
            raise IllegalMove("off_board")
        return row * self._width + column

    def _path(self, a: int, b: int) -> list[Cell]:
        kind_a, kind_b = self._kinds[a], self._kinds[b]
        if kind_a == GAP or kind_b == GAP:
            raise IllegalMove("no_tile")
        if a == b:
            raise IllegalMove("same_tile")
        if kind_a != kind_b:
            raise IllegalMove("not_alike")
        path = self.obstacles.path(self._cells[a], self._cells[b])
        if path is None:
            raise IllegalMove("no_path")
        return path
