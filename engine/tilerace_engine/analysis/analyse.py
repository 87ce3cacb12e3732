"""Plays a recorded game again, and has its rules judge each position as the player saw it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from tilerace_engine.analysis.report import (
    AnalysedMove,
    CostlyPosition,
    FlatMove,
    GameAnalysis,
    LegalMove,
    MatchAnalysis,
    SeatAnalysis,
)
from tilerace_engine.diff import Move, View, points
from tilerace_engine.game import Judgement, Position, Rules
from tilerace_engine.race.race import Race
from tilerace_engine.race.ranking import seat_standings
from tilerace_engine.race.replay import GameRecord, PlayedMove
from tilerace_engine.race.settings import Settings

_COSTLIEST = 3
_SPLITS = 4
_LAST_MOVE_MS = 3000
"""With less than this on the clock, a player cannot count on another move."""


class _Turn(NamedTuple):
    position: Position
    move: Move | None
    """None for a search that the end of the game cut short."""
    ms: int
    think_ms: int
    points: int


def analyse(
    settings: Settings, games: Sequence[GameRecord], seats: Collection[int] | None = None
) -> MatchAnalysis:
    """The games must be ones that `verify` accepts. In a large race, `seats` picks whose moves."""
    return MatchAnalysis([_analyse_game(game, settings, seats) for game in games])


def effort(
    settings: Settings, games: Sequence[GameRecord], seats: Collection[int] | None = None
) -> float:
    """An estimate of the work of `analyse`, in moves of a default match-3 game."""
    positions = sum(
        game.count_moves(seats) + _COSTLIEST * len(seats or game.credits) for game in games
    )
    return positions * settings.rules.judging_effort


def _analyse_game(
    game: GameRecord, settings: Settings, picked: Collection[int] | None
) -> GameAnalysis:
    rules = settings.rules
    goal = rules.goal(game.board).score or 0
    split_scores = sorted({goal * part // _SPLITS for part in range(1, _SPLITS + 1)} - {0})
    seats = [_analyse_seat(turns, rules, split_scores) for turns in _turns(game, settings, picked)]
    return GameAnalysis(rules.loss_unit, split_scores, seats)


def _turns(
    game: GameRecord, settings: Settings, seats: Collection[int] | None
) -> list[list[_Turn]]:
    """Each seat's. This is all that is taken from the seed."""
    race = Race.for_replaying(game, settings)
    limit_ms = settings.rules.seconds * 1000
    turns: list[list[_Turn]] = [[] for _ in race.racers]

    def position_of(seat: int, ms: int) -> Position:
        racer, goal = race.racers[seat], race.goal
        needed = None if goal.score is None else goal.score - racer.score
        is_last = racer.moves + 1 == goal.moves or limit_ms - ms < _LAST_MOVE_MS
        return Position(racer.board.layout(), needed, is_last)

    for _, action in game.actions(seats):
        if not isinstance(action, PlayedMove):
            race.resign(action.seat, action.ms)
            continue
        seat, move, racer = action.seat, (action.a, action.b), race.racers[action.seat]
        position, since = position_of(seat, action.ms - racer.credit), racer.scored_at
        scored = points(race.play(seat, *move, action.ms))
        turns[seat].append(_Turn(position, move, racer.scored_at, racer.scored_at - since, scored))

    if game.stopped_at is not None:
        race.stop(game.stopped_at)
    standings = seat_standings(game, race.goal)
    for seat in seats or range(len(standings)):
        racer, standing = race.racers[seat], standings[seat]
        end_ms = min(limit_ms, (standing.ms if standing.is_out else race.ends_at) - racer.credit)
        if (racer.racing or standing.is_out) and end_ms > racer.scored_at:
            position = position_of(seat, end_ms)
            turns[seat].append(_Turn(position, None, end_ms, end_ms - racer.scored_at, 0))
    return turns


def _analyse_seat(turns: list[_Turn], rules: Rules, split_scores: list[int]) -> SeatAnalysis:
    judged = [(turn, rules.judge(turn.position, turn.move, turn.think_ms)) for turn in turns]
    moves = [_analysed(turn, turn.move, judgement) for turn, judgement in judged if turn.move]
    losses = [judgement.loss for _, judgement in judged]
    kept = sum(judgement.kept for _, judgement in judged)
    accuracy = 100 * kept / (kept + sum(losses)) if any(losses) else 100.0
    lucks = [move.luck for move in moves if move.luck is not None]
    scores = list(zip(accumulate(move.points for move in moves), moves, strict=True))
    return SeatAnalysis(
        accuracy=round(accuracy, 1) if moves else None,
        loss=sum(losses),
        luck=round(sum(lucks)) if lucks else None,
        playing_ms=turns[-1].ms if turns else 0,
        moves=moves,
        costliest=[_costly(n, turns[n], losses[n], rules) for n in _costliest(judged)],
        splits=[
            next((move.ms for score, move in scores if score >= split), None)
            for split in split_scores
        ],
    )


def _costliest(judged: list[tuple[_Turn, Judgement]]) -> Iterator[int]:
    """A good move may be missed for many turns in a row, and is worth showing only once."""
    missed: set[frozenset[int]] = set()
    found = 0
    for number, (turn, judgement) in sorted(enumerate(judged), key=lambda it: -it[1][1].loss):
        if found == _COSTLIEST or not judgement.loss:
            return
        if judgement.best is not None:
            tiles = frozenset(View(turn.position.layout).tiles(judgement.best))
            if tiles in missed:
                continue
            missed.add(tiles)
        found += 1
        yield number


def _analysed(turn: _Turn, move: Move, judgement: Judgement) -> AnalysedMove:
    best, expected = judgement.best, judgement.expected_points
    return AnalysedMove(
        move=_flat(move),
        ms=turn.ms,
        think_ms=turn.think_ms,
        points=turn.points,
        loss=judgement.loss,
        best=_flat(best) if best else None,
        luck=None if expected is None else round(turn.points - expected, 1),
    )


def _costly(number: int, turn: _Turn, loss: int, rules: Rules) -> CostlyPosition:
    options = rules.options(turn.position)
    legal = [
        LegalMove(_flat(it.move), it.points, options[0].worth - it.worth, it.steps)
        for it in options
    ]
    played = _flat(turn.move) if turn.move else None
    return CostlyPosition(number, turn.think_ms, loss, turn.position.layout, played, legal)


def _flat(move: Move) -> FlatMove:
    return *move[0], *move[1]
