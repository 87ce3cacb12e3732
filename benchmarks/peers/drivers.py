"""How the load asks each peer for a match. A peer's match lasts as long as tilerace's does."""

import asyncio
import json
from itertools import count
from urllib.parse import urlsplit

import msgpack

from tilerace.load.client import LoadClient, PartialMessage, Spectator, decode_partial
from tilerace.load.match_driver import MatchDriver, TileraceDriver, each, ensure_connected, enter
from tilerace.load.player import Player
from tilerace.load.run import COUNTDOWN_S
from tilerace.load.scripts import Script
from tilerace.load.tally import Tally
from tilerace.load.websocket import masked
from tilerace.protocol import requests

_JOIN_ROOM, _LEAVE_ROOM = b"\x0a", b"\x0c"
_ROOM_DATA = b"\x0d" + msgpack.packb("m")
"""Colyseus's code for a message, and the type that colyseus.mjs gives to a move."""


def padding_for(update_bytes: float) -> int:
    """The length of `steps` that makes a peer's update as large as tilerace's."""
    sample = {"type": "moved", "seq": 100, "seat": 0, "n": 50, "steps": "x" * 100}
    return round(update_bytes) - len(msgpack.packb(sample)) + 100


class PeerDriver(MatchDriver):
    """In the peers a socket belongs to one room, so each match has new ones."""

    async def count_down(self) -> None:
        await asyncio.sleep(COUNTDOWN_S)

    async def finish(self, early: bool) -> None:
        self.disconnect()


class PlainDriver(PeerDriver):
    _rooms = count()

    async def open(self, script: Script) -> None:
        room = next(self._rooms)
        await each(self.players, lambda player: player.connect(f"{self.url}/{room}/{player.seat}"))


def _read_colyseus(payload: bytes) -> PartialMessage:
    if payload.startswith(_ROOM_DATA):
        return decode_partial(payload[len(_ROOM_DATA) :])
    if payload.startswith(_JOIN_ROOM):
        return PartialMessage("joined")
    return PartialMessage("error", message=f"Colyseus sent {payload[:80]!r}")


class ColyseusDriver(PeerDriver):
    """It does on the wire what Colyseus's own client does."""

    read = staticmethod(_read_colyseus)

    def payload_of(self, move: requests.Move) -> bytes:
        return _ROOM_DATA + super().payload_of(move)

    async def open(self, script: Script) -> None:
        room = await self._join(self.players[0], "create/relay")

        async def follow(client: LoadClient) -> None:
            await self._join(client, f"joinById/{room}")

        await each([self.players[1], *self.spectators], follow)

    def disconnect(self) -> None:
        for client in (*self.players, *self.spectators):
            if client.is_connected:
                client.websocket.send(masked(_LEAVE_ROOM))
        super().disconnect()

    async def _join(self, client: LoadClient, method: str) -> str:
        seat = client.seat if isinstance(client, Player) else None
        try:
            seat_held = await self._post(f"/matchmake/{method}", json.dumps({"seat": seat}))
            process, room, session = (
                seat_held[key] for key in ("processId", "roomId", "sessionId")
            )
        except (OSError, KeyError, ValueError) as error:
            client.fail(f"Colyseus gave no seat: {error!r}")
        if isinstance(client, Spectator):
            client.seq = 0
        await client.connect(f"{self.url}/{process}/{room}?sessionId={session}")
        await client.wait_for("joined")
        client.websocket.send(masked(_JOIN_ROOM))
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


class RelayedDriver(TileraceDriver):
    """The host creates each room on another node, and then plays it from this one."""

    def __init__(self, owner_url: str, url: str, tally: Tally, spectators: int) -> None:
        super().__init__(url, tally, spectators)
        self._owner_url = owner_url
        self._opener = LoadClient(tally)

    async def create(self, request: requests.Create) -> PartialMessage:
        self._opener.token = self.players[0].token
        try:
            await ensure_connected(self._opener, self._owner_url)
            created = await enter(self._opener, request)
        finally:
            self._opener.disconnect()
        return await enter(self.players[0], requests.Join(invite=created.invite))
