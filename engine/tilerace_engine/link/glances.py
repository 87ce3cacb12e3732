"""How a player's eye judges a link board."""

from collections.abc import Iterator, Sequence
from random import Random

from tilerace_engine.diff import EMPTY, Cell, reading_order
from tilerace_engine.game import Glance
from tilerace_engine.link.grid import places_by_pattern
from tilerace_engine.link.sightlines import Sightlines


def glances(rows: Sequence[str], around: bool, random: Random) -> Iterator[Glance]:
    """Look at one tile after another for a partner."""
    cells, kinds = reading_order(len(rows), len(rows[0])), "".join(rows)
    sightlines, alike = Sightlines(rows, around), places_by_pattern(rows)
    tiles = [place for places in alike.values() for place in places]
    random.shuffle(tiles)
    places = list(range(len(cells)))
    for tile in tiles:
        others = alike[kinds[tile]].copy()
        others.remove(tile)
        partner = sightlines.first_joined(tile, others, places)
        if partner is None:
            yield Glance((cells[tile], cells[random.choice(others)]), None)
        else:
            a, b = cells[tile], cells[partner]
            yield Glance((a, b), _uncovers(rows, a) + _uncovers(rows, b))


def _uncovers(rows: Sequence[str], cell: Cell) -> int:
    """Taking a tile from among others opens more paths than taking one that stands alone."""
    row, column = cell
    neighbours = 0
    for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != EMPTY:
            neighbours += 1
    return neighbours
