"""TLS on an accepted socket, by the `ssl` module.

The event loops' own TLS hides a connection until its handshake ends, hides part of what waits
for a slow reader, and cannot close one direction. The limits need all three.
"""

import asyncio
import ssl
from contextlib import suppress
from typing import Any, cast

_RECORD_BYTES = 1 << 14
_USE_HTTPS = (
    b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"this port speaks HTTPS: begin the address with https://\n"
)


class TlsLayer(asyncio.Protocol, asyncio.Transport):
    """The socket's protocol, and the transport of the `inner` one, which starts at once."""

    _socket: asyncio.Transport

    def __init__(self, context: ssl.SSLContext, inner: asyncio.Protocol) -> None:
        self._inner = inner
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._is_shaking_hands = True
        self._early_writes = b""
        self._wants_eof = False
        self._ignores_input = False

    # As the socket's protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._inner.connection_made(self)

    def data_received(self, data: bytes) -> None:
        if self._ignores_input:
            return
        self._incoming.write(data)
        try:
            if self._is_shaking_hands:
                self._shake_hands()
            plain, has_ended = self._decrypt()
        except ssl.SSLWantReadError:
            self._flush()
        except ssl.SSLError as error:
            if error.reason == "HTTP_REQUEST":
                self._outgoing.write(_USE_HTTPS)
            self._flush()
            self._socket.close()
        else:
            self._flush()
            if plain:
                self._inner.data_received(plain)
            if has_ended:
                self._ignores_input = True
                if not self.eof_received():
                    self.close()

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        # With no cycle left, both are freed without the collector.
        inner, self._inner = self._inner, asyncio.Protocol()
        inner.connection_lost(exc)

    # As the inner protocol's transport

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self._is_shaking_hands:
            self._early_writes += data
            return
        # A record at a time, since OpenSSL's buffer never shrinks.
        for start in range(0, len(data), _RECORD_BYTES):
            if not self.is_closing():
                self._tls.write(data[start : start + _RECORD_BYTES])
                self._flush()

    def write_eof(self) -> None:
        self._wants_eof = True
        if not self._is_shaking_hands and not self.is_closing():
            self._send_close_notify()
            with suppress(OSError):  # The peer has gone, and that record caused a reset.
                self._socket.write_eof()

    def close(self) -> None:
        if not (self._is_shaking_hands or self._wants_eof or self.is_closing()):
            self._send_close_notify()
        self._socket.close()

    def abort(self) -> None:
        self._socket.abort()

    def is_closing(self) -> bool:
        return self._socket.is_closing()

    def pause_reading(self) -> None:
        self._socket.pause_reading()

    def resume_reading(self) -> None:
        self._socket.resume_reading()

    def get_write_buffer_size(self) -> int:
        return self._socket.get_write_buffer_size()

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._socket.set_write_buffer_limits(high, low)

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        self._inner = cast(asyncio.Protocol, protocol)

    def get_extra_info(self, name: str, default: object = None) -> Any:  # noqa: ANN401
        if name == "sslcontext":
            return self._tls.context
        return self._socket.get_extra_info(name, default)

    def _shake_hands(self) -> None:
        self._tls.do_handshake()
        self._is_shaking_hands = False
        self.write(self._early_writes)
        if self._wants_eof:
            self.write_eof()

    def _decrypt(self) -> tuple[bytes, bool]:
        """All that has arrived whole, and whether the peer has said that no more will."""
        parts: list[bytes] = []
        with suppress(ssl.SSLWantReadError):
            while not self._ignores_input:
                if not (part := self._tls.read(_RECORD_BYTES)):
                    return b"".join(parts), True
                parts.append(part)
        return b"".join(parts), False

    def _send_close_notify(self) -> None:
        self._ignores_input = True
        # It raises because the peer has not answered, which nothing waits for.
        with suppress(ssl.SSLError):
            self._tls.unwrap()
        self._flush()

    def _flush(self) -> None:
        if (encrypted := self._outgoing.read()) and not self.is_closing():
            self._socket.write(encrypted)
