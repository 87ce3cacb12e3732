"""A minimal websocket client. A full one would cost more for each move than the server."""

import asyncio
import socket
from base64 import b64encode
from os import urandom
from typing import Protocol, Self, cast
from urllib.parse import urlsplit

from websockets.frames import Frame, Opcode

from tilerace.load.tally import Tally

_WHOLE_BINARY, _PING, _CLOSE = 0x82, 0x89, 0x88
_LENGTH_BYTES = {126: 2, 127: 8}


def masked(payload: bytes, opcode: Opcode = Opcode.BINARY) -> bytes:
    return Frame(opcode, payload).serialize(mask=True)


class Listener(Protocol):
    def receive(self, payload: bytes) -> None: ...

    def on_close(self) -> None: ...


class MinimalWebSocket(asyncio.Protocol):
    """It reads unfragmented binary messages, which is all that the measured servers send."""

    transport: asyncio.Transport

    def __init__(self, listener: Listener, tally: Tally) -> None:
        self._listener: Listener | None = listener
        self._tally = tally
        self._unread = b""
        self._is_open = False
        self._opening: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    async def open(
        self, url: str, subprotocol: str | None, connected: socket.socket | None = None
    ) -> Self:
        parts, loop = urlsplit(url), asyncio.get_running_loop()
        if connected is None:
            is_secure = parts.scheme == "wss"
            port = parts.port or (443 if is_secure else 80)
            await loop.create_connection(lambda: self, parts.hostname or "", port, ssl=is_secure)
        else:
            await loop.create_connection(lambda: self, sock=connected)
        lines = [
            f"GET {parts.path}{'?' * bool(parts.query)}{parts.query} HTTP/1.1",
            f"Host: {parts.netloc}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {b64encode(urandom(16)).decode()}",
            *([f"Sec-WebSocket-Protocol: {subprotocol}"] if subprotocol else []),
        ]
        self.send("\r\n".join([*lines, "", ""]).encode())
        if (refusal := await self._opening) is not None:
            raise ConnectionError(refusal)
        return self

    def send(self, frame: bytes) -> None:
        if not self.transport.is_closing():
            self._tally.bytes_sent += len(frame)
            self.transport.write(frame)

    def close(self) -> None:
        self._listener = None
        if self._is_open:
            self.send(masked(b"\x03\xe8", Opcode.CLOSE))
        if hasattr(self, "transport"):
            self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._is_open and self._listener is not None:
            self._listener.on_close()
        self._end_handshake("it closed the connection")

    def data_received(self, data: bytes) -> None:
        self._tally.bytes_received += len(data)
        if self._unread:
            data = self._unread + data
        at = 0 if self._is_open else self._read_response(data)
        while self._is_open and self._listener is not None and at + 2 <= len(data):
            start, length = at + 2, data[at + 1]
            if length in _LENGTH_BYTES:
                start += _LENGTH_BYTES[length]
                length = int.from_bytes(data[at + 2 : start])
            if (end := start + length) > len(data):
                break
            if data[at] == _WHOLE_BINARY:
                self._listener.receive(data[start:end])
            elif data[at] == _PING:
                self.send(masked(data[start:end], Opcode.PONG))
            elif data[at] == _CLOSE:
                self.transport.close()
            at = end
        self._unread = data[at:]

    def _read_response(self, data: bytes) -> int:
        head, gap, body = data.partition(b"\r\n\r\n")
        if not gap:
            return 0
        status = head.partition(b"\r\n")[0].partition(b" ")[2].decode(errors="replace")
        self._is_open = status.startswith("101")
        if status.startswith("429") and body:
            self._end_handshake(body.decode(errors="replace").strip()[:200])
        else:
            self._end_handshake(None if self._is_open else f"it answers {status[:80]!r}")
        return len(head) + len(gap)

    def _end_handshake(self, refusal: str | None) -> None:
        if not self._opening.done():
            self._opening.set_result(refusal)
