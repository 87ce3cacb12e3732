"""The seconds before a game, in which the owner measures each player's round trip."""

from tilerace.protocol.messages import Probe
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.views.presence import PresenceTracker
from tilerace_engine.race.race import MAX_CREDIT_MS

_PROBES = 6


class Countdown:
    def __init__(
        self, journal: Journal, presence: PresenceTracker, now: int, length_ms: int
    ) -> None:
        self.ends_at = now + length_ms
        self._journal = journal
        self._presence = presence
        self._gap_ms = max(1, length_ms // _PROBES)
        self._next_probe_at = now
        self._sent_at: list[int] = []
        self._shortest: dict[int, int] = {}

    def wake(self, now: int) -> None:
        if self._next_probe_at <= now < self.ends_at:
            self._next_probe_at = now + self._gap_ms
            for subscriber in self._presence.players.values():
                self._journal.outbox.send_now(subscriber, Probe(len(self._sent_at)))
            self._sent_at.append(now)

    def wake_at(self) -> int:
        return min(self._next_probe_at, self.ends_at)

    def echo(self, seat: int, nonce: int, now: int) -> None:
        if nonce < len(self._sent_at):
            round_trip = now - self._sent_at[nonce]
            self._shortest[seat] = min(round_trip, self._shortest.get(seat, MAX_CREDIT_MS))

    def credits(self) -> list[int]:
        return [self._shortest.get(seat, 0) for seat in range(len(self._journal.state.seats))]
