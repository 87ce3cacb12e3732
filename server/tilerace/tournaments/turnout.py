"""Who is at a tournament, and how long its matches wait. A new owner learns this afresh."""

from tilerace.runtime.envelopes import Visitor
from tilerace.tournaments.field import Entrant


class Turnout:
    def __init__(self) -> None:
        self.visitors: dict[str, dict[tuple[str, int], Visitor]] = {}
        """Each guest's sockets."""
        self.deadlines: dict[str, int] = {}
        """When the absent players of each waiting match forfeit, as a Unix time."""
        self.unopened: set[str] = set()
        """Rooms that may not exist yet, so nobody is sent to them."""

    def is_here(self, entrant: Entrant) -> bool:
        if entrant.guest is None:
            return entrant.level is not None
        return entrant.guest.id in self.visitors

    def node_of(self, entrant: Entrant) -> str | None:
        sockets = self.visitors.get(entrant.guest.id, {}) if entrant.guest else {}
        return next((visitor.node for visitor in sockets.values()), None)

    def arrive(self, visitor: Visitor) -> None:
        self.visitors.setdefault(visitor.player.id, {})[visitor.key] = visitor

    def depart(self, visitor: Visitor) -> None:
        sockets = self.visitors.get(visitor.player.id, {})
        if sockets.pop(visitor.key, None) and not sockets:
            del self.visitors[visitor.player.id]
