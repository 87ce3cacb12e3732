"""What a room of up to 8 seats is told: each fact as one update, to everyone."""

from collections.abc import Callable, Container

from tilerace.domain.players import Rating
from tilerace.protocol.messages import Emoted, Message, Pulse, Snapshot
from tilerace.protocol.views import Presence
from tilerace.rooms.state import facts
from tilerace.rooms.state.game import MoveResult
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.audiences import PLAYERS, allowed, allowed_snapshot, group_of
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.envelopes import SPECTATORS
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Outbox


class SmallFeed:
    def __init__(self, state: RoomState, spectators: Spectators, outbox: Outbox) -> None:
        self._state = state
        self._spectators = spectators
        self._outbox = outbox
        spectators.field_feed = None

    def tell(
        self,
        fact: facts.Fact,
        result: MoveResult,
        countdown_ms: int,
        early_ratings: list[Rating] | None,
    ) -> None:
        epoch, seq = self._outbox.epoch, self._outbox.length
        self._announce(
            messages.update(self._state, fact, result, epoch, seq, countdown_ms, early_ratings)
        )

    def pulse(self, presence: Presence, *, only_lists: bool) -> None:
        self._announce(Pulse(self._outbox.epoch, self._outbox.length, presence))

    def emote(self, emoted: Emoted) -> None:
        self._announce(emoted)

    def snapshot_for(
        self, seat: int, with_boards: Callable[[Container[int] | None], Snapshot]
    ) -> Snapshot:
        whole = with_boards(None)
        return allowed_snapshot(whole, boards=(seat,)) if self._state.hides_rivals() else whole

    def wake(self, now: int, ms: int) -> None:
        """Everything is sent at once, so nothing is ever due."""

    def wake_at(self) -> int:
        return NEVER

    def _announce(self, message: Message) -> None:
        """To the players, and to the spectators unless they are delayed."""
        state, outbox = self._state, self._outbox
        for_spectators = self._spectators.live_copy(message)
        if state.hides_rivals():
            for seat in range(len(state.seats)):
                if (for_seat := allowed(message, boards=(seat,))) is not None:
                    outbox.broadcast((group_of(state, seat),), for_seat)
        elif for_spectators is not None and for_spectators == message:
            # The usual case with spectators, in which one encoded frame serves everyone.
            outbox.broadcast((PLAYERS, SPECTATORS), message)
            return
        else:
            outbox.broadcast((PLAYERS,), message)
        if for_spectators is not None:
            outbox.broadcast((SPECTATORS,), for_spectators)
