"""Decides when a waiting match gets its room, and when its absent players forfeit.

The timers are not logged, so a new owner starts them again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush

from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.state import facts, formats
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import Changes
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace_engine.tournament import Fixture

_MATCHES_A_TURN = 125


@dataclass(slots=True)
class _Wait:
    attempt: int
    since: int
    alarm: int | None = None
    seen: set[int] = field(default_factory=set)
    """The sides that have been connected at some point during the wait."""


class NoShowTimers:
    def __init__(
        self, journal: Journal, presence: PresenceTracker, config: TournamentConfig
    ) -> None:
        self.deadlines: dict[str, int] = {}
        """By match, as Unix times. It is updated in place, because views hold it."""
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._config = config
        self._waits: dict[str, _Wait] = {}
        self._stale: dict[str, None] = {}
        self._due: dict[str, None] = {}
        self._alarms: list[tuple[int, str]] = []
        """A heap of the times at which to look at a match again."""
        self._conditions: tuple[int | None, int, int] | None = None
        """What every deadline depends on: the pause, the length of a wait, and the clock."""
        self._rested_at: dict[Entrant, int] = {}

    def restart(self) -> None:
        self._waits, self._conditions = {}, None
        self.invalidate(Changes(list(self.deadlines)))

    def start_rest(self, entrant: Entrant, now: int) -> None:
        if entrant.level is None:
            self._rested_at[entrant] = now + self._config.rest_ms

    def is_rested(self, entrant: Entrant, now: int) -> bool:
        return now >= self._rested_at.get(entrant, now)

    def invalidate(self, changes: Changes) -> None:
        """Only these matches are looked at again, so those that just wait cost nothing."""
        self._stale.update(dict.fromkeys(changes.matches))
        for entrant in filter(None, map(self._state.entrants.get, changes.entrants)):
            if fixture := self._state.ready_fixture_of(entrant):
                self._stale[fixture.id] = None

    def due(self, matches: Matches, now: int) -> Iterator[facts.RoomAssigned | facts.NoShow]:
        """Updates the deadlines, and gives the facts to record. Those not taken come next time."""
        state = self._state
        conditions = state.paused_at, state.terms.wait_s, self._journal.unix_s(0)
        if conditions != self._conditions:
            self._conditions = conditions
            self._stale.update(dict.fromkeys(self._waits))
            self._stale.update(dict.fromkeys(it.id for it in matches.tournament.playable()))
        if state.paused_at is not None and self._waits:
            self._journal.on_change(Changes(list(self._waits)))
            self._waits.clear()
            self.deadlines.clear()
        while self._alarms and self._alarms[0][0] <= now:
            self._stale[heappop(self._alarms)[1]] = None
        fixtures = matches.tournament.fixtures
        stale = [
            it
            for it in self._stale
            if it in self._waits
            or it in self.deadlines
            or (it in fixtures and fixtures[it].state == "ready")
        ]
        self._stale = dict.fromkeys(stale[_MATCHES_A_TURN:])
        for match in stale[:_MATCHES_A_TURN]:
            if self._update(matches, match, now):
                self._due[match] = None
        while self._due:
            del self._due[match := next(iter(self._due))]
            if fact := self._update(matches, match, now):
                yield fact

    def _waiting(self, matches: Matches, match: str) -> Fixture | None:
        fixture = matches.tournament.fixtures.get(match)
        is_waiting = fixture is not None and matches.is_waiting(fixture)
        return fixture if is_waiting and self._state.paused_at is None else None

    def _update(
        self, matches: Matches, match: str, now: int
    ) -> facts.RoomAssigned | facts.NoShow | None:
        old_deadline, wait = self.deadlines.pop(match, None), self._waits.pop(match, None)
        fact = None
        if fixture := self._waiting(matches, match):
            if wait is None or wait.attempt != fixture.attempt:
                wait = _Wait(fixture.attempt, now)
            self._waits[match] = wait
            due_at, fact = self._next_fact(matches, fixture, wait, now)
            if due_at > now:
                fact = None
                if due_at != wait.alarm:
                    wait.alarm = due_at
                    heappush(self._alarms, (due_at, match))
        if self.deadlines.get(match) != old_deadline:
            self._journal.on_change(Changes([match]))
        return fact

    def _next_fact(
        self, matches: Matches, fixture: Fixture, wait: _Wait, now: int
    ) -> tuple[int, facts.RoomAssigned | facts.NoShow]:
        """When it is due, and what it is, if nobody comes or leaves before then."""
        entrants, at = self._state.entrants_of(fixture), self._journal.unix_s(now)
        if fixture.is_race:
            # Its room waits a few seconds, and whoever comes later finds the clock running.
            return now, facts.RoomAssigned(at, fixture.id)
        absent = [side for side, it in enumerate(entrants) if not self._presence.is_here(it)]
        wait.seen.update(side for side in (0, 1) if side not in absent)
        if not absent:
            rested_at = max(self._rested_at.get(entrant, now) for entrant in entrants)
            return rested_at, facts.RoomAssigned(at, fixture.id)
        wait_s = self._wait_s(matches, [entrants[side] for side in absent])
        deadline = wait.since + 1000 * (wait_s + matches.extra_wait_s[fixture.id, fixture.attempt])
        self.deadlines[fixture.id] = self._journal.unix_s(deadline)
        # Someone whose phone locked while they waited does not lose to one who never came.
        never_came = [side for side in absent if side not in wait.seen]
        return deadline, facts.NoShow(at, fixture.id, never_came or absent)

    def _wait_s(self, matches: Matches, absent: list[Entrant]) -> int:
        """Shorter after a missed match, so that someone who has left does not delay every round."""
        wait_s = self._state.terms.wait_s
        is_short = formats.is_continuous(matches.format) or all(it.missed_last for it in absent)
        return min(wait_s, self._config.short_wait_s) if is_short else wait_s
