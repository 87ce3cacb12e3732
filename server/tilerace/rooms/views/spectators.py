"""A room's spectators. With a delay, all that they are told comes from the delayed state."""

from collections.abc import Callable, Container
from itertools import islice

from msgspec.structs import replace

from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Message, Pulse, Snapshot
from tilerace.protocol.views import Presence
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.audiences import allowed, allowed_snapshot, boards_for_spectators
from tilerace.rooms.views.delayed_state import DelayedState
from tilerace.rooms.views.field_feed import FieldFeed
from tilerace.runtime.log.envelopes import SPECTATORS, Subscriber
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Outbox

_FACTS_A_TURN = 200
_UNWATCHED_BACKLOG = 400
"""With no spectators, up to this many facts wait before they are applied to the delayed state.

Most matches end sooner, which saves CPU.
"""
_SNAPSHOT_MS = 50


class Spectators:
    def __init__(
        self, state: RoomState, delayed: DelayedState | None, outbox: Outbox, config: RoomConfig
    ) -> None:
        self.present: set[tuple[str, int]] = set()
        self.delayed = delayed
        self.field_feed: FieldFeed | None = None
        """In a large room."""
        self._state = state
        self._outbox = outbox
        self._config = config
        self._snapshot_frame: tuple[tuple[int, int], Snapshot, bytes] | None = None

    def accept(
        self,
        subscriber: Subscriber,
        live_snapshot: Callable[[Container[int] | None], Snapshot],
        now: int,
        invite: str | None = None,
    ) -> None:
        """After a takeover all spectators arrive at once, so they share one encoded snapshot."""
        if (delayed := self.delayed) is not None:
            delayed.set_times(now)
            self._send_due(delayed, now, _UNWATCHED_BACKLOG)
        self.present.add(subscriber.key)
        moment = self._seq(), now // _SNAPSHOT_MS
        if self._snapshot_frame is None or self._snapshot_frame[0] != moment:
            boards = self.field_feed.leaders if self.field_feed else None
            full = (
                self._delayed_snapshot(delayed, boards, now) if delayed else live_snapshot(boards)
            )
            full.seq = self._seq()
            snapshot = allowed_snapshot(full, boards_for_spectators(self._state))
            self._snapshot_frame = moment, snapshot, frame(snapshot)
        _, snapshot, shared = self._snapshot_frame
        theirs = shared if invite is None else frame(replace(snapshot, invite=invite))
        self._outbox.accept(subscriber, SPECTATORS, theirs)

    def live_copy(self, message: Message) -> Message | None:
        """What spectators get of a message to the players. Nothing while they are delayed."""
        if not self.present or self.delayed is not None:
            return None
        return allowed(message, boards_for_spectators(self._state))

    def tell_live(self, fact: facts.Fact, result: MoveResult, countdown_ms: int) -> None:
        """In a large room, whose spectators get other updates than its players."""
        if self.delayed is None and self.field_feed is not None:
            for update in self.field_feed.updates(self._state, fact, result, countdown_ms):
                self._send(update)

    def send_live(self, message: Message) -> None:
        if self.delayed is None:
            self._send(message)

    def send_field(self, now: int, live_ms: int) -> None:
        if (feed := self.field_feed) is not None and now >= self._field_due():
            ms = self._delayed_ms(self.delayed, now) if self.delayed else live_ms
            self._send(feed.field(self._shown(), boards_for_spectators(self._state), now, ms))

    def advance(self, now: int) -> None:
        """Call this after every decision. It gives new facts their time, and sends what is due."""
        if (delayed := self.delayed) is not None:
            delayed.set_times(now)
            if self._keeps_up(delayed):
                self._send_due(delayed, now, _FACTS_A_TURN)

    def pulse(self) -> None:
        if self.delayed is not None and self.present:
            self._send(Pulse(self._outbox.epoch, self._seq(), self._delayed_presence()))

    def wake_at(self) -> int:
        delayed = self.delayed
        due = delayed.next_due() if delayed is not None and self._keeps_up(delayed) else None
        return min(NEVER if due is None else due, self._field_due())

    def start_shown_at(self) -> int:
        return self.delayed.began_at + self.delayed.delay_ms if self.delayed else 0

    def result_shown_at(self) -> int:
        return self.delayed.ended_at + self.delayed.delay_ms if self.delayed else 0

    def caught_up_at(self) -> int:
        """When spectators will have seen all that has happened so far."""
        return self.delayed.last_at + self.delayed.delay_ms if self.delayed else 0

    def _shown(self) -> RoomState:
        return self.delayed.state if self.delayed else self._state

    def _seq(self) -> int:
        if self.field_feed is not None:
            return self.field_feed.seq
        return self.delayed.seq if self.delayed else self._outbox.length

    def _field_due(self) -> int:
        if self.field_feed is None or not self.present or self._shown().phase != "playing":
            return NEVER
        return self.field_feed.next_field_at

    def _keeps_up(self, delayed: DelayedState) -> bool:
        return bool(self.present) or len(delayed.backlog) > _UNWATCHED_BACKLOG

    def _send_due(self, delayed: DelayedState, now: int, most: int) -> None:
        for fact, result in islice(delayed.apply_due(now), most):
            if self.field_feed is not None:
                countdown_ms = self._countdown_ms(delayed, now)
                for update in self.field_feed.updates(delayed.state, fact, result, countdown_ms):
                    self._send(update)
            elif self.present:
                epoch, countdown_ms = self._outbox.epoch, self._countdown_ms(delayed, now)
                self._send(
                    messages.update(delayed.state, fact, result, epoch, delayed.seq, countdown_ms)
                )

    def _send(self, message: Message) -> None:
        if self.present and (theirs := allowed(message, boards_for_spectators(self._state))):
            self._outbox.broadcast((SPECTATORS,), theirs)

    def _countdown_ms(self, delayed: DelayedState, now: int) -> int:
        length_ms = self._config.countdown_before(len(delayed.state.match.games))
        return max(0, delayed.applied_at + length_ms + delayed.delay_ms - now)

    def _delayed_ms(self, delayed: DelayedState, now: int) -> int:
        state = delayed.state
        since_ms = now - delayed.delay_ms - delayed.applied_at if state.phase == "playing" else 0
        return state.game.ms + since_ms if state.game else 0

    def _delayed_snapshot(
        self, delayed: DelayedState, boards: Container[int] | None, now: int
    ) -> Snapshot:
        state = delayed.state
        ms = self._delayed_ms(delayed, now)
        game = messages.game_view(state.game, ms, boards) if state.game else None
        room = messages.room_view(state, self._countdown_ms(delayed, now))
        return Snapshot(self._outbox.epoch, delayed.seq, room, game, self._delayed_presence(), None)

    def _delayed_presence(self) -> Presence:
        """All players show as online: one who left would give away that the match is over."""
        seats = len(self._state.seats)
        return Presence([True] * seats, [False] * seats, len(self.present), paused=False)
