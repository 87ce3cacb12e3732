"""Everything that leaves a room is listed here, so nothing secret can leave by accident."""

from collections.abc import Container
from typing import TypeVar

from msgspec.structs import replace

from tilerace.protocol import messages
from tilerace.protocol.views import GameResult, GameView, MatchResult, RacerView, RoomView
from tilerace.rooms import facts
from tilerace.rooms.game import Game, Verdict
from tilerace.rooms.state import RoomState
from tilerace_engine.race.replay import GameRecord
from tilerace_engine.race.settings import commitment

_Message = TypeVar("_Message", bound=messages.Message)

PLAYERS = "players"


def audience_of(state: RoomState, seat: int) -> str:
    """Where rivals are hidden the server gave out the seats, so they never shift."""
    return f"seat {seat}" if state.hides_rivals() else PLAYERS


def for_player(state: RoomState, seat: int, message: _Message) -> _Message:
    return _with_boards_of((seat,), message) if state.hides_rivals() else message


def for_watchers(state: RoomState, message: _Message) -> _Message:
    blind = state.hides_rivals() and state.settings.rules.rewards_waiting
    return _with_boards_of((), message) if blind else message


def _with_boards_of(seats: Container[int], message: _Message) -> _Message:
    if isinstance(message, messages.Moved) and message.seat not in seats:
        return replace(message, steps=[])
    if isinstance(message, messages.Started | messages.Snapshot) and message.game is not None:
        racers = [
            racer if seat in seats else replace(racer, board=None)
            for seat, racer in enumerate(message.game.racers)
        ]
        return replace(message, game=replace(message.game, racers=racers))
    return message


def event(
    state: RoomState, fact: facts.Fact, verdict: Verdict, epoch: int, seq: int, countdown_ms: int
) -> messages.RoomEvent:
    """Each fact is one event, so an event's number is its position in the log."""
    game = state.game
    match fact:
        case facts.Tried() if game is not None:
            seat, ms = fact.seat, fact.ms
            n, racer = game.next_n[seat] - 1, game.race.racers[seat]
            if isinstance(verdict, str):
                return messages.Refused(epoch, seq, seat, n, ms, verdict)
            return messages.Moved(epoch, seq, seat, n, ms, racer.score, racer.racing, verdict or [])
        case facts.Ticked():
            return messages.Clock(epoch, seq, fact.ms)
        case facts.TookHint() if game is not None:
            return messages.Hinted(epoch, seq, fact.seat, game.hints[fact.seat])
        case facts.GaveUp():
            return messages.Resigned(epoch, seq, fact.seat)
        case facts.Begun() if game is not None:
            return messages.Started(epoch, seq, room_view(state, 0), game_view(game, 0))
        case _:
            return messages.RoomChanged(epoch, seq, room_view(state, countdown_ms))


def room_view(state: RoomState, countdown_ms: int) -> RoomView:
    match = state.match
    outcome = match.outcome()
    # A chosen seed gives away the seeds of the later games too.
    reveal = outcome is not None or state.chosen_seed is None
    return RoomView(
        id=state.id,
        phase=state.phase,
        settings=state.settings,
        chosen_seed=state.chosen_seed is not None,
        host=state.host,
        seats=state.seats,
        commitment=commitment(state.seed, state.settings) if state.seed else None,
        countdown_ms=countdown_ms if state.phase == "countdown" else None,
        games=[game_result(game, reveal) for game in match.games],
        wins=match.wins(),
        result=outcome and MatchResult(outcome, match.places()),
        rematch=state.rematch,
        access=state.access,
        rated=state.rated,
        new_ratings=state.new_ratings,
        event=state.event,
    )


def game_result(game: GameRecord, reveal: bool) -> GameResult:
    seed = game.seed if reveal else None
    resigned = [resignation.seat for resignation in game.resignations]
    return GameResult(game.commitment, seed, game.scores, game.places, resigned, game.outcome)


def game_view(game: Game, ms: int) -> GameView:
    racers = [
        RacerView(racer.board.layout(), racer.score, racer.moves, next_n, hints, racer.racing)
        for racer, next_n, hints in zip(game.race.racers, game.next_n, game.hints, strict=True)
    ]
    return GameView(game.number, ms, game.race.goal.score, game.race.goal.moves, racers)
