"""Why a game ended and why each seat has its place, from its record alone.

Nothing here is stored, so a replay of any age is explained in the same way as a live game.
"""

from collections import Counter
from collections.abc import Container
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from tilerace_engine.race.replay import GameRecord
from tilerace_engine.race.settings import Settings

Ending = Literal["goal", "moves", "resignation", "time", "idle"]
"""A seat reached the goal; nobody had a move left; all or all but one resigned; the time ran out;
or it ran out with no move made."""
Status = Literal["goal", "resigned", "played"]
Reason = Literal["goal", "faster", "score", "earlier", "stayed", "resigned_later", "tied"]
"""Only this seat reached the goal; it reached the goal first; it scored more; it reached the same
score first; only the other resigned; both resigned, and this one later; or they share a place."""


class Finish(Struct):
    seat: int
    status: Status
    ms: int
    """When it resigned, or else when it reached its score, with its credit taken off."""
    ahead_by: Reason | None = None
    """What ranks it above the next seat. Null for the last."""


class Explanation(Struct):
    ending: Ending
    ranking: list[Finish]
    """The best place first."""


def explain(game: GameRecord, settings: Settings, ghosts: Container[int] = ()) -> Explanation:
    """`ghosts` are the seats that were played back, which stop when their recording does."""
    goal = settings.rules.goal(game.board)
    scored_at = {move.seat: max(0, move.ms - game.credits[move.seat]) for move in game.moves}
    resigned_at = {resignation.seat: resignation.ms for resignation in game.resignations}

    def finish(seat: int) -> Finish:
        if seat in resigned_at:
            return Finish(seat, "resigned", resigned_at[seat])
        has_reached = goal.score is not None and game.scores[seat] >= goal.score
        return Finish(seat, "goal" if has_reached else "played", scored_at.get(seat, 0))

    ranking = [finish(seat) for seat in sorted(range(settings.seats), key=game.places.__getitem__)]
    for upper, lower in pairwise(ranking):
        upper.ahead_by = _reason(upper, lower, game)
    return Explanation(_ending(game, ranking, goal.moves, ghosts), ranking)


def _reason(upper: Finish, lower: Finish, game: GameRecord) -> Reason:
    if game.places[upper.seat] == game.places[lower.seat]:
        return "tied"
    if lower.status == "resigned":
        return "resigned_later" if upper.status == "resigned" else "stayed"
    if upper.status != lower.status:
        return "goal"
    if upper.status == "goal":
        return "faster" if upper.ms < lower.ms else "score"
    return "score" if game.scores[upper.seat] > game.scores[lower.seat] else "earlier"


def _ending(
    game: GameRecord, ranking: list[Finish], most_moves: int | None, ghosts: Container[int]
) -> Ending:
    if game.outcome == "void":
        return "idle"
    if ranking[0].status == "goal":
        return "goal"
    stayed = [finish.seat for finish in ranking if finish.status != "resigned"]
    if game.resignations and len(stayed) <= 1:
        return "resignation"
    made = Counter(move.seat for move in game.moves)
    is_spent = all(made[seat] == most_moves for seat in stayed if seat not in ghosts)
    return "moves" if is_spent else "time"
