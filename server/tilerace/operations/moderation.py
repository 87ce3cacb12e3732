"""Listing and closing rooms and events, and taking a guest out of the store."""

import logging
from collections.abc import AsyncIterator, Collection
from functools import partial

import msgspec
from msgspec.structs import replace

from tilerace.players.guests import Guests, guest_key
from tilerace.players.ratings import Ratings
from tilerace.players.streams import Streams
from tilerace.players.tokens import Tokens
from tilerace.protocol.views import Phase
from tilerace.rooms import archive, ids
from tilerace.rooms.closing import close_rooms, erase_rooms
from tilerace.rooms.ghosts import GHOST_PREFIX
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.state import RoomState, fold
from tilerace.runtime.seizure import passing_node, seize
from tilerace.store.interface import Store, Swap, summary_key
from tilerace.tournaments import archive as event_archive
from tilerace.tournaments.fold import fold_what_holds
from tilerace.tournaments.state import EventState
from tilerace_engine.games import PRESETS

logger = logging.getLogger(__name__)


async def live_rooms(store: Store) -> AsyncIterator[tuple[RoomState, str]]:
    """Each room that can be read, with the node that owns it."""
    for log, node in sorted((await store.owners()).items()):
        if log.startswith(f"{ids.LOG_KIND}:") and (entries := await store.read(log)):
            try:
                state = fold(ids.room_of(log), entries)
            except Exception as error:  # noqa: BLE001 - one bad log must not hide the others
                logger.warning("%s cannot be read: %r", log, error)
            else:
                yield state, node


async def live_events(store: Store) -> AsyncIterator[tuple[EventState, str]]:
    for log, node in sorted((await store.owners()).items()):
        if log.startswith(f"{event_archive.LOG_KIND}:") and (entries := await store.read(log)):
            yield fold_what_holds(event_archive.event_of(log), entries), node


async def delete_event(store: Store, event_id: str) -> bool:
    """A live or a closed one, with its replays. False if there is none."""
    log = event_archive.log_of(event_id)
    # In two steps, so that the list of its rooms is final and survives a failure in between.
    async with passing_node(store) as node:
        await seize(store, node, log, partial(event_archive.summarise, policy=RoomPolicy()))
    if not (entries := event_archive.entries_in(await store.get(summary_key(log)) or b"")):
        return False
    draw = fold_what_holds(event_id, entries).draw
    await erase_rooms(store, draw.rooms if draw else [])
    await store.put(summary_key(log), *event_archive.NO_EVENT)
    return True


async def close_rooms_of(
    store: Store, player_id: str, phases: Collection[Phase], policy: RoomPolicy
) -> None:
    """A room writes its replay once more as it closes, with the names that it knows."""
    async for state, _ in live_rooms(store):
        if state.phase in phases and state.seat_of(player_id) is not None:
            await close_rooms(store, [state.id], policy)


async def erase_guest(store: Store, player_id: str) -> bool:
    """False if there was no such guest."""
    guests = Guests(store)
    [guest] = await guests.find([player_id])
    await store.delete(guest_key(player_id))
    await Tokens(store, guests).erase(player_id)
    await Ratings(store, guests).erase(player_id, list(PRESETS))
    await Streams(store, guests).erase(player_id)
    return guest is not None


async def rename_in_replays(store: Store, player_id: str, name: str, new_id: str) -> int:
    """Gives the number of replays that held the guest."""
    changed = 0
    async for key, value, ttl_s in store.records(f"{{{ids.LOG_KIND}:"):
        if player_id.encode() not in value or (found := archive.read_archive(value)) is None:
            continue
        for seat, entrant in zip(found.seats, found.replay.players, strict=True):
            if seat.player.id.removeprefix(GHOST_PREFIX) == player_id:
                shown_id = seat.player.id.replace(player_id, new_id)
                seat.player, entrant.name = replace(seat.player, id=shown_id, name=name), name
        renamed = msgspec.msgpack.encode(found)
        changed += await store.swap(Swap(key, value, renamed, ttl_s))
    return changed
