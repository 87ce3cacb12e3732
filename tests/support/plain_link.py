"""Link with powers and ice, written the obvious way from docs/rules.md and docs/fairness.md."""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs

from dataclasses import dataclass

from tests.support import plain
from tilerace_engine.link.board import redeal
from tilerace_engine.rng import SeededRng


@dataclass
class Tile:
    number: int
    pattern: str
    power: str | None = None
    iced: bool = False


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class PlainLink:
    def __init__(self, rules, seed):
        self.rules, self.seed = rules, seed
        rows = rules.deal(seed)
        self.tiles = {(r, c): Tile(r * rules.columns + c, rows[r][c]) for r, c in plain.cells(rows)}
        self.shown, self.compass_moves, self.reshuffles, self.landings = (), 0, 0, 0
        if rules.battle:
            one_in, powers = 6, ["frost", "bomb", "frost", "shield", "frost", "compass"]
        else:
            one_in, powers = 12, ["bomb", "compass", "bomb"]
        marked = self.shuffled(self.tiles, "powers")[::one_in]
        for index, cell in enumerate(marked):
            self.tiles[cell].power = powers[index % len(powers)]

    def shuffled(self, cells, purpose):
        cells = sorted(cells)
        SeededRng(self.seed, purpose).shuffle(cells)
        return cells

    def rows(self):
        empty = ["." * self.rules.columns] * self.rules.rows
        return plain.painted(empty, {cell: tile.pattern for cell, tile in self.tiles.items()})

    def joined(self):
        return plain.pairs(self.rows(), self.rules.around)

    def moves(self):
        return [move for move in self.joined() if not any(self.tiles[it].iced for it in move)]

    def play(self, a, b):
        """Gives the pairs that went, and each power that fired with its cell."""
        going, fired = sorted((a, b)), []
        for cell in going:
            if power := self.tiles[cell].power:
                fired.append((power, cell))
            if power == "compass":
                self.compass_moves = 3
            if power == "bomb":
                going += self.nearest_pair(cell, set(self.tiles) - set(going))
        for cell in going:
            del self.tiles[cell]
        for cell, tile in self.tiles.items():
            if any(distance(cell, gone) == 1 for gone in going):
                tile.iced = False
        self.fall()
        if self.tiles and not self.joined():
            self.reshuffle()
        self.thaw_if_stuck()
        self.shown = ()
        if self.tiles and self.compass_moves:
            self.compass_moves -= 1
            self.shown = tuple(self.tiles[cell].number for cell in self.moves()[0])
        return len(going) // 2, fired

    def freeze(self, count):
        free = [c for c, it in self.tiles.items() if not it.iced and it.number not in self.shown]
        for cell in self.shuffled(free, f"ice/{self.landings}")[:count]:
            self.tiles[cell].iced = True
        self.landings += 1
        self.thaw_if_stuck()

    def nearest_pair(self, bomb, cells):
        def nearest(among):
            return min(among, key=lambda cell: (distance(cell, bomb), cell))

        if not cells:
            return []
        first = nearest(cells)
        pattern = self.tiles[first].pattern
        return [first, nearest(c for c in cells - {first} if self.tiles[c].pattern == pattern)]

    def fall(self):
        """Each tile is written as a letter of its own, so that it can be found again."""
        by_letter = {chr(256 + tile.number): tile for tile in self.tiles.values()}
        letters = {cell: chr(256 + tile.number) for cell, tile in self.tiles.items()}
        rows = plain.fallen(plain.painted(self.rows(), letters), self.rules.gravity)
        self.tiles = {(r, c): by_letter[rows[r][c]] for r, c in plain.cells(rows)}

    def reshuffle(self):
        around, gravity = self.rules.around, self.rules.gravity
        rows = redeal(self.rows(), self.seed, self.reshuffles, around, gravity).rows
        self.reshuffles += 1
        unplaced = [self.tiles[cell] for cell in sorted(self.tiles)]
        for r, c in plain.cells(rows):
            self.tiles[r, c] = next(tile for tile in unplaced if tile.pattern == rows[r][c])
            unplaced.remove(self.tiles[r, c])

    def thaw_if_stuck(self):
        if self.tiles and not self.moves():
            for cell in self.joined()[0]:
                self.tiles[cell].iced = False
