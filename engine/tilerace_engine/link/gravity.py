"""Gravity as lanes: ranges of places, lowest first, along which tiles slide."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, get_args

from tilerace_engine.diff import EMPTY, cut

Gravity = Literal[
    "none",
    "down",
    "up",
    "left",
    "right",
    "vertical-in",
    "vertical-out",
    "horizontal-in",
    "horizontal-out",
]
GRAVITIES: tuple[Gravity, ...] = get_args(Gravity)


@lru_cache(maxsize=64)
def lanes(gravity: Gravity, height: int, width: int) -> dict[int, range]:
    """The lane of each place. Without gravity there are none."""
    places = range(height * width)
    if gravity.startswith(("left", "right", "horizontal")):
        lines = [places[start : start + width] for start in places[::width]]
    else:
        lines = [places[column::width] for column in range(width)]
    return {place: lane for line in lines for lane in _split(line, gravity) for place in lane}


def _split(line: range, gravity: Gravity) -> list[range]:
    first_half, second_half = line[: len(line) // 2], line[len(line) // 2 :]
    match gravity:
        case "none":
            return []
        case "up" | "left":
            return [line]
        case "down" | "right":
            return [line[::-1]]
        case "vertical-in" | "horizontal-in":
            return [first_half[::-1], second_half]
        case "vertical-out" | "horizontal-out":
            return [first_half, second_half[::-1]]


def fallen(rows: Sequence[str], gravity: Gravity) -> list[str]:
    """The rows once every tile has come to rest."""
    kinds = list("".join(rows))
    for lane in set(lanes(gravity, len(rows), len(rows[0])).values()):
        tiles = "".join([kinds[place] for place in lane]).replace(EMPTY, "")
        for place, kind in zip(lane, tiles.ljust(len(lane), EMPTY), strict=True):
            kinds[place] = kind
    return cut("".join(kinds), len(rows[0]))
