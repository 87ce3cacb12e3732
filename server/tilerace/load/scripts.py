"""Whole matches, worked out beforehand from chosen seeds."""

from math import inf
from random import Random
from typing import NamedTuple

from tilerace.protocol.codec import encode
from tilerace.protocol.messages import Moved
from tilerace.protocol.requests import Move
from tilerace_engine import Settings, points
from tilerace_engine.diff import View
from tilerace_engine.games import AnyRules

END_MARGIN_S = 0.3
"""No move is due this near the time limit, where it might be too late."""
_MOVES_LOSER_SKIPS = 2
"""So none of the loser's moves is on its way when the winner's last one ends the game."""


class Script(NamedTuple):
    settings: Settings
    seed: str
    moves: tuple[list[Move], list[Move]]
    seconds: float
    """How long the game lasts."""
    update_bytes: float
    """The mean size of the updates that answer its moves."""


def write_script(rules: AnyRules, seed: str, pace: float) -> Script:
    """For any rules but a battle's, in which a board depends on the other player's timing."""
    most = int((rules.seconds - END_MARGIN_S) * pace)
    plays = [scripted_moves(rules, seed, seat, most, pace) for seat in (0, 1)]
    (winner, sizes), (loser, more_sizes) = sorted(plays, key=lambda it: len(it[0]))
    moves, seconds = (winner, loser), float(rules.seconds)
    if len(winner) < most:
        # A game with a set number of moves ends only once both have made them.
        skipped = 0 if rules.goal([]).moves else _MOVES_LOSER_SKIPS
        moves, seconds = (winner, loser[: len(winner) - skipped]), len(winner) / pace
    sizes += more_sizes
    return Script(Settings(rules), seed, moves, seconds, sum(sizes) / len(sizes))


def scripted_moves(
    rules: AnyRules, seed: str, seat: int, most: int, pace: float
) -> tuple[list[Move], list[int]]:
    """Each move is the first legal candidate in a random order, much as a person's would be."""
    board, random = rules.board(seed), Random(f"{seed}/{seat}")
    view, goal = View(board.layout()), rules.goal(board.rows())
    moves: list[Move] = []
    sizes, score = [], 0
    while (n := len(moves)) < min(most, goal.moves or most) and score < (goal.score or inf):
        candidates = rules.candidates(board.layout(), random)
        move = next(candidate.move for candidate in candidates if candidate.score is not None)
        moves.append(Move(0, n, view.tiles(move)))
        steps = board.play(*move)
        for step in steps:
            view.apply(step)
        score += points(steps)
        sizes.append(
            len(encode(Moved(1, 2 * n, seat, n, int(n / pace * 1000), score, True, steps)))
        )
    return moves, sizes
