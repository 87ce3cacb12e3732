"""Link as a game: when no move is left, the seed deals the remaining tiles again."""

import re
from collections.abc import Sequence

from tilerace_engine.diff import EMPTY, GAP, Cell, Step
from tilerace_engine.link.deal import Deal, deal
from tilerace_engine.link.gravity import Gravity
from tilerace_engine.link.grid import LinkGrid, places_by_pattern
from tilerace_engine.rng import SeededRng

_TWO_ALIKE = re.compile(rb"(\w)\1")


def redeal(rows: Sequence[str], seed: str, reshuffles: int, around: bool, gravity: Gravity) -> Deal:
    rng = SeededRng(seed, f"reshuffle/{reshuffles}")
    return deal(rows, "".join(rows).replace(EMPTY, ""), rng, around, gravity)


class LinkBoard(LinkGrid):
    __slots__ = ("_around", "_gravity", "_known_pair", "_pairs_left", "_reshuffles", "_seed")

    def __init__(self, rows: Sequence[str], seed: str, around: bool, gravity: Gravity) -> None:
        super().__init__(rows, around, gravity)
        self._seed = seed
        self._around = around
        self._gravity: Gravity = gravity
        self._reshuffles = 0
        self._pairs_left = (len(self._kinds) - self._kinds.count(GAP)) // 2
        self._known_pair: tuple[int, int] | None = None

    def play(self, a: Cell, b: Cell) -> list[Step]:
        steps = [self.link(a, b)]
        self._pairs_left -= 1
        if self._pairs_left and not self._has_move():
            steps.append(self.reshuffle())
        return steps

    def reshuffle(self) -> Step:
        rows = self.rows()
        dealt = redeal(rows, self._seed, self._reshuffles, self._around, self._gravity)
        self._reshuffles += 1
        tiles_of = {
            pattern: iter([self._tiles.at[place] for place in places])
            for pattern, places in places_by_pattern(rows).items()
        }
        kinds, step = "".join(dealt.rows), Step("shuffle")
        self._kinds[:] = kinds.encode()
        for place, kind in enumerate(kinds):
            if kind != EMPTY:
                tile = next(tiles_of[kind])
                self._tiles.put(tile, place)
                step.moved.append((tile, *self._cells[place]))
        return step

    def _has_move(self) -> bool:
        """Removing tiles never blocks a path, so search only when the last pair found is gone."""
        if self._known_pair:
            a, b = self._known_pair
            if self._kinds[a] == self._kinds[b] != GAP:
                return True
        self._known_pair = self._any_pair()
        return self._known_pair is not None

    def _any_pair(self) -> tuple[int, int] | None:
        kinds, cells, joins = self._kinds, self._cells, self.obstacles.joins
        for neighbours in _TWO_ALIKE.finditer(kinds):
            a = neighbours.start()
            if (a + 1) % self._width:
                return a, a + 1
        for a, kind in enumerate(kinds):
            b = a
            while kind != GAP and (b := kinds.find(kind, b + 1)) >= 0:
                if joins(cells[a], cells[b]):
                    return a, b
        return None
