"""Groups of new guests who play something together, and are then audited together."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from benchmarks.soak.players import Player, PlayerRecord
from tilerace.client import Client, ServerUnreachable
from tilerace_engine import Link, Match3, Settings, preset

_RACES = (
    Settings(preset("link", "quick")),
    Settings(Link(rows=6, columns=8, patterns=16, gravity="down")),
    Settings(Link(rows=4, columns=6, patterns=8), first_to=2),
    Settings(Match3(seconds=10)),
    Settings(Match3(mode="moves", moves=20)),
)
_BATTLES = (
    Settings(replace(preset("link", "battle"), seconds=15)),
    Settings(replace(preset("match3", "battle"), seconds=12)),
)
_MASS_RACE = Settings(Match3(seconds=10), seats=200)
_MASS_RACERS = 12
_RATED_PLAYERS = 6
_RATED_ROUNDS = 5
_STUCK_S = 90
_ENTRANTS = 4
_TOURNAMENT_RULES = Link(rows=3, columns=4, patterns=4)
_FORMATS = "round-robin", "swiss", "single", "double"


class Party:
    """Its guests connect to the `urls` in turn."""

    def __init__(self, urls: Sequence[str], random: Random, stopping: asyncio.Event) -> None:
        self.players: list[Player] = []
        self.tournament: str | None = None
        self._urls = urls
        self._random = random
        self._stopping = stopping
        self._clients = AsyncExitStack()

    def records(self) -> list[PlayerRecord]:
        return [record for player in self.players for record in player.records]

    def logs(self) -> list[str]:
        return [f"event:{self.tournament}", *(f"room:{it.room}" for it in self.records())]

    async def play(self, what: "Activity") -> None:
        async with self._clients, asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._fail_when_stuck())
            await what(self)
            watching.cancel()

    async def race(self) -> None:
        await self._match(self._random.choice(_RACES), 2)

    async def battle(self) -> None:
        await self._match(self._random.choice(_BATTLES), 2)

    async def mass_race(self) -> None:
        await self._match(_MASS_RACE, _MASS_RACERS)

    async def rated_matches(self) -> None:
        """Only one party may be in the queue, so that its guests meet each other."""

        async def seek_and_play(player: Player) -> None:
            await player.client.seek("link", "quick")
            await player.play()

        await self._gather(_RATED_PLAYERS, bot=False)
        for _ in range(_RATED_ROUNDS):
            await self._all(seek_and_play)
            if self._stopping.is_set():
                break

    async def cup(self) -> None:
        host, *guests = await self._gather(_ENTRANTS)
        kind = self._random.choice(_FORMATS)
        cup = await host.host_event("Soak", _TOURNAMENT_RULES, kind, wait_s=3600, delay_s=0)
        await cup.sign_up()
        for guest in guests:
            await guest.join(cup.invite_link or "")
        await cup.manage("start")
        self.tournament = cup.id
        await self._all(Player.play_tournament)

    async def _fail_when_stuck(self) -> None:
        before = -1
        while (moves := sum(len(it.waits) for it in self.records())) > before:
            before = moves
            await asyncio.sleep(_STUCK_S)
        states = "; ".join(player.state() for player in self.players)
        raise TimeoutError(f"nobody has moved for {_STUCK_S} s: {states}")

    async def _match(self, settings: Settings, seats: int) -> None:
        host, *guests = await self._gather(seats)
        await host.create(settings)
        for guest in guests:
            await guest.join(host.invite_link or "")
        if settings.is_large:
            await host.start()
        await self._all(Player.play)

    async def _gather(self, count: int, *, bot: bool = True) -> list[Client]:
        for number, url in enumerate(islice(cycle(self._urls), count)):
            player = Player(url, self._random, f"Guest {number}", bot=bot)
            while player not in self.players:
                try:
                    await self._clients.enter_async_context(player.client)
                    self.players.append(player)
                except ServerUnreachable:
                    await asyncio.sleep(0.3)
        return [player.client for player in self.players]

    async def _all(self, play: Callable[[Player], Coroutine[None, None, None]]) -> None:
        async with asyncio.TaskGroup() as tasks:
            for player in self.players:
                tasks.create_task(play(player))


Activity = Callable[[Party], Awaitable[None]]
