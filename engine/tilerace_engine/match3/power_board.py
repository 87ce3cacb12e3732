"""Match-3 with powers as a game, and the ice that lands on it in a battle."""

from collections.abc import Sequence

from tilerace_engine.diff import PRISM, Cell, Layout, Step, reading_order
from tilerace_engine.match3.board import Match3Board, deal
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.power_grid import PowerGrid
from tilerace_engine.match3.refills import Refills, no_refills
from tilerace_engine.rng import SeededRng

_TILES_IN_A_SWAP = 2


class PowerBoard(Match3Board):
    __slots__ = ("_ice_stream", "_iced_cells")

    _grid: PowerGrid

    def __init__(self, rows: Sequence[str], seed: str, colours: int) -> None:
        super().__init__(rows, seed, colours)
        self._ice_stream = SeededRng(seed, "ice").picks(reading_order(len(rows), len(rows[0])))
        self._iced_cells: list[Cell] | None = None
        """Kept until the board changes, since a battle asks several times in each move."""

    def play(self, a: Cell, b: Cell) -> list[Step]:
        self._iced_cells = None
        return super().play(a, b)

    def freeze(self, count: int) -> list[Step]:
        """Ice up to so many more tiles. Two always stay free, so that a swap can be dealt."""
        self._iced_cells = None
        grid = self._grid
        landed: list[int] = []
        count = min(count, len(grid.shapes.reading_order) - len(grid.iced) - _TILES_IN_A_SWAP)
        while len(landed) < count:
            tile = grid.tile_on(next(self._ice_stream))
            if tile is not None and tile not in grid.iced:
                grid.iced.add(tile)
                landed.append(tile)
        if not landed:
            return []
        step = Step("ice", iced=tuple(landed))
        return [step] if grid.has_move() else [step, self.reshuffle()]

    def iced_cells(self) -> list[Cell]:
        if self._iced_cells is None:
            self._iced_cells = self._grid.iced_cells()
        return self._iced_cells.copy()

    def _new_grid(self, rows: Sequence[str], refills: Refills) -> PowerGrid:
        return PowerGrid(Layout.dealt(rows), refills)

    def _deal_again(self, rng: SeededRng, old: Layout) -> Step:
        """New tiles take over the powers and the ice, with two free ones on a legal swap."""
        grid, cells = self._grid, old.cells()
        powers, iced, tiles = grid.powers, grid.iced, old.ids.copy()
        ids = grid.new_ids(len(cells))
        while True:
            rows = deal(rng, len(old.rows), len(old.rows[0]), self._colours)
            rng.shuffle(tiles)
            free = [tile for tile in tiles if tile not in iced][:_TILES_IN_A_SWAP]
            order = [tile for tile in tiles if tile not in free]
            for cell, tile in zip(next(Match3Grid(rows, no_refills).moves()), free, strict=True):
                order.insert(cells.index(cell), tile)
            heirs = dict(zip(order, ids, strict=True))
            grid.powers = {heirs[tile]: power for tile, power in powers.items()}
            grid.iced = {heirs[tile] for tile in iced}
            kinds = [
                PRISM if powers.get(tile) == "prism" else kind
                for tile, kind in zip(order, "".join(rows), strict=True)
            ]
            grid.lay_out(ids, "".join(kinds))
            # A prism may stand where the swap's run would have been.
            if grid.has_move():
                break
        step = Step("shuffle", iced=tuple(sorted(grid.iced)))
        for tile, (row, column), kind in zip(ids, cells, kinds, strict=True):
            if tile in grid.powers:
                step.made += ((tile, row, column, kind, grid.powers[tile]),)
            else:
                step.added.append((tile, row, column, kind))
        return step
