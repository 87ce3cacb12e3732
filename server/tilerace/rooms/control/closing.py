"""Closing rooms by force, for the operator or a tournament's host."""

from collections.abc import Iterable, Sequence
from functools import partial

from tilerace.domain import ids
from tilerace.players.ratings import Ratings
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.final_record import (
    NO_MATCH,
    match_record,
    readable_state,
    record_of_log,
)
from tilerace.rooms.control.result import ResultListener, rated_match
from tilerace.runtime.log.force_close import force_close, temporary_node
from tilerace.store.interface import Store, final_record_key


async def close_rooms(
    store: Store, rooms: Iterable[str], config: RoomConfig, listeners: Sequence[ResultListener] = ()
) -> int:
    """A match that is not decided ends void. Gives the number of rooms that were live."""
    closed = 0
    async with temporary_node(store) as node:
        for room in rooms:
            final_record = partial(record_of_log, room, config=config)
            entries = await store.read(ids.log_of(room))
            # Its owner would have done this once the spectators had seen the result.
            if (state := readable_state(room, entries)) is not None and state.phase == "finished":
                if state.awaits_ratings():
                    await Ratings(store).apply(rated_match(state))
                for listener in listeners:
                    await listener(match_record(state))
            closed += await force_close(store, node, ids.log_of(room), final_record)
    return closed


async def erase_rooms(store: Store, rooms: Iterable[str]) -> None:
    """Their replays go too."""
    async with temporary_node(store) as node:
        for log in map(ids.log_of, rooms):
            if not await force_close(store, node, log, lambda _: NO_MATCH):
                await store.put(final_record_key(log), *NO_MATCH)
