"""Deals that look shuffled and can always be cleared.

Shuffle, play the board out, and whenever no move is left, exchange the patterns of two remaining
tiles. The exchange touches no tile that has gone, so the earlier moves stay legal in the deal.
"""

from bisect import insort
from collections.abc import Sequence
from typing import NamedTuple

from tilerace_engine.diff import EMPTY, Move, cut, reading_order
from tilerace_engine.link.gravity import Gravity
from tilerace_engine.link.path_index import PathIndex
from tilerace_engine.link.tiles import GONE, Tiles
from tilerace_engine.rng import SeededRng


class Deal(NamedTuple):
    rows: list[str]
    solution: list[Move]


def deal(
    shape: Sequence[str], patterns: Sequence[str], rng: SeededRng, around: bool, gravity: Gravity
) -> Deal:
    """Lay the patterns, each there an even number of times, on the filled cells of a shape."""
    shuffled = list(patterns)
    rng.shuffle(shuffled)
    solver = _Solver(shape, shuffled, around, gravity)
    while solver.remaining:
        if not solver.sweep():
            solver.exchange(rng)
    return Deal(cut("".join(solver.patterns), len(shape[0])), solver.solution)


class _Solver:
    def __init__(
        self, shape: Sequence[str], patterns: Sequence[str], around: bool, gravity: Gravity
    ) -> None:
        self._cells = reading_order(len(shape), len(shape[0]))
        self._tiles = Tiles(shape, gravity)
        self._path_index = PathIndex(shape, around)
        self.remaining = [tile for tile in self._tiles.at if tile != GONE]
        self.patterns = [EMPTY] * len(self._cells)
        self.solution: list[Move] = []
        self._alike: dict[str, list[int]] = {pattern: [] for pattern in set(patterns)}
        for tile, pattern in zip(self.remaining, patterns, strict=True):
            self.patterns[tile] = pattern
            self._alike[pattern].append(tile)

    def sweep(self) -> bool:
        """Pair each tile, in order of id, with the first later one that it can join."""
        places, first_joined = self._tiles.places, self._path_index.first_joined
        pairs_before = len(self.solution)
        for tile in self.remaining:
            if (place := places[tile]) == GONE:
                continue
            alike = self._alike[self.patterns[tile]]
            if tile == alike[-1]:
                continue
            other = first_joined(place, alike[alike.index(tile) + 1 :], places)
            if other is not None:
                alike.remove(tile)
                alike.remove(other)
                self._take(place, places[other])
        self.remaining = [tile for tile in self.remaining if places[tile] != GONE]
        return len(self.solution) > pairs_before

    def exchange(self, rng: SeededRng) -> None:
        """Make two tiles equal that a path joins. There are always two such tiles."""
        joined: list[int] = []
        while not joined:
            tile = self.remaining[rng.below(len(self.remaining))]
            joined = self._all_joined(tile)
        partner = joined[rng.below(len(joined))]
        wanted, spare = self.patterns[tile], self.patterns[partner]
        same_pattern = [other for other in self._alike[wanted] if other != tile]
        self._set_pattern(same_pattern[rng.below(len(same_pattern))], spare)
        self._set_pattern(partner, wanted)

    def _all_joined(self, tile: int) -> list[int]:
        places, joined = self._tiles.places, []
        unseen = (other for other in self.remaining if other != tile)
        while (other := self._path_index.first_joined(places[tile], unseen, places)) is not None:
            joined.append(other)
        return joined

    def _take(self, a: int, b: int) -> None:
        self.solution.append((self._cells[a], self._cells[b]))
        _, empty_a, empty_b = self._tiles.take(a, b)
        self._path_index.remove(empty_a)
        self._path_index.remove(empty_b)

    def _set_pattern(self, tile: int, pattern: str) -> None:
        self._alike[self.patterns[tile]].remove(tile)
        insort(self._alike[pattern], tile)
        self.patterns[tile] = pattern
