"""A room as it was a while ago: a second fold of its log, which lags by the spectators' delay."""

from collections import deque
from collections.abc import Iterator
from copy import deepcopy

from tilerace.rooms import facts
from tilerace.rooms.game import Verdict
from tilerace.rooms.state import RoomState


class Tape:
    """It starts with a match's first countdown. A lobby has nothing to hide."""

    def __init__(self, lobby: RoomState, seq: int) -> None:
        self.state = deepcopy(lobby)
        self.seq = seq
        self.shown_at = self.last_at = 0
        """When the last fact on show happened, and when the last of all did."""
        self.delay_ms = 1000 * lobby.access.delay_s
        self.backlog: deque[tuple[int, facts.Fact]] = deque()
        self._untimed: list[facts.Fact] = []

    def add(self, fact: facts.Fact) -> None:
        self._untimed.append(fact)

    def stamp(self, now: int) -> None:
        """The facts that were added since the last stamp happened now."""
        if self._untimed:
            self.backlog.extend((now, fact) for fact in self._untimed)
            self._untimed, self.last_at = [], now

    def stamp_from_log(self, now: int, countdown_ms: int) -> None:
        """For a new owner. No gap is taken for longer than it was, so nothing shows early."""
        times, at, game_began = [], 0, 0
        for fact in self._untimed:
            if isinstance(fact, facts.Begun):
                at = game_began = at + countdown_ms
            elif isinstance(fact, facts.GameFact):
                at = game_began + fact.ms
            times.append(at)
        self.backlog.extend(zip([now - at + time for time in times], self._untimed, strict=True))
        self._untimed, self.last_at = [], now

    def next_due(self) -> int | None:
        if not self.backlog:
            return None
        return self.backlog[0][0] + (0 if self.state.phase == "lobby" else self.delay_ms)

    def play(self, now: int) -> Iterator[tuple[facts.Fact, Verdict]]:
        while (due := self.next_due()) is not None and due <= now:
            self.shown_at, fact = self.backlog.popleft()
            self.seq += 1
            yield fact, self.state.apply(fact)


def tape_with(tape: Tape | None, state: RoomState, seq: int, fact: facts.Fact) -> Tape | None:
    """Call it before the fact is applied, since a tape starts as a copy of the state."""
    if tape is None and isinstance(fact, facts.Committed) and state.access.delay_s:
        tape = Tape(state, seq)
    if tape is not None:
        tape.add(fact)
    return tape
