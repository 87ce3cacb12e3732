"""Which name each player goes by in a room, and a host's rename and removal."""

from collections.abc import Callable

from msgspec.structs import replace

from tilerace.domain.generated_names import generated_name
from tilerace.domain.names import clean_name
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.rooms.state import facts
from tilerace.rooms.state.room import RoomState

InPublic = Callable[[str, str], str]
"""The name filter, which takes a guest's id and name."""


def shown(state: RoomState, player: Player, in_public: InPublic) -> Player:
    """A guest as this room shows them. In a tournament they go by the name that its host knows."""
    if state.event is not None and (seat := state.seat_of(player.id)) is not None:
        return state.seats[seat].player
    if (given := state.given_names.get(player.id)) is not None:
        return replace(player, name=given)
    if state.access.generated_names:
        return replace(player, name=_generated(state, player))
    # The daily board's leaders lead to their replays.
    is_public = state.access.public or state.daily is not None
    return replace(player, name=in_public(player.id, player.name)) if is_public else player


def rename(state: RoomState, player_id: str, typed: str) -> facts.NameGiven | None:
    seat, name = _seat_of_guest(state, player_id), clean_name(typed)
    if state.given_names.get(player_id) == name:
        return None
    return facts.NameGiven(seat, replace(state.seats[seat].player, name=name))


def remove_from_match(state: RoomState, player_id: str) -> facts.Renamed:
    seat = _seat_of_guest(state, player_id)
    if player_id == state.host:
        raise Refusal("out_of_place", "the host cannot be removed")
    player = state.seats[seat].player
    name = player.name if state.access.generated_names else _generated(state, player)
    return vacate(state, seat, name)


def vacate(state: RoomState, seat: int, name: str) -> facts.Renamed:
    """A match needs all its seats, so this one stays, with no guest and another name."""
    nobody = Player(f"{facts.REMOVED_PREFIX}{seat}", name, state.seats[seat].player.bot)
    return facts.Renamed(seat, nobody)


def _seat_of_guest(state: RoomState, player_id: str) -> int:
    seat = state.seat_of(player_id)
    if seat is None or not state.seats[seat].is_guest:
        raise Refusal("out_of_place", "no guest in this room has that id")
    return seat


def _generated(state: RoomState, player: Player) -> str:
    """By the invite, so that it is the same in a rematch."""
    taken = {it.player.name.casefold() for it in state.seats if it.player.id != player.id}
    return generated_name(state.invite or state.id, player.id, player.name, taken)
