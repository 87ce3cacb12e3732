"""Keeps the break between two rounds of heats, and then draws the next one.

The break is not logged, so a new owner starts it again.
"""

from collections.abc import Sequence

from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.state import facts
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace_engine.tournament import Heats, Standing
from tilerace_engine.tournament.heats import Draw, HeatsTournament

_SHORT_BREAK_MS = 3000
"""Before the first round and after a pause. Sockets return within it after a takeover."""


class HeatScheduler:
    def __init__(self, journal: Journal, presence: PresenceTracker) -> None:
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._due: int | None = None
        self._was_paused = False

    def next_round_at(self) -> int | None:
        """As a Unix time. None unless a break is running."""
        return None if self._due is None else self._journal.unix_s(self._due)

    def wake(self, table: Sequence[Standing], now: int) -> None:
        heats, chosen = self._state.heats, self._state.terms.format
        if heats is None or not isinstance(chosen, Heats):
            return
        is_paused = self._state.paused_at is not None
        if is_paused or not heats.is_between_rounds:
            self._due = None
        elif self._due is None:
            is_short = self._was_paused or not heats.round
            self._due = now + (_SHORT_BREAK_MS if is_short else 1000 * chosen.break_s)
        # A large table takes a few seconds to catch up with the last round.
        elif now >= self._due and table and len(table[0].placings) == heats.round:
            draw = self._draw(heats, table)
            self._due = None if draw else now + 1000 * chosen.break_s
            if draw:
                self._journal.record(facts.HeatsDrawn(self._journal.unix_s(now), draw))
        self._was_paused = is_paused

    def _draw(self, heats: HeatsTournament, table: Sequence[Standing]) -> Draw | None:
        """A phone that has locked still gets its seat, unless it missed its last race too."""
        entrants = list(enumerate(self._state.entrants.by_seed))
        return heats.draw(
            table,
            present={seed for seed, it in entrants if self._presence.is_here(it)},
            expected={seed for seed, it in entrants if it.guest and not it.missed_last},
            playing_along={seed for seed, it in entrants if it.guest and it.checked_in},
        )
