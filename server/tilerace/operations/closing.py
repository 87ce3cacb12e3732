"""Closing a room, and deleting a tournament."""

from functools import partial

from tilerace.clubs.service import Clubs
from tilerace.fairplay.cases import Cases
from tilerace.operations.result_listeners import result_listeners
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.closing import close_rooms, erase_rooms
from tilerace.runtime.log.force_close import force_close, temporary_node
from tilerace.store.interface import Store, final_record_key
from tilerace.tournaments.control.closing import EMPTY_RECORD, final_record_of
from tilerace.tournaments.state.log import (
    log_of,
    readable_state,
    unpack_entries,
)


async def close_room(store: Store, room: str, config: RoomConfig) -> bool:
    """False if it was not live. A result that was still withheld counts like any other."""
    return bool(await close_rooms(store, [room], config, result_listeners(store, config)))


async def delete_tournament(store: Store, tournament_id: str) -> bool:
    """A live or a closed one, with its replays. False if there is none."""
    log = log_of(tournament_id)
    # In two steps, so that the list of its rooms is final and survives a failure in between.
    async with temporary_node(store) as node:
        await force_close(store, node, log, partial(final_record_of, config=RoomConfig()))
    if not (entries := unpack_entries(await store.get(final_record_key(log)) or b"")):
        return False
    state = readable_state(tournament_id, entries)
    await erase_rooms(store, state.matches.rooms if state.matches else [])
    if state.club is not None:
        await Clubs(store).forget_tournament(state.club, tournament_id)
    await Cases(store).delete_tournament(tournament_id)
    await store.put(final_record_key(log), *EMPTY_RECORD)
    return True
