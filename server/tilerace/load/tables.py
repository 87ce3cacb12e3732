"""Two players and their spectators, who go from match to match together."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from tilerace.load.player import Player
from tilerace.load.scripts import Script
from tilerace.load.tally import Tally, limit_behind
from tilerace.load.visitors import Heard, Setback, Spectator, Visitor, read_heard
from tilerace.protocol import requests
from tilerace.protocol.codec import SUBPROTOCOL, encode
from tilerace.protocol.views import Access

_Visitor = TypeVar("_Visitor", bound=Visitor)
_AT_ONCE = 100


async def each(visitors: Sequence[_Visitor], do: Callable[[_Visitor], Awaitable[None]]) -> None:
    """A few at a time. A failure is raised once those under way are done."""
    for start in range(0, len(visitors), _AT_ONCE):
        batch = map(do, visitors[start : start + _AT_ONCE])
        for outcome in await asyncio.gather(*batch, return_exceptions=True):
            if outcome is not None:
                raise outcome


async def greet(visitor: Visitor, url: str) -> None:
    if not visitor.is_connected:
        await visitor.connect(url, SUBPROTOCOL)
        await say_hello(visitor)


async def say_hello(visitor: Visitor) -> None:
    visitor.send(requests.Hello(visitor.token, "Bench", bot=True))
    visitor.token = (await visitor.hear("welcome")).token or visitor.token


async def enter(visitor: Visitor, request: requests.Create | requests.Join) -> Heard:
    visitor.start_afresh()
    visitor.send(request)
    snapshot = await visitor.hear("snapshot")
    # Whatever came before it was about the last room.
    visitor.forget()
    return snapshot


class Table(ABC):
    """How one kind of server is asked for a match."""

    read: Callable[[bytes], Heard] = staticmethod(read_heard)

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
        """See the match to its end, and leave."""

    def abandon(self) -> None:
        """After a setback."""
        self.hang_up()

    def hang_up(self) -> None:
        for visitor in (*self.players, *self.spectators):
            visitor.hang_up()


class TileraceTable(Table):
    room = ""
    access = Access()
    _was_refused = False

    async def open(self, script: Script) -> None:
        await each([*self.players, *self.spectators], lambda visitor: greet(visitor, self.url))
        try:
            created = await self.create(requests.Create(script.settings, script.seed, self.access))
        except Setback as setback:
            self._was_refused = limit_behind(str(setback)) is not None
            raise
        assert created.room is not None
        self.room = created.room.id
        await enter(self.players[1], requests.Join(invite=created.invite))
        await each(self.spectators, self._watch)

    async def create(self, request: requests.Create) -> Heard:
        return await enter(self.players[0], request)

    async def count_down(self) -> None:
        for player in self.players:
            player.send(requests.Ready())
        for player in self.players:
            await player.hear("started")

    async def finish(self, early: bool) -> None:
        if early:
            self.players[1].send(requests.Resign(0))
        for player in self.players:
            await player.hear("finished")
            player.send(requests.Leave())

    def abandon(self) -> None:
        """Those who are refused a room keep their sockets, as a browser does."""
        if not self._was_refused:
            self.hang_up()
        self._was_refused = False

    def hang_up(self) -> None:
        """Left as it is, a lobby or a game would stay on the server for minutes."""
        self.players[1].send(requests.Resign(0))
        for player in self.players:
            player.send(requests.Leave())
        super().hang_up()

    async def _watch(self, spectator: Spectator) -> None:
        await enter(spectator, requests.Join(self.room))
