"""A worker's link to its supervisor and to the other workers.

A websocket is passed on at its upgrade request, since a proxy may have used the connection for
other requests before.
"""

import asyncio
import secrets
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from urllib.parse import parse_qs

from tilerace.domain.refusal import Refusal
from tilerace.process.metrics import Metrics
from tilerace.workers.messages import AskForReport, AskForTotals, Report, Totals
from tilerace.workers.shared import Shared, worker_for

_BEAT_S = 0.25
_TOTALS_S = 8
_LONGEST_HEAD = 1 << 14
_AT_ONCE = 16
"""Fewer than the files that a node keeps free for refusals."""


class WorkerLink:
    def __init__(self, index: int, shared: Shared, pipe: Connection, replaces: str | None) -> None:
        self.index = shared.usage.worker = index
        self.replaces = replaces
        """The node of the worker that has ended in this slot."""
        self.listening = shared.listening
        self.usage = shared.usage
        self._shared = shared
        self._pipe = pipe
        self._inbox = shared.inboxes[index].receiver
        self._totals: asyncio.Future[bytes] | None = None

    def tell(self, message: object) -> None:
        # If the supervisor has gone, the pipe's reader stops this worker.
        with suppress(OSError):
            self._pipe.send(message)

    async def keep_reporting(self, metrics: Metrics, is_healthy: Callable[[], bool]) -> None:
        loop, shared = asyncio.get_running_loop(), self._shared
        loop.add_reader(self._pipe.fileno(), self._read_pipe, metrics)
        try:
            while True:
                now = shared.running_at[self.index] = time.monotonic()
                shared.healthy_at[self.index] = now if is_healthy() else 0
                await asyncio.sleep(_BEAT_S)
        finally:
            shared.healthy_at[self.index] = 0
            loop.remove_reader(self._pipe.fileno())

    def is_another_healthy(self) -> bool:
        return any(it != self.index for it in self._shared.healthy_workers())

    async def metrics_page(self) -> bytes:
        """Of all workers together."""
        if self._totals is None:
            self._totals = asyncio.get_running_loop().create_future()
            self.tell(AskForTotals())
        try:
            return await asyncio.wait_for(asyncio.shield(self._totals), _TOTALS_S)
        except TimeoutError:
            raise Refusal("unavailable", "the workers' supervisor does not answer") from None

    def is_own_via(self, key: str) -> bool:
        """Whether it leads here while all workers are healthy."""
        return worker_for(key, range(len(self._shared.inboxes))) == self.index

    def pass_on(self, descriptor: int, query: str, head: bytes) -> bool:
        """Sends a websocket and its request to the worker that `via` names, if that is another."""
        # With no key, a random one, since workers may accept very unequal shares.
        [key, *_] = parse_qs(query).get("via") or [secrets.token_hex(4)]
        worker = worker_for(key, self._shared.healthy_workers() or [self.index])
        if worker == self.index or len(head) > _LONGEST_HEAD:
            return False
        try:
            socket.send_fds(self._shared.inboxes[worker].sender, [head], [descriptor])
        except OSError:
            # The inbox is full. This worker can serve any room, by the relay.
            return False
        return True

    async def keep_receiving(self, adopt: Callable[[socket.socket, bytes], None]) -> None:
        """Calls `adopt` with each websocket that another worker passes on, and its request."""
        loop = asyncio.get_running_loop()
        loop.add_reader(self._inbox.fileno(), self._read_inbox, adopt)
        try:
            await loop.create_future()
        finally:
            loop.remove_reader(self._inbox.fileno())

    def _read_inbox(self, adopt: Callable[[socket.socket, bytes], None]) -> None:
        with suppress(BlockingIOError):
            for _ in range(_AT_ONCE):
                head, descriptors, _, _ = socket.recv_fds(self._inbox, _LONGEST_HEAD, 1)
                # With no file free, the system closes the connection and gives no descriptor.
                for descriptor in descriptors:
                    adopt(socket.socket(fileno=descriptor), head)

    def _read_pipe(self, metrics: Metrics) -> None:
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            # The supervisor is stopping, or was killed.
            asyncio.get_running_loop().remove_reader(self._pipe.fileno())
            signal.raise_signal(signal.SIGTERM)
            return
        match message:
            case AskForReport():
                self.tell(Report(metrics.collect()))
            case Totals(page) if self._totals is not None:
                self._totals.set_result(page)
                self._totals = None
