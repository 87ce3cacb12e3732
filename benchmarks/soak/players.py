"""Bots that keep their own record of what the server acknowledged."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tilerace.client import Client
from tilerace.client.autoplay import tournament_rooms
from tilerace.protocol import messages
from tilerace_engine import Bot, IllegalMove, Link, Match3, Settings, preset
from tilerace_engine.diff import Cell, Layout, Move
from tilerace_engine.race.battle import Meter

_PACE_S = 1 / 3
RACES = (
    Settings(preset("link", "quick")),
    Settings(Link(rows=6, columns=8, patterns=16, gravity="down")),
    Settings(Link(rows=4, columns=6, patterns=8), first_to=2),
    Settings(Match3(seconds=15)),
    Settings(Match3(mode="moves", moves=30)),
)
BATTLES = (
    Settings(preset("link", "battle")),
    Settings(replace(preset("match3", "battle"), seconds=20)),
)
MASS_RACE = Settings(Match3(seconds=20), seats=200)


@dataclass
class Acknowledged:
    move: Move
    board_after: list[str]
    iced_after: list[Cell] = field(default_factory=list)


class SeenMove(NamedTuple):
    at: float
    epoch: int
    game: int


class SeenAttack(NamedTuple):
    game: int
    ms: int
    to: int
    ice: int


@dataclass
class PlayerRecord:
    """One player's side of one match. Games are keyed by number."""

    room: str
    seat: int
    acknowledged: dict[int, list[Acknowledged]] = field(default_factory=dict)
    unanswered: dict[int, Move] = field(default_factory=dict)
    """A game's last move, if the game was over before its answer came."""
    last_boards: list[list[str]] | None = None
    last_meters: list[Meter | None] | None = None
    attacks_seen: list[SeenAttack] = field(default_factory=list)
    """Of both players."""
    finished: bool = False
    waiting: bool = False
    """A move has been sent and not answered."""
    moves_seen: list[SeenMove] = field(default_factory=list)
    """The accepted moves of both players."""

    def acknowledged_moves(self) -> int:
        return sum(map(len, self.acknowledged.values()))


class Player:
    def __init__(self, url: str, random: Random) -> None:
        self.client = Client(url, bot=True, patience_s=120, on_message=self._on_message)
        self._random = random
        self._record: PlayerRecord | None = None

    async def play(self, record: PlayerRecord) -> None:
        client, self._record = self.client, record
        await client.ready()
        while client.room.phase != "finished":
            await client.until(lambda: client.racing or client.room.phase == "finished")
            await asyncio.sleep(_PACE_S * self._random.uniform(0.5, 1.5))
            if client.racing:
                await self._move(record)
        # A large room sends a player only their own board.
        if client.game is not None and not client.room.settings.is_large:
            record.last_boards = [client.board(seat) for seat in (0, 1)]
            record.last_meters = [racer.meter for racer in client.game.racers]
        record.finished, self._record = True, None
        await client.leave()

    async def play_tournament(self, records: list[PlayerRecord]) -> None:
        client = self.client
        async for link in tournament_rooms(client):
            await client.join(link)
            assert client.seat is not None
            records.append(record := PlayerRecord(client.room.id, client.seat))
            await self.play(record)

    async def _move(self, record: PlayerRecord) -> None:
        client, number = self.client, len(self.client.room.games)
        bot = Bot(client.room.settings.rules, 2, self._random)
        move = bot.turn(client.layout(), client.waiting_ice).move
        record.waiting = True
        with suppress(IllegalMove):
            if await client.move(*move):
                record.acknowledged.setdefault(number, []).append(
                    Acknowledged(move, client.board(), iced_cells(client.layout()))
                )
            else:
                record.unanswered[number] = move
        record.waiting = False

    def _on_message(self, message: messages.Message) -> None:
        if isinstance(message, messages.Moved) and self._record is not None:
            game = len(self.client.room.games)
            self._record.moves_seen.append(SeenMove(time.monotonic(), message.epoch, game))
            if (it := message.exchange) is not None and it.target is not None:
                self._record.attacks_seen.append(SeenAttack(game, message.ms, it.target, it.sent))


def iced_cells(layout: Layout) -> list[Cell]:
    return [it for tile, it in zip(layout.ids, layout.cells(), strict=True) if tile in layout.iced]


async def keep_playing(
    host_url: str,
    guest_url: str,
    random: Random,
    records: list[PlayerRecord],
    stop: asyncio.Event,
    settings: Sequence[Settings] = RACES,
    seats: int = 2,
) -> None:
    """One match after another, until told to stop."""
    await asyncio.sleep(random.uniform(0, 3))
    players = [Player(guest_url if seat else host_url, random) for seat in range(seats)]
    host, *guests = (player.client for player in players)
    async with AsyncExitStack() as stack:
        for player in players:
            await stack.enter_async_context(player.client)
        while not stop.is_set():
            await host.create(random.choice(settings))
            for guest in guests:
                await guest.join(host.invite_link or "")
            if host.room.settings.is_large:
                await host.start()
            async with asyncio.TaskGroup() as match:
                for seat, player in enumerate(players):
                    records.append(record := PlayerRecord(host.room.id, seat))
                    match.create_task(player.play(record))
