"""A match-3 swap with its cascade: the engine beside the plain version in the tests.

The plain one is spared some work. It gets its new tiles ready made, and neither tracks the tiles'
ids nor checks that a move is left.
"""

import time
from collections.abc import Sequence
from importlib import import_module
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.peers.results import ratio_cells
from benchmarks.support.markdown import verdict
from tilerace_engine import Match3
from tilerace_engine.diff import Move

ROUNDS = 7
_SEEDS = [f"engine-{number}" for number in range(8)]
_SWAPS = 100
_TARGET = 8

plain = import_module("tests.support.plain")


class Swap(NamedTuple):
    before: list[str]
    move: Move
    refills: list[list[str]]
    """For each column, the last to land first."""
    after: list[str] | None
    """None after a reshuffle, which the plain version lacks."""


def compare(rounds: int) -> list[str]:
    games = [_play(seed) for seed in _SEEDS]
    times = [(_time_plain(games), _time_engine(games)) for _ in range(rounds)]
    slow, fast = zip(*times, strict=True)
    is_met = median(slow) >= _TARGET * median(fast)
    cells = ratio_cells(slow, fast)
    return ["µs/swap", "plain match-3", "engine", *cells, f"at least {_TARGET}", verdict(is_met)]


def _play(seed: str) -> list[Swap]:
    board, random, swaps = Match3().board(seed), Random(seed), []
    for _ in range(_SWAPS):
        before, move = board.rows(), random.choice(list(board.moves()))
        steps = board.play(*move)
        refills: list[list[str]] = [[] for _ in before[0]]
        for step in steps:
            for _, _, column, kind in sorted(step.added, key=lambda added: -added[1]):
                refills[column].insert(0, kind)
        after = None if steps[-1].kind == "shuffle" else board.rows()
        swaps.append(Swap(before, move, refills, after))
    return swaps


def _time_engine(games: Sequence[Sequence[Swap]]) -> float:
    boards = [Match3().board(seed) for seed in _SEEDS]
    began = time.process_time()
    for board, swaps in zip(boards, games, strict=True):
        for swap in swaps:
            board.play(*swap.move)
    return _micros_each(began)


def _time_plain(games: Sequence[Sequence[Swap]]) -> float:
    swaps = [(swap, [kinds.copy() for kinds in swap.refills]) for game in games for swap in game]
    began = time.process_time()
    for swap, refills in swaps:
        swapped = plain.swapped(swap.before, *swap.move)
        steps = plain.cascade(swapped, lambda column, refills=refills: refills[column].pop())
        assert swap.after in (None, steps[-1][2])
    return _micros_each(began)


def _micros_each(began: float) -> float:
    return (time.process_time() - began) * 1e6 / (len(_SEEDS) * _SWAPS)
