"""Changing a guest's name in the rooms that are live.

A room writes its replay once more as it closes, with the names that it knows. So a small room is
closed first. A large one is given the new name instead, and the others race on.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tilerace.domain import ids
from tilerace.domain.names import ERASED_NAME
from tilerace.domain.players import Seat
from tilerace.operations.closing import close_room
from tilerace.operations.finding import live_rooms
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.ghosts import GHOST_PREFIX
from tilerace.rooms.state import facts, naming
from tilerace.rooms.state.apply import seating_from_log
from tilerace.rooms.state.room import RoomState
from tilerace.runtime.log.force_close import force_append
from tilerace.store.interface import Store

_Change = Callable[[RoomState, int, bool], facts.LobbyFact]
"""Takes a room, the guest's seat, and whether the race has begun."""


def is_theirs(seat: Seat, player_id: str) -> bool:
    return seat.player.id.removeprefix(GHOST_PREFIX) == player_id


async def rename_in_rooms(store: Store, player_id: str, name: str, config: RoomConfig) -> None:
    def renamed(state: RoomState, seat: int, _: bool) -> facts.Renamed:
        return facts.Renamed(seat, replace(state.seats[seat].player, name=name))

    async for state, _ in live_rooms(store, holding=player_id):
        if state.settings.is_large:
            await _change_seat(store, state, player_id, renamed)
        elif state.phase == "finished" and _has_seat(state, player_id):
            await close_room(store, state.id, config)


async def erase_from_rooms(store: Store, player_id: str, config: RoomConfig) -> None:
    async for state, _ in live_rooms(store, holding=player_id):
        waits_for_them = state.is_hosted_by(player_id) and state.phase in ("lobby", "finished")
        if waits_for_them or (not state.settings.is_large and _has_seat(state, player_id)):
            await close_room(store, state.id, config)
        else:
            await _change_seat(store, state, player_id, _vacated)


def _has_seat(state: RoomState, player_id: str) -> bool:
    return any(is_theirs(seat, player_id) for seat in state.seats)


def _vacated(state: RoomState, seat: int, has_begun: bool) -> facts.Renamed | facts.Unseated:
    """A tournament reads its heat's places by seat, so there none may go."""
    if has_begun or state.event is not None:
        return naming.vacate(state, seat, ERASED_NAME)
    # Their socket stays open for up to a second, and would sit down again.
    return facts.Unseated(seat, barred=True)


async def _change_seat(store: Store, seen: RoomState, player_id: str, change: _Change) -> None:
    if seen.seat_of(player_id) is not None:
        entries_for = partial(_entries_for, seen.id, player_id, change)
        await force_append(store, ids.log_of(seen.id), entries_for)


def _entries_for(room: str, player_id: str, change: _Change, log: Sequence[bytes]) -> list[bytes]:
    """The seats may have changed since the room was first read."""
    state, has_begun = seating_from_log(room, log)
    seat = state.seat_of(player_id)
    return [] if seat is None else [facts.encode(change(state, seat, has_begun))]
