"""The one way that a room changes: apply a fact, log it, and tell everyone."""

from tilerace.domain.players import Rating
from tilerace.protocol.messages import Emoted, Message, Pulse
from tilerace.protocol.views import Presence
from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import apply
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import messages
from tilerace.rooms.views.audiences import PLAYERS, allowed, group_of
from tilerace.rooms.views.delayed_state import delayed_with
from tilerace.rooms.views.field_feed import FieldFeed
from tilerace.rooms.views.player_feed import PlayerFeed
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.envelopes import SPECTATORS
from tilerace.runtime.log.outbox import Outbox


class Journal:
    def __init__(
        self, state: RoomState, presence: PresenceTracker, spectators: Spectators, outbox: Outbox
    ) -> None:
        self.state = state
        self.outbox = outbox
        self.early_ratings: list[Rating] | None = None
        """What the ratings will be. Only the players are told while the result is withheld."""
        self.player_feed: PlayerFeed | None = None
        """In a large room."""
        self._presence = presence
        self._spectators = spectators
        self._choose_feeds()

    def record(self, fact: facts.Fact, countdown_ms: int = 0) -> None:
        state, outbox, spectators = self.state, self.outbox, self._spectators
        if state.access.delay_s:
            spectators.delayed = delayed_with(spectators.delayed, state, outbox.length, fact)
        result = apply(state, fact)
        if type(fact) is facts.Configured:
            self._choose_feeds()
        outbox.record(facts.encode(fact))
        if self.player_feed is not None:
            self.player_feed.tell(fact, result, countdown_ms)
            spectators.tell_live(fact, result, countdown_ms)
            return
        self.announce(
            messages.update(
                state, fact, result, outbox.epoch, outbox.length, countdown_ms, self.early_ratings
            )
        )

    def pulse(self, presence: Presence, *, only_lists: bool) -> None:
        """With `only_lists`, only to those who are shown who is online."""
        epoch, field_feed = self.outbox.epoch, self._spectators.field_feed
        if self.player_feed is None or field_feed is None:
            self.announce(Pulse(epoch, self.outbox.length, presence))
        else:
            self.player_feed.pulse(presence, only_host=only_lists)
            self._spectators.send_live(Pulse(epoch, field_feed.seq, presence))

    def emote(self, emoted: Emoted) -> None:
        if self.player_feed is None:
            self.announce(emoted)
        else:
            sender = self._presence.players[self.state.seats[emoted.seat].player.id]
            self.outbox.send(sender, emoted)
            self._spectators.send_live(emoted)

    def announce(self, message: Message) -> None:
        """In a small room: to the players, and to the spectators unless they are delayed."""
        state, outbox = self.state, self.outbox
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

    def _choose_feeds(self) -> None:
        """In a lobby each fact makes one update for everyone, so the numbers run on."""
        outbox = self.outbox
        if self.state.settings.is_large:
            self.player_feed = PlayerFeed(self.state, self._presence, outbox, outbox.length)
            # The live log's length would tell delayed spectators of moves to come.
            delayed = self._spectators.delayed
            seq = delayed.seq if delayed else outbox.length
            self._spectators.field_feed = FieldFeed(outbox.epoch, seq)
        else:
            self.player_feed = self._spectators.field_feed = None
