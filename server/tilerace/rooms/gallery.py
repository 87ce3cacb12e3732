"""A room's spectators. With a delay, all that they are told comes from the tape."""

from collections.abc import Callable
from itertools import islice

from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Pulse, Snapshot
from tilerace.protocol.views import Presence
from tilerace.rooms import disclosure
from tilerace.rooms.journal import Journal
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.tape import Tape
from tilerace.runtime.envelopes import CROWD, Visitor
from tilerace.runtime.machine import NEVER

_FACTS_A_TURN = 200
_UNWATCHED_BACKLOG = 400
"""An unwatched tape is left unplayed up to this length, so most matches never pay for theirs."""
_SNAPSHOT_MS = 50


class Gallery:
    def __init__(self, journal: Journal, policy: RoomPolicy) -> None:
        self.watchers: set[tuple[str, int]] = set()
        self._journal = journal
        self._outbox = journal.outbox
        self._policy = policy
        self._framed: tuple[tuple[int, int], bytes] | None = None

    def admit(self, visitor: Visitor, live_snapshot: Callable[[], Snapshot], now: int) -> None:
        """A crowd arrives all at once after a takeover, and shares one snapshot."""
        if (tape := self._journal.tape) is not None:
            tape.stamp(now)
            self._play(tape, now, _UNWATCHED_BACKLOG)
        self.watchers.add(visitor.key)
        moment = (tape.seq if tape else self._outbox.length), now // _SNAPSHOT_MS
        if self._framed is None or self._framed[0] != moment:
            snapshot = self._snapshot(tape, now) if tape else live_snapshot()
            self._framed = moment, frame(disclosure.for_watchers(self._journal.state, snapshot))
        self._outbox.admit(visitor, CROWD, self._framed[1])

    def follow(self, now: int) -> None:
        """Call this after every decision, which gives its facts their time."""
        if (tape := self._journal.tape) is not None:
            tape.stamp(now)
            if self._is_playing(tape):
                self._play(tape, now, _FACTS_A_TURN)

    def pulse(self) -> None:
        if (tape := self._journal.tape) is not None and self.watchers:
            self._outbox.announce((CROWD,), Pulse(self._outbox.epoch, tape.seq, self._presence()))

    def wake_at(self) -> int:
        tape = self._journal.tape
        due = tape.next_due() if tape is not None and self._is_playing(tape) else None
        return NEVER if due is None else due

    def caught_up_at(self) -> int:
        """When spectators will have seen all that has happened so far."""
        tape = self._journal.tape
        return tape.last_at + tape.delay_ms if tape else 0

    def _is_playing(self, tape: Tape) -> bool:
        return bool(self.watchers) or len(tape.backlog) > _UNWATCHED_BACKLOG

    def _play(self, tape: Tape, now: int, most: int) -> None:
        for fact, verdict in islice(tape.play(now), most):
            if self.watchers:
                countdown_ms = self._countdown_ms(tape, now)
                event = disclosure.event(
                    tape.state, fact, verdict, self._outbox.epoch, tape.seq, countdown_ms
                )
                self._outbox.announce((CROWD,), disclosure.for_watchers(tape.state, event))

    def _countdown_ms(self, tape: Tape, now: int) -> int:
        length_ms = self._policy.countdown_before(len(tape.state.match.games))
        return max(0, tape.shown_at + length_ms + tape.delay_ms - now)

    def _snapshot(self, tape: Tape, now: int) -> Snapshot:
        state, game = tape.state, None
        if state.game is not None:
            since_ms = now - tape.delay_ms - tape.shown_at if state.phase == "playing" else 0
            game = disclosure.game_view(state.game, state.game.ms + since_ms)
        room = disclosure.room_view(state, self._countdown_ms(tape, now))
        return Snapshot(self._outbox.epoch, tape.seq, room, game, self._presence(), None)

    def _presence(self) -> Presence:
        """A player who leaves would give away that the match is over."""
        seats = len(self._journal.state.seats)
        return Presence([True] * seats, [False] * seats, len(self.watchers), paused=False)
