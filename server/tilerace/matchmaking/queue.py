"""One queue for all nodes. It logs nothing: its seekers subscribe again to a new owner."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from tilerace.domain.refusal import Refusal
from tilerace.matchmaking.pairing import Seeker, pairs
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Error, Matched, Seeking
from tilerace.protocol.requests import Leave, Request
from tilerace.rooms.control.machine import TAKEN_OVER
from tilerace.rooms.control.seats import HeldSeat
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.outbox import Effect, Outbox
from tilerace.store.interface import FinalRecord

CLOSED = FinalRecord(b"", ttl_s=1)
"""A second later, the next seeker may open the queue again."""

ALREADY_PLAYING = Error("already_playing", "you are in a rated match: finish or resign it first")

_GROUP = "seekers"
_TICK_MS = 500
_RETRY_MS = 1000
_IDLE_MS = 60_000


class QueueEffects(Protocol):
    async def seeker(self, subscriber: Subscriber, since: int) -> Seeker: ...

    def new_room_id(self, pair: Sequence[Seeker]) -> str: ...

    async def open_room(self, room: str, pair: Sequence[Seeker]) -> dict[str, HeldSeat]:
        """Opens nothing if a player is in another rated room, and then gives that seat."""

    async def cancel_room(self, room: str, pair: Sequence[Seeker]) -> None:
        """The room will not start, so it must not keep its players from another."""


class Queue:
    def __init__(self, game: str, effects: QueueEffects, outbox: Outbox, now: int) -> None:
        self._game = game
        self._effects = effects
        self._outbox = outbox
        self._present: dict[str, Subscriber] = {}
        """By player, so nobody can meet themselves."""
        self._unpaired: dict[str, Seeker] = {}
        self._held_back: list[tuple[int, Seeker]] = []
        """Seekers who are not paired before that time."""
        self._next_tick = now + _TICK_MS
        self._last_left_at = now

    def subscribe(self, subscriber: Subscriber, request: Request, now: int) -> None:
        player_id = subscriber.player.id
        if subscriber.yields_to(self._present.get(player_id)):
            self._outbox.drop(subscriber, TAKEN_OVER)
            return
        is_new = not self._is_present(subscriber)
        if is_new and player_id in self._present:
            self._outbox.drop(self._present[player_id], TAKEN_OVER)
            self._unpaired.pop(player_id, None)
        self._present[player_id] = subscriber
        self._outbox.accept(subscriber, _GROUP, frame(self._status()))
        if is_new:
            reading = partial(self._effects.seeker, subscriber, now)
            self._outbox.effects.append(Effect(reading, lambda it, at: self._pair_up([it], at)))

    def unsubscribe(self, subscriber: Subscriber, now: int) -> None:
        if self._is_present(subscriber):
            del self._present[subscriber.player.id]
            self._unpaired.pop(subscriber.player.id, None)
            self._last_left_at = now

    def receive(self, subscriber: Subscriber, request: Request, now: int) -> None:
        if not isinstance(request, Leave):
            raise Refusal("out_of_place", "you are waiting for an opponent")

    def resume(self, now: int) -> None:
        pass

    def wake(self, now: int) -> None:
        if now < self._next_tick:
            return
        self._next_tick = now + _TICK_MS
        if self._present:
            due = [seeker for at, seeker in self._held_back if at <= now]
            self._held_back = [it for it in self._held_back if it[0] > now]
            self._pair_up(due, now)
            self._outbox.broadcast((_GROUP,), self._status())
        elif now - self._last_left_at >= _IDLE_MS:
            self._outbox.close(CLOSED)

    def wake_at(self) -> int:
        return self._next_tick

    def _pair_up(self, seekers: list[Seeker], now: int) -> None:
        for seeker in seekers:
            if self._is_present(seeker.subscriber):
                self._unpaired[seeker.subscriber.player.id] = seeker
        for pair in pairs(self._unpaired.values(), now):
            for seeker in pair:
                del self._unpaired[seeker.subscriber.player.id]
            room = self._effects.new_room_id(pair)
            opening = partial(self._effects.open_room, room, pair)
            self._outbox.effects.append(Effect(opening, partial(self._announce_match, room, pair)))

    def _announce_match(
        self, room: str, pair: Sequence[Seeker], busy: dict[str, HeldSeat], now: int
    ) -> None:
        """If one has left while the room opened, the other waits on, and the room closes."""
        if busy:
            self._wait_on(pair, busy, now)
        elif all(self._is_present(seeker.subscriber) for seeker in pair):
            for seeker in pair:
                self.unsubscribe(seeker.subscriber, now)
                self._outbox.drop(seeker.subscriber, Matched(room))
        else:
            cancel = partial(self._effects.cancel_room, room, pair)
            self._outbox.effects.append(Effect(cancel, lambda _, at: self._pair_up(list(pair), at)))

    def _wait_on(self, pair: Sequence[Seeker], busy: dict[str, HeldSeat], now: int) -> None:
        """A rated room that has not started does so or closes in seconds, so its player waits."""
        for seeker in filter(lambda it: self._is_present(it.subscriber), pair):
            player_id = seeker.subscriber.player.id
            if player_id not in busy:
                self._unpaired[player_id] = seeker
            elif busy[player_id].stage == "playing":
                self.unsubscribe(seeker.subscriber, now)
                self._outbox.drop(seeker.subscriber, ALREADY_PLAYING)
            else:
                self._held_back.append((now + _RETRY_MS, seeker))

    def _is_present(self, subscriber: Subscriber) -> bool:
        known = self._present.get(subscriber.player.id)
        return known is not None and known.key == subscriber.key

    def _status(self) -> Seeking:
        return Seeking(self._game, len(self._present))
