"""The one way that a room changes: apply a fact, log it, announce it."""

from tilerace.protocol.messages import Message
from tilerace.rooms import disclosure, facts
from tilerace.rooms.state import RoomState
from tilerace.rooms.tape import Tape, tape_with
from tilerace.runtime.envelopes import CROWD
from tilerace.runtime.outbox import Outbox

_PLAYERS = (disclosure.PLAYERS,)
_EVERYONE = (disclosure.PLAYERS, CROWD)


class Journal:
    def __init__(self, state: RoomState, tape: Tape | None, outbox: Outbox) -> None:
        self.state = state
        self.tape = tape
        self.outbox = outbox

    def record(self, fact: facts.Fact, countdown_ms: int = 0) -> None:
        state, outbox = self.state, self.outbox
        if state.access.delay_s:
            self.tape = tape_with(self.tape, state, outbox.length, fact)
        verdict = state.apply(fact)
        outbox.record(facts.encode(fact))
        self.announce(
            disclosure.event(state, fact, verdict, outbox.epoch, outbox.length, countdown_ms)
        )

    def announce(self, message: Message) -> None:
        """To the players, and to the spectators unless they watch the tape."""
        state, outbox = self.state, self.outbox
        if not state.hides_rivals():
            outbox.announce(_EVERYONE if self.tape is None else _PLAYERS, message)
            return
        for seat in range(len(state.seats)):
            audience = disclosure.audience_of(state, seat)
            outbox.announce((audience,), disclosure.for_player(state, seat, message))
        if self.tape is None:
            outbox.announce((CROWD,), disclosure.for_watchers(state, message))
