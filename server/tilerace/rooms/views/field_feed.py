"""What a large room's spectators are told: the whole field now and then, and the leaders' moves.

It is given the live state or the delayed one, and the allow-list is applied to what it builds.
"""

from collections.abc import Container

from tilerace.protocol.messages import Message, WholeField
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.large_updates import STANDINGS_MS, shared_update

_LEADERS = 4
_LEADERS_KEPT_MS = 2000
"""Boards that changed with every overtaking could not be followed."""


class FieldFeed:
    def __init__(self, epoch: int, seq: int) -> None:
        self.seq = seq
        self.leaders: list[int] = []
        self.next_field_at = 0
        self._epoch = epoch
        self._next_leaders_at = 0

    def updates(
        self, state: RoomState, fact: facts.Fact, result: MoveResult, countdown_ms: int
    ) -> list[Message]:
        if isinstance(fact, facts.Tried) and fact.seat in self.leaders and isinstance(result, list):
            return [messages.update(state, fact, result, self._epoch, self._next_seq(), 0)]
        if isinstance(fact, facts.GameFact):
            return []
        # The last finisher ends the race, and must still be seen to finish.
        last = [self._field(state)] if isinstance(fact, facts.Ended) else []
        return [*last, shared_update(state, fact, self._epoch, self._next_seq(), countdown_ms)]

    def field(self, state: RoomState, boards: Container[int], now: int, ms: int) -> WholeField:
        """The leaders are the best who are still racing, of those whose `boards` may be seen."""
        assert state.game is not None
        racers, field = state.game.race.racers, self._field(state)
        self.next_field_at, field.ms = now + STANDINGS_MS, ms
        if now >= self._next_leaders_at:
            self._next_leaders_at = now + _LEADERS_KEPT_MS
            leaders = [it for it in field.order if racers[it].racing and it in boards][:_LEADERS]
            new = [seat for seat in leaders if seat not in self.leaders]
            field.boards = [(seat, racers[seat].board.layout()) for seat in new]
            field.leaders = self.leaders = leaders
        return field

    def _field(self, state: RoomState) -> WholeField:
        assert state.game is not None
        racers = state.game.race.racers
        order = [seat for _, seat in state.game.race.ranking()]
        stopped = [(seat, racers[seat]) for seat in order if not racers[seat].racing]
        return WholeField(
            self._epoch,
            self._next_seq(),
            state.game.ms,
            order,
            scores=[it.score for it in racers],
            moves=[it.moves for it in racers],
            finished=[(seat, it.scored_at) for seat, it in stopped if it.resigned_at is None],
            resigned=[seat for seat, it in stopped if it.resigned_at is not None],
            leaders=self.leaders,
            boards=[],
        )

    def _next_seq(self) -> int:
        self.seq += 1
        return self.seq
