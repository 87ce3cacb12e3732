"""Accepts connections, but never more than the process has files for.

The event loops' own servers cannot wait for room. Out of files, uvloop's resets each new
connection in silence. On Windows, asyncio's closes the port for good when one accept fails.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from tilerace.gateway.limits.rare_warning import RareWarning
from tilerace.process.tasks import Tasks

_BACKLOG = 2048
_AT_ONCE = 100
_RETRY_S = 0.01


async def listening_sockets(host: str, port: int) -> list[socket.socket]:
    """One for each of the host's addresses."""
    loop = asyncio.get_running_loop()
    unstarted = await loop.create_server(asyncio.Protocol, host, port, start_serving=False)
    with closing(unstarted), ExitStack() as opened:
        sockets = [opened.enter_context(it.dup()) for it in unstarted.sockets]
        for listening in sockets:
            listening.setblocking(False)
            listening.listen(_BACKLOG)
        opened.pop_all()
    return sockets


class Listener:
    def __init__(
        self, new_protocol: Callable[[], asyncio.Protocol], room_left: Callable[[], int]
    ) -> None:
        """While `room_left` gives no more connections, new ones wait in the system's backlog."""
        self._new_protocol = new_protocol
        self._room_left = room_left
        self._starting: set[asyncio.Task[None]] = set()
        self._tasks = Tasks()
        self._sockets = ExitStack()
        self._failed = RareWarning("a connection could not be accepted")

    def start(self, sockets: list[socket.socket]) -> None:
        for listening in sockets:
            self._tasks.start(self._keep_accepting(self._sockets.enter_context(listening)))

    def serve(self, accepted: socket.socket, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._starting.add(task := asyncio.create_task(_connect(accepted, new_protocol)))
        task.add_done_callback(self._starting.discard)

    async def close(self) -> None:
        await self._tasks.cancel()
        self._sockets.close()
        # Cancelled, uvloop would close a connection without telling its protocol.
        await asyncio.gather(*self._starting)

    async def _keep_accepting(self, listening: socket.socket) -> None:
        while True:
            try:
                await self._accept_some(listening)
            except OSError as error:
                self._failed.log(cause=str(error))
                await asyncio.sleep(_RETRY_S)

    async def _accept_some(self, listening: socket.socket) -> None:
        while self._room_left() <= len(self._starting):  # noqa: ASYNC110 - rare, with many causes
            await asyncio.sleep(_RETRY_S)
        accepted, _ = await asyncio.get_running_loop().sock_accept(listening)
        self.serve(accepted, self._new_protocol)
        # One for each turn of a busy event loop would be too few when all clients return at once.
        with suppress(BlockingIOError):
            for _ in range(min(_AT_ONCE, self._room_left() - len(self._starting))):
                self.serve(listening.accept()[0], self._new_protocol)
        await asyncio.sleep(0)


async def _connect(accepted: socket.socket, new_protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().connect_accepted_socket(new_protocol, accepted)
    except OSError:
        accepted.close()
