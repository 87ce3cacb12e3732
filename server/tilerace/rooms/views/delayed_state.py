"""A second copy of a room's state, to which each fact is applied after the spectators' delay."""

from collections import deque
from collections.abc import Iterator
from copy import deepcopy

from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import apply
from tilerace.rooms.state.game import MoveResult
from tilerace.rooms.state.room import RoomState


class DelayedState:
    """It starts with a match's first countdown. A lobby has nothing to hide."""

    def __init__(self, lobby: RoomState, seq: int) -> None:
        self.state = deepcopy(lobby)
        self.seq = seq
        self.applied_at = 0
        """When the last fact that was applied here happened."""
        self.began_at = self.ended_at = self.last_at = 0
        """When the first countdown began, the last game ended, and the newest fact happened."""
        self.delay_ms = 1000 * lobby.access.delay_s
        self.backlog: deque[tuple[int, facts.Fact]] = deque()
        self._untimed: list[facts.Fact] = []

    def add(self, fact: facts.Fact) -> None:
        self._untimed.append(fact)

    def set_times(self, now: int) -> None:
        """The facts that were added since the last call happened now."""
        if self._untimed:
            self._schedule([now] * len(self._untimed))

    def set_times_from_log(self, now: int, countdown_ms: int) -> None:
        """After a takeover, work out when each fact happened from the match times in the log.

        This never overestimates a fact's age, so spectators see nothing early.
        """
        times, at, game_began = [], 0, 0
        for fact in self._untimed:
            if isinstance(fact, facts.Begun):
                at = game_began = at + countdown_ms
            elif isinstance(fact, facts.GameFact):
                at = game_began + fact.ms
            times.append(at)
        self._schedule([now - at + time for time in times])

    def next_due(self) -> int | None:
        if not self.backlog:
            return None
        return self.backlog[0][0] + (0 if self.state.phase == "lobby" else self.delay_ms)

    def apply_due(self, now: int) -> Iterator[tuple[facts.Fact, MoveResult]]:
        while (due := self.next_due()) is not None and due <= now:
            self.applied_at, fact = self.backlog.popleft()
            self.seq += 1
            yield fact, apply(self.state, fact)

    def _schedule(self, times: list[int]) -> None:
        if self.state.phase == "lobby" and not self.backlog:
            self.began_at = times[0]
        for at, fact in zip(times, self._untimed, strict=True):
            if isinstance(fact, facts.Ended):
                self.ended_at = at
            # The ratings change when spectators see the result, so they need no second delay.
            # Nor does a large room's next race, whose host is a spectator.
            is_next_race = isinstance(fact, facts.Rematched) and self.state.settings.is_large
            dated = self.ended_at if isinstance(fact, facts.Rated) or is_next_race else at
            self.backlog.append((dated, fact))
            self.last_at = max(self.last_at, dated)
        self._untimed = []


def delayed_with(
    delayed: DelayedState | None, state: RoomState, seq: int, fact: facts.Fact
) -> DelayedState | None:
    """Call this before the fact is applied, since a delayed state starts as a copy of `state`."""
    if delayed is None and isinstance(fact, facts.SeedCommitted) and state.access.delay_s:
        delayed = DelayedState(state, seq)
    if delayed is not None:
        delayed.add(fact)
    return delayed
