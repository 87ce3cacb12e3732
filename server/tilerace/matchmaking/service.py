"""The queues: one for each preset's people, and one for its bots."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tilerace.domain.levels import TooNew
from tilerace.domain.players import Access, Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.matchmaking.pairing import Seeker
from tilerace.matchmaking.queue import ALREADY_PLAYING, CLOSED, Queue
from tilerace.players.ratings import Ratings, ranking_of
from tilerace.protocol.messages import Error, Message
from tilerace.protocol.requests import Seek
from tilerace.rooms.control.seats import HeldSeat, Seats, unfinished_rated
from tilerace.rooms.control.service import Rooms
from tilerace.rooms.state import facts
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.machine import Start
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import FinalRecord
from tilerace_engine import games
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import Settings

_LOG_KIND = "queue"


class Queues:
    announces_pauses = False

    def __init__(
        self, runtime: Runtime, rooms: Rooms, seats: Seats, ratings: Ratings, delay_s: int
    ) -> None:
        self._runtime = runtime
        self._rooms = rooms
        self._seats = seats
        self._ratings = ratings
        self._delay_s = delay_s
        runtime.log_types[_LOG_KIND] = self

    async def open(self, player: Player, seek: Seek) -> str:
        """The log of the queue that this player belongs in."""
        try:
            preset = games.preset_name(seek.game, seek.preset)
        except BadInput as error:
            raise Refusal("bad_settings", str(error)) from None
        who = "bots" if player.bot else "people"
        if _is_rated(seek.game, preset, who):
            seat = unfinished_rated(await self._seats.held_by(player.id))
            if seat is not None and seat.stage == "playing":
                raise Refusal(ALREADY_PLAYING.code, ALREADY_PLAYING.message)
        log = f"{_LOG_KIND}:{seek.game}:{preset}:{who}"
        if log not in self._runtime.ownership.owners:
            await self._runtime.ownership.create(log, b"")
        return log

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        _, game, preset, who = log.split(":")
        if preset not in games.PRESETS.get(game, ()):
            raise TooNew(f"the preset {preset} of {game} is unknown here")
        rated = _is_rated(game, preset, who)
        access = Access(public=True, delay_s=self._delay_s if rated else 0)
        opened = facts.Opened(
            Settings(games.preset(game, preset)), None, None, None, [], access, rated
        )
        effects = _Effects(opened, self._runtime, self._rooms, self._seats, self._ratings)
        return partial(Queue, game, effects)

    def unload(self, log: str) -> None:
        pass

    def final_record(self, log: str, entries: Sequence[bytes]) -> FinalRecord:
        return CLOSED

    def closed_message(self, final_record: bytes | None) -> Message:
        return Error("unavailable", "the queue is opening again: seek once more")


def _is_rated(game: str, preset: str, who: str) -> bool:
    is_battle = games.preset(game, preset).battle
    return who == "people" and (is_battle or preset == games.quick_preset(game))


@dataclass(frozen=True)
class _Effects:
    template: facts.Opened
    """The first fact of each of the queue's rooms, but for its seats."""
    runtime: Runtime
    rooms: Rooms
    seats: Seats
    ratings: Ratings

    async def seeker(self, subscriber: Subscriber, since: int) -> Seeker:
        if not self.template.rated:
            return Seeker(subscriber, since, None)
        game = ranking_of(self.template.settings.rules)
        player = await self.ratings.contender(subscriber.player.id, game)
        return Seeker(subscriber, since, player.rating, player.last_opponents)

    def new_room_id(self, pair: Sequence[Seeker]) -> str:
        return self.runtime.new_id(pair[0].subscriber.node)

    async def open_room(self, room: str, pair: Sequence[Seeker]) -> dict[str, HeldSeat]:
        for player_id in [it.subscriber.player.id for it in pair] if self.template.rated else ():
            if (seat := await self.seats.reserve_rated(player_id, room)) is not None:
                await self.cancel_room(room, pair)
                return {player_id: seat}
        seats = [Seat(it.subscriber.player, ready=True, rating=it.rating) for it in pair]
        await self.rooms.open(room, replace(self.template, seats=seats), pair[0].subscriber.node)
        return {}

    async def cancel_room(self, room: str, pair: Sequence[Seeker]) -> None:
        for seeker in pair:
            await self.seats.cancel(seeker.subscriber.player.id, room)
