"""A websocket that says hello to a server, and reconnects when it drops."""

import asyncio
import logging
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from tilerace.client.address import Address
from tilerace.domain.refusal import Refusal
from tilerace.protocol import requests
from tilerace.protocol.codec import SUBPROTOCOL, decode_message, encode
from tilerace.protocol.messages import (
    Error,
    Message,
    Numbered,
    Paused,
    Pong,
    Probe,
    Snapshot,
    Welcome,
)
from tilerace.protocol.via import new_via, with_via

_SILENCE_S = 2.5
_OPEN_S = 10.0
_LONGEST_RETRY_S = 0.5
_PROBE_INTERVAL_S = 1.0
_OVERLAP_S = 1.0

# At debug level the library logs whole frames, and a frame may hold a token.
_LIBRARY_LOGGER = logging.getLogger("tilerace.client.websockets")
_LIBRARY_LOGGER.setLevel(logging.WARNING)


class ServerUnreachable(ConnectionError):
    """No server answered, at first or for too long after a drop."""


class ReconnectingSocket:
    def __init__(
        self, address: Address, hello: requests.Hello, receive: Callable[[Message | Numbered], None]
    ) -> None:
        self.hello = hello
        self._address = address
        self._receive = receive
        self._socket: ClientConnection | None = None
        self._failover_probe: asyncio.Task[None] | None = None
        self._paused = False
        self._healthy_via: str | None = None
        self._moving: asyncio.Task[None] | None = None
        self._number, self._sockets = secrets.randbits(31), count()
        self.drops = 0

    async def open(self) -> Welcome:
        """With a new key, since the last one may lead to a node that has failed."""
        via, self._healthy_via = self._healthy_via or new_via(), None
        self._socket, welcome = await self._connect(via)
        return welcome

    def move(self, via: str, is_wanted: Callable[[], bool]) -> None:
        """Change to the node that the key leads to, if that is still wanted once it answers."""
        self._stop_moving()
        self._moving = asyncio.create_task(self._move(via, is_wanted))

    async def send(self, request: requests.Request) -> None:
        """What cannot be sent is dropped. The caller sends it again if it still matters."""
        if self._socket is not None:
            try:
                await self._socket.send(encode(request))
            except ConnectionClosed:
                return

    async def keep_open(self, patience_s: float) -> None:
        """Pass on messages for ever. A `Welcome` among them marks a new connection."""
        while True:
            try:
                while self._socket is not None:
                    await self._listen(self._socket)
            finally:
                self._stop_probe()
                self._stop_moving()
            self.drops += 1
            self._receive(await self._reopen(patience_s))

    async def close(self) -> None:
        if self._socket is not None:
            await self._socket.close()

    async def _move(self, via: str, is_wanted: Callable[[], bool]) -> None:
        try:
            spare, welcome = await self._connect(via)
        except (ServerUnreachable, Refusal):
            return  # The old socket serves as before.
        try:
            if self._socket is not None and is_wanted():
                self._socket, spare = spare, self._socket
                self._receive(welcome)
                # The old one holds the seat until the new one has joined.
                await asyncio.sleep(_OVERLAP_S)
        finally:
            spare.transport.abort()

    def _stop_moving(self) -> None:
        if self._moving is not None:
            self._moving.cancel()

    async def _connect(self, via: str) -> tuple[ClientConnection, Welcome]:
        try:
            async with asyncio.timeout(_OPEN_S):
                socket = await connect(
                    with_via(self._address.socket_url, via),
                    subprotocols=[SUBPROTOCOL],
                    compression=None,
                    ping_interval=None,
                    close_timeout=1,
                    logger=_LIBRARY_LOGGER,
                )
                try:
                    welcome = await self._say_hello(socket)
                except BaseException:
                    socket.transport.abort()
                    raise
        except (OSError, WebSocketException, UnicodeError) as error:
            cause = str(error) or "it does not answer"
            if isinstance(error, ConnectionRefusedError):
                cause = "nothing listens there"
            elif isinstance(error, InvalidStatus) and error.response.status_code == 429:
                cause = "it has too many connections"
            elif isinstance(error, InvalidStatus) and error.response.status_code == 503:
                cause = "it is full, or no node is up"
            raise ServerUnreachable(f"cannot reach {self._address.origin}: {cause}") from None
        return socket, welcome

    async def _say_hello(self, socket: ClientConnection) -> Welcome:
        self.hello.serial = self._number, next(self._sockets)
        await socket.send(encode(self.hello))
        match decode_message(await socket.recv(decode=False)):
            case Welcome() as welcome:
                self.hello.token = welcome.token or self.hello.token
                return welcome
            case Error(code=code, message=message) if code != "unavailable":
                raise Refusal(code, message)
            case _:
                raise ConnectionError("it cannot use its store")

    async def _listen(self, socket: ClientConnection) -> None:
        pinged = False
        while True:
            try:
                async with asyncio.timeout(_SILENCE_S):
                    message = decode_message(await socket.recv(decode=False))
            except ConnectionClosed:
                break
            except TimeoutError:
                if pinged:
                    socket.transport.abort()
                    break
                pinged = True
                await self.send(requests.Ping())
                continue
            pinged = False
            if socket is not self._socket and isinstance(message, Error | Snapshot):
                # The client has moved, and the new socket answers for the room once it has joined.
                if isinstance(message, Error) and message.code == "seat_taken_over":
                    break
            elif isinstance(message, Probe):
                await self.send(requests.Echo(message.nonce))
            elif message is not None:
                self._check_node_health(socket, message)
                self._receive(message)
        if socket is self._socket:
            self._socket = None

    def _check_node_health(self, socket: ClientConnection, message: Message | Numbered) -> None:
        """While this node has lost its store, look for another: the match may go on there."""
        is_pause = isinstance(message, Paused)
        if is_pause or (isinstance(message, Error) and message.code == "unavailable"):
            self._paused |= is_pause
            self._failover_probe = self._failover_probe or asyncio.create_task(
                self._probe_for_healthy_node(socket)
            )
        elif isinstance(message, Snapshot) or not (
            self._paused or isinstance(message, Pong | Error)
        ):
            self._stop_probe()

    def _stop_probe(self) -> None:
        if self._failover_probe is not None:
            self._failover_probe.cancel()
        self._failover_probe, self._paused = None, False

    async def _probe_for_healthy_node(self, socket: ClientConnection) -> None:
        while True:
            await asyncio.sleep(_PROBE_INTERVAL_S * random.uniform(0.5, 1))
            with suppress(ServerUnreachable, Refusal):
                second, _ = await self._connect(via := new_via())
                second.transport.abort()
                self._healthy_via = via
                socket.transport.abort()
                return

    async def _reopen(self, patience_s: float) -> Welcome:
        deadline, wait_s = time.monotonic() + patience_s, 0.05
        while True:
            await asyncio.sleep(wait_s * random.uniform(0.5, 1))
            try:
                return await self.open()
            except ServerUnreachable:
                if time.monotonic() >= deadline:
                    raise
            wait_s = min(2 * wait_s, _LONGEST_RETRY_S)
