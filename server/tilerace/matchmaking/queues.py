"""The queues: one for each preset's people, and one for its bots."""

from collections.abc import Sequence
from functools import partial

from tilerace.matchmaking.pairing import Seeker
from tilerace.matchmaking.queue import CLOSED, Queue
from tilerace.players.ratings import Ratings
from tilerace.protocol.messages import Error, Message, Refusal
from tilerace.protocol.requests import Seek
from tilerace.protocol.views import Access, Player, Rating, Seat
from tilerace.rooms import facts
from tilerace.rooms.directory import Rooms
from tilerace.runtime.machine import Start
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import Summary
from tilerace_engine import games
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import Settings

_LOG_KIND = "queue"


class Queues:
    pause_notice: bytes | None = None

    def __init__(self, runtime: Runtime, rooms: Rooms, ratings: Ratings, delay_s: int) -> None:
        self._ownership = runtime.ownership
        self._rooms = rooms
        self._ratings = ratings
        self._delay_s = delay_s
        runtime.kinds[_LOG_KIND] = self

    async def open(self, player: Player, seek: Seek) -> str:
        """The log of the queue that this player belongs in."""
        try:
            preset = games.preset_name(seek.game, seek.preset)
        except BadInput as error:
            raise Refusal("bad_settings", str(error)) from None
        log = f"{_LOG_KIND}:{seek.game}:{preset}:{'bots' if player.bot else 'people'}"
        if log not in self._ownership.owners:
            await self._ownership.create(log, b"")
        return log

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        _, game, preset, who = log.split(":")
        settings = Settings(games.preset(game, preset))
        rated = who == "people" and preset == games.quick_preset(game)
        access = Access(public=True, delay_s=self._delay_s if rated else 0)

        async def rating_of(player_id: str) -> Rating | None:
            return await self._ratings.of(player_id, game) if rated else None

        async def open_room(room: str, *pair: Seeker) -> None:
            seats = [Seat(it.visitor.player, ready=True, rating=it.rating) for it in pair]
            opened = facts.Opened(settings, None, None, None, seats, access, rated)
            await self._rooms.open(room, opened, near=pair[0].visitor.node)

        return partial(Queue, game, rating_of, open_room)

    def unload(self, log: str) -> None:
        pass

    def wreck(self, log: str, entries: Sequence[bytes]) -> Summary:
        return CLOSED

    def farewell(self, summary: bytes | None) -> Message:
        return Error("unavailable", "the queue is opening again: seek once more")
