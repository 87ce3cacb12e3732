"""Which players are connected to a room. None of this is logged: a new owner learns it again."""

from tilerace.protocol.views import Seat
from tilerace.runtime.envelopes import Visitor

_EMOTE_MS = 1000


class Attendance:
    def __init__(self, now: int) -> None:
        self.players: dict[str, Visitor] = {}
        self.cramped: set[str] = set()
        self.last_departure = self._since = now
        self._left_at: dict[str, int] = {}
        self._emoted_at: dict[str, int] = {}

    def is_online(self, seat: Seat) -> bool:
        return not seat.is_guest or seat.player.id in self.players

    def is_playing_from(self, visitor: Visitor) -> bool:
        known = self.players.get(visitor.player.id)
        return known is visitor or (known is not None and known.key == visitor.key)

    def away_ms(self, player_id: str, now: int) -> int:
        return 0 if player_id in self.players else now - self._left_at.get(player_id, self._since)

    def add(self, visitor: Visitor) -> Visitor | None:
        """Gives the player's other socket, which loses the seat."""
        replaced = self.players.get(visitor.player.id)
        self.players[visitor.player.id] = visitor
        return replaced if replaced is not None and replaced.key != visitor.key else None

    def remove(self, visitor: Visitor, now: int) -> bool:
        """True if a player has gone."""
        if not self.is_playing_from(visitor):
            return False
        del self.players[visitor.player.id]
        self.cramped.discard(visitor.player.id)
        self.last_departure = self._left_at[visitor.player.id] = now
        return True

    def may_emote(self, player_id: str, now: int) -> bool:
        if now - self._emoted_at.get(player_id, -_EMOTE_MS) < _EMOTE_MS:
            return False
        self._emoted_at[player_id] = now
        return True
