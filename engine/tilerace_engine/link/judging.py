"""A link move by the time that it took, since any legal pair brings the end as near as another."""

from tilerace_engine.diff import Layout, Move
from tilerace_engine.game import Judgement, Option
from tilerace_engine.link.grid import LinkGrid

_PAR_MS = 1000
_SEARCH_MS = 2000
"""Par allows this much more for a lone legal pair, half of it when there are two, and so on."""


def judge(layout: Layout, around: bool, think_ms: int) -> Judgement:
    kept = min(think_ms, _PAR_MS)
    if think_ms > kept:
        kept = min(think_ms, _PAR_MS + _SEARCH_MS // len(_pairs(layout, around)))
    return Judgement(kept, think_ms - kept)


def options(layout: Layout, around: bool) -> list[Option]:
    return [Option(move, points=1, worth=1, steps=[]) for move in _pairs(layout, around)]


def _pairs(layout: Layout, around: bool) -> list[Move]:
    iced = set(layout.cells_of(layout.iced))
    return [move for move in LinkGrid(layout.rows, around).moves() if iced.isdisjoint(move)]
