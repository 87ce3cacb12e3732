"""Polls the rooms of live matches for their results, and records each once it is public.

So a bracket, a table or a next match never tells a result before the room's spectators see it.
"""

from collections.abc import Iterable
from functools import partial

from tilerace.runtime.log.outbox import Effect
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.effects import RoomResult, TournamentEffects
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.control.no_show_timers import NoShowTimers
from tilerace.tournaments.state import facts
from tilerace.tournaments.state.matches import Matches

_LATE_POLL_MS = 1000
"""A takeover of the room has made its delay last longer."""


class ResultCollector:
    def __init__(
        self,
        journal: Journal,
        timers: NoShowTimers,
        effects: TournamentEffects,
        config: TournamentConfig,
    ) -> None:
        self.too_late: set[str] = set()
        """The rooms still playing at an arena's deadline. It is updated in place, for the views."""
        self._journal = journal
        self._state = journal.state
        self._timers = timers
        self._effects = effects
        self._config = config
        self._next_poll = 0
        self._is_polling = False
        self._withheld: dict[str, tuple[RoomResult, int]] = {}
        """By room: a result that is not public yet, and when to look at it again."""
        self._in_time: set[str] | None = None
        """Once an arena's deadline has passed, the rooms whose matches were over by then."""

    def wake(self, matches: Matches, now: int) -> None:
        is_overdue = self._state.is_overdue(self._journal.unix_s(now))
        if is_overdue and not self._awaits_results(matches):
            self._journal.record(facts.TimeUp(self._journal.unix_s(now)))
        if self._is_polling or now < self._next_poll:
            return
        live = [it.room for it in matches.live.values()]
        self._withheld = {room: self._withheld[room] for room in live if room in self._withheld}
        rooms = [it for it in live if it not in self._withheld or now >= self._withheld[it][1]]
        if rooms or (is_overdue and self._in_time is None):
            self._is_polling = True
            poll = partial(self._effects.fetch_results, rooms)
            on_results = partial(self._on_results, matches, is_overdue)
            self._journal.outbox.effects.append(Effect(poll, on_results))

    def record_early(self, matches: Matches, keys: Iterable[str], now: int) -> None:
        """For matches that a command is about to end, whose played results would else be lost."""
        for match in list(keys):
            if match in matches.live and (found := self._withheld.get(matches.live[match].room)):
                self._record(match, found[0], now)

    def _awaits_results(self, matches: Matches) -> bool:
        in_time = self._in_time
        return any(in_time is None or it.room in in_time for it in matches.live.values())

    def _on_results(
        self, matches: Matches, is_overdue: bool, results: list[RoomResult], now: int
    ) -> None:
        """Records results only for matches in `live`.

        Recording removes the match from `live`, so a repeated result is ignored.
        """
        self._is_polling, self._next_poll = False, now + self._config.poll_ms
        if is_overdue and self._in_time is None:
            self._in_time = {*self._withheld, *(it.room for it in results)}
            self.too_late.update({it.room for it in matches.live.values()} - self._in_time)
        match_in = {it.room: match for match, it in matches.live.items()} if results else {}
        for found in results:
            is_late = self._in_time is not None and found.room not in self._in_time
            # A round's last heat also ends the race of those who are out.
            if is_late or (match := match_in.get(found.room, "")) not in matches.live:
                continue
            if found.room not in self._withheld:
                for entrant in self._state.entrants_of(matches.fixture(match)):
                    self._timers.start_rest(entrant, now)
            if not found.withheld_s:
                self._record(match, found, now)
            elif found.room in self._withheld:
                self._withheld[found.room] = found, now + _LATE_POLL_MS
            else:
                self._withheld[found.room] = found, now + 1000 * found.withheld_s

    def _record(self, match: str, found: RoomResult, now: int) -> None:
        at = self._journal.unix_s(now)
        if found.result is None:
            self._journal.record(facts.Voided(at, match))
        elif isinstance(found.result, tuple):
            self._journal.record(facts.Raced(at, match, found.result))
        else:
            self._journal.record(facts.Played(at, match, found.result, found.idle))
