"""Starts a tournament, pairs its rounds, and stops an arena on time."""

import random
from functools import partial

from tilerace.players.skill import Skill
from tilerace.runtime.outbox import Errand
from tilerace.tournaments import facts
from tilerace.tournaments.draw import Draw
from tilerace.tournaments.journal import Journal
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.turnout import Turnout
from tilerace.tournaments.venue import Venue
from tilerace_engine.tournament import Arena, Pairing

_SLACK_S = 5


class Starter:
    def __init__(
        self, journal: Journal, turnout: Turnout, venue: Venue, policy: EventPolicy, now: int
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._turnout = turnout
        self._venue = venue
        self._policy = policy
        self._is_busy = False
        self._next_arena_pairing = now + policy.arena_pairing_ms

    def wake(self, now: int) -> None:
        state, at = self._state, self._journal.unix_s(now)
        if state.draw is None:
            is_due = state.start_asked or self._is_time(at)
            if is_due and not self._is_busy and state.format_for(len(state.starters())):
                self._is_busy = True
                guests = list(state.field.by_guest)
                look_up = partial(self._venue.strengths, guests, state.terms.rules.game)
                self._journal.outbox.errands.append(Errand(look_up, self._start))
        elif state.phase == "running" and state.paused_at is None:
            if state.ends_at is not None and at >= state.ends_at:
                self._journal.record(facts.TimeUp(at))
            elif not self._is_busy:
                self._pair(state.draw, now)

    def _is_time(self, at: int) -> bool:
        """If too few came in time the host decides, or the next arrival would fix the draw."""
        terms = self._state.terms
        if terms.starts_at is None or at < terms.starts_at:
            return False
        return (
            isinstance(terms.format, Arena) or self._state.changed_at <= terms.starts_at + _SLACK_S
        )

    def _start(self, strengths: dict[str, float], now: int) -> None:
        state, starters = self._state, self._state.starters()
        self._is_busy = False
        if (chosen := state.format_for(len(starters))) is None:
            return
        if state.terms.seeding != "listed":
            random.SystemRandom().shuffle(starters)
        if state.terms.seeding == "rating":
            starters.sort(
                key=lambda it: -strengths.get(it.guest.id if it.guest else "", Skill().mu)
            )
        by_seed = [entrant.number for entrant in starters]
        self._journal.record(facts.Started(self._journal.unix_s(now), chosen, by_seed))

    def _pair(self, draw: Draw, now: int) -> None:
        free = []
        if isinstance(draw.format, Arena):
            if now < self._next_arena_pairing:
                return
            self._next_arena_pairing = now + self._policy.arena_pairing_ms
            by_seed = enumerate(self._state.field.by_seed)
            free = [seed for seed, it in by_seed if it.checked_in and self._turnout.is_here(it)]
        if (job := draw.tournament.pairing_job(free)) is not None:
            self._is_busy = True
            paired = partial(self._paired, draw, draw.tournament.version)
            self._journal.outbox.errands.append(Errand(partial(self._venue.work_out, job), paired))

    def _paired(self, draw: Draw, version: int, pairing: Pairing, now: int) -> None:
        self._is_busy = False
        # In a busy arena every answer is a little old, and the engine skips the stale pairs.
        is_arena = isinstance(draw.format, Arena)
        is_usable = bool(pairing.pairs) if is_arena else draw.tournament.version == version
        if is_usable and self._state.phase == "running":
            self._journal.record(facts.Paired(self._journal.unix_s(now), pairing))
