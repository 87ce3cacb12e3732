"""Takes two players and their spectators through one match after another."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from tilerace.domain.levels import LEVEL
from tilerace.load.client import LoadClient, MatchFailed, PartialMessage, Spectator, decode_partial
from tilerace.load.player import Player
from tilerace.load.scripts import Script
from tilerace.load.tally import Tally, limit_behind
from tilerace.protocol import requests
from tilerace.protocol.codec import SUBPROTOCOL, encode
from tilerace.protocol.via import new_via, with_via
from tilerace.protocol.views import Access

_Client = TypeVar("_Client", bound=LoadClient)
_AT_ONCE = 100


async def each(clients: Sequence[_Client], do: Callable[[_Client], Awaitable[None]]) -> None:
    """A few at a time. A failure is raised once those under way are done."""
    for start in range(0, len(clients), _AT_ONCE):
        batch = map(do, clients[start : start + _AT_ONCE])
        for outcome in await asyncio.gather(*batch, return_exceptions=True):
            if outcome is not None:
                raise outcome


async def ensure_connected(client: LoadClient, url: str, via: str | None = None) -> None:
    if not client.is_connected:
        await client.connect(with_via(url, via or new_via()), SUBPROTOCOL)
        await say_hello(client)


async def say_hello(client: LoadClient) -> None:
    client.send(requests.Hello(client.token, "Bench", bot=True, feature_level=LEVEL))
    client.token = (await client.wait_for("welcome")).token or client.token


async def enter(client: LoadClient, request: requests.Create | requests.Join) -> PartialMessage:
    client.reset()
    client.send(request)
    snapshot = await client.wait_for("snapshot")
    # Whatever came before it was about the last room.
    client.clear_messages()
    return snapshot


class MatchDriver(ABC):
    """How one kind of server is asked for a match."""

    read: Callable[[bytes], PartialMessage] = staticmethod(decode_partial)

    def __init__(self, url: str, tally: Tally, spectators: int) -> None:
        self.url = url
        self.has_room = False
        self.players = [Player(seat, tally, self.read) for seat in (0, 1)]
        self.spectators = [Spectator(tally, self.read) for _ in range(spectators)]

    def payload_of(self, move: requests.Move) -> bytes:
        return encode(move)

    @abstractmethod
    async def open(self, script: Script) -> None:
        """Get everyone into a new room."""

    @abstractmethod
    async def count_down(self) -> None: ...

    @abstractmethod
    async def finish(self, early: bool) -> None:
        """Wait for the end of the match, and leave."""

    def recover(self) -> None:
        """After `MatchFailed`, get ready for the next match."""
        self.disconnect()

    def disconnect(self) -> None:
        for client in (*self.players, *self.spectators):
            client.disconnect()


class TileraceDriver(MatchDriver):
    room = ""
    access = Access()
    _was_refused = False

    async def open(self, script: Script) -> None:
        await each(
            [*self.players, *self.spectators], lambda client: ensure_connected(client, self.url)
        )
        try:
            created = await self.create(requests.Create(script.settings, script.seed, self.access))
        except MatchFailed as failure:
            self._was_refused = limit_behind(str(failure)) is not None
            raise
        assert created.room is not None
        self.room = created.room.id
        await self.join(self.players[1], requests.Join(invite=created.invite))
        await each(self.spectators, self._watch)

    async def create(self, request: requests.Create) -> PartialMessage:
        return await enter(self.players[0], request)

    async def join(self, player: Player, request: requests.Join) -> None:
        """A player whose moves would be relayed connects again, to the room's node."""
        if (via := (await enter(player, request)).via) is not None:
            player.disconnect()
            await ensure_connected(player, self.url, via)
            await enter(player, requests.Join(self.room))

    async def count_down(self) -> None:
        for player in self.players:
            player.send(requests.Ready())
        for player in self.players:
            await player.wait_for("started")

    async def finish(self, early: bool) -> None:
        if early:
            self.players[1].send(requests.Resign(0))
        for player in self.players:
            await player.wait_for("finished")
            player.send(requests.Leave())

    def recover(self) -> None:
        """Clients that are refused a room keep their sockets, as a browser does."""
        if not self._was_refused:
            self.disconnect()
        self._was_refused = False

    def disconnect(self) -> None:
        """Left as it is, a lobby or a game would stay on the server for minutes."""
        self.players[1].send(requests.Resign(0))
        for player in self.players:
            player.send(requests.Leave())
        super().disconnect()

    async def _watch(self, spectator: Spectator) -> None:
        await enter(spectator, requests.Join(self.room))
