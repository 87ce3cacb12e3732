"""Handles a room after its match: collects the votes for a rematch, and opens its room."""

from collections.abc import Awaitable, Callable
from functools import partial

from tilerace.domain.ids import rematch_id
from tilerace.domain.players import Seat
from tilerace.domain.refusal import Refusal
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.state import decide, facts
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Effect

_MAX_VOTES = 100

OpenRoom = Callable[[str, facts.Opened], Awaitable[None]]


class RematchVote:
    def __init__(self, journal: Journal, open_room: OpenRoom) -> None:
        self._journal = journal
        self._state = journal.state
        self._open_room = open_room
        self._opening = False
        self._votes_cast = 0
        self._two_wanted_at = NEVER

    def ask(self, seat: int, want: bool) -> None:
        decide.require_rematch_allowed(self._state)
        if self._votes_cast >= _MAX_VOTES:
            raise Refusal("rate_limited", "this room's rematch has changed too often")
        self.vote(seat, want)

    def vote(self, seat: int, want: bool) -> None:
        if (voted := decide.vote(self._state, seat, want)) is not None:
            self._votes_cast += 1
            self._journal.record(voted)

    def decline_for_absent(self, is_online: Callable[[Seat], bool]) -> None:
        """Once somebody wants a rematch, count those who are away as having left."""
        if any(seat.rematch for seat in self._state.seats):
            self._decline_for(lambda seat: not is_online(seat))

    def decline_for_undecided(self, now: int, wait_ms: int) -> None:
        """Two players are enough for a rematch. The others can still take a seat by its invite."""
        has_two = sum(seat.rematch is True for seat in self._state.guests()) >= 2
        self._two_wanted_at = min(self._two_wanted_at, now) if has_two else NEVER
        if now - wait_ms >= self._two_wanted_at:
            self._decline_for(lambda seat: seat.is_guest)

    def is_settled(self) -> bool:
        return decide.is_rematch_called_off(self._state) or self._state.rematch is not None

    def open_if_agreed(self, then: Callable[[int], None]) -> None:
        if decide.is_rematch_agreed(self._state):
            self.open(decide.rematch_room(self._state), then)

    def open(self, first_fact: facts.Opened, then: Callable[[int], None]) -> None:
        """The room's id follows from this one's, so a new owner can safely try again."""
        state = self._state
        if self._opening or state.rematch is not None:
            return
        self._opening = True
        room = rematch_id(state.id)

        def opened(_: None, now: int) -> None:
            self._journal.record(facts.Rematched(room))
            then(now)

        opening = partial(self._open_room, room, first_fact)
        self._journal.outbox.effects.append(Effect(opening, opened))

    def _decline_for(self, chosen: Callable[[Seat], bool]) -> None:
        """Vote no for each chosen seat that has not voted."""
        for index, seat in enumerate(self._state.seats):
            if seat.rematch is None and chosen(seat):
                self.vote(index, want=False)
