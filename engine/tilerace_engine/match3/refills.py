"""Where new tiles come from."""

from collections.abc import Callable, Sequence

from tilerace_engine.diff import KINDS
from tilerace_engine.errors import BadInput
from tilerace_engine.rng import block, rejection_threshold

Refills = Callable[[int, int], str]
"""Gives a column so many kinds, the lowest first. If it gives fewer, it has no more."""


def no_refills(column: int, count: int) -> str:
    return ""


class SeededRefills:
    """A stream for each column, so that its n-th tile is the same whatever was played."""

    __slots__ = ("_blocks_read", "_kinds", "_seed", "_waiting")

    def __init__(self, seed: str, width: int, kinds: Sequence[str]) -> None:
        self._seed = seed
        self._kinds = kinds
        self._blocks_read = [0] * width
        self._waiting = [""] * width

    def take(self, column: int, count: int) -> str:
        waiting = self._waiting[column]
        while len(waiting) < count:
            waiting += self._read_block(column)
        self._waiting[column] = waiting[count:]
        return waiting[:count]

    def _read_block(self, column: int) -> str:
        words = block(self._seed, f"refill/{column}", self._blocks_read[column])
        self._blocks_read[column] += 1
        kinds, bound, fair = self._kinds, len(self._kinds), rejection_threshold(len(self._kinds))
        return "".join([kinds[word % bound] for word in words if word < fair])


def given_refills(columns: Sequence[str], width: int) -> Refills:
    """Tiles written out for each column. A column's first one lands lowest."""
    if len(columns) > width:
        raise BadInput(f"there are refills for {len(columns)} columns, but the board has {width}")
    given = [*columns, *[""] * (width - len(columns))]
    for number, kinds in enumerate(given, 1):
        if wrong := [kind for kind in kinds if kind not in KINDS]:
            raise BadInput(f"the refills of column {number} hold {wrong[0]!r}, which is no tile")
    waiting = given.copy()

    def refill(column: int, count: int) -> str:
        kinds, waiting[column] = waiting[column][:count], waiting[column][count:]
        if len(kinds) < count:
            raise BadInput(
                f"the refills of column {column + 1} ran out: "
                f"the cascade needs more than the {len(given[column])} given"
            )
        return kinds

    return refill
