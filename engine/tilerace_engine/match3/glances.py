"""How a player's eye judges a match-3 board."""

from collections.abc import Iterator, Sequence
from random import Random

from tilerace_engine.diff import Move, points
from tilerace_engine.game import Glance
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import no_refills

_CHANCE_POINTS_PER_TILE = 0.5
"""Each tile that falls or arrives may complete a run with tiles that nobody can see yet."""


def glances(rows: Sequence[str], random: Random) -> Iterator[Glance]:
    legal = list(Match3Grid(rows, no_refills).moves())
    random.shuffle(legal)
    for move in legal:
        row, column = random.randrange(len(rows)), random.randrange(len(rows[0]) - 1)
        stray = (row, column), (row, column + 1)
        if stray not in legal:
            yield Glance(stray, None)
        yield Glance(move, _worth(rows, move))


def _worth(rows: Sequence[str], move: Move) -> float:
    grid = Match3Grid(rows, no_refills)
    grid.swap(*move)
    steps = list(grid.settle())
    return points(steps) + _CHANCE_POINTS_PER_TILE * sum(len(step.moved) for step in steps)
