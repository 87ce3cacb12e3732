"""A room's spectators, in a process of their own, so that they do not delay the players' clock."""

import asyncio
import gc
import os
import socket
import time
from array import array
from collections import defaultdict
from multiprocessing.connection import Connection
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.frames import Opcode

from tilerace.cli.many_sockets import run_fast
from tilerace.load.client import PartialMessage, Spectator
from tilerace.load.match_driver import each, ensure_connected, enter, say_hello
from tilerace.load.tally import Tally
from tilerace.load.websocket import masked
from tilerace.protocol.codec import SUBPROTOCOL
from tilerace.protocol.requests import Join

_SMALL_BUFFER = 2048
_SMALL_SEGMENT = 536
_PING_S = 5
_LAST_UPDATES_S = 10

Arrivals = dict[tuple[int, int], "array[float]"]
"""For each seat and move number, when each spectator got that move."""


class Received(NamedTuple):
    arrivals: Arrivals
    connected: int
    complete: int
    """Those who are still connected, and got every move."""
    bytes_each: float
    errors: dict[str, int]


class Reader(Spectator):
    def __init__(self, tally: Tally, arrivals: Arrivals) -> None:
        super().__init__(tally)
        self.moves = 0
        self._arrivals = arrivals

    def on_move(self, move: PartialMessage) -> None:
        self.moves += 1
        self._arrivals[move.seat, move.n].append(time.monotonic())


def watch(pipe: Connection, url: str, room: str, reading: int, stalling: int) -> None:
    """Sends None once all have joined, then gets the number of moves and sends `Received`."""
    # It shares a core with the players, who must come first.
    os.nice(10)
    run_fast(_watch(pipe, url, room, reading, stalling))


async def _watch(pipe: Connection, url: str, room: str, reading: int, stalling: int) -> None:
    tally, arrivals = Tally(), defaultdict[tuple[int, int], "array[float]"](lambda: array("d"))
    readers = [Reader(tally, arrivals) for _ in range(reading)]
    stallers = [Spectator(Tally()) for _ in range(stalling)]

    async def join(reader: Spectator) -> None:
        await ensure_connected(reader, url)
        await enter(reader, Join(room))

    async def join_and_stall(staller: Spectator) -> None:
        await staller.connect(url, SUBPROTOCOL, _small_buffer_socket(url))
        await say_hello(staller)
        await enter(staller, Join(room))
        staller.websocket.transport.pause_reading()

    await each(readers, join)
    await each(stallers, join_and_stall)
    gc.freeze()
    bytes_before = tally.bytes_received
    pipe.send(None)
    # They keep sending, so that only their backlog can get them dropped.
    while not await asyncio.to_thread(pipe.poll, _PING_S):
        for staller in stallers:
            staller.websocket.send(masked(b"", Opcode.PONG))
    moves, deadline = pipe.recv(), time.monotonic() + _LAST_UPDATES_S
    while time.monotonic() < deadline:
        if all(reader.moves >= moves or not reader.is_connected for reader in readers):
            break
        await asyncio.sleep(0.1)
    connected = [reader for reader in readers if reader.is_connected]
    complete = sum(reader.moves == moves for reader in connected)
    bytes_each = (tally.bytes_received - bytes_before) / reading
    pipe.send(Received(dict(arrivals), len(connected), complete, bytes_each, dict(tally.errors)))


def _small_buffer_socket(url: str) -> socket.socket:
    """Over loopback's huge segments, the kernel alone would hold megabytes for a slow reader."""
    small, place = socket.socket(), urlsplit(url)
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SMALL_BUFFER)
    small.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, _SMALL_SEGMENT)
    small.connect((place.hostname, place.port))
    return small
