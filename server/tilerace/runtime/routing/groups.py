"""The sockets on this node that get the same frames from one log."""

import asyncio
from typing import Protocol

_SLICE = 16
_GATHER_S_A_PEER = 0.0002
_LONGEST_GATHER_S = 0.35


class Peer(Protocol):
    def write(self, frame: bytes) -> None: ...


class Group:
    __slots__ = ("peers",)

    def __init__(self) -> None:
        self.peers: dict[Peer, None] = {}

    def write_now(self, frame: bytes) -> None:
        for peer in self.peers:
            peer.write(frame)

    write = write_now


class BatchedGroup(Group):
    """Writes to a few sockets in each turn of the loop, so that a large group delays no move.

    A new member may get frames from before their snapshot, and drops them by their numbers.
    """

    __slots__ = ("_busy", "_due_at", "_frames")

    def __init__(self) -> None:
        super().__init__()
        self._frames: list[bytes] = []
        self._busy = False
        self._due_at = 0.0

    def write(self, frame: bytes) -> None:
        if not self._frames:
            # A write costs the same for one frame as for ten, so a larger group waits for more.
            wait_s = min(len(self.peers) * _GATHER_S_A_PEER, _LONGEST_GATHER_S)
            self._due_at = asyncio.get_running_loop().time() + wait_s
        self._frames.append(frame)
        if not self._busy:
            self._gather()

    def _gather(self) -> None:
        self._busy = True
        asyncio.get_running_loop().call_at(self._due_at, self._send_batch)

    def _send_batch(self) -> None:
        batch, self._frames = b"".join(self._frames), []
        self._send_slice(batch, list(self.peers), 0)

    def _send_slice(self, batch: bytes, peers: list[Peer], start: int) -> None:
        for peer in peers[start : start + _SLICE]:
            if peer in self.peers:
                peer.write(batch)
        if start + _SLICE < len(peers):
            asyncio.get_running_loop().call_soon(self._send_slice, batch, peers, start + _SLICE)
        elif self._frames:
            self._gather()
        else:
            self._busy = False
