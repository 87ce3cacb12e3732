"""The moves that a bot considers on a match-3 board, with their scores."""

from collections.abc import Iterator
from random import Random

from tilerace_engine.diff import Layout, Move, points
from tilerace_engine.game import Candidate, Rules
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.power_grid import PowerGrid
from tilerace_engine.match3.refills import no_refills

_CHANCE_POINTS_PER_TILE = 0.5
"""Each tile that falls or arrives may complete a run with tiles that nobody can see yet."""

_SAVED_POINTS = {"row": 25, "column": 25, "bomb": 25, "prism": 70}
"""What a power is worth while it stays on the board. A move that fires it must gain more."""

_THAW_POINTS = 8
"""What clearing an iced tile is worth: a little less than the points that make one ice."""

_ICE_THAT_ENDS_SAVING = 12
"""Saving is worth less with each iced tile, and nothing with this many."""


def candidates(rules: Rules, layout: Layout, random: Random) -> Iterator[Candidate]:
    grid = grid_of(rules, layout)
    legal = list(grid.moves())
    random.shuffle(legal)
    for move in legal:
        row, column = random.randrange(len(layout.rows)), random.randrange(len(layout.rows[0]) - 1)
        illegal = (row, column), (row, column + 1)
        if illegal not in legal:
            yield Candidate(illegal, None)
        yield _weigh(rules, grid.copy(no_refills), len(layout.iced), move)


def grid_of(rules: Rules, layout: Layout) -> Match3Grid:
    return PowerGrid(layout, no_refills) if rules.powers else Match3Grid(layout.rows, no_refills)


def worth_of_powers_and_ice(grid: Match3Grid, iced_before: int) -> float:
    """In points: the powers that a move has left on this grid, and the ice that it has cleared."""
    if not isinstance(grid, PowerGrid):
        return 0
    saved = sum(_SAVED_POINTS[power] for power in grid.powers.values())
    thawed = iced_before - len(grid.iced)
    return saved * max(0, 1 - iced_before / _ICE_THAT_ENDS_SAVING) + _THAW_POINTS * thawed


def _weigh(rules: Rules, grid: Match3Grid, iced: int, move: Move) -> Candidate:
    steps = grid.play(*move)[1:]
    score = points(steps) + _CHANCE_POINTS_PER_TILE * sum(len(step.moved) for step in steps)
    score += worth_of_powers_and_ice(grid, iced)
    return Candidate(move, score, rules.strike(steps, streak=1).ice if rules.battle else 0)
