"""Who is connected to a tournament. It is not logged: a new owner learns it from the sockets."""

from tilerace.runtime.log.envelopes import Subscriber
from tilerace.tournaments.state.entrants import Entrant


class PresenceTracker:
    def __init__(self) -> None:
        self.subscribers: dict[str, dict[tuple[str, int], Subscriber]] = {}
        """Each guest's sockets."""

    def is_here(self, entrant: Entrant) -> bool:
        if entrant.guest is None:
            return entrant.level is not None
        return entrant.guest.id in self.subscribers

    def node_of(self, entrant: Entrant) -> str | None:
        sockets = self.subscribers.get(entrant.guest.id, {}) if entrant.guest else {}
        return next((subscriber.node for subscriber in sockets.values()), None)

    def add(self, subscriber: Subscriber) -> None:
        self.subscribers.setdefault(subscriber.player.id, {})[subscriber.key] = subscriber

    def remove(self, subscriber: Subscriber) -> None:
        sockets = self.subscribers.get(subscriber.player.id, {})
        if sockets.pop(subscriber.key, None) and not sockets:
            del self.subscribers[subscriber.player.id]
