"""The moves that a bot considers on a match-3 board, with their scores."""

from collections.abc import Iterator, Sequence
from random import Random

from tilerace_engine.diff import Move, points
from tilerace_engine.game import Candidate
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import no_refills

_CHANCE_POINTS_PER_TILE = 0.5
"""Each tile that falls or arrives may complete a run with tiles that nobody can see yet."""


def candidates(rows: Sequence[str], random: Random) -> Iterator[Candidate]:
    legal = list(Match3Grid(rows, no_refills).moves())
    random.shuffle(legal)
    for move in legal:
        row, column = random.randrange(len(rows)), random.randrange(len(rows[0]) - 1)
        illegal = (row, column), (row, column + 1)
        if illegal not in legal:
            yield Candidate(illegal, None)
        yield Candidate(move, _score(rows, move))


def _score(rows: Sequence[str], move: Move) -> float:
    grid = Match3Grid(rows, no_refills)
    grid.swap(*move)
    steps = list(grid.settle())
    return points(steps) + _CHANCE_POINTS_PER_TILE * sum(len(step.moved) for step in steps)
