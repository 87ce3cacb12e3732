"""Builds a room's messages from its state, as a player who may see every board gets them."""

from collections.abc import Container

from tilerace.domain.players import Rating
from tilerace.protocol import messages, views
from tilerace.protocol.convert import access_view, daily_view, rating_view, seat_view, solo_view
from tilerace.protocol.views import GameResult, GameView, MatchResult, Presence, RacerView, RoomView
from tilerace.replays.record import MatchRecord
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import Game, MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace_engine.race.explanation import Explanation, explain
from tilerace_engine.race.replay import GameRecord
from tilerace_engine.race.settings import commitment

NO_SUCH_ROOM = messages.Error(
    "no_such_room", "there is no such room: it has closed, or the link is wrong"
)


def update(
    state: RoomState,
    fact: facts.Fact,
    result: MoveResult,
    epoch: int,
    seq: int,
    countdown_ms: int,
    early_ratings: list[Rating] | None = None,
) -> messages.RoomUpdate:
    """Each fact makes one update, so an update's number is the fact's position in the log."""
    game = state.game
    if isinstance(fact, facts.Tried) and game is not None:
        seat, ms = fact.seat, fact.ms
        n, racer = game.next_n[seat] - 1, game.race.racers[seat]
        if isinstance(result, str):
            return messages.Refused(epoch, seq, seat, n, ms, result)
        racing = racer.racing and not game.is_played_out(seat)
        steps, exchange = result or [], game.race.exchange
        return messages.Moved(epoch, seq, seat, n, ms, racer.score, racing, steps, exchange)
    match fact:
        case facts.Ticked():
            return messages.Clock(epoch, seq, fact.ms)
        case facts.TookHint() if game is not None:
            return messages.Hinted(epoch, seq, fact.seat, game.hints[fact.seat])
        case facts.GaveUp():
            return messages.Resigned(epoch, seq, fact.seat)
        case facts.Begun() if game is not None:
            return messages.Started(epoch, seq, room_view(state, 0), game_view(game, 0))
        case _:
            return messages.RoomChanged(epoch, seq, room_view(state, countdown_ms, early_ratings))


def room_view(
    state: RoomState, countdown_ms: int, early_ratings: list[Rating] | None = None
) -> RoomView:
    match = state.match
    outcome = match.outcome()
    # A chosen seed gives away the seeds of the later games too.
    reveal = (outcome is not None or state.chosen_seed is None) and not state.has_secret_board()
    return RoomView(
        id=state.id,
        phase=state.phase,
        settings=state.settings,
        chosen_seed=state.chosen_seed is not None,
        host=state.host,
        seats=[seat_view(seat) for seat in state.seats],
        commitment=commitment(state.seed, state.settings, state.rules_version)
        if state.seed
        else None,
        countdown_ms=countdown_ms if state.phase == "countdown" else None,
        games=[
            game_result(game, explanation, reveal)
            for game, explanation in zip(match.games, state.explanations, strict=True)
        ],
        wins=match.wins(),
        result=outcome and MatchResult(outcome, match.places()),
        rematch=state.rematch,
        access=access_view(state.access),
        rated=state.rated,
        new_ratings=_ratings_view(state.new_ratings or early_ratings),
        event=state.event,
        daily=daily_view(state.daily),
        solo=solo_view(state.solo),
    )


def game_result(game: GameRecord, explanation: Explanation, reveal: bool) -> GameResult:
    seed = game.seed if reveal else None
    resigned = [resignation.seat for resignation in game.resignations]
    return GameResult(
        game.commitment, seed, game.scores, game.places, resigned, game.outcome, explanation
    )


def game_view(game: Game, ms: int, boards: Container[int] | None = None) -> GameView:
    """With the `boards` of these seats only, or by default of all."""
    race, battle = game.race, game.race.battle
    racers = [
        RacerView(
            racer.board.layout() if boards is None or seat in boards else None,
            racer.score,
            racer.moves,
            game.next_n[seat],
            game.hints[seat],
            racing=racer.racing and not game.is_played_out(seat),
            resigned=racer.resigned_at is not None,
            meter=battle.meter(seat) if battle else None,
        )
        for seat, racer in enumerate(race.racers)
    ]
    limits = battle.limits if battle else None
    return GameView(game.number, ms, race.goal.score, race.goal.moves, racers, limits)


def closed_message(record: MatchRecord | None) -> messages.Message:
    if record is None:
        return NO_SUCH_ROOM
    replay = record.replay
    reveal = record.daily is None or not record.daily.secret_until
    room = RoomView(
        id=replay.room,
        phase="finished",
        settings=replay.settings,
        chosen_seed=replay.chosen_seed,
        host=None,
        seats=[seat_view(seat) for seat in record.seats],
        games=[
            game_result(game, explain(game, replay.settings, replay.ghosts()), reveal)
            for game in replay.games
        ],
        wins=replay.wins,
        result=MatchResult(replay.outcome, replay.places),
        rematch=record.rematch,
        closed=True,
        access=access_view(record.access),
        rated=record.rated,
        new_ratings=_ratings_view(record.new_ratings),
        event=record.event,
        daily=daily_view(record.daily),
        solo=solo_view(record.solo),
    )
    nobody = [False] * len(record.seats)
    return messages.Snapshot(0, 0, room, None, Presence(nobody, nobody, 0, paused=False), None)


def _ratings_view(ratings: list[Rating] | None) -> list[views.Rating] | None:
    return None if ratings is None else [rating_view(rating) for rating in ratings]
