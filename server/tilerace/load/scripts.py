"""Whole matches, worked out beforehand from chosen seeds."""

from math import inf
from random import Random
from typing import NamedTuple

from tilerace.protocol.codec import encode
from tilerace.protocol.messages import Moved
from tilerace.protocol.requests import Move
from tilerace_engine import Settings, points
from tilerace_engine.diff import Cell, View
from tilerace_engine.game import Board
from tilerace_engine.games import AnyRules
from tilerace_engine.race.race import Race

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
    if rules.battle:
        return _write_battle(rules, seed, pace)
    most = int((rules.seconds - END_MARGIN_S) * pace)
    plays = [scripted_moves(rules, seed, seat, most, pace) for seat in (0, 1)]
    (winner, sizes), (loser, more_sizes) = sorted(plays, key=lambda it: len(it[0]))
    moves, seconds = (winner, loser), float(rules.seconds)
    if len(winner) < most:
        # A game with a set number of moves ends only once both have made them.
        skipped = 0 if rules.goal([]).moves else _MOVES_LOSER_SKIPS
        moves, seconds = (winner, loser[: max(0, len(winner) - skipped)]), len(winner) / pace
    sizes += more_sizes
    return Script(Settings(rules), seed, moves, seconds, sum(sizes) / len(sizes))


def scripted_moves(
    rules: AnyRules, seed: str, seat: int, most: int, pace: float
) -> tuple[list[Move], list[int]]:
    board, random = rules.board(seed), Random(f"{seed}/{seat}")
    view, goal = View(board.layout()), rules.goal(board.rows())
    moves: list[Move] = []
    sizes, score = [], 0
    while (n := len(moves)) < min(most, goal.moves or most) and score < (goal.score or inf):
        move = _choose_move(rules, board, random)
        moves.append(Move(0, n, view.tiles(move)))
        steps = board.play(*move)
        for step in steps:
            view.apply(step)
        score += points(steps)
        sizes.append(
            len(encode(Moved(1, 2 * n, seat, n, int(n / pace * 1000), score, True, steps)))
        )
    return moves, sizes


def _write_battle(rules: AnyRules, seed: str, pace: float) -> Script:
    """The seats take turns. It holds only while no move is as late as the other seat's next.

    It stops short of the result, and of the time from which an attack's size depends on its moment.
    """
    race, random = Race(Settings(rules), seed), Random(seed)
    views = [View(racer.board.layout()) for racer in race.racers]
    moves: tuple[list[Move], list[Move]] = [], []
    sizes: list[int] = []
    while (ms := round(len(sizes) * 500 / pace)) < rules.ice_limits.grows_from_ms * 2 / 3:
        n, seat = divmod(len(sizes), 2)
        racer = race.racers[seat]
        tiles = views[seat].tiles(_choose_move(rules, racer.board, random))
        steps = race.play_tiles(seat, *tiles, ms)
        if race.still_racing < len(moves):
            break
        for step in steps:
            views[seat].apply(step)
        moves[seat].append(Move(0, n, tiles))
        moved = Moved(1, 2 * n, seat, n, ms, racer.score, True, steps, race.exchange)
        sizes.append(len(encode(moved)))
    return Script(Settings(rules), seed, moves, ms / 1000, sum(sizes) / len(sizes))


def _choose_move(rules: AnyRules, board: Board, random: Random) -> tuple[Cell, Cell]:
    """The first legal candidate in a random order, much as a person's move would be."""
    candidates = rules.candidates(board.layout(), random)
    return next(candidate.move for candidate in candidates if candidate.score is not None)
