"""Which players are connected to a room. None of this is logged: a new owner learns it again."""

from tilerace.domain.players import Player, Seat
from tilerace.runtime.log.envelopes import Subscriber

_EMOTE_MS = 1000


class PresenceTracker:
    def __init__(self, now: int) -> None:
        self.players: dict[str, Subscriber] = {}
        self.unseated: dict[tuple[str, int], Player] = {}
        """By socket: a large room's host and latecomers, while they watch."""
        self.cramped: set[str] = set()
        """The players whose screens are too small for this board."""
        self.last_departure = self._since = now
        self._left_at: dict[str, int] = {}
        self._emoted_at: dict[str, int] = {}

    def is_online(self, seat: Seat) -> bool:
        return not seat.is_guest or seat.player.id in self.players

    def is_playing_from(self, subscriber: Subscriber) -> bool:
        known = self.players.get(subscriber.player.id)
        return known is subscriber or (known is not None and known.key == subscriber.key)

    def away_ms(self, player_id: str, now: int) -> int:
        return 0 if player_id in self.players else now - self._left_at.get(player_id, self._since)

    def add(self, subscriber: Subscriber) -> Subscriber | None:
        """Gives the player's other socket, which loses the seat."""
        self.unseated.pop(subscriber.key, None)
        replaced = self.players.get(subscriber.player.id)
        self.players[subscriber.player.id] = subscriber
        return replaced if replaced is not None and replaced.key != subscriber.key else None

    def remove(self, subscriber: Subscriber, now: int) -> bool:
        """True if a player has gone, or one of the `unseated`."""
        if self.unseated.pop(subscriber.key, None) is not None:
            self.last_departure = now
            return True
        if not self.is_playing_from(subscriber):
            return False
        del self.players[subscriber.player.id]
        self.cramped.discard(subscriber.player.id)
        self.last_departure = self._left_at[subscriber.player.id] = now
        return True

    def may_emote(self, player_id: str, now: int) -> bool:
        if now - self._emoted_at.get(player_id, -_EMOTE_MS) < _EMOTE_MS:
            return False
        self._emoted_at[player_id] = now
        return True
