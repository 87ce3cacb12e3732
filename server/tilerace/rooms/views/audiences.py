"""What spectators get, and players from whom their rivals' boards are hidden.

This is an allow-list. A message or a field that is not named here does not reach them.
"""

from collections.abc import Container

from tilerace.protocol import messages
from tilerace.protocol.views import GameResult, GameView, Presence, RacerView, RoomView, Seat
from tilerace.rooms.state.room import RoomState

PLAYERS = "players"


def group_of(state: RoomState, seat: int) -> str:
    """Where rivals are hidden, each seat is a group. Such a room's seats keep their numbers."""
    return f"seat {seat}" if state.hides_rivals() and not state.settings.is_large else PLAYERS


def boards_for_spectators(state: RoomState) -> Container[int]:
    """No boards where a player could wait, and watch the rival's from a second tab.

    Nor today's daily board, which a spectator could then play knowing it.
    """
    is_hidden = state.hides_rivals() and state.settings.rules.rewards_waiting
    return () if is_hidden or state.has_secret_board() else range(len(state.seats))


def allowed(message: messages.Message, boards: Container[int]) -> messages.Message | None:
    """The message with its public fields, and with the boards of these seats only."""
    match message:
        case messages.Moved(epoch, seq, seat, n, ms, score, racing, steps, exchange):
            return messages.Moved(
                epoch, seq, seat, n, ms, score, racing, steps if seat in boards else [], exchange
            )
        case messages.Clock(epoch, seq, ms):
            return messages.Clock(epoch, seq, ms)
        case messages.Refused(epoch, seq, seat, n, ms, reason):
            return messages.Refused(epoch, seq, seat, n, ms, reason)
        case messages.Hinted(epoch, seq, seat, hints):
            return messages.Hinted(epoch, seq, seat, hints)
        case messages.Resigned(epoch, seq, seat):
            return messages.Resigned(epoch, seq, seat)
    return _allowed_of_room(message, boards)


def _allowed_of_room(message: messages.Message, boards: Container[int]) -> messages.Message | None:
    match message:
        case messages.RoomChanged(epoch, seq, room):
            return messages.RoomChanged(epoch, seq, _room(room))
        case messages.Started(epoch, seq, room, game):
            return messages.Started(epoch, seq, _room(room), _game(game, boards))
        case messages.SeatChanged(epoch, seq, seat, holder):
            return messages.SeatChanged(epoch, seq, seat, holder and _seat(holder))
        case messages.WholeField():
            return _field(message, boards)
        case messages.Pulse(epoch, seq, presence):
            return messages.Pulse(epoch, seq, _presence(presence))
        case messages.Emoted(seat, emote):
            return messages.Emoted(seat, emote)
    return None


def allowed_snapshot(snapshot: messages.Snapshot, boards: Container[int]) -> messages.Snapshot:
    game = None if snapshot.game is None else _game(snapshot.game, boards)
    room, presence = _room(snapshot.room), _presence(snapshot.presence)
    return messages.Snapshot(snapshot.epoch, snapshot.seq, room, game, presence, invite=None)


def _room(room: RoomView) -> RoomView:
    return RoomView(
        id=room.id,
        phase=room.phase,
        settings=room.settings,
        chosen_seed=room.chosen_seed,
        host=room.host,
        seats=[_seat(seat) for seat in room.seats],
        commitment=room.commitment,
        countdown_ms=room.countdown_ms,
        games=[_game_result(game) for game in room.games],
        wins=room.wins,
        result=room.result,
        rematch=room.rematch,
        closed=room.closed,
        access=room.access,
        rated=room.rated,
        new_ratings=room.new_ratings,
        event=room.event,
        daily=room.daily,
        solo=room.solo,
    )


def _seat(seat: Seat) -> Seat:
    return Seat(
        seat.player, seat.level, seat.ready, seat.rematch, seat.rating, seat.ghost, seat.team
    )


def _game_result(it: GameResult) -> GameResult:
    return GameResult(
        it.commitment, it.seed, it.scores, it.places, it.resigned, it.outcome, it.explanation
    )


def _game(game: GameView, boards: Container[int]) -> GameView:
    racers = [
        RacerView(
            it.board if seat in boards else None,
            it.score,
            it.moves,
            it.next_n,
            it.hints,
            it.racing,
            it.resigned,
            it.meter,  # It tells nothing of the tiles.
        )
        for seat, it in enumerate(game.racers)
    ]
    return GameView(game.number, game.ms, game.goal_score, game.goal_moves, racers, game.ice_limits)


def _field(it: messages.WholeField, boards: Container[int]) -> messages.WholeField:
    shown = [(seat, board) for seat, board in it.boards if seat in boards]
    progress = it.order, it.scores, it.moves, it.finished, it.resigned
    return messages.WholeField(it.epoch, it.seq, it.ms, *progress, it.leaders, shown)


def _presence(presence: Presence) -> Presence:
    return Presence(presence.online, presence.cramped, presence.watchers, presence.paused)
