"""Renames a guest, wherever the store holds their name. It is safe to repeat."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tilerace.clubs import people
from tilerace.clubs.club import Club
from tilerace.clubs.service import Clubs
from tilerace.operations.room_names import is_theirs, rename_in_rooms
from tilerace.operations.tournament_names import rename_in_tournaments
from tilerace.players.guests import Guests
from tilerace.replays.record import KEY_PREFIX, read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store
from tilerace.store.records import rewrite


class Changed(NamedTuple):
    """How many replays and tournaments held the guest's name."""

    replays: int
    events: int


async def rename(store: Store, player_id: str, name: str, config: RoomConfig) -> Changed:
    guests = Guests(store)
    await guests.rename(player_id, name)
    await guests.announce_change(player_id)
    await change_clubs(store, player_id, partial(people.rename_guest, name=name))
    events = await rename_in_tournaments(store, player_id, name)
    await rename_in_rooms(store, player_id, name, config)
    return Changed(await rename_in_replays(store, player_id, name, new_id=player_id), events)


async def change_clubs(store: Store, player_id: str, change: Callable[[Club, str], Club]) -> None:
    async for club_id, _ in (clubs := Clubs(store)).scan(holding=player_id):
        await clubs.change(club_id, lambda old: change(old, player_id))


async def rename_in_replays(store: Store, player_id: str, name: str, new_id: str) -> int:
    change = partial(_renamed, player_id=player_id, name=name, new_id=new_id)
    return sum([await rewrite(store, it, change) async for it in store.records(KEY_PREFIX)])


def _renamed(record: bytes, player_id: str, name: str, new_id: str) -> bytes | None:
    """None if the guest has no seat in it."""
    if player_id.encode() not in record or (found := read_match_record(record)) is None:
        return None
    seats = zip(found.seats, found.replay.players, strict=True)
    theirs = [(seat, entrant) for seat, entrant in seats if is_theirs(seat, player_id)]
    for seat, entrant in theirs:
        shown_id = seat.player.id.replace(player_id, new_id)
        seat.player, entrant.name = replace(seat.player, id=shown_id, name=name), name
    return msgspec.msgpack.encode(found) if theirs else None
