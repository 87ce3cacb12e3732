"""One TCP connection, around the Sans-I/O core of `websockets`. It has no task of its own."""

import asyncio
import logging
import time
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from tilerace.gateway.bucket import Bucket
from tilerace.gateway.caller import Caller
from tilerace.gateway.frames import Frames
from tilerace.gateway.limits import Limits
from tilerace.gateway.proxies import Proxies
from tilerace.gateway.routes import Routes, too_many_connections
from tilerace.gateway.services import Services
from tilerace.gateway.session import Session
from tilerace.protocol.codec import MAX_REQUEST_BYTES, SUBPROTOCOL

# At debug level the library logs whole frames, and a frame may hold a token.
_LIBRARY_LOGGER = logging.getLogger("tilerace.websockets")
_LIBRARY_LOGGER.setLevel(logging.WARNING)

_BYTES_AS_ONE_MESSAGE = 256


class Host(Protocol):
    limits: Limits
    proxies: Proxies
    routes: Routes
    services: Services
    connections: set["Connection"]


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport
    _peer: str

    def __init__(self, host: Host) -> None:
        self._host = host
        self._limits = limits = host.limits
        self._core = ServerProtocol(
            subprotocols=[SUBPROTOCOL], max_size=MAX_REQUEST_BYTES, logger=_LIBRARY_LOGGER
        )
        self._session: Session | None = None
        self._address: str | None = None
        self._serving_page = False
        self._frames = Frames(self._core)
        self._allowance = Bucket(limits.messages_a_second, 2 * limits.messages_a_second)
        self._opened_at = self._heard_at = time.monotonic()
        self._size_charge = 0
        self._pinged = False
        self._abort_at: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=self._limits.queued_bytes)
        self._host.connections.add(self)
        peer = transport.get_extra_info("peername")
        self._peer = peer[0] if peer else "0.0.0.0"
        # Whom a proxy speaks for is known only once its request has come.
        if not self._host.proxies.include(self._peer):
            self._check_in(self._host.proxies.client(self._peer, []))

    def data_received(self, data: bytes) -> None:
        if self._serving_page:
            return
        self._heard_at, self._pinged = time.monotonic(), False
        if (session := self._session) is None:
            self._core.receive_data(data)
            for event in self._core.events_received():
                if isinstance(event, Request):
                    self._answer(event)
        elif (message := self._frames.lone_message(data)) is not None:
            if self.charge(1):
                session.receive(message)
            return
        else:
            for frame, whole in self._frames.parse(data):
                self._read(frame, whole)
        if not self._serving_page:
            self._flush()

    def eof_received(self) -> bool:
        return self._serving_page and self._abort_at is None

    def pause_writing(self) -> None:
        # A peer that stopped reading never completes a close handshake.
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._host.connections.discard(self)
        if self._address is not None:
            self._host.services.quotas.disconnect(self._address)
        self._end_session()

    @property
    def player_id(self) -> str | None:
        player = self._session.caller.known_as if self._session else None
        return player.id if player else None

    def write(self, frame: bytes) -> None:
        if self._session is not None and not self._transport.is_closing():
            self._transport.write(frame)

    def close(self, code: CloseCode, reason: str) -> None:
        if self._core.state is State.OPEN:
            self._core.fail(code, reason)
            self._flush()
        elif self._core.state is State.CONNECTING:
            self._transport.close()

    def charge(self, messages: int) -> bool:
        """False if that was too much, and the socket is closed."""
        if not (affordable := self._allowance.take(messages)):
            self.close(CloseCode.POLICY_VIOLATION, "too many messages a second")
        return affordable

    def refund_last_frame(self) -> None:
        """Count it as one message, whatever its size."""
        self._allowance.give_back(self._size_charge)
        self._size_charge = 0

    def abort(self) -> None:
        self._transport.abort()

    def check(self, now: float) -> None:
        """Enforce the time limits. One timer calls this for all connections."""
        limits, silent_s = self._limits, now - self._heard_at
        if self._abort_at is not None:
            if now >= self._abort_at:
                self._transport.abort()
        elif self.player_id is None:
            # A page waits for the store or the worker, which have time limits of their own.
            if now - self._opened_at >= limits.hello_s and not self._serving_page:
                self._abort_at = now + limits.close_s
                self.close(CloseCode.POLICY_VIOLATION, "no hello in time")
        elif silent_s >= 2 * limits.keepalive_s and self._pinged:
            self._transport.abort()
        elif silent_s >= limits.keepalive_s and not self._pinged:
            self._pinged, self._heard_at = True, now - limits.keepalive_s
            self._core.send_ping(b"")
            self._flush()

    def _check_in(self, address: str) -> str | None:
        """Count this connection, or turn it away."""
        if (refusal := self._host.services.quotas.connect(address)) is None:
            self._address = address
        else:
            self._serving_page, self._abort_at = True, time.monotonic()
            self._transport.write(too_many_connections(refusal))
            self._transport.write_eof()
        return self._address

    def _answer(self, request: Request) -> None:
        routes, forwarded = self._host.routes, request.headers.get_all("X-Forwarded-For")
        address = self._address or self._check_in(self._host.proxies.client(self._peer, forwarded))
        if address is None:
            return
        if self._core.eof_sent:
            self._transport.abort()
        elif routes.admits_socket(request):
            self._core.send_response(self._core.accept(request))
            if self._core.state is State.OPEN:
                self._session = Session(Caller(self, address, self._host.services))
                # The library keeps the request for as long as the socket lives.
                request.headers.clear()
        else:
            self._serving_page = True
            self._host.services.tasks.start(self._serve_page(request, address))

    async def _serve_page(self, request: Request, address: str) -> None:
        response = await self._host.routes.respond(request, address)
        if not self._transport.is_closing():
            # A page is as large as it is, so only the time to read it is limited.
            self._transport.set_write_buffer_limits(high=2 * len(response) + 1)
            self._transport.write(response)
            self._transport.close()
        self._abort_at = time.monotonic() + 2 * self._limits.keepalive_s

    def _read(self, frame: Frame, whole: bytes | bytearray | None) -> None:
        self._size_charge = len(frame.data) // _BYTES_AS_ONE_MESSAGE
        if self._session is None or not self.charge(1 + self._size_charge):
            return
        if frame.opcode is Opcode.TEXT:
            self.close(CloseCode.UNSUPPORTED_DATA, "frames must be binary msgpack")
        elif whole is not None:
            self._session.receive(whole)

    def _flush(self) -> None:
        for data in self._core.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
                continue
            self._end_session()
            # Closing outright with input unread would reset the socket and lose the close frame.
            self._transport.write_eof()
            self._abort_at = time.monotonic() + self._limits.close_s

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            session.end()
