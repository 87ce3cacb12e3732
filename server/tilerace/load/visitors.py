"""Players and spectators: a socket each, of whose messages they read only a few fields."""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NoReturn

import msgspec

from tilerace.load.tally import Tally
from tilerace.load.wire import Wire, masked
from tilerace.protocol.codec import encode
from tilerace.protocol.requests import Echo, Request

PATIENCE_S = 20
_RESEND_S = 1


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

    def forget(self) -> None:
        self._news.clear()

    async def hear(self, kind: str) -> Heard:
        """Take the latest message of a type, or wait for one. `finished` is the result."""
        await self._until(lambda: kind in self._news, kind)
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

    async def _until(self, condition: Callable[[], bool], awaited: str) -> None:
        try:
            async with asyncio.timeout(PATIENCE_S):
                while self._failure is None and not condition():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            self.give_up(f"no {awaited} in {PATIENCE_S} s")
        if self._failure is not None:
            raise Setback(self._failure)


class Player(Visitor):
    def __init__(
        self, seat: int, tally: Tally, read: Callable[[bytes], Heard] = read_heard
    ) -> None:
        super().__init__(tally, read)
        self.seat = seat
        self.frames: Sequence[bytes] = ()
        """The moves that the schedule may send."""
        self._sent = 0
        self._due = deque[float]()
        """When each unanswered move was due."""
        self._resent_at = 0.0

    def begin(self, frames: Sequence[bytes]) -> None:
        self.frames, self._sent = frames, 0

    def stop(self) -> None:
        self.frames = self.frames[: self._sent]

    def move(self, due: float) -> bool:
        """False if there is no move left to make."""
        if self._sent == len(self.frames):
            return False
        self.wire.send(self.frames[self._sent])
        self._sent += 1
        self._due.append(due)
        tally = self._tally
        if tally.opens_at <= due < tally.closes_at:
            tally.unanswered += 1
            tally.lags.add(time.monotonic() - due)
        return True

    async def hear_answers(self) -> None:
        await self._until(lambda: not self._due or "finished" in self._news, "answer to a move")

    def write_off(self) -> None:
        """An unanswered move is an error, and has taken at least as long as it has waited."""
        self.stop()
        while self._due:
            if self._stop_the_clock():
                self._tally.errors["a move was not answered"] += 1

    def receive(self, payload: bytes) -> None:
        heard = self._read(payload)
        if heard.type == "moved" or heard.type == "refused":
            if heard.seat == self.seat:
                self._answered(heard)
        elif heard.code in ("out_of_order", "unavailable") and self._due:
            self._resend()
        elif heard.code != "out_of_place":
            # That code is for a move or a resignation that crossed the result on its way.
            self._note(heard)
            if heard.type == "snapshot":
                self._resend()

    def _answered(self, heard: Heard) -> None:
        # More than one, if the earlier answers were lost on their way between nodes.
        while self._due and self._sent - len(self._due) <= heard.n:
            self._stop_the_clock()
        if heard.reason:
            self._tally.errors[f"a move was refused: {heard.reason}"] += 1
        else:
            self._tally.moves += 1
        self._changed.set()

    def _stop_the_clock(self) -> bool:
        due, tally = self._due.popleft(), self._tally
        if is_timed := tally.opens_at <= due < tally.closes_at:
            tally.unanswered -= 1
            tally.latencies.add(time.monotonic() - due)
        return is_timed

    def _resend(self) -> None:
        """A node drops requests while its store is out of reach."""
        if self._due and time.monotonic() - self._resent_at > _RESEND_S:
            self._resent_at = time.monotonic()
            self.wire.send(b"".join(self.frames[self._sent - len(self._due) : self._sent]))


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
