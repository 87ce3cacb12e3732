"""Decisions after a match. A rematch is a new room, with the same invite, and is never rated."""

from collections.abc import Awaitable, Callable
from functools import partial

from tilerace.protocol.messages import Refusal
from tilerace.protocol.views import Seat
from tilerace.rooms import facts
from tilerace.rooms.ids import rematch_id
from tilerace.rooms.journal import Journal
from tilerace.runtime.outbox import Errand

_MAX_VOTES = 100

OpenRoom = Callable[[str, facts.Opened], Awaitable[None]]


class RematchVote:
    def __init__(self, journal: Journal, open_room: OpenRoom) -> None:
        self._journal = journal
        self._state = journal.state
        self._open_room = open_room
        self._opening = False
        self._votes_cast = 0

    def ask(self, seat: int, want: bool) -> None:
        if self._state.event is not None:
            raise Refusal("out_of_place", "a tournament's match has no rematch")
        if self._votes_cast >= _MAX_VOTES:
            raise Refusal("rate_limited", "this room's rematch has changed too often")
        self.vote(seat, want)

    def vote(self, seat: int, want: bool) -> None:
        is_open = self._state.event is None and not self._agreed()
        if is_open and self._state.seats[seat].rematch != want:
            self._votes_cast += 1
            self._journal.record(facts.Voted(seat, want))

    def excuse(self, is_online: Callable[[Seat], bool]) -> None:
        """Once somebody wants a rematch, count those who are away as having left."""
        if any(seat.rematch for seat in self._state.seats):
            for index, seat in enumerate(self._state.seats):
                if seat.rematch is None and not is_online(seat):
                    self.vote(index, want=False)

    def settled(self) -> bool:
        return self._called_off() or self._state.rematch is not None

    def open_if_agreed(self, then: Callable[[int], None]) -> None:
        """The room's id follows from this one's, so a new owner can safely try again."""
        state = self._state
        if self._opening or state.rematch is not None or not self._agreed():
            return
        self._opening = True
        room = rematch_id(state.id)
        stayers = [seat.player.id for seat in state.guests() if seat.rematch]
        host = state.host if state.host is None or state.host in stayers else stayers[0]
        seats = [
            Seat(seat.player, seat.level, ready=True, ghost=seat.ghost)
            for seat in state.seats
            if seat.rematch is not False
        ]

        def opened(_: None, now: int) -> None:
            self._journal.record(facts.Rematched(room))
            then(now)

        # A ghost can play only the board that it was recorded on.
        seed = state.chosen_seed if any(seat.ghost for seat in seats) else None
        terms = facts.Opened(
            state.settings,
            seed,
            state.invite,
            host,
            seats,
            state.access,
            ghost_moves=state.ghost_moves,
            barred=state.barred,
        )
        self._journal.outbox.errands.append(Errand(partial(self._open_room, room, terms), opened))

    def _agreed(self) -> bool:
        votes = {seat.rematch for seat in self._state.guests()}
        return None not in votes and not self._called_off()

    def _called_off(self) -> bool:
        """A room of strangers has no invite, so nobody could take a seat that falls free."""
        if self._state.event is not None:
            return True
        declines = [seat.rematch is False for seat in self._state.guests()]
        return any(declines) if self._state.invite is None else all(declines)
