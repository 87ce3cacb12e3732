"""The core rule of match-3: swap, clear, fall, refill."""

from collections.abc import Iterator, Sequence
from typing import Self

from tilerace_engine.diff import EMPTY, GAP, Cell, Group, Layout, Move, Step
from tilerace_engine.errors import IllegalMove
from tilerace_engine.match3.refills import Refills
from tilerace_engine.match3.shapes import Clearing, shapes_for

_NO_TILE = -1


class Match3Grid:
    """Any rectangle of tiles, with or without runs and gaps."""

    __slots__ = ("_ids", "_kinds", "_next_id", "_refills", "_runs", "shapes")

    def __init__(self, rows: Sequence[str], refills: Refills) -> None:
        self.shapes = shapes_for(len(rows), len(rows[0]))
        self._refills = refills
        kinds = "".join(rows)
        self._next_id = len(kinds)
        self._runs = 0
        self.lay_out(range(len(kinds)), kinds)

    def copy(self, refills: Refills) -> Self:
        """The same tiles, to try a move on. This is quicker than laying them out again."""
        other = object.__new__(type(self))
        other.shapes, other._refills = self.shapes, refills
        other._next_id, other._runs = self._next_id, self._runs
        other._kinds, other._ids = self._kinds.copy(), self._ids.copy()
        return other

    def swap(self, a: Cell, b: Cell) -> Step:
        """Exchange two side-by-side tiles, which must make a run."""
        shapes, kinds, ids = self.shapes, self._kinds, self._ids
        (row_a, column_a), (row_b, column_b) = a, b
        height, width = shapes.height, shapes.width
        if not (
            0 <= row_a < height
            and 0 <= row_b < height
            and 0 <= column_a < width
            and 0 <= column_b < width
        ):
            raise IllegalMove("off_board")
        if abs(row_a - row_b) + abs(column_a - column_b) != 1:
            raise IllegalMove("same_tile" if a == b else "not_adjacent")
        place_a, place_b = shapes.places[row_a][column_a], shapes.places[row_b][column_b]
        kind_a, kind_b = kinds[place_a], kinds[place_b]
        if kind_a == GAP or kind_b == GAP:
            raise IllegalMove("no_tile")
        kinds[place_a], kinds[place_b] = kind_b, kind_a
        runs = shapes.runs(kinds)
        # A typed board may have had runs already, and those do not count.
        if not runs & ~self._runs and not self._needs_no_run(place_a, place_b):
            kinds[place_a], kinds[place_b] = kind_a, kind_b
            raise IllegalMove("no_run")
        self._runs = runs
        tile_a, tile_b = ids[place_a], ids[place_b]
        ids[place_a], ids[place_b] = tile_b, tile_a
        return Step("swap", [], [], [(tile_a, row_b, column_b), (tile_b, row_a, column_a)])

    def play(self, a: Cell, b: Cell) -> list[Step]:
        """A swap and its whole cascade, on a board with no gap below a tile."""
        steps = [self.swap(a, b)]
        while self._runs:
            steps.append(self._clear(self.shapes.clearing(self._runs)))
        return steps

    def settle(self) -> Iterator[Step]:
        """Clear, drop and refill until no run is left."""
        kinds, gaps = self._kinds, []
        if kinds.count(GAP) > self.shapes.width:
            gaps = [place for place in self.shapes.reading_order if kinds[place] == GAP]
        step = self._step(gaps)
        if step.groups or step.moved or step.added:
            yield step
        while self._runs:
            yield self._step()

    def has_run(self) -> bool:
        return bool(self._runs)

    def has_move(self) -> bool:
        return self.shapes.has_move(self._kinds)

    def moves(self) -> Iterator[Move]:
        cells = self.shapes.cells
        pairs = [(cells[a], cells[b]) for a, b in self._swaps()]
        return iter(sorted({(a, b) if a < b else (b, a) for a, b in pairs}))

    def find(self, tile: int) -> Cell | None:
        try:
            place = self._ids.index(tile)
        except ValueError:
            return None
        return None if tile == _NO_TILE else self.shapes.cells[place]

    def rows(self) -> list[str]:
        kinds, stride = self._kinds.decode(), self.shapes.stride
        return [kinds[level::stride] for level in reversed(range(self.shapes.height))]

    def layout(self) -> Layout:
        ids, kinds = self._ids, self._kinds
        tiles = [ids[place] for place in self.shapes.reading_order if kinds[place] != GAP]
        return Layout(self.rows(), tiles)

    def lay_out(self, ids: Sequence[int], kinds: str) -> None:
        """Place tiles that are given in reading order."""
        shapes = self.shapes
        self._kinds = bytearray(shapes.by_place((kinds + EMPTY).encode()))
        self._ids = list(shapes.by_place([*ids, _NO_TILE]))
        self._runs = shapes.runs(self._kinds)

    def new_ids(self, count: int) -> range:
        self._next_id += count
        return range(self._next_id - count, self._next_id)

    def _swaps(self) -> Iterator[tuple[int, int]]:
        """The places of every legal swap, some of them more than once."""
        return self.shapes.swaps(self._kinds)

    def _needs_no_run(self, a: int, b: int) -> bool:
        return False

    def _step(self, gaps: Sequence[int] = ()) -> Step:
        """One step of a cascade, which also closes these gaps."""
        runs = self.shapes.clearing(self._runs)
        if gaps:
            runs = Clearing(runs.groups, runs.places, self.shapes.holes([*runs.places, *gaps]))
        return self._clear(runs)

    def _clear(self, clearing: Clearing) -> Step:
        """Cut the holes out of each column, and put new tiles on top."""
        kinds, ids, refills, tile = self._kinds, self._ids, self._refills, self._next_id
        groups, moved, added = [], [], []
        for cells, points in clearing.groups:
            groups.append(Group(cells.copy(), points))
        for column, row, holes in clearing.holes:
            for place in holes:
                del kinds[place], ids[place]
            while kinds[place] != GAP:
                moved.append((ids[place], row, column))
                place += 1
                row -= 1
            for kind in (new := refills(column, len(holes))):
                added.append((tile, row, column, kind))
                kinds.insert(place, ord(kind))
                ids.insert(place, tile)
                tile += 1
                place += 1
                row -= 1
            if row >= 0:
                missing = len(holes) - len(new)
                kinds[place:place] = [GAP] * missing
                ids[place:place] = [_NO_TILE] * missing
        self._next_id = tile
        self._runs = self.shapes.runs(kinds)
        return Step("cascade", groups, [], moved, added)
