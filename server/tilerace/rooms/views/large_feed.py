"""What a large room is told. A player gets their own moves at once, and their place now and then.

`field_feed.py` builds what the spectators get.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator

from tilerace.domain.players import Rating
from tilerace.protocol.messages import Emoted, OwnPlace, Pulse, Snapshot
from tilerace.protocol.views import Placed, Presence
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.audiences import PLAYERS
from tilerace.rooms.views.field_feed import FieldFeed
from tilerace.rooms.views.large_updates import STANDINGS_MS, shared_update
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Outbox

_NEIGHBOURS = 2
_PLACES_A_TURN = 10
"""Places are sent a few at a time, since all at once would hold up the moves."""


class LargeFeed:
    def __init__(
        self, state: RoomState, presence: PresenceTracker, spectators: Spectators, outbox: Outbox
    ) -> None:
        self._state = state
        self._presence = presence
        self._spectators = spectators
        self._outbox = outbox
        self._shared_seq = outbox.length
        self._own_updates = Counter[int]()
        """By seat. Added to the shared number, so that each player's numbers have no gaps."""
        self._table: list[Placed] = []
        self._racing = self._told = self._next_turn_at = 0
        # The live log's length would tell delayed spectators of moves to come.
        seq = spectators.delayed.seq if spectators.delayed else outbox.length
        self._field = spectators.field_feed = FieldFeed(outbox.epoch, seq)

    def tell(
        self,
        fact: facts.Fact,
        result: MoveResult,
        countdown_ms: int,
        early_ratings: list[Rating] | None,
    ) -> None:
        """A large room is never rated, so only `SmallFeed` needs `early_ratings`."""
        if isinstance(fact, facts.SeatFact):
            if (player := self._socket_of(fact.seat)) is not None:
                epoch, seq = self._outbox.epoch, self._next_seq(fact.seat)
                self._outbox.send(player, messages.update(self._state, fact, result, epoch, seq, 0))
        elif not isinstance(fact, facts.GameFact):
            self._tell_all_players(fact, countdown_ms)
        self._spectators.tell_live(fact, result, countdown_ms)

    def pulse(self, presence: Presence, *, only_lists: bool) -> None:
        """With `only_lists`, only to those who are shown who is online."""
        epoch = self._outbox.epoch
        for seat, player in self._sockets():
            if not only_lists or player.player.id == self._state.host:
                theirs = self._presence_for(seat, presence)
                self._outbox.send(player, Pulse(epoch, self._seq_of(seat), theirs))
        self._spectators.send_live(Pulse(epoch, self._field.seq, presence))

    def emote(self, emoted: Emoted) -> None:
        if (sender := self._socket_of(emoted.seat)) is not None:
            self._outbox.send(sender, emoted)
        self._spectators.send_live(emoted)

    def snapshot_for(
        self, seat: int, with_boards: Callable[[Container[int] | None], Snapshot]
    ) -> Snapshot:
        snapshot = with_boards((seat,))
        snapshot.seq = self._seq_of(seat)
        snapshot.presence = self._presence_for(seat, snapshot.presence)
        return snapshot

    def wake(self, now: int, ms: int) -> None:
        if now >= self.wake_at():
            self._tell_next_places(now, ms)
        self._spectators.send_field(now, ms)

    def wake_at(self) -> int:
        return self._next_turn_at if self._state.phase == "playing" else NEVER

    def _tell_all_players(self, fact: facts.Fact, countdown_ms: int) -> None:
        outbox = self._outbox
        self._shared_seq += 1
        update = shared_update(self._state, fact, outbox.epoch, self._shared_seq, countdown_ms)
        if not self._own_updates:
            outbox.broadcast((PLAYERS,), update)
            return
        for seat, player in self._sockets():
            update.seq = self._seq_of(seat)
            outbox.send(player, update)

    def _presence_for(self, seat: int, presence: Presence) -> Presence:
        if self._state.seats[seat].player.id == self._state.host:
            return presence
        return Presence([], [], presence.watchers, presence.paused)

    def _tell_next_places(self, now: int, ms: int) -> None:
        if self._told == len(self._table):
            self._rank()
        first, self._told = self._told, min(self._told + _PLACES_A_TURN, len(self._table))
        for index in range(first, self._told):
            self._tell_place(index, ms)
        self._next_turn_at = now + STANDINGS_MS * (self._told - first) // len(self._table)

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

    def _seq_of(self, seat: int) -> int:
        return self._shared_seq + self._own_updates[seat]

    def _next_seq(self, seat: int) -> int:
        self._own_updates[seat] += 1
        return self._seq_of(seat)

    def _socket_of(self, seat: int) -> Subscriber | None:
        return self._presence.players.get(self._state.seats[seat].player.id)

    def _sockets(self) -> Iterator[tuple[int, Subscriber]]:
        for seat in range(len(self._state.seats)):
            if (player := self._socket_of(seat)) is not None:
                yield seat, player
