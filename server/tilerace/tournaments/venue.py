"""What a tournament asks of the world outside its log. Each call is safe to repeat."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from tilerace.players.guests import Guests
from tilerace.players.skill import Skill
from tilerace.protocol.messages import Refusal
from tilerace.rooms import facts, ids
from tilerace.rooms.closing import close_rooms, erase_rooms
from tilerace.rooms.directory import Rooms
from tilerace.rooms.policy import RoomPolicy
from tilerace.runtime.worker import Worker
from tilerace.store.interface import Store, Summary, summary_key
from tilerace.tournaments import archive
from tilerace.tournaments.report import Report, report_on
from tilerace.tournaments.state import EventState

_Answer = TypeVar("_Answer")

_RETRY_S = 1.0
_RESULTS_A_POLL = 100


class Venue:
    def __init__(self, store: Store, rooms: Rooms, guests: Guests, policy: RoomPolicy) -> None:
        self.room_policy = policy
        self.worker = Worker()
        """Its own, so that a pairing never waits behind people's files."""
        self._store = store
        self._rooms = rooms
        self._guests = guests

    async def open_room(self, room: str, opened: facts.Opened, near: str | None) -> None:
        await self._rooms.open(room, opened, near)

    async def close_rooms(self, rooms: Sequence[str]) -> None:
        await close_rooms(self._store, rooms, self.room_policy)

    async def wind_up(self, state: EventState) -> Summary:
        """What to keep of an event that closes. A deleted one takes its replays with it."""
        if state.deleted or state.draw is None:
            await erase_rooms(self._store, state.draw.rooms if state.draw else [])
            return archive.NO_EVENT
        entries = await self._store.read(archive.log_of(state.id))
        return archive.summarise(entries, self.room_policy)

    async def reports(self, rooms: Sequence[str]) -> list[Report]:
        """Of those that have ended. Asking for them also finds a room that a fault has closed."""
        summaries = await self._store.get_many([summary_key(ids.log_of(room)) for room in rooms])
        ended = [(room, it) for room, it in zip(rooms, summaries, strict=True) if it is not None]
        return [report_on(room, summary) for room, summary in ended[:_RESULTS_A_POLL]]

    async def strengths(self, player_ids: Sequence[str], game: str) -> dict[str, float]:
        found = filter(None, await self._guests.find(player_ids))
        return {guest.player.id: guest.skills.get(game, Skill()).mu for guest in found}

    async def work_out(self, job: Callable[[], _Answer]) -> _Answer:
        while True:
            try:
                return await self.worker.run(job)
            except Refusal:
                await asyncio.sleep(_RETRY_S)
