"""Starts a tournament, and pairs its rounds."""

import random
import secrets
from functools import partial

from tilerace.players.ratings import ranking_of
from tilerace.players.skill import Skill
from tilerace.runtime.log.outbox import Effect
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.control.no_show_timers import NoShowTimers
from tilerace.tournaments.state import facts, formats
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace_engine.tournament import AnyFormat, Pairing

_SLACK_S = 5


class RoundScheduler:
    def __init__(
        self,
        journal: Journal,
        presence: PresenceTracker,
        timers: NoShowTimers,
        effects: TournamentEffects,
        config: TournamentConfig,
        now: int,
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._timers = timers
        self._effects = effects
        self._config = config
        self._is_busy = False
        self._next_arena_pairing = now + config.arena_pairing_ms

    def wake(self, now: int) -> None:
        state, at = self._state, self._journal.unix_s(now)
        if state.matches is None:
            is_due = state.start_asked or self._is_start_time(at)
            if is_due and not self._is_busy and (chosen := state.starting_format()):
                self._is_busy = True
                guests = list(state.entrants.by_guest)
                prepare = partial(self._prepare, guests, chosen, len(state.starters()))
                self._journal.outbox.effects.append(Effect(prepare, self._start))
        elif (
            state.phase == "running"
            and state.paused_at is None
            and not self._is_busy
            and not state.is_overdue(at)
        ):
            self._pair(state.matches, now)

    def _is_start_time(self, at: int) -> bool:
        """It starts by itself only if enough had entered in time. Later, the host starts it."""
        terms = self._state.terms
        if terms.starts_at is None or at < terms.starts_at:
            return False
        return (
            formats.is_continuous(terms.format)
            or self._state.changed_at <= terms.starts_at + _SLACK_S
        )

    async def _prepare(
        self, guests: list[str], chosen: AnyFormat, entrants: int
    ) -> tuple[dict[str, float], Matches]:
        skills = await self._effects.fetch_skills(guests, ranking_of(self._state.terms.rules))
        return skills, await self._effects.draw(chosen, entrants, self._state.secret)

    def _start(self, prepared: tuple[dict[str, float], Matches], now: int) -> None:
        skills, drawn = prepared
        state, starters = self._state, self._state.starters()
        self._is_busy = False
        if (chosen := state.starting_format()) is None:
            return
        if state.terms.seeding != "listed":
            # Not `SystemRandom`, which makes a system call for each entrant.
            random.Random(secrets.randbits(256)).shuffle(starters)
        if state.terms.seeding == "rating":
            starters.sort(key=lambda it: -skills.get(it.guest.id if it.guest else "", Skill().mu))
        by_seed = [entrant.number for entrant in starters]
        is_current = (drawn.format, drawn.tournament.entrants) == (chosen, len(by_seed))
        self._journal.record(
            facts.Started(self._journal.unix_s(now), chosen, by_seed), drawn if is_current else None
        )

    def _pair(self, matches: Matches, now: int) -> None:
        free = []
        if formats.is_continuous(matches.format):
            if now < self._next_arena_pairing:
                return
            self._next_arena_pairing = now + self._config.arena_pairing_ms
            free = [seed for seed in range(matches.tournament.entrants) if self._is_free(seed, now)]
            # The engine would take these two for the only ones there, and let them meet again.
            if len(free) == 2 and self._is_anyone_resting(now):
                return
        if (job := matches.tournament.pairing_job(free)) is not None:
            self._is_busy = True
            paired = partial(self._paired, matches, matches.tournament.version)
            self._journal.outbox.effects.append(
                Effect(partial(self._effects.run_pairing, job), paired)
            )

    def _is_free(self, seed: int, now: int) -> bool:
        """A pair cannot be taken back. So an arena waits out the rest, in case of a break."""
        entrant = self._state.entrants.by_seed[seed]
        is_waiting = entrant.checked_in and self._presence.is_here(entrant)
        return is_waiting and self._timers.is_rested(entrant, now)

    def _is_anyone_resting(self, now: int) -> bool:
        return not all(self._timers.is_rested(it, now) for it in self._state.entrants.by_seed)

    def _paired(self, matches: Matches, version: int, pairing: Pairing, now: int) -> None:
        self._is_busy = False
        # In a busy arena every pairing is a little old, and the engine skips the stale pairs.
        is_continuous = formats.is_continuous(matches.format)
        if is_continuous:
            pairs = (it for it in pairing.pairs if all(self._is_free(seed, now) for seed in it))
            pairing = Pairing(tuple(pairs))
        is_usable = bool(pairing.pairs) if is_continuous else matches.tournament.version == version
        if is_usable and self._state.phase == "running":
            self._journal.record(facts.Paired(self._journal.unix_s(now), pairing))
