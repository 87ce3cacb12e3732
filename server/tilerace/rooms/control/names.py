"""Keeps the seats' names as the room's access asks, and handles a host's rename and removal."""

from msgspec.structs import replace

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.players.name_filter import NameFilter
from tilerace.protocol.messages import Error
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.state import facts, naming
from tilerace.rooms.views.presence import PresenceTracker

REMOVED = Error("removed", "the host has removed you from the room")
_MAX_RENAMES = 1000


class SeatNames:
    def __init__(
        self, journal: Journal, presence: PresenceTracker, name_filter: NameFilter
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._in_public = name_filter.public_name
        self._renames = 0

    def shown(self, player: Player) -> Player:
        """A generated name stays, whatever its guest now calls themselves."""
        state = self._state
        if state.access.generated_names and (seat := state.seat_of(player.id)) is not None:
            return state.seats[seat].player
        return naming.shown(state, player, self._in_public)

    def update_all(self) -> None:
        """In a new room, and after its access has changed. Anyone away follows as they return."""
        for index, seat in enumerate(self._state.seats):
            player = seat.player
            if seat.ghost:
                # It may be a stranger's, from a public list.
                player = replace(player, name=self._in_public(player.id, player.name))
            elif seat.is_guest:
                present = self._presence.players.get(player.id)
                own = present.player if present else player
                player = naming.shown(self._state, own, self._in_public)
            if player != seat.player:
                self._journal.record(facts.Renamed(index, player))

    def rename(self, player_id: str, name: str) -> None:
        if self._renames >= _MAX_RENAMES:
            raise Refusal("rate_limited", f"a room takes at most {_MAX_RENAMES:,} renames")
        if (fact := naming.rename(self._state, player_id, name)) is not None:
            self._renames += 1
            self._journal.record(fact)

    def remove_from_match(self, player_id: str, now: int) -> None:
        fact = naming.remove_from_match(self._state, player_id)
        if (subscriber := self._presence.players.get(player_id)) is not None:
            self._presence.remove(subscriber, now)
            self._journal.outbox.drop(subscriber, REMOVED)
        self._journal.record(fact)
