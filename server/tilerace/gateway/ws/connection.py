"""One websocket, around the Sans-I/O core of `websockets`. It has no task of its own.

It is uvicorn's `ws=` protocol. uvicorn hands it the transport and the upgrade request, and takes
no part after that, so a move passes through no ASGI call.

Frames are not compressed. That would cost each connection more memory than all else, and one
frame could no longer serve many sockets.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, cast

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from tilerace.domain.players import Player
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.bucket import TokenBucket
from tilerace.gateway.limits.proxies import Proxies
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.limits.rare_warning import RareWarning
from tilerace.gateway.ws.context import Socket
from tilerace.gateway.ws.frames import Frames
from tilerace.gateway.ws.session import Session
from tilerace.protocol.codec import MAX_REQUEST_BYTES, SUBPROTOCOL
from tilerace.protocol.via import via_of
from tilerace.runtime.routing.via_key import ViaKey

# At debug level the library logs whole frames, and a frame may hold a token.
_LIBRARY_LOGGER = logging.getLogger("tilerace.websockets")
_LIBRARY_LOGGER.setLevel(logging.WARNING)

_BYTES_AS_ONE_MESSAGE = 256
_WRONG_ORIGIN = (
    "a page from another origin may not open a socket. If it is this server's own page, "
    "make the proxy pass the Host header on unchanged, or set --public-url"
)


@dataclass(frozen=True)
class ConnectionDeps:
    limits: Limits
    proxies: Proxies
    quotas: Quotas
    origins: Collection[str]
    """In lower case. Pages from these may connect, as well as those from the request's host."""
    new_session: Callable[[Socket, str], Session]
    via_key: ViaKey
    is_own_via: Callable[[str], bool] | None
    """Given where workers pass sockets on by their key."""
    wrong_origin: RareWarning = field(default_factory=lambda: RareWarning(_WRONG_ORIGIN))


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(
        self, deps: ConnectionDeps, config: Config, server_state: ServerState, app_state: object
    ) -> None:
        self._deps = deps
        self._limits = limits = deps.limits
        self._fixed_headers = config.headers
        self._all: set[Any] = server_state.connections
        self._core = ServerProtocol(
            subprotocols=[SUBPROTOCOL], max_size=MAX_REQUEST_BYTES, logger=_LIBRARY_LOGGER
        )
        self._session: Session | None = None
        self._counted_for: str | None = None
        self._frames = Frames(self._core)
        self._rate_limit = TokenBucket(limits.messages_a_second, 2 * limits.messages_a_second)
        self._received_at = time.monotonic()
        self._hello_by: float | None = self._received_at + limits.hello_s
        self._size_charge = 0
        self._pinged = False
        self._abort_at: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._all.add(self)
        self._transport.set_write_buffer_limits(high=self._limits.queued_bytes)

    def data_received(self, data: bytes) -> None:
        self._received_at, self._pinged = time.monotonic(), False
        if (session := self._session) is None:
            self._core.receive_data(data)
            for event in self._core.events_received():
                if isinstance(event, Request):
                    self._handshake(event)
        elif (message := self._frames.single_message(data)) is not None:
            if self.charge(1):
                session.receive(message)
            return
        else:
            for frame, whole in self._frames.parse(data):
                self._read(frame, whole)
        self._flush()

    def pause_writing(self) -> None:
        # A peer that stopped reading never completes a close handshake.
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        if self._counted_for is not None:
            self._deps.quotas.disconnect(self._counted_for)
        self._end_session()
        # Both refer back to the library's protocol, which would stay until a full collection.
        self._core.parser.close()
        self._core.parser_exc = None

    @property
    def player(self) -> Player | None:
        return self._session.context.known_as if self._session else None

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def level(self) -> int:
        """The feature level that the client can follow, or 0 before its welcome."""
        return self._session.context.level if self._session and self.player else 0

    def write(self, frame: bytes) -> None:
        if self._session is not None and not self._transport.is_closing():
            self._transport.write(frame)

    def close(self, code: CloseCode, reason: str) -> None:
        if self._core.state is State.OPEN:
            self._core.fail(code, reason)
            self._flush()

    def charge(self, messages: int) -> bool:
        """Count messages against the rate limit. Past it, close the socket and give False."""
        if not (is_allowed := self._rate_limit.take(messages)):
            self.close(CloseCode.POLICY_VIOLATION, "too many messages a second")
        return is_allowed

    def refund_last_frame(self, messages: int) -> None:
        """Count it as this many messages, 0 or 1, whatever its size."""
        self._rate_limit.give_back(1 + self._size_charge - messages)
        self._size_charge = 0

    def abort(self) -> None:
        self._transport.abort()

    def check(self, now: float) -> None:
        """Enforce the time limits. One timer calls this for all connections."""
        limits, silent_s = self._limits, now - self._received_at
        if self._hello_by is not None and self.player is not None:
            self._hello_by = None
        if self._abort_at is not None:
            if now >= self._abort_at:
                self._transport.abort()
        elif self._hello_by is not None:
            if now >= self._hello_by:
                self._abort_at = now + limits.close_s
                self.close(CloseCode.POLICY_VIOLATION, "no hello in time")
        elif silent_s >= 2 * limits.keepalive_s and self._pinged:
            self._transport.abort()
        elif silent_s >= limits.keepalive_s and not self._pinged:
            self._pinged, self._received_at = True, now - limits.keepalive_s
            self._core.send_ping(b"")
            self._flush()

    def _handshake(self, request: Request) -> None:
        peer = self._transport.get_extra_info("peername")
        forwarded_for = request.headers.get_all("X-Forwarded-For")
        address = self._deps.proxies.client(peer[0] if peer else "", forwarded_for)
        response = self._response_to(request, address)
        response.headers.update(self._fixed_headers)
        self._core.send_response(response)
        if self._core.state is State.OPEN:
            self._session = self._deps.new_session(self, address)
            # A key must have chosen this node. A worker also serves some that it cannot pass on.
            via, is_own = via_of(request.path), self._deps.is_own_via
            if via and (is_own(via) if is_own else forwarded_for):
                self._deps.via_key.note_arrival(via)
            # The library keeps the request for as long as the socket lives.
            request.headers.clear()

    def _response_to(self, request: Request, address: str) -> Response:
        if (reason := self._deps.quotas.connect(address)) is not None:
            return self._core.reject(HTTPStatus.TOO_MANY_REQUESTS, f"{reason}\n")
        self._counted_for = address
        if request.path.partition("?")[0] != "/ws":
            return self._core.reject(HTTPStatus.NOT_FOUND, "the websocket is at /ws\n")
        # A program sends no origin. A page must come from this host or a configured one.
        host = request.headers.get("Host", "").lower()
        allowed = (f"http://{host}", f"https://{host}", *self._deps.origins)
        for origin in request.headers.get_all("Origin"):
            if origin.lower() not in allowed:
                # A browser shows nobody this reply.
                self._deps.wrong_origin.log(origin=origin[:200], host=host[:200])
                return self._core.reject(HTTPStatus.FORBIDDEN, f"{_WRONG_ORIGIN}\n")
        return self._core.accept(request)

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
            with suppress(OSError):  # The peer has gone, and that frame caused a reset.
                self._transport.write_eof()
            self._abort_at = time.monotonic() + self._limits.close_s

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            session.end()
