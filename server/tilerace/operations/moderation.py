"""Listing rooms and events, and deleting an event."""

import logging
from collections.abc import AsyncIterator
from functools import partial

from tilerace.rooms import ids
from tilerace.rooms.closing import erase_rooms
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.state import RoomState, fold
from tilerace.runtime.seizure import passing_node, seize
from tilerace.store.interface import Store, summary_key
from tilerace.tournaments import archive as event_archive
from tilerace.tournaments.fold import fold_what_holds
from tilerace.tournaments.state import EventState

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
