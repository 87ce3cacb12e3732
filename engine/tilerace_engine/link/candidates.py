"""The moves that a bot considers on a link board, with their scores."""

from collections.abc import Iterator, Sequence
from random import Random

from tilerace_engine.diff import EMPTY, Cell, Layout, reading_order
from tilerace_engine.game import Candidate
from tilerace_engine.link.grid import places_by_pattern
from tilerace_engine.link.path_index import PathIndex
from tilerace_engine.link.powers import FROST_ICE, is_beside

_POWER_WORTH = {"bomb": 6, "frost": 6, "shield": 4, "compass": 4}
_THAW_WORTH = 3
"""For each tile that thaws. Both are on the scale of `_neighbour_count`."""


def candidates(layout: Layout, around: bool, random: Random) -> Iterator[Candidate]:
    """Look at one tile after another for a partner. Tiles with a power catch the eye first."""
    rows = layout.rows
    cells, kinds = reading_order(len(rows), len(rows[0])), "".join(rows)
    path_index, alike = PathIndex(rows, around), places_by_pattern(rows)
    powers, iced = layout.powers_by_cell(), set(layout.cells_of(layout.iced))
    tiles = [place for places in alike.values() for place in places]
    random.shuffle(tiles)
    if powers or iced:
        tiles = [tile for tile in tiles if cells[tile] not in iced]
        tiles.sort(key=lambda tile: cells[tile] not in powers)
    places = list(range(len(cells)))
    for tile in tiles:
        others = [other for other in alike[kinds[tile]] if other != tile]
        free = [other for other in others if cells[other] not in iced] if iced else others
        partner = path_index.first_joined(tile, free, places)
        if partner is None:
            yield Candidate((cells[tile], cells[random.choice(others)]), None)
            continue
        move = a, b = cells[tile], cells[partner]
        fired = [powers[cell] for cell in move if cell in powers]
        score = _neighbour_count(rows, a) + _neighbour_count(rows, b)
        score += sum(_POWER_WORTH[power] for power in fired)
        score += _THAW_WORTH * sum(is_beside(cell, move) for cell in iced)
        yield Candidate(move, score, FROST_ICE * fired.count("frost"))


def _neighbour_count(rows: Sequence[str], cell: Cell) -> int:
    """Taking a tile from among others opens more paths than taking one that stands alone."""
    row, column = cell
    neighbours = 0
    for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != EMPTY:
            neighbours += 1
    return neighbours
