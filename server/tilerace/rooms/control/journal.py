"""The one way that a room changes: apply a fact, log it, and tell everyone."""

from tilerace.domain.players import Rating
from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import apply
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views.delayed_state import delayed_with
from tilerace.rooms.views.large_feed import LargeFeed
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.rooms.views.small_feed import SmallFeed
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.outbox import Outbox


class Journal:
    def __init__(
        self, state: RoomState, presence: PresenceTracker, spectators: Spectators, outbox: Outbox
    ) -> None:
        self.state = state
        self.outbox = outbox
        self.early_ratings: list[Rating] | None = None
        """What the ratings will be. Only the players are told while the result is withheld."""
        self._presence = presence
        self._spectators = spectators
        self.feed = self._new_feed()

    def record(self, fact: facts.Fact, countdown_ms: int = 0) -> None:
        state, outbox, spectators = self.state, self.outbox, self._spectators
        if state.access.delay_s:
            spectators.delayed = delayed_with(spectators.delayed, state, outbox.length, fact)
        result = apply(state, fact)
        if type(fact) is facts.Configured:
            self.feed = self._new_feed()
        outbox.record(facts.encode(fact))
        self.feed.tell(fact, result, countdown_ms, self.early_ratings)

    def _new_feed(self) -> SmallFeed | LargeFeed:
        """In a lobby each fact makes one update for everyone, so the numbers run on."""
        if self.state.settings.is_large:
            return LargeFeed(self.state, self._presence, self._spectators, self.outbox)
        return SmallFeed(self.state, self._spectators, self.outbox)
