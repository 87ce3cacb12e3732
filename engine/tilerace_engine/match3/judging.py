"""A match-3 move against the best that could be seen. Nothing here knows the game's seed."""

from tilerace_engine.diff import KINDS, Layout, Move, points
from tilerace_engine.game import Judgement, Option, Position, Rules
from tilerace_engine.match3.candidates import grid_of, worth_of_powers_and_ice
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import SeededRefills, no_refills

_IMAGINED_REFILLS = 24
"""A seat's luck is then off by about a fifth of what luck itself varies."""


def judge(rules: Rules, colours: int, position: Position, move: Move | None) -> Judgement:
    if move is None:
        return Judgement(kept=0, loss=0)
    grid = grid_of(rules, position.layout)
    played = _option(grid, position, move)
    best = max([played, *options(rules, position)], key=lambda it: it.worth)
    expected = _expected_points(grid, colours, move)
    return Judgement(played.worth, best.worth - played.worth, best.move, expected)


def options(rules: Rules, position: Position) -> list[Option]:
    grid = grid_of(rules, position.layout)
    moves = list(grid.moves())
    moves += _reversed_combinations(position.layout, moves)
    return sorted([_option(grid, position, move) for move in moves], key=lambda it: -it.worth)


def _reversed_combinations(layout: Layout, moves: list[Move]) -> list[Move]:
    """Two powers fire where the first one lands, so each direction is a move of its own."""
    powers = layout.powers_by_cell()
    return [(b, a) for a, b in moves if a in powers and b in powers]


def _option(before: Match3Grid, position: Position, move: Move) -> Option:
    after = before.copy(no_refills)
    steps = after.play(*move)
    worth = seen = points(steps)
    needed = position.points_needed
    if needed is not None and seen >= needed:
        return Option(move, seen, needed, steps)
    if not position.is_last:
        iced = len(position.layout.iced)
        worth += round(worth_of_powers_and_ice(after, iced) - worth_of_powers_and_ice(before, iced))
    if needed is not None:
        worth = min(worth, needed - 1)
    return Option(move, seen, max(0, worth), steps)


def _expected_points(grid: Match3Grid, colours: int, move: Move) -> float:
    """The board seeds the imagined refills, so an analysis comes out the same each time."""
    rows = grid.rows()
    refills = SeededRefills(f"imagined {' '.join(rows)}", len(rows[0]), KINDS[:colours]).take
    scored = [points(grid.copy(refills).play(*move)) for _ in range(_IMAGINED_REFILLS)]
    return sum(scored) / len(scored)
