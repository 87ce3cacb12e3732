"""The sockets and the memory that a supervisor makes once, and that each worker inherits."""

import hashlib
import mmap
import socket
import time
from collections.abc import Iterable

from tilerace.gateway.limits.usage import SharedUsage

_SILENT_S = 2
_INBOX_BYTES = 1 << 20


class Inbox:
    """Connections on their way to one worker. They wait here while it is being replaced."""

    def __init__(self) -> None:
        self.sender, self.receiver = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        for end, buffer in (self.sender, socket.SO_SNDBUF), (self.receiver, socket.SO_RCVBUF):
            end.setblocking(False)
            end.setsockopt(socket.SOL_SOCKET, buffer, _INBOX_BYTES)


class Shared:
    def __init__(self, workers: int, listening: list[socket.socket]) -> None:
        self.listening = listening
        self.usage = SharedUsage(workers)
        self.inboxes = [Inbox() for _ in range(workers)]
        times = memoryview(mmap.mmap(-1, 2 * 8 * workers)).cast("d")
        self.running_at, self.healthy_at = times[:workers], times[workers:]
        """When each worker's event loop last ran, and when it could last write to the store."""

    def healthy_workers(self) -> list[int]:
        oldest = time.monotonic() - _SILENT_S
        return [worker for worker, at in enumerate(self.healthy_at) if at > max(oldest, 0)]

    def forget(self, worker: int) -> None:
        self.healthy_at[worker] = 0
        self.usage.drop_connections_of(worker)


def worker_for(key: str, among: Iterable[int]) -> int:
    """Rendezvous hashing: when a worker goes or comes back, only its own keys move.

    No proxy uses this hash, so the keys that one sends to a machine spread over all its workers.
    """
    return max(among, key=lambda it: hashlib.blake2s(f"{it} {key}".encode()).digest())
