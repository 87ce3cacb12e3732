"""Link with powers, and with the ice of a battle. Both stay on a tile wherever it goes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle

from tilerace_engine.diff import GAP, Cell, Group, Layout, Move, Step
from tilerace_engine.errors import IllegalMove
from tilerace_engine.link.board import LinkBoard
from tilerace_engine.link.gravity import Gravity
from tilerace_engine.link.tiles import GONE
from tilerace_engine.rng import SeededRng

COMPASS_MOVES = 3
FROST_ICE = 5

_Pair = tuple[int, int]
"""The ids of two tiles."""


def marks(rows: Sequence[str], seed: str, powers: Sequence[str], one_in: int) -> dict[int, str]:
    """The power of each tile that the seed marks. The marked tiles take `powers` in turn."""
    tiles = Layout.dealt(rows).ids
    SeededRng(seed, "powers").shuffle(tiles)
    return dict(zip(tiles[::one_in], cycle(powers), strict=False))


class PowerBoard(LinkBoard):
    __slots__ = ("_compass_moves", "_iced", "_landings", "_powers", "_shown")

    def __init__(
        self,
        rows: Sequence[str],
        seed: str,
        around: bool,
        gravity: Gravity,
        powers: Mapping[int, str],
    ) -> None:
        super().__init__(rows, seed, around, gravity)
        self._powers = dict(powers)
        self._iced: set[int] = set()
        self._shown: tuple[int, ...] = ()
        self._compass_moves = 0
        self._landings = 0

    def play(self, a: Cell, b: Cell) -> list[Step]:
        steps = [self.link(a, b)]
        self._pairs_left -= sum(group.points for group in steps[0].groups)
        self._shown = ()
        if not self._pairs_left:
            return steps
        if not self._has_move():
            steps.append(self.reshuffle())
        steps += self._thaw_if_stuck()
        if self._compass_moves:
            self._compass_moves -= 1
            self._shown = self._tiles_on(min(self.moves()))
            steps.append(Step("compass", shown=self._shown))
        return steps

    def link(self, a: Cell, b: Cell) -> Step:
        pair = self._tiles_on((a, b))
        if not self._iced.isdisjoint(pair):
            raise IllegalMove("iced")
        path = self.path(a, b)
        groups, pairs = self._fire(pair)
        self._iced.difference_update(*pairs)
        cleared = [cell for group in groups for cell in group.cells]
        thawed = self._thaw(tile for tile in self._iced if is_beside(self._cell(tile), cleared))
        return Step("link", groups, path, self._remove(pairs), thawed=thawed)

    def freeze(self, count: int) -> list[Step]:
        free = [it for it in self._standing() if it not in self._iced and it not in self._shown]
        SeededRng(self._seed, f"ice/{self._landings}").shuffle(free)
        self._landings += 1
        if not (iced := tuple(sorted(free[:count]))):
            return []
        self._iced.update(iced)
        return [Step("ice", iced=iced), *self._thaw_if_stuck()]

    def iced_cells(self) -> list[Cell]:
        return sorted(map(self._cell, self._iced))

    def moves(self) -> Iterator[Move]:
        return (move for move in super().moves() if self._iced.isdisjoint(self._tiles_on(move)))

    def layout(self) -> Layout:
        ids = self._standing()
        powers = tuple((tile, self._powers[tile]) for tile in ids if tile in self._powers)
        iced = tuple(tile for tile in ids if tile in self._iced)
        return Layout(self.rows(), ids, powers, iced, self._shown)

    def _fire(self, pair: _Pair) -> tuple[list[Group], list[_Pair]]:
        """The groups of a move, and the pairs that go in it. What a bomb takes fires in turn."""
        groups = [Group([self._cell(tile) for tile in pair], 1)]
        # The order in which a player picks the two tiles changes nothing.
        pairs, going = [pair], sorted(pair, key=self._cell)
        for tile in going:
            if (power := self._powers.pop(tile, None)) is None:
                continue
            group = Group([], 0, power, self._cell(tile))
            groups.append(group)
            if power == "compass":
                self._compass_moves = COMPASS_MOVES
            elif power == "bomb" and (blasted := self._nearest_pair(tile, going)):
                group.cells, group.points = [self._cell(it) for it in blasted], 1
                pairs.append(blasted)
                going += blasted
        return groups, pairs

    def _nearest_pair(self, bomb: int, going: Sequence[int]) -> _Pair | None:
        """The tile nearest to a bomb, and the equal tile that is nearest to it too."""
        centre, patterns = self._cell(bomb), self._patterns
        others = [tile for tile in self._standing() if tile not in going]
        if not others:
            return None
        first, *rest = sorted(others, key=lambda tile: _distance(self._cell(tile), centre))
        return first, next(tile for tile in rest if patterns[tile] == patterns[first])

    def _remove(self, pairs: Iterable[_Pair]) -> list[tuple[int, int, int]]:
        """Take pairs off the board. Gives the tiles that slid, where they came to rest."""
        places, slid = self._tiles.places, set[int]()
        for a, b in pairs:
            moved, empty_a, empty_b = self._tiles.take(places[a], places[b])
            slid.update(moved)
            self._kinds[empty_a] = self._kinds[empty_b] = GAP
            self.obstacles.remove(self._cells[empty_a], self._cells[empty_b])
        standing = [tile for tile in sorted(slid) if places[tile] != GONE]
        for tile in standing:
            self._kinds[places[tile]] = self._patterns[tile]
        return [(tile, *self._cell(tile)) for tile in standing]

    def _thaw_if_stuck(self) -> list[Step]:
        """When every pair that a path joins has ice on it, the first one thaws."""
        if not self._iced or next(self.moves(), None):
            return []
        return [Step("thaw", thawed=self._thaw(self._tiles_on(min(super().moves()))))]

    def _thaw(self, tiles: Iterable[int]) -> tuple[int, ...]:
        thawed = self._iced.intersection(tiles)
        self._iced -= thawed
        return tuple(sorted(thawed))

    def _standing(self) -> list[int]:
        """The tiles in reading order."""
        return [tile for tile in self._tiles.at if tile != GONE]

    def _tiles_on(self, move: Move) -> _Pair:
        return self._tiles.at[self._place(move[0])], self._tiles.at[self._place(move[1])]

    def _cell(self, tile: int) -> Cell:
        return self._cells[self._tiles.places[tile]]


def _distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def is_beside(cell: Cell, others: Iterable[Cell]) -> bool:
    return any(_distance(cell, other) == 1 for other in others)
