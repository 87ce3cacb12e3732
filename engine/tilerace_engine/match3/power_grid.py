"""Match-3's core rule with powers and ice."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Self

from tilerace_engine.diff import GAP, KINDS, PRISM, Cell, Group, Layout, Step
from tilerace_engine.errors import IllegalMove
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.powers import POINTS_PER_TILE, area, combination, power_left_by
from tilerace_engine.match3.refills import Refills
from tilerace_engine.match3.shapes import Clearing

_COLOURLESS = "*"
"""How a prism is stored. It comes before EMPTY in ASCII, so `Shapes` finds it in no run."""

_COLOURS = KINDS.encode()


class PowerGrid(Match3Grid):
    """Powers and ice are kept by tile id, so they follow their tiles with no further work."""

    __slots__ = ("_swapped", "iced", "powers")

    def __init__(self, layout: Layout, refills: Refills) -> None:
        super().__init__(layout.rows, refills)
        self.powers = dict(layout.powers)
        self.iced = set(layout.iced)
        self._swapped: tuple[int, ...] = ()
        """Until a swap's first step, the places where its first and its second tile landed."""
        for (row, column), tile in zip(layout.cells(), layout.ids, strict=True):
            self._ids[self.shapes.places[row][column]] = tile
        self._next_id = max(layout.ids, default=-1) + 1

    def copy(self, refills: Refills) -> Self:
        other = super().copy(refills)
        other.powers, other.iced = self.powers.copy(), self.iced.copy()
        other._swapped = self._swapped
        return other

    def swap(self, a: Cell, b: Cell) -> Step:
        """Exchange two side-by-side tiles without ice, which must make a run or fire together."""
        if self.iced and (self.tile_on(a) in self.iced or self.tile_on(b) in self.iced):
            raise IllegalMove("iced")
        step = super().swap(a, b)
        places = self.shapes.places
        self._swapped = places[b[0]][b[1]], places[a[0]][a[1]]
        return step

    def play(self, a: Cell, b: Cell) -> list[Step]:
        steps = [self.swap(a, b), self._step()]
        while self._runs:
            steps.append(self._step())
        return steps

    def has_move(self) -> bool:
        if not self.iced and self.shapes.has_move(self._kinds):
            return True
        return any(self._swaps())

    def iced_cells(self) -> list[Cell]:
        if not self.iced:
            return []
        return sorted(compress(self.shapes.cells, map(self.iced.__contains__, self._ids)))

    def tile_on(self, cell: Cell) -> int | None:
        shapes, (row, column) = self.shapes, cell
        is_on_board = 0 <= row < shapes.height and 0 <= column < shapes.width
        return self._ids[shapes.places[row][column]] if is_on_board else None

    def rows(self) -> list[str]:
        return [line.replace(_COLOURLESS, PRISM) for line in super().rows()]

    def layout(self) -> Layout:
        layout, powers = super().layout(), self.powers
        layout.powers = tuple([(tile, powers[tile]) for tile in layout.ids if tile in powers])
        layout.iced = tuple([tile for tile in layout.ids if tile in self.iced])
        return layout

    def lay_out(self, ids: Sequence[int], kinds: str) -> None:
        super().lay_out(ids, kinds.replace(PRISM, _COLOURLESS))

    def _swaps(self) -> Iterator[tuple[int, int]]:
        shapes, ids, iced = self.shapes, self._ids, self.iced
        for a, b in shapes.swaps(self._kinds):
            if ids[a] not in iced and ids[b] not in iced:
                yield a, b
        for tile in self.powers.keys() - iced:
            a = ids.index(tile)
            for b in a - shapes.stride, a - 1, a + 1, a + shapes.stride:
                has_tile = 0 <= b < len(ids) and self._kinds[b] != GAP
                if has_tile and ids[b] not in iced and self._needs_no_run(a, b):
                    yield a, b

    def _needs_no_run(self, a: int, b: int) -> bool:
        return bool(combination(self.powers.get(self._ids[a]), self.powers.get(self._ids[b])))

    def _step(self, gaps: Sequence[int] = ()) -> Step:
        """Clear the runs and all that they set off, leave their powers, and let the tiles fall."""
        ids, powers = self._ids, self.powers
        swapped, self._swapped = self._swapped, ()
        runs = self.shapes.clearing(self._runs)
        cleared = runs.places.copy()
        fired: list[Group] = []
        if powers:
            if swapped and (ids[swapped[0]] in powers or ids[swapped[1]] in powers):
                fired += self._combine(swapped, cleared)
            # The list grows as it is read, so powers fire in the order of their clearing.
            for place in cleared:
                if ids[place] in powers:
                    fired.append(self._fire(powers.pop(ids[place]), place, cleared))
        if self.iced:
            self.iced.difference_update(map(ids.__getitem__, cleared))
        made = []
        for cells, _ in runs.groups:
            if len(cells) > 3:
                made.append(self._leave_power(cells, swapped, cleared))
        if not (fired or made or gaps):
            return self._clear(runs)
        step = self._clear(Clearing(runs.groups, cleared, self.shapes.holes([*cleared, *gaps])))
        step.groups += fired
        step.made = tuple(made)
        return step

    def _combine(self, swapped: tuple[int, ...], cleared: list[int]) -> list[Group]:
        """Fire the two swapped tiles as one, if they go together."""
        ids, powers = self._ids, self.powers
        first, second = swapped
        power = combination(powers.get(ids[first]), powers.get(ids[second]))
        if power is None:
            return []
        if power != "prism":
            del powers[ids[first]], powers[ids[second]]
            return [self._fire(power, first, cleared)]
        prism, other = swapped if powers.get(ids[first]) == "prism" else (second, first)
        del powers[ids[prism]]
        colour = self._kinds[other]
        targets = [p for p in self.shapes.reading_order if self._kinds[p] == colour or p == prism]
        if lent := powers.get(ids[other]):
            for place in targets:
                if place != prism:
                    powers.setdefault(ids[place], lent)
        return [self._hit(targets, power, prism, cleared)]

    def _fire(self, power: str, place: int, cleared: list[int]) -> Group:
        if power != "prism":
            return self._hit(area(self.shapes, power, place), power, place, cleared)
        kinds = self._kinds
        colour = max(_COLOURS, key=kinds.count)
        targets = [target for target in self.shapes.reading_order if kinds[target] == colour]
        return self._hit(targets, power, place, cleared)

    def _hit(self, targets: Sequence[int], power: str, at: int, cleared: list[int]) -> Group:
        """Add to `cleared` the targets that still stand, and give them as this power's group."""
        kinds, cells, gone = self._kinds, self.shapes.cells, set(cleared)
        hit = [place for place in targets if place not in gone and kinds[place] != GAP]
        cleared += hit
        return Group([cells[place] for place in hit], POINTS_PER_TILE * len(hit), power, cells[at])

    def _leave_power(
        self, group: list[Cell], swapped: tuple[int, ...], cleared: list[int]
    ) -> tuple[int, int, int, str, str]:
        """Put a new tile on one of the group's cells, which so leaves no hole."""
        shapes, power = self.shapes, power_left_by(group)
        for place in swapped:
            if shapes.cells[place] in group:
                break
        else:
            place = shapes.places[group[-1][0]][group[-1][1]]
        cleared.remove(place)
        [tile] = self.new_ids(1)
        self._ids[place], self.powers[tile] = tile, power
        if power == "prism":
            self._kinds[place] = ord(_COLOURLESS)
        kind = PRISM if power == "prism" else chr(self._kinds[place])
        return tile, *shapes.cells[place], kind, power
