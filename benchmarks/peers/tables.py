"""How the load asks each peer for a match. A peer's match lasts as long as tilerace's does."""

import asyncio
import json
from itertools import count
from urllib.parse import urlsplit

import msgpack

from tilerace.load.player import Player
from tilerace.load.run import COUNTDOWN_S
from tilerace.load.scripts import Script
from tilerace.load.tables import Table, TileraceTable, each, enter, greet
from tilerace.load.tally import Tally
from tilerace.load.visitors import Heard, Spectator, Visitor, read_heard
from tilerace.load.wire import masked
from tilerace.protocol import requests

_JOIN_ROOM, _LEAVE_ROOM = b"\x0a", b"\x0c"
_ROOM_DATA = b"\x0d" + msgpack.packb("m")
"""Colyseus's code for a message, and the type that colyseus.mjs gives to a move."""


def padding_for(event_bytes: float) -> int:
    """The length of `steps` that makes a peer's event as large as tilerace's."""
    sample = {"type": "moved", "seq": 100, "seat": 0, "n": 50, "steps": "x" * 100}
    return round(event_bytes) - len(msgpack.packb(sample)) + 100


class PeerTable(Table):
    """In the peers a socket belongs to one room, so each match has new ones."""

    async def count_down(self) -> None:
        await asyncio.sleep(COUNTDOWN_S)

    async def finish(self, early: bool) -> None:
        self.hang_up()


class PlainTable(PeerTable):
    _rooms = count()

    async def open(self, script: Script) -> None:
        room = next(self._rooms)
        await each(self.players, lambda player: player.connect(f"{self.url}/{room}/{player.seat}"))


def _read_colyseus(payload: bytes) -> Heard:
    if payload.startswith(_ROOM_DATA):
        return read_heard(payload[len(_ROOM_DATA) :])
    if payload.startswith(_JOIN_ROOM):
        return Heard("joined")
    return Heard("error", message=f"Colyseus sent {payload[:80]!r}")


class ColyseusTable(PeerTable):
    """It does on the wire what Colyseus's own client does."""

    read = staticmethod(_read_colyseus)

    def payload_of(self, move: requests.Move) -> bytes:
        return _ROOM_DATA + super().payload_of(move)

    async def open(self, script: Script) -> None:
        room = await self._join(self.players[0], "create/relay")

        async def follow(visitor: Visitor) -> None:
            await self._join(visitor, f"joinById/{room}")

        await each([self.players[1], *self.spectators], follow)

    def hang_up(self) -> None:
        for visitor in (*self.players, *self.spectators):
            if visitor.is_connected:
                visitor.wire.send(masked(_LEAVE_ROOM))
        super().hang_up()

    async def _join(self, visitor: Visitor, method: str) -> str:
        seat = visitor.seat if isinstance(visitor, Player) else None
        try:
            seat_held = await self._post(f"/matchmake/{method}", json.dumps({"seat": seat}))
            process, room, session = (
                seat_held[key] for key in ("processId", "roomId", "sessionId")
            )
        except (OSError, KeyError, ValueError) as error:
            visitor.give_up(f"Colyseus gave no seat: {error!r}")
        if isinstance(visitor, Spectator):
            visitor.seq = 0
        await visitor.connect(f"{self.url}/{process}/{room}?sessionId={session}")
        await visitor.hear("joined")
        visitor.wire.send(masked(_JOIN_ROOM))
        return room

    async def _post(self, path: str, body: str) -> dict[str, str]:
        place = urlsplit(self.url)
        reader, writer = await asyncio.open_connection(place.hostname, place.port)
        try:
            writer.write(
                f"POST {path} HTTP/1.1\r\nHost: {place.netloc}\r\nConnection: close\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
                f"{body}".encode()
            )
            return dict(json.loads((await reader.read()).partition(b"\r\n\r\n")[2]))
        finally:
            writer.close()


class RelayedTable(TileraceTable):
    """The host creates each room on another node, and then plays it from this one."""

    def __init__(self, owner_url: str, url: str, tally: Tally, spectators: int) -> None:
        super().__init__(url, tally, spectators)
        self._owner_url = owner_url
        self._opener = Visitor(tally)

    async def create(self, request: requests.Create) -> Heard:
        self._opener.token = self.players[0].token
        try:
            await greet(self._opener, self._owner_url)
            created = await enter(self._opener, request)
        finally:
            self._opener.hang_up()
        return await enter(self.players[0], requests.Join(invite=created.invite))
