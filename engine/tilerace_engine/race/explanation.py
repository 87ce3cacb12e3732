"""Why a game ended and why each seat has its place, from its record alone.

Nothing here is stored, so a replay of any age is explained in the same way as a live game.
"""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from tilerace_engine.game import Goal
from tilerace_engine.race.ranking import Standing, Status, seat_standings, sort_key, team_standings
from tilerace_engine.race.replay import GameRecord
from tilerace_engine.race.settings import Settings

Ending = Literal["goal", "moves", "resignation", "knockout", "time", "idle", "stopped"]
Reason = Literal[
    "goal",
    "faster",
    "score",
    "earlier",
    "stayed",
    "resigned_later",
    "tied",
    "survived",
    "out_later",
    "more_players",
    "less_ice",
]


class Finish(Struct):
    seat: int
    status: Status
    ms: int
    """When it resigned or was knocked out, or else when it reached its score, less its credit."""
    ahead_by: Reason | None = None
    """What ranks it above the next seat. Null for the last, and in a team game.

    Only it reached the `goal`; it did so `faster`; it has a higher `score`; it reached the same
    score `earlier`; it `stayed` and the other resigned; it `resigned_later`; or they are `tied`. In
    a battle also: it `survived` the other's knockout; it was `out_later`; its team has
    `more_players` still in; or it has `less_ice`.
    """
    ice: int = 0
    """On its board and waiting, at the end of a battle."""


class TeamFinish(Struct):
    team: int
    status: Status
    ms: int
    ahead_by: Reason | None
    score: int
    ice: int
    """Of its players who are still in."""


class Explanation(Struct):
    """Why a game ended. It is worked out from the game's record, so old replays have one too."""

    ending: Ending
    """`goal`: a seat or a team reached it. `moves`: nobody had one left. `resignation` or
    `knockout`: whichever left at most one seat or team in. `time`: it ran out. `idle`: nobody
    moved. `stopped`: a large room's race was ended while some were still racing.
    """
    ranking: list[Finish]
    """The best place first."""
    teams: list[TeamFinish] = []
    """The best place first, or empty. Their fields mean what a seat's do."""


def explain(game: GameRecord, settings: Settings, ghosts: Container[int] = ()) -> Explanation:
    """`ghosts` are the seats that were played back, which stop when their recording does."""
    goal = settings.rules.goal(game.board)
    seats = seat_standings(game, goal)
    teams = team_standings(game, seats) if game.teams else []
    ranking = [
        Finish(seat, it.status, it.ms, None if teams else reason, it.ice)
        for seat, it, reason in _ranked(seats, goal)
    ]
    ranking.sort(key=lambda finish: game.places[finish.seat])
    team_ranking = [
        TeamFinish(team, it.status, it.ms, reason, it.score, it.ice)
        for team, it, reason in _ranked(teams, goal)
    ]
    if settings.is_large:
        return Explanation(_ending_of_large(game, seats, goal), ranking)
    return Explanation(_ending(game, seats, teams or seats, goal, ghosts), ranking, team_ranking)


def _ranked(standings: Sequence[Standing], goal: Goal) -> list[tuple[int, Standing, Reason | None]]:
    """The best first, each with its number and with what ranks it above the next."""
    order = sorted(enumerate(standings), key=lambda entry: sort_key(entry[1], goal))
    reasons = [_reason(upper, lower, goal) for (_, upper), (_, lower) in pairwise(order)]
    return [(*entry, reason) for entry, reason in zip(order, [*reasons, None], strict=False)]


def _reason(upper: Standing, lower: Standing, goal: Goal) -> Reason:
    if sort_key(upper, goal) == sort_key(lower, goal):
        return "tied"
    if upper.is_out:
        return "resigned_later" if upper.status == lower.status == "resigned" else "out_later"
    if lower.is_out:
        return "stayed" if lower.status == "resigned" else "survived"
    if upper.status != lower.status:
        return "goal"
    if upper.status == "goal":
        return "faster" if upper.ms < lower.ms else "score"
    if upper.players_out < lower.players_out:
        return "more_players"
    if upper.ice < lower.ice and (goal.score is None or upper.score == lower.score):
        return "less_ice"
    return "score" if upper.score > lower.score else "earlier"


def _ending_of_large(game: GameRecord, seats: Sequence[Standing], goal: Goal) -> Ending:
    """Such a race goes on until its last player has stopped."""
    if game.outcome == "void":
        return "idle"
    if game.stopped_at is not None:
        return "stopped"
    made = Counter(move.seat for move in game.moves)
    if any(it.status == "played" and made[seat] != goal.moves for seat, it in enumerate(seats)):
        return "time"
    statuses = {it.status for it in seats}
    return "goal" if "goal" in statuses else "moves" if "played" in statuses else "resignation"


def _ending(
    game: GameRecord,
    seats: Sequence[Standing],
    sides: Sequence[Standing],
    goal: Goal,
    ghosts: Container[int],
) -> Ending:
    if game.outcome == "void":
        return "idle"
    if any(it.status == "goal" for it in sides):
        return "goal"
    out = [it for it in sides if it.is_out]
    if out and len(sides) - len(out) <= 1:
        return "resignation" if max(out, key=lambda it: it.ms).status == "resigned" else "knockout"
    made = Counter(move.seat for move in game.moves)
    racing = [seat for seat, it in enumerate(seats) if it.status == "played" and seat not in ghosts]
    return "moves" if all(made[seat] == goal.moves for seat in racing) else "time"
