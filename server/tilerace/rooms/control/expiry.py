"""When a room closes."""

from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.state.room import Phase
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.runtime.log.machine import NEVER


class Expiry:
    def __init__(
        self, journal: Journal, presence: PresenceTracker, config: RoomConfig, now: int
    ) -> None:
        self.ends_at = NEVER
        self._journal = journal
        self._presence = presence
        self._config = config
        self._phase: Phase = journal.state.phase
        self._phase_began = now
        self._settled_at = NEVER

    def update(self, now: int, *, settled: bool, pending: bool, watched_until: int) -> None:
        """A finished room is `settled` once no rematch is left to decide.

        Its result is `pending` until it has been recorded everywhere.
        """
        state, config = self._journal.state, self._config
        if state.phase != self._phase:
            self._phase, self._phase_began = state.phase, now
        if state.phase == "lobby":
            self.ends_at = self._end_of_lobby(now)
        elif state.phase == "finished" and not pending:
            self._settled_at = min(self._settled_at, now) if settled else NEVER
            # A teacher may talk for a while before the next race.
            is_large = state.settings.is_large
            longest_ms = config.longest_lobby_ms if is_large else config.longest_result_ms
            empty_ms = config.empty_lobby_ms if is_large else config.empty_result_ms
            idle_end = self._idle_end(longest_ms, empty_ms)
            own_end = min(self._settled_at + config.linger_ms, idle_end)
            self.ends_at = max(own_end, watched_until + config.linger_ms)
        else:
            self.ends_at = NEVER

    def _end_of_lobby(self, now: int) -> int:
        state, config = self._journal.state, self._config
        if state.event is not None:
            return NEVER
        if state.invite is None:
            deserted = len(state.seats) < state.settings.seats
            return now if deserted else self._phase_began + config.show_up_ms
        is_empty = not state.settings.is_large and not state.guests()
        if is_empty or self._journal.outbox.length > config.lobby_facts:
            return now
        return self._idle_end(config.longest_lobby_ms, config.empty_lobby_ms)

    def _idle_end(self, longest_ms: int, empty_ms: int) -> int:
        if self._presence.players or self._presence.unseated:
            return self._phase_began + longest_ms
        empty_since = max(self._phase_began, self._presence.last_departure)
        return min(self._phase_began + longest_ms, empty_since + empty_ms)
