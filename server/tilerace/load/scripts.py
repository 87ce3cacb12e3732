"""Whole matches, worked out beforehand from chosen seeds."""

from random import Random
from typing import NamedTuple

from tilerace.protocol.codec import encode
from tilerace.protocol.messages import Moved
from tilerace.protocol.requests import Move
from tilerace_engine import Settings, points
from tilerace_engine.diff import View
from tilerace_engine.games import AnyRules

LAST_CALL_S = 0.3
"""No move is due this near the time limit, where it might be too late."""
_LOSER_STOPS_SHORT = 2
"""So none of the loser's moves is on its way when the winner's last one ends the game."""


class Script(NamedTuple):
    settings: Settings
    seed: str
    moves: tuple[list[Move], list[Move]]
    seconds: float
    """How long the game lasts."""
    event_bytes: float
    """The mean size of the events that answer its moves."""


def write_script(rules: AnyRules, seed: str, pace: float) -> Script:
    """For rules whose goal, if they have one, takes both players the same number of moves."""
    most = int((rules.seconds - LAST_CALL_S) * pace)
    (winner, sizes), (loser, more_sizes) = (_play(rules, seed, seat, most, pace) for seat in (0, 1))
    moves, seconds = (winner, loser), float(rules.seconds)
    if len(winner) < most:
        moves, seconds = (winner, loser[:-_LOSER_STOPS_SHORT]), len(winner) / pace
    sizes += more_sizes
    return Script(Settings(rules), seed, moves, seconds, sum(sizes) / len(sizes))


def _play(
    rules: AnyRules, seed: str, seat: int, most: int, pace: float
) -> tuple[list[Move], list[int]]:
    """Each move is the first legal one that an eye might meet, as a person's would be."""
    board, random = rules.board(seed), Random(f"{seed}/{seat}")
    view, goal = View(board.layout()), rules.goal(board.rows()).score
    moves: list[Move] = []
    sizes, score = [], 0
    while (n := len(moves)) < most and score != goal:
        glances = rules.glances(board.rows(), random)
        move = next(glance.move for glance in glances if glance.worth is not None)
        moves.append(Move(0, n, view.tiles(move)))
        steps = board.play(*move)
        for step in steps:
            view.apply(step)
        score += points(steps)
        sizes.append(
            len(encode(Moved(1, 2 * n, seat, n, int(n / pace * 1000), score, True, steps)))
        )
    return moves, sizes
