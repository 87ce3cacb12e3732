"""Bots that keep their own record of what the server acknowledged."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tilerace.client import Client
from tilerace.client.autoplay import tournament_rooms
from tilerace.domain.refusal import Refusal
from tilerace.protocol import messages
from tilerace.protocol.replies.api import Result
from tilerace_engine import Bot, IllegalMove
from tilerace_engine.diff import Cell, Layout, Move
from tilerace_engine.race.battle import Meter

_PACE_S = 1 / 3


@dataclass
class Acknowledged:
    move: Move
    board_after: list[str]
    iced_after: list[Cell] = field(default_factory=list)


class Wait(NamedTuple):
    sent_at: float
    answered_at: float


class Ending(NamedTuple):
    """What a player was told of a match's result."""

    result: Result | None
    """None if the match is void."""
    place: int
    games_won: int
    rating: int | None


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
    ending: Ending | None = None
    waiting_since: float | None = None
    """A move has been sent and not answered."""
    waits: list[Wait] = field(default_factory=list)
    epoch: int = 0
    """Of the owner that last accepted a move."""

    def acknowledged_moves(self) -> int:
        return sum(map(len, self.acknowledged.values()))


class Player:
    def __init__(self, url: str, random: Random, name: str, *, bot: bool = True) -> None:
        self.client = Client(url, name=name, bot=bot, patience_s=120, on_message=self._on_message)
        self._random = random
        self.records: list[PlayerRecord] = []
        self._record: PlayerRecord | None = None

    async def play(self) -> None:
        """The match of the room that the client is in."""
        client = self.client
        await client.ready()
        await client.until(lambda: client.room.phase != "lobby")
        assert client.seat is not None
        self._record = record = PlayerRecord(client.room.id, client.seat)
        self.records.append(record)
        while client.room.phase != "finished":
            await client.until(lambda: client.racing or client.room.phase == "finished")
            await asyncio.sleep(_PACE_S * self._random.uniform(0.5, 1.5))
            if client.racing:
                await self._move(record)
        # A large room sends a player only their own board.
        if client.game is not None and not client.room.settings.is_large:
            record.last_boards = [client.board(seat) for seat in (0, 1)]
            record.last_meters = [racer.meter for racer in client.game.racers]
        record.ending, self._record = await self._ending(record.seat), None
        await client.leave()

    async def play_tournament(self) -> None:
        async for link in tournament_rooms(self.client):
            played = len(self.records)
            try:
                await self.client.join(link)
                await self.play()
            except Refusal as refusal:
                # A room that a fault kept someone from reaching is opened again.
                if refusal.code not in ("no_show", "no_such_room") or len(self.records) > played:
                    raise

    def state(self) -> str:
        try:
            return f"{self.client.room.phase} in {self.client.room.id}"
        except Refusal:
            return "in no room"

    async def _ending(self, seat: int) -> Ending:
        client = self.client
        match = client.room.result
        assert match is not None
        place = match.places[seat]
        result: Result | None = None
        if match.outcome != "void":
            result = "lost" if place > 1 else "drawn" if match.outcome == "drawn" else "won"
            await client.until(lambda: client.room.new_ratings or not client.room.rated)
        ratings = client.room.new_ratings
        return Ending(
            result, place, client.room.wins[seat], ratings[seat].value if ratings else None
        )

    async def _move(self, record: PlayerRecord) -> None:
        client, number = self.client, len(self.client.room.games)
        bot = Bot(client.room.settings.rules, 2, self._random)
        move = bot.turn(client.layout(), client.waiting_ice).move
        record.waiting_since = sent_at = time.monotonic()
        try:
            if await client.move(*move):
                record.acknowledged.setdefault(number, []).append(
                    Acknowledged(move, client.board(), iced_cells(client.layout()))
                )
            else:
                record.unanswered[number] = move
        except IllegalMove:
            pass
        finally:
            record.waiting_since = None
        record.waits.append(Wait(sent_at, time.monotonic()))

    def _on_message(self, message: messages.Message) -> None:
        if isinstance(message, messages.Moved) and self._record is not None:
            game = len(self.client.room.games)
            self._record.epoch = message.epoch
            if (it := message.exchange) is not None and it.target is not None:
                self._record.attacks_seen.append(SeenAttack(game, message.ms, it.target, it.sent))


def by_room(records: Iterable[PlayerRecord]) -> dict[str, list[PlayerRecord]]:
    found: dict[str, list[PlayerRecord]] = {}
    for record in records:
        found.setdefault(record.room, []).append(record)
    return found


def iced_cells(layout: Layout) -> list[Cell]:
    return layout.cells_of(layout.iced)
