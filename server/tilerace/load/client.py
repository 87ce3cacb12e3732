"""A minimal client, which decodes only a few fields of each message."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import msgspec

from tilerace.load.tally import Tally
from tilerace.load.websocket import MinimalWebSocket, masked
from tilerace.protocol.codec import encode
from tilerace.protocol.requests import Echo, Request

PATIENCE_S = 15


class _Room(msgspec.Struct):
    id: str
    phase: str


class PartialMessage(msgspec.Struct, gc=False):
    type: str
    seq: int = 0
    seat: int = 0
    n: int = 0
    nonce: int = 0
    room: _Room | None = None
    invite: str | None = None
    token: str | None = None
    via: str | None = None
    reason: str = ""
    code: str = ""
    message: str = ""


decode_partial = msgspec.msgpack.Decoder(PartialMessage).decode


class MatchFailed(ConnectionError):
    """A match cannot go on. The tally has the error already."""


class LoadClient:
    websocket: MinimalWebSocket

    def __init__(
        self, tally: Tally, read: Callable[[bytes], PartialMessage] = decode_partial
    ) -> None:
        self.is_connected = False
        self.token: str | None = None
        self._tally = tally
        self._read = read
        self._latest: dict[str, PartialMessage] = {}
        self._changed = asyncio.Event()
        self._failure: str | None = None

    async def connect(
        self, url: str, subprotocol: str | None = None, connected: socket.socket | None = None
    ) -> None:
        self._failure, self.websocket = None, MinimalWebSocket(self, self._tally)
        self.clear_messages()
        try:
            async with asyncio.timeout(PATIENCE_S):
                await self.websocket.open(url, subprotocol, connected)
        except ConnectionRefusedError:
            self.fail("cannot connect: nothing listens there")
        except (OSError, UnicodeError) as error:
            self.fail(f"cannot connect: {str(error) or 'it does not answer'}")
        self.is_connected = True

    def disconnect(self) -> None:
        self.is_connected = False
        if hasattr(self, "websocket"):
            self.websocket.close()

    def send(self, request: Request) -> None:
        if self.is_connected:
            self.websocket.send(masked(encode(request)))

    def reset(self) -> None:
        self.clear_messages()
        if self.is_connected:
            self._failure = None

    def clear_messages(self) -> None:
        self._latest.clear()

    async def wait_for(self, kind: str) -> PartialMessage:
        """Take the latest message of a type, or wait for one. `finished` is the result."""
        if not await self._until(lambda: kind in self._latest, PATIENCE_S):
            self.fail(f"no {kind!r} message in {PATIENCE_S} s")
        return self._latest.pop(kind)

    def fail(self, cause: str) -> NoReturn:
        self._record_error(cause)
        raise MatchFailed(cause)

    def receive(self, payload: bytes) -> None:
        self._handle(self._read(payload))

    def on_close(self) -> None:
        self.is_connected = False
        self._record_error("the server closed a connection")

    def _handle(self, message: PartialMessage) -> None:
        if message.type == "error":
            self._record_error(message.message)
        elif message.type == "probe":
            self.send(Echo(message.nonce))
        elif message.type != "pulse":
            is_result = message.type == "room" and message.room and message.room.phase == "finished"
            self._latest["finished" if is_result else message.type] = message
            self._changed.set()

    def _record_error(self, cause: str) -> None:
        self._tally.errors[cause] += 1
        self._failure = cause
        self._changed.set()

    async def _until(self, condition: Callable[[], bool], within_s: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(within_s):
                while self._failure is None and not condition():
                    self._changed.clear()
                    await self._changed.wait()
        if self._failure is not None:
            raise MatchFailed(self._failure)
        return condition()


class Spectator(LoadClient):
    seq = 0

    def receive(self, payload: bytes) -> None:
        message = self._read(payload)
        if message.type == "snapshot" or not message.seq:
            self.seq = message.seq or self.seq
            self._handle(message)
        elif message.seq > self.seq:
            if message.seq > self.seq + (message.type != "pulse"):
                self._tally.errors["a spectator missed an update"] += 1
            self.seq = message.seq
            if message.type == "moved":
                self.on_move(message)

    def on_move(self, move: PartialMessage) -> None:
        self._tally.spectator_events += 1
