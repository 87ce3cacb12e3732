"""All rooms of a node: opens them, loads them for the runtime, and lists the public ones."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tilerace.domain import ids
from tilerace.domain.levels import LEVEL
from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.invites import Invites
from tilerace.players.name_filter import NameFilter
from tilerace.players.ratings import Ratings
from tilerace.protocol.convert import stored_access
from tilerace.protocol.messages import Message
from tilerace.protocol.replies.api import LiveMatch
from tilerace.protocol.requests import Create, FromTournament
from tilerace.replays.record import read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.bot_seats import BotSeats
from tilerace.rooms.control.final_record import record_of_log
from tilerace.rooms.control.machine import RoomDeps, RoomMachine
from tilerace.rooms.control.result import ResultListener
from tilerace.rooms.control.seats import Seats
from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import apply, decode_log
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import listing
from tilerace.rooms.views.delayed_state import DelayedState, delayed_with
from tilerace.rooms.views.messages import closed_message
from tilerace.runtime.log.machine import Start
from tilerace.runtime.log.outbox import Outbox
from tilerace.runtime.routing.cluster_list import ClusterList
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import DAY_S, FinalRecord

_FACTS_A_TURN = 100
_SERVER = Player("server", "The server")


class _NoSocket:
    def write(self, frame: bytes) -> None:
        pass


async def load_state(room: str, entries: Sequence[bytes]) -> tuple[RoomState, DelayedState | None]:
    """Over many turns of the event loop, since a large race takes seconds to play through."""
    (state, later), delayed = decode_log(room, entries), None
    for seq, fact in enumerate(later, 1):
        if seq % _FACTS_A_TURN == 1:
            await asyncio.sleep(0)
        delayed = delayed_with(delayed, state, seq, fact)
        apply(state, fact)
    return state, delayed


class Rooms:
    announces_pauses = True

    def __init__(
        self,
        runtime: Runtime,
        invites: Invites,
        seats: Seats,
        ratings: Ratings,
        config: RoomConfig,
        name_filter: NameFilter,
    ) -> None:
        self.running: dict[str, RoomMachine] = {}
        self.result_listeners: list[ResultListener] = []
        self.bots = BotSeats(config.bots)
        self.listed = ClusterList(
            runtime.store, runtime, "matches", list[LiveMatch], self._public, listing.priority
        )
        self._ownership = runtime.ownership
        self._router = runtime.router
        self._now = runtime.now
        self._cpu_load = runtime.cpu_load
        self._invites = invites
        self._seats = seats
        self._config = config
        self._opening = 0
        self._deps = RoomDeps(
            config,
            self.bots,
            self._open_rematch,
            ratings,
            lambda: runtime.store.format,
            seats.assigned,
            self.result_listeners,
            name_filter,
            runtime.via_key.via_for,
        )
        runtime.log_types[ids.LOG_KIND] = self
        runtime.metrics.watch("seated_bots", "Bots that this node plays.", lambda: self.bots.taken)

    def require_space(self) -> None:
        """A takeover, a rematch or a tournament's match is never refused: they come first."""
        if len(self.running) + self._opening >= self._config.rooms:
            raise Refusal("server_full", "this server has as many rooms as it can take")
        if self._cpu_load.percent > self._config.cpu:
            raise Refusal("server_full", "this server is as busy as it can be: try again soon")

    async def create(self, room: str, host: Player, request: Create) -> None:
        if request.watch and not request.settings.is_large:
            raise Refusal("bad_settings", "only in a room of more than 8 seats may the host watch")
        with self.reserved_space():
            invite = await self._invites.issue(room, DAY_S)
            seats = [] if request.watch else [Seat(host)]
            opened = facts.Opened(
                request.settings,
                request.seed,
                invite,
                host.id,
                seats,
                stored_access(request.access),
            )
            await self.open(room, opened)
            await self._note_unseated_host(room, opened)

    async def create_for_ghost(self, room: str, opened: facts.Opened) -> None:
        self.bots.require_free()
        with self.reserved_space():
            await self.open(room, opened)

    async def open(self, room: str, opened: facts.Opened, near: str | None = None) -> None:
        """Does nothing if the room exists or ever did."""
        await self._ownership.create(ids.log_of(room), facts.encode(opened), near)

    async def tell(self, room: str, request: FromTournament) -> None:
        """For a tournament's room, on any node. One that has closed or is out of reach is left."""
        with suppress(Refusal):
            await self._router.subscribe(
                ids.log_of(room), _NoSocket(), _SERVER, LEVEL, request, last=None
            )

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        state, delayed = await load_state(ids.room_of(log), entries)

        def start(outbox: Outbox, now: int) -> RoomMachine:
            self.running[state.id] = RoomMachine(state, delayed, self._deps, outbox, now)
            return self.running[state.id]

        return start

    def unload(self, log: str) -> None:
        self.running.pop(ids.room_of(log), None)
        self.bots.count(ids.room_of(log), 0)

    def final_record(self, log: str, entries: Sequence[bytes]) -> FinalRecord:
        return record_of_log(ids.room_of(log), entries, self._config)

    def closed_message(self, final_record: bytes | None) -> Message:
        return closed_message(read_match_record(final_record))

    def _public(self) -> list[LiveMatch]:
        return [
            listing.live_match(room.state, len(room.spectators.present))
            for room in self.running.values()
            if room.state.access.public and room.is_watchable(self._now())
        ]

    @contextmanager
    def reserved_space(self) -> Iterator[None]:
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
        await self._note_unseated_host(room, opened)

    async def _note_unseated_host(self, room: str, opened: facts.Opened) -> None:
        """A player's room is noted as they sit down. A host needs the way back too."""
        if opened.host is not None and all(it.player.id != opened.host for it in opened.seats):
            await self._seats.note(opened.host, room)
