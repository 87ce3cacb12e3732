"""What a large room's players are told: their own moves at once, and their place now and then."""

from collections import Counter
from collections.abc import Iterator

from tilerace.protocol.messages import OwnPlace, Pulse
from tilerace.protocol.views import Placed, Presence
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.audiences import PLAYERS
from tilerace.rooms.views.large_updates import STANDINGS_MS, shared_update
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Outbox

_NEIGHBOURS = 2
_PLACES_A_TURN = 10
"""Places are sent a few at a time, since all at once would hold up the moves."""


class PlayerFeed:
    def __init__(
        self, state: RoomState, presence: PresenceTracker, outbox: Outbox, seq: int
    ) -> None:
        self._state = state
        self._presence = presence
        self._outbox = outbox
        self._shared_seq = seq
        self._own_updates = Counter[int]()
        """By seat. Added to the shared number, so that each player's numbers have no gaps."""
        self._table: list[Placed] = []
        self._racing = self._told = self._next_turn_at = 0

    def seq_of(self, seat: int) -> int:
        return self._shared_seq + self._own_updates[seat]

    def tell(self, fact: facts.Fact, result: MoveResult, countdown_ms: int) -> None:
        state, outbox = self._state, self._outbox
        if isinstance(fact, facts.SeatFact):
            if (player := self._socket_of(fact.seat)) is not None:
                seq = self._next_seq(fact.seat)
                outbox.send(player, messages.update(state, fact, result, outbox.epoch, seq, 0))
        elif not isinstance(fact, facts.GameFact):
            self._shared_seq += 1
            update = shared_update(state, fact, outbox.epoch, self._shared_seq, countdown_ms)
            if not self._own_updates:
                outbox.broadcast((PLAYERS,), update)
                return
            for seat, player in self._sockets():
                update.seq = self.seq_of(seat)
                outbox.send(player, update)

    def pulse(self, presence: Presence, *, only_host: bool) -> None:
        for seat, player in self._sockets():
            if not only_host or player.player.id == self._state.host:
                theirs = self.presence_for(seat, presence)
                self._outbox.send(player, Pulse(self._outbox.epoch, self.seq_of(seat), theirs))

    def presence_for(self, seat: int, presence: Presence) -> Presence:
        if self._state.seats[seat].player.id == self._state.host:
            return presence
        return Presence([], [], presence.watchers, presence.paused)

    def wake(self, now: int, ms: int) -> None:
        if now < self.wake_at():
            return
        if self._told == len(self._table):
            self._rank()
        first, self._told = self._told, min(self._told + _PLACES_A_TURN, len(self._table))
        for index in range(first, self._told):
            self._tell_place(index, ms)
        self._next_turn_at = now + STANDINGS_MS * (self._told - first) // len(self._table)

    def wake_at(self) -> int:
        return self._next_turn_at if self._state.phase == "playing" else NEVER

    def _rank(self) -> None:
        assert self._state.game is not None
        race = self._state.game.race
        self._table = [
            Placed(seat, place, race.racers[seat].score, race.racers[seat].racing)
            for place, seat in race.ranking()
        ]
        self._racing, self._told = race.still_racing, 0

    def _tell_place(self, index: int, ms: int) -> None:
        table, own = self._table, self._table[index]
        if (player := self._socket_of(own.seat)) is not None:
            near = table[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
            epoch, seq = self._outbox.epoch, self._next_seq(own.seat)
            place = OwnPlace(epoch, seq, ms, own.place, len(table), self._racing, near)
            self._outbox.send(player, place)

    def _next_seq(self, seat: int) -> int:
        self._own_updates[seat] += 1
        return self.seq_of(seat)

    def _socket_of(self, seat: int) -> Subscriber | None:
        return self._presence.players.get(self._state.seats[seat].player.id)

    def _sockets(self) -> Iterator[tuple[int, Subscriber]]:
        for seat in range(len(self._state.seats)):
            if (player := self._socket_of(seat)) is not None:
                yield seat, player
