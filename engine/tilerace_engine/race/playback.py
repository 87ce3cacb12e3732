"""A recorded game as the steps that its players saw, for a viewer that knows no rules."""

from collections.abc import Container

from msgspec import Struct

from tilerace_engine.diff import Layout, Step
from tilerace_engine.game import IceLimits
from tilerace_engine.race.battle import Exchange
from tilerace_engine.race.explanation import Explanation, explain
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import GameRecord, PlayedMove
from tilerace_engine.race.settings import Settings


class ShownMove(Struct, omit_defaults=True):
    seat: int
    ms: int
    score: int
    steps: list[Step]
    exchange: Exchange | None = None


class Playback(Struct):
    board: Layout
    goal_score: int | None
    goal_moves: int | None
    ends_ms: int
    moves: list[ShownMove]
    explanation: Explanation | None = None
    """A node of release 1 sends none."""
    ice_limits: IceLimits | None = None


def playback(
    game: GameRecord,
    settings: Settings,
    ghosts: Container[int] = (),
    seats: Container[int] | None = None,
) -> Playback:
    """The game must be one that `verify` accepts. In a large race, `seats` picks whose moves."""
    race = Race.for_replaying(game, settings)
    board, moves = race.racers[0].board.layout(), []
    for _, action in game.actions(seats):
        if isinstance(action, PlayedMove):
            steps = race.play(action.seat, action.a, action.b, action.ms)
            score = race.racers[action.seat].score
            moves.append(ShownMove(action.seat, action.ms, score, steps, race.exchange))
        else:
            race.resign(action.seat, action.ms)
    if game.stopped_at is not None:
        race.stop(game.stopped_at)
    explanation = explain(game, settings, ghosts)
    # The race does not know that a ghost has no move left.
    is_early = ghosts and moves and explanation.ending == "moves"
    ends_ms = moves[-1].ms if is_early else race.ends_at
    if settings.is_large and explanation.ending in ("goal", "moves", "resignation"):
        ends_ms = max([it.ms for it in game.moves[-1:]] + [it.ms for it in game.resignations])
    limits = race.battle.limits if race.battle else None
    return Playback(board, race.goal.score, race.goal.moves, ends_ms, moves, explanation, limits)
