"""How each seat and each team finished a game, and the order that this puts them in."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tilerace_engine.game import Goal
from tilerace_engine.race.replay import GameRecord

Status = Literal["goal", "resigned", "played", "knocked_out"]
TEAMS = (0, 1)


class Standing(NamedTuple):
    """Of a seat or a team."""

    status: Status
    ms: int
    """When it resigned or was knocked out, or else when it reached its score."""
    score: int
    ice: int = 0
    players_out: int = 0
    """Of a team in a battle."""

    @property
    def is_out(self) -> bool:
        return self.status in ("resigned", "knocked_out")


def places(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """Places from 1 for sort keys, the lowest first. Equal keys share a place."""
    in_order = sorted(keys)
    return [1 + bisect_left(in_order, key) for key in keys]


def are_even(teams: Sequence[int]) -> bool:
    return teams.count(0) == teams.count(1) == len(teams) / 2


def places_in(game: GameRecord, goal: Goal) -> list[int]:
    """Each seat's place. A team's players share the team's, which is 1 or 2."""
    standings = seat_standings(game, goal)
    if not game.teams:
        return places([sort_key(it, goal) for it in standings])
    of_teams = places([sort_key(it, goal) for it in team_standings(game, standings)])
    return [of_teams[team] for team in game.teams]


def seat_standings(game: GameRecord, goal: Goal) -> list[Standing]:
    moved_at = {move.seat: move.ms for move in game.moves}
    resigned_at = {it.seat: it.ms for it in game.resignations}
    out_at = {it.seat: it.ms for it in game.battle.knockouts} if game.battle else {}

    def standing(seat: int, score: int) -> Standing:
        ice = game.battle.ice[seat] if game.battle else 0
        if seat in resigned_at:
            return Standing("resigned", resigned_at[seat], score, ice)
        if seat in out_at:
            return Standing("knocked_out", out_at[seat], score, ice)
        has_reached = goal.score is not None and score >= goal.score
        scored_at = max(0, moved_at.get(seat, 0) - game.credits[seat])
        return Standing("goal" if has_reached else "played", scored_at, score, ice)

    return [standing(seat, score) for seat, score in enumerate(game.scores)]


def team_standings(game: GameRecord, seats: Sequence[Standing]) -> list[Standing]:
    members = [[it for seat, it in enumerate(seats) if game.teams[seat] == team] for team in TEAMS]
    return [_team_standing(players, is_battle=game.battle is not None) for players in members]


def sort_key(it: Standing, goal: Goal) -> tuple[int, ...]:
    if it.status == "goal":
        return 0, it.ms, -it.score
    if it.is_out:
        return 2, -it.ms
    # Where there is a goal, it counts for more than ice does.
    merit = (it.ice, -it.score) if goal.score is None else (-it.score, it.ice)
    return 1, it.players_out, *merit, it.ms


def _team_standing(players: Sequence[Standing], is_battle: bool) -> Standing:
    score = sum(it.score for it in players)
    still_in = [it for it in players if not it.is_out]
    finished_at = [it.ms for it in players if it.status == "goal"]
    if not still_in:
        last = max(players, key=lambda it: it.ms)
        return Standing(last.status, last.ms, score, sum(it.ice for it in players))
    ice = sum(it.ice for it in still_in)
    if is_battle and finished_at:
        return Standing("goal", min(finished_at), score, ice)
    status: Status = "goal" if len(finished_at) == len(players) else "played"
    players_out = len(players) - len(still_in) if is_battle else 0
    return Standing(status, max(it.ms for it in still_in), score, ice, players_out)
