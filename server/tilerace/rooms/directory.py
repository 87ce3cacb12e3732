"""Rooms from the outside: opening one, and loading one for the runtime."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tilerace.players.ratings import Ratings
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Message, Paused, Refusal
from tilerace.protocol.requests import Create
from tilerace.protocol.views import Player, Seat
from tilerace.rooms import archive, facts, ids
from tilerace.rooms.bot_seats import BotSeats
from tilerace.rooms.invites import Invites
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.room import Facilities, Room
from tilerace.rooms.state import unfold
from tilerace.rooms.tape import tape_with
from tilerace.runtime.machine import Start
from tilerace.runtime.outbox import Outbox
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import DAY_S, Summary

_FACTS_A_TURN = 100


class Rooms:
    pause_notice: bytes | None = frame(Paused())

    def __init__(
        self, runtime: Runtime, invites: Invites, ratings: Ratings, policy: RoomPolicy
    ) -> None:
        self.running: dict[str, Room] = {}
        self.bots = BotSeats(policy.bots)
        self._ownership = runtime.ownership
        self._strain = runtime.strain
        self._invites = invites
        self._policy = policy
        self._opening = 0
        self._facilities = Facilities(policy, self.bots, self._open_rematch, ratings.apply)
        runtime.kinds[ids.LOG_KIND] = self
        runtime.metrics.watch("seated_bots", "Bots that this node plays.", lambda: self.bots.taken)

    def require_space(self) -> None:
        """A takeover, a rematch or a tournament's match is never refused: they come first."""
        if len(self.running) + self._opening >= self._policy.rooms:
            raise Refusal("server_full", "this server has as many rooms as it can take")
        if self._strain.percent > self._policy.cpu:
            raise Refusal("server_full", "this server is as busy as it can be: try again soon")

    async def create(self, host: Player, request: Create) -> str:
        with self._space():
            room = ids.new_room_id()
            invite = await self._invites.issue(room, DAY_S)
            seats = [Seat(host)]
            opened = facts.Opened(
                request.settings, request.seed, invite, host.id, seats, request.access
            )
            await self.open(room, opened)
        return room

    async def create_for_ghost(self, opened: facts.Opened) -> str:
        self.bots.require_free()
        with self._space():
            await self.open(room := ids.new_room_id(), opened)
        return room

    async def open(self, room: str, opened: facts.Opened, near: str | None = None) -> None:
        """Does nothing if the room exists or ever did."""
        await self._ownership.create(ids.log_of(room), facts.encode(opened), near)

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        (state, later), tape = unfold(ids.room_of(log), entries), None
        for seq, fact in enumerate(later, 1):
            if seq % _FACTS_A_TURN == 1:
                await asyncio.sleep(0)
            tape = tape_with(tape, state, seq, fact)
            state.apply(fact)

        def start(outbox: Outbox, now: int) -> Room:
            self.running[state.id] = Room(state, tape, self._facilities, outbox, now)
            return self.running[state.id]

        return start

    def unload(self, log: str) -> None:
        self.running.pop(ids.room_of(log), None)
        self.bots.count(ids.room_of(log), 0)

    def wreck(self, log: str, entries: Sequence[bytes]) -> Summary:
        return archive.salvage(ids.room_of(log), entries, self._policy)

    def farewell(self, summary: bytes | None) -> Message:
        return archive.farewell(summary)

    @contextmanager
    def _space(self) -> Iterator[None]:
        self.require_space()
        self._opening += 1
        try:
            yield
        finally:
            self._opening -= 1

    async def _open_rematch(self, room: str, opened: facts.Opened) -> None:
        await self.open(room, opened)
        if opened.invite is not None:
            await self._invites.redirect(opened.invite, room, DAY_S)
