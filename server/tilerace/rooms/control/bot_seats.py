"""A node plays its rooms' bots itself, so it seats only so many."""

from tilerace.domain.refusal import Refusal


class BotSeats:
    def __init__(self, limit: int) -> None:
        self.taken = 0
        self._limit = limit
        self._by_room: dict[str, int] = {}

    def require_free(self) -> None:
        if self.taken >= self._limit:
            raise Refusal("server_full", "this server plays as many bots as it can take")

    def count(self, room: str, bots: int) -> None:
        self.taken += bots - self._by_room.pop(room, 0)
        if bots:
            self._by_room[room] = bots
