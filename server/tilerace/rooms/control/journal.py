"""The one way that a room changes: apply a fact, log it, and tell everyone."""

from tilerace.domain.players import Rating
from tilerace.protocol.messages import Message
from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import apply
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.audiences import PLAYERS, allowed, group_of
from tilerace.rooms.views.delayed_state import delayed_with
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.envelopes import SPECTATORS
from tilerace.runtime.log.outbox import Outbox


class Journal:
    def __init__(self, state: RoomState, spectators: Spectators, outbox: Outbox) -> None:
        self.state = state
        self.outbox = outbox
        self.early_ratings: list[Rating] | None = None
        """What the ratings will be. Only the players are told while the result is withheld."""
        self._spectators = spectators

    def record(self, fact: facts.Fact, countdown_ms: int = 0) -> None:
        state, outbox, spectators = self.state, self.outbox, self._spectators
        if state.access.delay_s:
            spectators.delayed = delayed_with(spectators.delayed, state, outbox.length, fact)
        result = apply(state, fact)
        outbox.record(facts.encode(fact))
        self.announce(
            messages.update(
                state, fact, result, outbox.epoch, outbox.length, countdown_ms, self.early_ratings
            )
        )

    def announce(self, message: Message) -> None:
        """To the players, and to the spectators unless they are delayed."""
        state, outbox = self.state, self.outbox
        for_spectators = self._spectators.live_copy(message)
        if state.hides_rivals():
            for seat in range(len(state.seats)):
                if (for_seat := allowed(message, boards=(seat,))) is not None:
                    outbox.broadcast((group_of(state, seat),), for_seat)
        elif for_spectators == message:
            # The usual case with spectators, in which one encoded frame serves everyone.
            outbox.broadcast((PLAYERS, SPECTATORS), message)
            return
        else:
            outbox.broadcast((PLAYERS,), message)
        if for_spectators is not None:
            outbox.broadcast((SPECTATORS,), for_spectators)
