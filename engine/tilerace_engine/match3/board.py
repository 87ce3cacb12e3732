"""Match-3 as a game: a seed deals it, refills it, and reshuffles it when no move is left."""

from collections.abc import Sequence

from tilerace_engine.diff import EMPTY, KINDS, Cell, Step
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import SeededRefills, no_refills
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


class Match3Board(Match3Grid):
    __slots__ = ("_colours", "_reshuffles", "_seed")

    def __init__(self, rows: Sequence[str], seed: str, colours: int) -> None:
        super().__init__(rows, SeededRefills(seed, len(rows[0]), KINDS[:colours]).take)
        self._seed = seed
        self._colours = colours
        self._reshuffles = 0

    def play(self, a: Cell, b: Cell) -> list[Step]:
        steps = [self.swap(a, b)]
        while self._runs:
            steps.append(self._clear(self._shapes.clearing(self._runs)))
        if not self.has_move():
            steps.append(self.reshuffle())
        return steps

    def reshuffle(self) -> Step:
        rng = SeededRng(self._seed, f"reshuffle/{self._reshuffles}")
        self._reshuffles += 1
        layout = self.layout()
        tiles, cells = list(zip(layout.ids, "".join(layout.rows), strict=True)), layout.cells()
        for _ in range(_SHUFFLES_BEFORE_NEW_TILES):
            rng.shuffle(tiles)
            self._lay_out([tile for tile, _ in tiles], "".join([kind for _, kind in tiles]))
            if not self.has_run() and self.has_move():
                placed = zip(tiles, cells, strict=True)
                return Step("shuffle", moved=[(tile, *cell) for (tile, _), cell in placed])
        # On a large board with few colours, nearly every shuffle holds a run.
        kinds = "".join(deal(rng, self._shapes.height, self._shapes.width, self._colours))
        ids = range(self._next_id, self._next_id + len(kinds))
        self._next_id = ids.stop
        self._lay_out(ids, kinds)
        dealt = zip(ids, cells, kinds, strict=True)
        return Step("shuffle", added=[(tile, *cell, kind) for tile, cell, kind in dealt])
