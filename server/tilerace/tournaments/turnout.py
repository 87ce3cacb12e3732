"""Who is at a tournament, and how long its matches wait. A new owner learns this afresh."""

from collections import Counter

from tilerace.tournaments.field import Entrant


class Turnout:
    def __init__(self) -> None:
        self.sockets = Counter[str]()
        """By guest."""
        self.deadlines: dict[str, int] = {}
        """When the absent players of each waiting match forfeit, as a Unix time."""
        self.unopened: set[str] = set()
        """Rooms that may not exist yet, so nobody is sent to them."""

    def is_here(self, entrant: Entrant) -> bool:
        if entrant.guest is None:
            return entrant.level is not None
        return entrant.guest.id in self.sockets

    def arrive(self, player_id: str) -> None:
        self.sockets[player_id] += 1

    def depart(self, player_id: str) -> None:
        self.sockets[player_id] -= 1
        if not self.sockets[player_id]:
            del self.sockets[player_id]
