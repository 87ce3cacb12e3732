"""Where each tile stands. A place is the number of a cell in reading order."""

from array import array
from collections.abc import Sequence

from tilerace_engine.diff import EMPTY
from tilerace_engine.link.gravity import Gravity, lanes

GONE = -1


class Tiles:
    """Tiles that are at rest under their gravity. A tile's id is the place where it began."""

    __slots__ = ("_lanes", "at", "places")

    def __init__(self, rows: Sequence[str], gravity: Gravity) -> None:
        self._lanes = lanes(gravity, len(rows), len(rows[0]))
        kinds = enumerate("".join(rows))
        self.at = array("h", [GONE if kind == EMPTY else place for place, kind in kinds])
        """The tile at each place."""
        self.places = self.at[:]
        """The place of each tile."""

    def put(self, tile: int, place: int) -> None:
        self.at[place] = tile
        self.places[tile] = place

    def take(self, a: int, b: int) -> tuple[list[int], int, int]:
        """Take the tiles off two places. Gives those that slide, and the two places left empty."""
        at, places = self.at, self.places
        places[at[a]] = places[at[b]] = GONE
        at[a] = at[b] = GONE
        slid: list[int] = []
        if not self._lanes:
            return slid, a, b
        lane_a, lane_b = self._lanes[a], self._lanes[b]
        if lane_a is lane_b:
            top = self._slide(lane_a, min(lane_a.index(a), lane_a.index(b)), slid)
            return slid, lane_a[top], lane_a[top + 1]
        top_a = self._slide(lane_a, lane_a.index(a), slid)
        top_b = self._slide(lane_b, lane_b.index(b), slid)
        return slid, lane_a[top_a], lane_b[top_b]

    def _slide(self, lane: range, free: int, slid: list[int]) -> int:
        """Close the gaps in a lane from its lowest free level. Gives the new lowest."""
        at, places = self.at, self.places
        for place in lane[free + 1 :]:
            if (tile := at[place]) != GONE:
                places[tile] = lower = lane[free]
                at[lower], at[place] = tile, GONE
                slid.append(tile)
                free += 1
        return free
