"""Somebody on a socket, who reads only a few fields of each message."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import msgspec

from tilerace.load.tally import Tally
from tilerace.load.wire import Wire, masked
from tilerace.protocol.codec import encode
from tilerace.protocol.requests import Echo, Request

PATIENCE_S = 15


class _Room(msgspec.Struct):
    id: str
    phase: str


class Heard(msgspec.Struct, gc=False):
    type: str
    seq: int = 0
    seat: int = 0
    n: int = 0
    nonce: int = 0
    room: _Room | None = None
    invite: str | None = None
    token: str | None = None
    reason: str = ""
    code: str = ""
    message: str = ""


read_heard = msgspec.msgpack.Decoder(Heard).decode


class Setback(ConnectionError):
    """A match cannot go on. The tally has the error already."""


class Visitor:
    wire: Wire

    def __init__(self, tally: Tally, read: Callable[[bytes], Heard] = read_heard) -> None:
        self.is_connected = False
        self.token: str | None = None
        self._tally = tally
        self._read = read
        self._news: dict[str, Heard] = {}
        self._changed = asyncio.Event()
        self._failure: str | None = None

    async def connect(
        self, url: str, subprotocol: str | None = None, connected: socket.socket | None = None
    ) -> None:
        self._failure, self.wire = None, Wire(self, self._tally)
        self.forget()
        try:
            async with asyncio.timeout(PATIENCE_S):
                await self.wire.open(url, subprotocol, connected)
        except ConnectionRefusedError:
            self.give_up("cannot connect: nothing listens there")
        except (OSError, UnicodeError) as error:
            self.give_up(f"cannot connect: {str(error) or 'it does not answer'}")
        self.is_connected = True

    def hang_up(self) -> None:
        self.is_connected = False
        if hasattr(self, "wire"):
            self.wire.close()

    def send(self, request: Request) -> None:
        if self.is_connected:
            self.wire.send(masked(encode(request)))

    def start_afresh(self) -> None:
        self.forget()
        if self.is_connected:
            self._failure = None

    def forget(self) -> None:
        self._news.clear()

    async def hear(self, kind: str) -> Heard:
        """Take the latest message of a type, or wait for one. `finished` is the result."""
        if not await self._until(lambda: kind in self._news, PATIENCE_S):
            self.give_up(f"no {kind!r} message in {PATIENCE_S} s")
        return self._news.pop(kind)

    def give_up(self, cause: str) -> NoReturn:
        self._fail(cause)
        raise Setback(cause)

    def receive(self, payload: bytes) -> None:
        self._note(self._read(payload))

    def lose(self) -> None:
        self.is_connected = False
        self._fail("the server closed a connection")

    def _note(self, heard: Heard) -> None:
        if heard.type == "error":
            self._fail(heard.message)
        elif heard.type == "probe":
            self.send(Echo(heard.nonce))
        elif heard.type != "pulse":
            is_result = heard.type == "room" and heard.room and heard.room.phase == "finished"
            self._news["finished" if is_result else heard.type] = heard
            self._changed.set()

    def _fail(self, cause: str) -> None:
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
            raise Setback(self._failure)
        return condition()


class Spectator(Visitor):
    seq = 0

    def receive(self, payload: bytes) -> None:
        heard = self._read(payload)
        if heard.type == "snapshot" or not heard.seq:
            self.seq = heard.seq or self.seq
            self._note(heard)
        elif heard.seq > self.seq:
            if heard.seq > self.seq + (heard.type != "pulse"):
                self._tally.errors["a spectator missed an event"] += 1
            self.seq = heard.seq
            if heard.type == "moved":
                self.see(heard)

    def see(self, move: Heard) -> None:
        self._tally.spectator_events += 1
