"""The one way that a room changes: apply a fact, log it, announce it."""

from tilerace.protocol.messages import Message
from tilerace.rooms import disclosure, facts
from tilerace.rooms.state import RoomState
from tilerace.rooms.tape import Tape, threaded
from tilerace.runtime.envelopes import CROWD
from tilerace.runtime.outbox import Outbox


class Journal:
    def __init__(self, state: RoomState, tape: Tape | None, outbox: Outbox) -> None:
        self.state = state
        self.tape = tape
        self.outbox = outbox

    def record(self, fact: facts.Fact, countdown_ms: int = 0) -> None:
        state, outbox = self.state, self.outbox
        if state.access.delay_s:
            self.tape = threaded(self.tape, state, outbox.length, fact)
        verdict = state.apply(fact)
        outbox.record(facts.encode(fact))
        self.announce(
            disclosure.event(state, fact, verdict, outbox.epoch, outbox.length, countdown_ms)
        )

    def announce(self, message: Message) -> None:
        """To the players, and to the spectators unless they watch the tape."""
        state, outbox = self.state, self.outbox
        crowd = (CROWD,) if self.tape is None else ()
        if not state.hides_rivals():
            outbox.announce(disclosure.players(state) + crowd, message)
            return
        for seat, audience in enumerate(disclosure.players(state)):
            outbox.announce((audience,), disclosure.for_player(state, seat, message))
        if crowd:
            outbox.announce(crowd, disclosure.for_watchers(state, message))
