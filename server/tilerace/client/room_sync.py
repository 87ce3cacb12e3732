"""Keeps the copy of one room synchronised with the server, and lets callers wait on it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count

from tilerace.client.address import Address
from tilerace.client.pending import PendingRequest, PendingRequests
from tilerace.client.reconnecting_socket import ReconnectingSocket
from tilerace.client.room_replica import RoomReplica
from tilerace.domain.refusal import ErrorCode, Refusal
from tilerace.protocol import messages, requests
from tilerace.protocol.tournament_messages import TournamentFound

_RESEND_S = 1.0
_RETRY_S = 0.25
_QUEUE_SILENCE_S = 1.5
_RETRYABLE: tuple[ErrorCode, ...] = ("unavailable", "out_of_order", "out_of_place")
"""Errors for a resent request, or for one that arrived just after its game ended."""
_OUT_OF_THE_ROOM: tuple[ErrorCode, ...] = (
    "no_such_room",
    "seat_taken_over",
    "removed",
    "no_show",
)

Listener = Callable[[messages.Message], None]


class RoomSync:
    welcome: messages.Welcome

    def __init__(self, address: Address, hello: requests.Hello, listener: Listener) -> None:
        self.socket = ReconnectingSocket(address, hello, self._receive)
        self._listener = listener
        self._replica: RoomReplica | None = None
        self._entering: requests.Request | None = None
        self._tournament_found: TournamentFound | None = None
        self._queue_status: messages.Seeking | messages.Matched | None = None
        self._pending = PendingRequests()
        self._refusal: Refusal | None = None
        """An error that names no request. It is raised once, in whoever waits first."""
        self._left_because: Refusal | None = None
        self._failure: Exception | None = None
        self._changed = asyncio.Event()
        self._behind = asyncio.Event()
        self._caught_up = asyncio.Event()
        self._connections = self._snapshots = self._last_pong = self._opening_ping = 0
        self._nonces = count(1)
        self._moved_for: tuple[str, int, int] | None = None
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def replica(self) -> RoomReplica:
        if self._replica is None:
            if self._refusal is self._left_because:
                self._refusal = None
            raise self._left_because or Refusal("out_of_place", "join a room first")
        return self._replica

    async def start(self, patience_s: float) -> None:
        self._receive(await self.socket.open())
        jobs = self._listen(patience_s), self._catch_up()
        self._tasks = [asyncio.create_task(job) for job in jobs]

    def start_task(self, job: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.append(asyncio.create_task(job))
        return self._tasks[-1]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        await self.socket.close()

    async def enter(self, request: requests.Request) -> TournamentFound | None:
        """The server answers in order, so its answer to the request lies between two pongs.

        A request may lead to a tournament instead of a room.
        """
        self._entering, self._tournament_found = request, None
        try:
            with self._pending.track(request) as pending:
                while True:
                    if await self._try_to_enter(pending) or self._tournament_found:
                        return self._tournament_found
                    await asyncio.sleep(_RETRY_S)
        finally:
            self._entering = None

    async def seek(self, request: requests.Seek) -> str:
        """The room that a queue sends this client to. Resends if the queue says nothing."""
        self._replica = self._refusal = self._left_because = self._queue_status = None
        with self._pending.track(request) as pending:
            await self.socket.send(pending.request)
            while not isinstance(self._queue_status, messages.Matched):
                self._queue_status = None
                try:
                    async with asyncio.timeout(_QUEUE_SILENCE_S):
                        await self.until(lambda: self._queue_status, pending)
                except TimeoutError:
                    await self.socket.send(pending.request)
        return self._queue_status.room

    async def leave(self) -> None:
        self._replica = None
        await self.socket.send(requests.Leave())

    async def send_once(self, request: requests.Request, done: Callable[[], object]) -> None:
        with self._pending.track(request, is_resent=False) as pending:
            await self.socket.send(pending.request)
            await self.until(done, pending)

    async def send_until(self, request: requests.Request, done: Callable[[], object]) -> None:
        """Send a request again after each snapshot or timeout, until its effect shows."""
        with self._pending.track(request) as pending:
            while not done():
                await self.socket.send(pending.request)
                await self._wait_for_snapshot(pending, unless=done)

    async def until(
        self, condition: Callable[[], object], pending: PendingRequest | None = None
    ) -> None:
        while not condition():
            self._raise_error(pending)
            self._changed.clear()
            await self._changed.wait()

    def _raise_error(self, pending: PendingRequest | None) -> None:
        if self._failure is not None:
            raise self._failure
        if pending is not None and pending.refusal is not None:
            raise pending.refusal
        if (refusal := self._refusal) is not None:
            self._refusal = None
            raise refusal

    async def _try_to_enter(self, pending: PendingRequest) -> bool:
        self._replica = self._refusal = self._left_because = None
        connections = self._connections
        self._opening_ping, closing = next(self._nonces), next(self._nonces)
        for each in requests.Ping(self._opening_ping), pending.request, requests.Ping(closing):
            await self.socket.send(each)
        await self.until(
            lambda: self._last_pong >= closing or self._connections > connections, pending
        )
        self._raise_error(pending)
        return self._replica is not None

    async def _wait_for_snapshot(
        self, pending: PendingRequest, unless: Callable[[], object]
    ) -> None:
        snapshots = self._snapshots
        with suppress(TimeoutError):
            async with asyncio.timeout(_RESEND_S):
                await self.until(lambda: self._snapshots > snapshots or unless(), pending)

    async def _listen(self, patience_s: float) -> None:
        try:
            await self.socket.keep_open(patience_s)
        except Exception as error:  # noqa: BLE001 - raised again in whoever waits
            self._failure = error
            self._changed.set()

    async def _catch_up(self) -> None:
        while True:
            await self._behind.wait()
            if self._replica is None or self._replica.room.closed:
                self._behind.clear()
            else:
                await self.socket.send(requests.Join(self._replica.room.id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_RESEND_S):
                        await self._caught_up.wait()

    def _receive(self, message: messages.Message | messages.Numbered) -> None:
        self._apply(message)
        self._move_to_owner()
        if isinstance(message, messages.Message):
            self._listener(message)
        self._changed.set()

    def _apply(self, message: messages.Message | messages.Numbered) -> None:
        match message:
            case messages.Welcome():
                self.welcome = message
                self._connections += 1
                self._mark_behind()
            case messages.Pong():
                self._last_pong = max(self._last_pong, message.nonce)
            case messages.Seeking() | messages.Matched():
                self._queue_status = message
            case TournamentFound():
                self._tournament_found = message
            case messages.ClubFound() if isinstance(self._entering, requests.Join):
                self._refusal = Refusal(
                    "not_invited", "that invite is a club's: use a room's or a tournament's"
                )
            case messages.Error():
                self._route_error(message)
            case messages.Snapshot() if self._is_wanted(message):
                self._replica = RoomReplica(message)
                self._snapshots += 1
                self._behind.clear()
                self._caught_up.set()
            case messages.Numbered() if not isinstance(message, messages.Snapshot):
                if self._replica is not None and not self._replica.apply(message):
                    self._mark_behind()

    def _move_to_owner(self) -> None:
        """Only before a game. A proxy may ignore the key, so each owner gets one try."""
        if (replica := self._replica) is None or replica.via is None:
            return

        def is_wanted() -> bool:
            now = self._replica
            is_waiting = now is not None and now.room.phase in ("lobby", "countdown")
            is_same = now is not None and now.room.id == replica.room.id
            return is_waiting and is_same and self._pending.are_all_resent()

        attempt = replica.room.id, replica.epoch, self.socket.drops
        if attempt != self._moved_for and is_wanted():
            self._moved_for = attempt
            self.socket.move(replica.via, is_wanted)

    def _route_error(self, error: messages.Error) -> None:
        """An error has no `ref` if it answers no request, or comes from a node of release 1."""
        pending = None if error.ref is None else self._pending.get(error.ref)
        is_late = error.ref is not None and pending is None
        if is_late or (error.code in _RETRYABLE and (pending is None or pending.is_resent)):
            return
        refusal = Refusal(error.code, error.message)
        if pending is None:
            self._refusal = refusal
        else:
            pending.refusal = refusal
        if error.code in _OUT_OF_THE_ROOM:
            self._replica, self._left_because = None, refusal

    def _is_wanted(self, snapshot: messages.Snapshot) -> bool:
        """A slow server may still answer about the last room, and then be too busy for the next."""
        if self._entering is None:
            return self._replica is not None
        asked_for = self._entering.room if isinstance(self._entering, requests.Join) else None
        return self._last_pong >= self._opening_ping and asked_for in (None, snapshot.room.id)

    def _mark_behind(self) -> None:
        self._behind.set()
        self._caught_up.clear()
