"""Renaming or erasing a guest, wherever the store holds their name. Both are safe to repeat."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tilerace.clubs import people
from tilerace.clubs.club import Club
from tilerace.clubs.service import Clubs
from tilerace.domain.names import ERASED_NAME
from tilerace.fairplay.service import FairPlay
from tilerace.history.erasing import erase_history
from tilerace.operations.admin_log import AdminLog
from tilerace.operations.room_names import erase_from_rooms, is_theirs, rename_in_rooms
from tilerace.operations.tournament_names import rename_in_tournaments
from tilerace.players.guests import Guests, guest_key
from tilerace.players.ratings import Ratings
from tilerace.players.tokens import Tokens
from tilerace.replays.record import KEY_PREFIX, read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.seats import Seats
from tilerace.solo.daily_leaders import DailyLeaders
from tilerace.solo.progress import Progress
from tilerace.solo.recordings import Recordings
from tilerace.store.interface import Store, Swap
from tilerace.tournaments.control.memberships import Memberships


class Changed(NamedTuple):
    """How many replays and tournaments held the guest's name."""

    replays: int
    events: int


async def rename(store: Store, player_id: str, name: str, config: RoomConfig) -> Changed:
    guests = Guests(store)
    await guests.rename(player_id, name)
    await guests.announce_change(player_id)
    await _change_clubs(store, player_id, partial(people.rename_guest, name=name))
    events = await rename_in_tournaments(store, player_id, name)
    await rename_in_rooms(store, player_id, name, config)
    return Changed(await _rename_in_replays(store, player_id, name, new_id=player_id), events)


async def erase(store: Store, player_id: str, config: RoomConfig) -> Changed | None:
    """None if the store has no trace of them."""
    guests = Guests(store)
    [guest] = await guests.find([player_id])
    await store.delete(guest_key(player_id))
    await Tokens(store, guests).erase(player_id)
    await Memberships(store).erase(player_id)
    await guests.announce_change(player_id)
    await _change_clubs(store, player_id, people.erase_guest)
    await Clubs(store).lists.erase_own(player_id)
    # Before the rooms, or a tournament would open its closed match again under the old name.
    events = await rename_in_tournaments(store, player_id, ERASED_NAME)
    await erase_from_rooms(store, player_id, config)
    await (ratings := Ratings(store, guests)).erase(player_id)
    await FairPlay(store, ratings).erase(player_id)
    # After the tournaments, which assign seats to the guest until they know.
    await Seats(store).erase(player_id)
    await erase_history(store, player_id)
    await DailyLeaders(store).erase(player_id)
    await Progress(store).erase(player_id)
    await Recordings(store).erase(player_id)
    await AdminLog(store).erase(player_id)
    changed = Changed(await _rename_in_replays(store, player_id, ERASED_NAME, new_id=""), events)
    return changed if guest is not None or any(changed) else None


async def _change_clubs(store: Store, player_id: str, change: Callable[[Club, str], Club]) -> None:
    async for club_id, _ in (clubs := Clubs(store)).scan(holding=player_id):
        await clubs.change(club_id, lambda old: change(old, player_id))


async def _rename_in_replays(store: Store, player_id: str, name: str, new_id: str) -> int:
    changed = 0
    async for key, value, ttl_s in store.records(KEY_PREFIX):
        if player_id.encode() not in value or (found := read_match_record(value)) is None:
            continue
        seats = zip(found.seats, found.replay.players, strict=True)
        theirs = [(seat, entrant) for seat, entrant in seats if is_theirs(seat, player_id)]
        for seat, entrant in theirs:
            shown_id = seat.player.id.replace(player_id, new_id)
            seat.player, entrant.name = replace(seat.player, id=shown_id, name=name), name
        if theirs:
            changed += await store.swap(Swap(key, value, msgspec.msgpack.encode(found), ttl_s))
    return changed
