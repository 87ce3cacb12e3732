"""uvicorn's HTTP connection, with the limits on count, size and time that uvicorn lacks."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from tilerace.gateway.http.replies import text
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.proxies import Proxies
from tilerace.gateway.limits.quotas import SERVER_FULL, Quotas

PassOn = Callable[[int, str, bytes], bool]
"""Is given a websocket's descriptor, query and request. True means that another worker has it."""


class HttpConnection(H11Protocol):
    def __init__(
        self,
        limits: Limits,
        proxies: Proxies,
        quotas: Quotas,
        pass_on: PassOn | None = None,
        already_read: bytes = b"",
        **from_uvicorn: Any,  # noqa: ANN401
    ) -> None:
        super().__init__(**from_uvicorn)
        self.received = 0
        """Bytes since the last reply."""
        self._limits = limits
        self._proxies = proxies
        self._quotas = quotas
        self._pass_on = pass_on
        self._already_read = already_read
        self._counted_for: str | None = None
        self._replied_at = self._paused_at = time.monotonic()
        self._abort_at: float | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer = self.client[0] if self.client else ""
        if not self._quotas.has_files_for(len(self.connections)):
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, SERVER_FULL, linger_s=0)
        # A proxy's connection carries many clients' requests, which are counted one by one.
        elif not self._proxies.include(peer):
            address = self._proxies.client(peer, [])
            if (reason := self._quotas.connect(address)) is None:
                self._counted_for = address
            else:
                self._refuse(HTTPStatus.TOO_MANY_REQUESTS, reason, linger_s=0)
        if self._already_read:
            self.data_received(self._already_read)

    def data_received(self, data: bytes) -> None:
        if self._abort_at is not None:
            return
        allowed = self._limits.http_request_bytes - self.received
        self.received += len(data)
        if len(data) <= allowed:
            super().data_received(data)
        elif self.conn.their_state is h11.IDLE and b"\r\n\r\n" not in data[:allowed]:
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._refuse(status, "the request's head is too large", self._limits.close_s)
        else:
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            self._refuse(status, "the request is too large", self._limits.close_s)

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client that has closed only its sending side still gets its reply."""
        if is_working := self._is_working():
            self.cycle.keep_alive = False
        return is_working

    def pause_writing(self) -> None:
        self._paused_at = time.monotonic()
        super().pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_counting()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        headers = dict(self.headers)
        # `websockets` would close such a connection with no reply.
        if int(headers.get(b"content-length", 0)) or b"transfer-encoding" in headers:
            self._refuse(HTTPStatus.BAD_REQUEST, "an upgrade has no body", self._limits.close_s)
            return
        # The websocket counts itself, and this object is freed.
        self._stop_counting()
        if self._is_passed_on(event):
            # This closes only this process's copy of the socket.
            self.abort()
        else:
            super().handle_websocket_upgrade(event)

    def on_response_complete(self) -> None:
        self.received, self._replied_at = 0, time.monotonic()
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        # uvicorn's own has no Date, and makes a route that is already running raise.
        self._refuse(HTTPStatus.BAD_REQUEST, "this is not a valid request", self._limits.close_s)

    def shutdown(self) -> None:
        if self._abort_at is None:
            super().shutdown()

    def abort(self) -> None:
        self.transport.abort()

    def check(self, now: float) -> None:
        """Enforce the time limits. One timer calls this for all connections."""
        if self._abort_at is not None:
            deadline = self._abort_at
        elif self._is_working():
            # A route waits for the store or the job process, which have time limits of their own.
            if not self.flow.write_paused:
                return
            # A streamed reply goes on for as long as its client keeps reading.
            deadline = self._paused_at + 2 * self._limits.keepalive_s
        elif self.transport.get_write_buffer_size():
            # A reply may have any size, so only the time to read it is limited.
            deadline = self._replied_at + 2 * self._limits.keepalive_s
        else:
            deadline = self._replied_at + self._limits.hello_s
        if now >= deadline:
            self.abort()

    def _is_working(self) -> bool:
        """Whether a whole request has arrived, and waits for its reply."""
        cycle = self.cycle
        return bool(cycle) and not (
            cycle.more_body or cycle.response_complete or cycle.disconnected
        )

    def _is_passed_on(self, request: h11.Request) -> bool:
        # The rest of an earlier reply could not go with it.
        if self._pass_on is None or self.transport.get_write_buffer_size():
            return False
        lines = [b"%s %s HTTP/1.1" % (request.method, request.target)]
        lines += [b"%s: %s" % header for header in self.headers]
        return self._pass_on(
            self.transport.get_extra_info("socket").fileno(),
            request.target.partition(b"?")[2].decode("latin-1"),
            b"\r\n".join([*lines, b"", b""]),
        )

    def _stop_counting(self) -> None:
        address, self._counted_for = self._counted_for, None
        if address is not None:
            self._quotas.disconnect(address)

    def _refuse(self, status: HTTPStatus, reason: str, linger_s: float) -> None:
        """Send a last reply. Closing with input unread would reset the socket and lose it."""
        self._abort_at = time.monotonic() + linger_s
        self._unset_keepalive_if_required()
        if self.cycle:
            self.cycle.disconnected, self.cycle.waiting_for_100_continue = True, False
            self.cycle.message_event.set()
        reply, writer = text(status, reason, {"Connection": "close"}), h11.Connection(h11.SERVER)
        headers = self.server_state.default_headers + reply.raw_headers
        head = h11.Response(status_code=status, headers=headers, reason=status.phrase)
        self.transport.write(writer.send(head) + reply.body)
        if not self.transport.is_closing():
            with suppress(OSError):  # The peer has gone, and that reply caused a reset.
                self.transport.write_eof()
            self.flow.resume_reading()
