"""The moves that a bot considers on a link board, with their scores."""

from collections.abc import Iterator, Sequence
from random import Random

from tilerace_engine.diff import EMPTY, Cell, reading_order
from tilerace_engine.game import Candidate
from tilerace_engine.link.grid import places_by_pattern
from tilerace_engine.link.path_index import PathIndex


def candidates(rows: Sequence[str], around: bool, random: Random) -> Iterator[Candidate]:
    """Look at one tile after another for a partner."""
    cells, kinds = reading_order(len(rows), len(rows[0])), "".join(rows)
    path_index, alike = PathIndex(rows, around), places_by_pattern(rows)
    tiles = [place for places in alike.values() for place in places]
    random.shuffle(tiles)
    places = list(range(len(cells)))
    for tile in tiles:
        others = alike[kinds[tile]].copy()
        others.remove(tile)
        partner = path_index.first_joined(tile, others, places)
        if partner is None:
            yield Candidate((cells[tile], cells[random.choice(others)]), None)
        else:
            a, b = cells[tile], cells[partner]
            yield Candidate((a, b), _neighbour_count(rows, a) + _neighbour_count(rows, b))


def _neighbour_count(rows: Sequence[str], cell: Cell) -> int:
    """Taking a tile from among others opens more paths than taking one that stands alone."""
    row, column = cell
    neighbours = 0
    for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != EMPTY:
            neighbours += 1
    return neighbours
