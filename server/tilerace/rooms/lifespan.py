"""When a room closes."""

from tilerace.protocol.views import Phase
from tilerace.rooms.attendance import Attendance
from tilerace.rooms.journal import Journal
from tilerace.rooms.policy import RoomPolicy
from tilerace.runtime.machine import NEVER


class Lifespan:
    def __init__(
        self, journal: Journal, attendance: Attendance, policy: RoomPolicy, now: int
    ) -> None:
        self.ends_at = NEVER
        self._journal = journal
        self._attendance = attendance
        self._policy = policy
        self._phase: Phase = journal.state.phase
        self._phase_began = now
        self._settled_at = NEVER

    def review(self, now: int, *, settled: bool, watched_until: int) -> None:
        """A finished room is `settled` once no rematch is left to decide."""
        state, policy = self._journal.state, self._policy
        if state.phase != self._phase:
            self._phase, self._phase_began = state.phase, now
        if state.phase == "lobby":
            self.ends_at = self._end_of_lobby(now)
        elif state.phase == "finished" and not state.awaits_ratings():
            self._settled_at = min(self._settled_at, now) if settled else NEVER
            idle_end = self._idle_end(policy.longest_result_ms, policy.empty_result_ms)
            own_end = min(self._settled_at + policy.linger_ms, idle_end)
            self.ends_at = max(own_end, watched_until + policy.linger_ms)
        else:
            self.ends_at = NEVER

    def _end_of_lobby(self, now: int) -> int:
        state, policy = self._journal.state, self._policy
        if state.event is not None:
            return NEVER
        if state.invite is None:
            deserted = len(state.seats) < state.settings.seats
            return now if deserted else self._phase_began + policy.show_up_ms
        if not state.guests() or self._journal.outbox.length > policy.lobby_facts:
            return now
        return self._idle_end(policy.longest_lobby_ms, policy.empty_lobby_ms)

    def _idle_end(self, longest_ms: int, empty_ms: int) -> int:
        if self._attendance.players:
            return self._phase_began + longest_ms
        empty_since = max(self._phase_began, self._attendance.last_departure)
        return min(self._phase_began + longest_ms, empty_since + empty_ms)
