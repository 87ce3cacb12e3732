"""A recorded game as the steps that its players saw, for a viewer that knows no rules."""

from msgspec import Struct

from tilerace_engine.diff import Layout, Step
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import GameRecord, PlayedMove
from tilerace_engine.race.settings import Settings
from tilerace_engine.race.verify import in_order


class ShownMove(Struct):
    seat: int
    ms: int
    score: int
    steps: list[Step]


class Playback(Struct):
    board: Layout
    goal_score: int | None
    goal_moves: int | None
    ends_ms: int
    moves: list[ShownMove]


def playback(game: GameRecord, settings: Settings) -> Playback:
    """The game must be one that `verify` accepts."""
    race = Race(settings, game.seed, game.credits)
    board, moves = race.racers[0].board.layout(), []
    for _, action in in_order(game):
        if isinstance(action, PlayedMove):
            steps = race.play(action.seat, action.a, action.b, action.ms)
            moves.append(ShownMove(action.seat, action.ms, race.racers[action.seat].score, steps))
        else:
            race.resign(action.seat, action.ms)
    return Playback(board, race.goal.score, race.goal.moves, race.ends_at, moves)
