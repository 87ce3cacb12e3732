"""Closing rooms by force."""

from collections.abc import Iterable
from functools import partial

from tilerace.rooms import archive, ids
from tilerace.rooms.policy import RoomPolicy
from tilerace.runtime.seizure import passing_node, seize
from tilerace.store.interface import Store, summary_key


async def close_rooms(store: Store, rooms: Iterable[str], policy: RoomPolicy) -> int:
    """A match that is not decided ends void. Gives the number of rooms that were live."""
    async with passing_node(store) as node:
        return sum(
            [
                await seize(
                    store, node, ids.log_of(room), partial(archive.salvage, room, policy=policy)
                )
                for room in rooms
            ]
        )


async def erase_rooms(store: Store, rooms: Iterable[str]) -> None:
    """Their replays go too."""
    async with passing_node(store) as node:
        for log in map(ids.log_of, rooms):
            if not await seize(store, node, log, lambda _: archive.NO_MATCH):
                await store.put(summary_key(log), *archive.NO_MATCH)
