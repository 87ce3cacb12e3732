"""Keeps a mirror of one room in step with the server, and lets callers wait on it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count

from tilerace.client.address import Address
from tilerace.client.line import Line
from tilerace.client.mirror import Mirror
from tilerace.protocol import messages, requests
from tilerace.protocol.event_messages import EventFound
from tilerace.protocol.messages import Refusal

_RESEND_S = 1.0
_RETRY_S = 0.25
_QUEUE_SILENCE_S = 1.5
_HARMLESS: tuple[messages.ErrorCode, ...] = ("unavailable", "out_of_order", "out_of_place")
"""What a resent request may meet, or one that crossed the end of its game."""
_OUT_OF_THE_ROOM: tuple[messages.ErrorCode, ...] = (
    "no_such_room",
    "seat_taken_over",
    "removed",
    "no_show",
)

Listener = Callable[[messages.Message], None]


class Follower:
    welcome: messages.Welcome

    def __init__(self, address: Address, hello: requests.Hello, listener: Listener) -> None:
        self.line = Line(address, hello, self._receive)
        self._listener = listener
        self._mirror: Mirror | None = None
        self._entering: requests.Request | None = None
        self._event_found: EventFound | None = None
        self._queue_news: messages.Seeking | messages.Matched | None = None
        self._refusal: Refusal | None = None
        self._crash: Exception | None = None
        self._changed = asyncio.Event()
        self._behind = asyncio.Event()
        self._caught_up = asyncio.Event()
        self._connections = self._snapshots = self._last_pong = self._opening_ping = 0
        self._nonces = count(1)
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def mirror(self) -> Mirror:
        if self._mirror is None:
            raise self._refusal or Refusal("out_of_place", "join a room first")
        return self._mirror

    async def start(self, patience_s: float) -> None:
        self._receive(await self.line.open())
        jobs = self._listen(patience_s), self._catch_up()
        self._tasks = [asyncio.create_task(job) for job in jobs]

    def run_beside(self, job: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.append(asyncio.create_task(job))
        return self._tasks[-1]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        await self.line.close()

    async def enter(self, request: requests.Request) -> EventFound | None:
        """The server answers in order, so its answer to the request lies between two pongs.

        A request may lead to an event and not into a room.
        """
        self._entering, self._event_found = request, None
        try:
            while True:
                if await self._try_to_enter(request) or self._event_found:
                    return self._event_found
                await asyncio.sleep(_RETRY_S)
        finally:
            self._entering = None

    async def seek(self, request: requests.Seek) -> str:
        """The room that a queue sends this client to. A queue that falls silent is asked again."""
        self._mirror = self._refusal = self._queue_news = None
        await self.line.send(request)
        while not isinstance(self._queue_news, messages.Matched):
            self._queue_news = None
            try:
                async with asyncio.timeout(_QUEUE_SILENCE_S):
                    await self.until(lambda: self._queue_news)
            except TimeoutError:
                await self.line.send(request)
        return self._queue_news.room

    async def leave(self) -> None:
        self._mirror = None
        await self.line.send(requests.Leave())

    async def insist(self, request: requests.Request, done: Callable[[], object]) -> None:
        """Send a request again after each snapshot or silence, until its effect shows."""
        while not done():
            await self.line.send(request)
            await self._wait_for_snapshot(unless=done)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self._crash is not None:
                raise self._crash
            if (refusal := self._refusal) is not None:
                if self._mirror is not None or refusal.code not in _OUT_OF_THE_ROOM:
                    self._refusal = None
                raise refusal
            self._changed.clear()
            await self._changed.wait()

    async def _try_to_enter(self, request: requests.Request) -> bool:
        self._mirror = self._refusal = None
        connections = self._connections
        self._opening_ping, closing = next(self._nonces), next(self._nonces)
        for each in requests.Ping(self._opening_ping), request, requests.Ping(closing):
            await self.line.send(each)
        await self.until(lambda: self._last_pong >= closing or self._connections > connections)
        if self._refusal is not None:
            raise self._refusal
        return self._mirror is not None

    async def _wait_for_snapshot(self, unless: Callable[[], object]) -> None:
        snapshots = self._snapshots
        with suppress(TimeoutError):
            async with asyncio.timeout(_RESEND_S):
                await self.until(lambda: self._snapshots > snapshots or unless())

    async def _listen(self, patience_s: float) -> None:
        try:
            await self.line.keep_open(patience_s)
        except Exception as error:  # noqa: BLE001 - raised again in whoever waits
            self._crash = error
            self._changed.set()

    async def _catch_up(self) -> None:
        while True:
            await self._behind.wait()
            if self._mirror is None or self._mirror.room.closed:
                self._behind.clear()
            else:
                await self.line.send(requests.Join(self._mirror.room.id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_RESEND_S):
                        await self._caught_up.wait()

    def _receive(self, message: messages.Message) -> None:
        match message:
            case messages.Welcome():
                self.welcome = message
                self._connections += 1
                self._fall_behind()
            case messages.Pong():
                self._last_pong = max(self._last_pong, message.nonce)
            case messages.Seeking() | messages.Matched():
                self._queue_news = message
            case EventFound():
                self._event_found = message
            case messages.Error(code=code) if code not in _HARMLESS:
                self._refusal = Refusal(code, message.message)
                if code in _OUT_OF_THE_ROOM:
                    self._mirror = None
            case messages.Snapshot() if self._is_wanted(message):
                self._mirror = Mirror(message)
                self._snapshots += 1
                self._behind.clear()
                self._caught_up.set()
            case messages.Numbered() if not isinstance(message, messages.Snapshot):
                if self._mirror is not None and not self._mirror.follow(message):
                    self._fall_behind()
        self._listener(message)
        self._changed.set()

    def _is_wanted(self, snapshot: messages.Snapshot) -> bool:
        """A slow server may still answer about the last room, and then be too busy for the next."""
        if self._entering is None:
            return self._mirror is not None
        asked_for = self._entering.room if isinstance(self._entering, requests.Join) else None
        return self._last_pong >= self._opening_ping and asked_for in (None, snapshot.room.id)

    def _fall_behind(self) -> None:
        self._behind.set()
        self._caught_up.clear()
