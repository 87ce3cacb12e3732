"""The matches that are due but not yet called: when each can begin, or is forfeited."""

from dataclasses import dataclass, field

from tilerace.tournaments import facts
from tilerace.tournaments.draw import Draw
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.journal import Journal
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.turnout import Turnout
from tilerace_engine.tournament import Arena, Fixture


@dataclass(slots=True)
class _Wait:
    since: int
    seen: set[int] = field(default_factory=set)
    """The sides that have been here at some point of it."""


class Waits:
    def __init__(self, journal: Journal, turnout: Turnout, policy: EventPolicy) -> None:
        self._journal = journal
        self._state = journal.state
        self._turnout = turnout
        self._policy = policy
        self._waits: dict[tuple[str, int], _Wait] = {}
        self._rested_at: dict[Entrant, int] = {}

    def restart(self) -> None:
        self._waits = {}

    def give_rest(self, entrant: Entrant, now: int) -> None:
        if entrant.level is None:
            self._rested_at[entrant] = now + self._policy.rest_ms

    def due(self, draw: Draw, now: int) -> list[facts.Called | facts.NotShown]:
        playable = [] if self._state.paused_at is not None else draw.tournament.playable()
        waits, self._waits = self._waits, {}
        deadlines, self._turnout.deadlines = self._turnout.deadlines, {}
        decisions = []
        for fixture in filter(draw.is_waiting, playable):
            key = fixture.id, fixture.attempt
            self._waits[key] = wait = waits.get(key) or _Wait(now)
            decisions.append(self._decide(draw, fixture, wait, now))
        for match, _ in deadlines.items() ^ self._turnout.deadlines.items():
            draw.changed[match] = None
        return list(filter(None, decisions))

    def _decide(
        self, draw: Draw, fixture: Fixture, wait: _Wait, now: int
    ) -> facts.Called | facts.NotShown | None:
        entrants, at = self._state.entrants_of(fixture), self._journal.unix_s(now)
        absent = [side for side, it in enumerate(entrants) if not self._turnout.is_here(it)]
        wait.seen.update(side for side in (0, 1) if side not in absent)
        if not absent:
            is_rested = all(now >= self._rested_at.get(entrant, now) for entrant in entrants)
            return facts.Called(at, fixture.id) if is_rested else None
        wait_s = self._wait_s(draw, [entrants[side] for side in absent])
        deadline = wait.since + 1000 * (wait_s + draw.extra_wait_s[fixture.id, fixture.attempt])
        self._turnout.deadlines[fixture.id] = self._journal.unix_s(deadline)
        # Someone whose phone locked while they waited does not lose to one who never came.
        never_came = [side for side in absent if side not in wait.seen]
        return facts.NotShown(at, fixture.id, never_came or absent) if now >= deadline else None

    def _wait_s(self, draw: Draw, absent: list[Entrant]) -> int:
        """So that someone who has gone home does not hold up every round."""
        wait_s = self._state.terms.wait_s
        is_short = isinstance(draw.format, Arena) or all(it.missed_last for it in absent)
        return min(wait_s, self._policy.short_wait_s) if is_short else wait_s
