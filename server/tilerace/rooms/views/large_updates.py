"""The updates of a large room that players and spectators share. None repeats all the seats."""

from msgspec.structs import replace

from tilerace.protocol.convert import seat_view
from tilerace.protocol.messages import RoomChanged, SeatChanged, Started
from tilerace.rooms.state import facts
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views.messages import game_view, room_view
from tilerace_engine.race.settings import SMALL_ROOM_SEATS

STANDINGS_MS = 333
"""How often players and spectators are told how the race stands."""


def shared_update(
    state: RoomState, fact: facts.Fact, epoch: int, seq: int, countdown_ms: int
) -> SeatChanged | RoomChanged | Started:
    """For any fact but a `GameFact`."""
    match fact:
        case facts.Seated():
            return SeatChanged(epoch, seq, len(state.seats) - 1, seat_view(state.seats[-1]))
        case facts.Unseated():
            return SeatChanged(epoch, seq, fact.seat, None)
        case facts.Renamed():
            return SeatChanged(epoch, seq, fact.seat, seat_view(state.seats[fact.seat]))
    room = room_view(state, countdown_ms)
    # A small room that becomes large changes its seats' `team` and `ready`.
    if not isinstance(fact, facts.Configured) or len(state.seats) > SMALL_ROOM_SEATS:
        room.seats = []
    if isinstance(fact, facts.Begun) and state.game is not None:
        game = game_view(state.game, 0, boards=(0,))
        return Started(epoch, seq, room, replace(game, racers=game.racers[:1]))
    return RoomChanged(epoch, seq, room)
