"""Tells a room who is connected. A pulse repeats the latest number, which shows a lost update."""

from msgspec.structs import replace

from tilerace.protocol.views import Presence
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.control.match_runner import MatchRunner
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.machine import NEVER

_GATHER_MS = 200
"""How long a large room gathers arrivals and departures for one pulse."""


class Pulses:
    def __init__(
        self,
        journal: Journal,
        presence: PresenceTracker,
        spectators: Spectators,
        match: MatchRunner,
        config: RoomConfig,
        now: int,
    ) -> None:
        self._journal = journal
        self._presence = presence
        self._spectators = spectators
        self._match = match
        self._every_ms = config.pulse_ms
        self._next_at = now + config.pulse_ms
        self._gathered_at = NEVER
        self.sent = self.view()

    def view(self) -> Presence:
        presence, seats = self._presence, self._journal.state.seats
        return Presence(
            online=[presence.is_online(seat) for seat in seats],
            cramped=[seat.player.id in presence.cramped for seat in seats],
            watchers=len(self._spectators.present),
            paused=self._match.paused,
        )

    def send_if_changed(self, now: int) -> None:
        if self._journal.state.settings.is_large and self._match.paused == self.sent.paused:
            self._gathered_at = min(self._gathered_at, now + _GATHER_MS)
        elif self._has_changed():
            self._send()

    def wake(self, now: int, *, in_play: bool) -> None:
        if now >= self._next_at:
            self._next_at = now + self._every_ms
            # A running game sends an update each second, so a client needs no pulse to see a gap.
            if not in_play or len(self._spectators.present) != self.sent.watchers:
                self._send()
            self._spectators.pulse()
        if now >= self._gathered_at:
            self._gathered_at = NEVER
            if self._has_changed():
                self._send(only_lists=True)

    def wake_at(self) -> int:
        return min(self._next_at, self._gathered_at)

    def _has_changed(self) -> bool:
        """A new count of spectators waits for the next pulse. Sending each would be quadratic."""
        return replace(self.view(), watchers=self.sent.watchers) != self.sent

    def _send(self, *, only_lists: bool = False) -> None:
        self.sent = self.view()
        if self._presence.players or self._spectators.present:
            self._journal.feed.pulse(self.sent, only_lists=only_lists)
