"""Deals that look shuffled and can always be cleared.

Shuffle, play the board out, and wherever play sticks, exchange the patterns of two remaining tiles.
The exchange touches no tile that has gone, so the earlier moves still hold in the starting deal.
"""

from bisect import insort
from collections.abc import Sequence
from typing import NamedTuple

from tilerace_engine.chance import Stream
from tilerace_engine.diff import EMPTY, Move, cut, reading_order
from tilerace_engine.link.gravity import Gravity
from tilerace_engine.link.sightlines import Sightlines
from tilerace_engine.link.tiles import GONE, Tiles


class Deal(NamedTuple):
    rows: list[str]
    solution: list[Move]


def deal(
    shape: Sequence[str], patterns: Sequence[str], stream: Stream, around: bool, gravity: Gravity
) -> Deal:
    """Lay the patterns, each there an even number of times, on the filled cells of a shape."""
    shuffled = list(patterns)
    stream.shuffle(shuffled)
    rehearsal = _Rehearsal(shape, shuffled, around, gravity)
    while rehearsal.remaining:
        if not rehearsal.sweep():
            rehearsal.exchange(stream)
    return Deal(cut("".join(rehearsal.patterns), len(shape[0])), rehearsal.solution)


class _Rehearsal:
    def __init__(
        self, shape: Sequence[str], patterns: Sequence[str], around: bool, gravity: Gravity
    ) -> None:
        self._cells = reading_order(len(shape), len(shape[0]))
        self._tiles = Tiles(shape, gravity)
        self._sightlines = Sightlines(shape, around)
        self.remaining = [tile for tile in self._tiles.at if tile != GONE]
        self.patterns = [EMPTY] * len(self._cells)
        self.solution: list[Move] = []
        self._alike: dict[str, list[int]] = {pattern: [] for pattern in set(patterns)}
        for tile, pattern in zip(self.remaining, patterns, strict=True):
            self.patterns[tile] = pattern
            self._alike[pattern].append(tile)

    def sweep(self) -> bool:
        """Pair each tile, in order of id, with the first later one that it can join."""
        places, first_joined = self._tiles.places, self._sightlines.first_joined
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

    def exchange(self, stream: Stream) -> None:
        """Make two tiles equal that a path joins. Some two always are joined."""
        joined: list[int] = []
        while not joined:
            tile = self.remaining[stream.below(len(self.remaining))]
            joined = self._all_joined(tile)
        partner = joined[stream.below(len(joined))]
        wanted, spare = self.patterns[tile], self.patterns[partner]
        donors = [other for other in self._alike[wanted] if other != tile]
        self._repaint(donors[stream.below(len(donors))], spare)
        self._repaint(partner, wanted)

    def _all_joined(self, tile: int) -> list[int]:
        places, joined = self._tiles.places, []
        unseen = (other for other in self.remaining if other != tile)
        while (other := self._sightlines.first_joined(places[tile], unseen, places)) is not None:
            joined.append(other)
        return joined

    def _take(self, a: int, b: int) -> None:
        self.solution.append((self._cells[a], self._cells[b]))
        _, empty_a, empty_b = self._tiles.take(a, b)
        self._sightlines.remove(empty_a)
        self._sightlines.remove(empty_b)

    def _repaint(self, tile: int, pattern: str) -> None:
        self._alike[self.patterns[tile]].remove(tile)
        insort(self._alike[pattern], tile)
        self.patterns[tile] = pattern
