"""Match-3 as a game: a seed deals it, refills it, and reshuffles it when no move is left."""

from collections.abc import Iterator, Sequence

from tilerace_engine.diff import EMPTY, KINDS, Cell, Layout, Move, Step
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import Refills, SeededRefills, no_refills
from tilerace_engine.rng import SeededRng

_SHUFFLES_BEFORE_NEW_TILES = 100


def deal(rng: SeededRng, height: int, width: int, colours: int) -> list[str]:
    """A board with no run and at least one move."""
    picks = rng.picks(KINDS[:colours])
    while True:
        rows = [EMPTY * width] * 2
        for _ in range(height):
            line = left = far_left = ""
            for above, far_above in zip(rows[-1], rows[-2], strict=True):
                kind = next(picks)
                while kind == left == far_left or kind == above == far_above:
                    kind = next(picks)
                line += kind
                left, far_left = kind, left
            rows.append(line)
        if Match3Grid(rows[2:], no_refills).has_move():
            return rows[2:]


class Match3Board:
    __slots__ = ("_colours", "_grid", "_reshuffles", "_seed")

    def __init__(self, rows: Sequence[str], seed: str, colours: int) -> None:
        self._grid = self._new_grid(rows, SeededRefills(seed, len(rows[0]), KINDS[:colours]).take)
        self._seed = seed
        self._colours = colours
        self._reshuffles = 0

    def play(self, a: Cell, b: Cell) -> list[Step]:
        steps = self._grid.play(a, b)
        if not self._grid.has_move():
            steps.append(self.reshuffle())
        return steps

    def moves(self) -> Iterator[Move]:
        return self._grid.moves()

    def find(self, tile: int) -> Cell | None:
        return self._grid.find(tile)

    def rows(self) -> list[str]:
        return self._grid.rows()

    def layout(self) -> Layout:
        return self._grid.layout()

    def reshuffle(self) -> Step:
        rng = SeededRng(self._seed, f"reshuffle/{self._reshuffles}")
        self._reshuffles += 1
        grid, layout = self._grid, self.layout()
        tiles, cells = list(zip(layout.ids, "".join(layout.rows), strict=True)), layout.cells()
        for _ in range(_SHUFFLES_BEFORE_NEW_TILES):
            rng.shuffle(tiles)
            grid.lay_out([tile for tile, _ in tiles], "".join([kind for _, kind in tiles]))
            if not grid.has_run() and grid.has_move():
                placed = zip(tiles, cells, strict=True)
                return Step("shuffle", moved=[(tile, *cell) for (tile, _), cell in placed])
        # On a large board with few colours, nearly every shuffle holds a run.
        return self._deal_again(rng, layout)

    def _new_grid(self, rows: Sequence[str], refills: Refills) -> Match3Grid:
        return Match3Grid(rows, refills)

    def _deal_again(self, rng: SeededRng, old: Layout) -> Step:
        kinds = "".join(deal(rng, len(old.rows), len(old.rows[0]), self._colours))
        ids = self._grid.new_ids(len(kinds))
        self._grid.lay_out(ids, kinds)
        dealt = zip(ids, old.cells(), kinds, strict=True)
        return Step("shuffle", added=[(tile, *cell, kind) for tile, cell, kind in dealt])
