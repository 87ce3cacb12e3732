"""Tells each visitor their own part: their role, their standing, and what comes next."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from tilerace.protocol.event_messages import You
from tilerace.protocol.event_views import MatchRow
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.journal import Journal
from tilerace.tournaments.programme import Programme
from tilerace.tournaments.rows import entrant_row
from tilerace.tournaments.turnout import Turnout
from tilerace_engine.tournament import LoserOf, WinnerOf

_GUESTS_A_TURN = 60
_REPEAT_S = 10
"""A message between nodes may be lost, and a player must not miss their call for that."""


class Usher:
    def __init__(self, journal: Journal, programme: Programme, turnout: Turnout) -> None:
        self._journal = journal
        self._state = journal.state
        self._programme = programme
        self._turnout = turnout
        self._told: dict[str, You] = {}
        self._urgent: dict[str, None] = {}
        self._routine: dict[str, None] = {}
        self._round_ends_at: int | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._urgent or self._routine)

    def forget_if_gone(self, player_id: str) -> None:
        if player_id not in self._turnout.visitors:
            self._told.pop(player_id, None)

    def hurry(self, entrants: Iterable[Entrant | None]) -> None:
        self._urgent.update((it.guest.id, None) for it in entrants if it and it.guest)

    def begin_edition(self) -> None:
        calendar = self._programme.calendar
        deadlines = [calendar.row(match).deadline for match in calendar.matches("live")]
        self._round_ends_at = max(filter(None, deadlines), default=None)
        self._routine.update(dict.fromkeys(self._turnout.visitors))

    def wake(self, now: int) -> None:
        for queue in self._urgent, self._routine:
            for player_id in list(islice(queue, _GUESTS_A_TURN)):
                del queue[player_id]
                self.tell(player_id, now)

    def tell(self, player_id: str, now: int, *, always: bool = False) -> None:
        if player_id not in self._turnout.visitors:
            return
        you, told = self._you(player_id, self._journal.unix_s(now)), self._told.get(player_id)
        is_repeat_due = (
            you.entrant is not None and told is not None and you.now >= told.now + _REPEAT_S
        )
        if always or told is None or is_repeat_due or replace(you, now=told.now) != told:
            self._told[player_id] = you
            for visitor in self._turnout.visitors[player_id].values():
                self._journal.outbox.tell(visitor, you)

    def _you(self, player_id: str, at: int) -> You:
        state, programme = self._state, self._programme
        is_host, entrant = player_id in state.hosts, state.field.by_guest.get(player_id)
        match = programme.next_match_of(entrant) if entrant else None
        return You(
            id=state.id,
            now=at,
            host=is_host,
            invite=state.invite if is_host or state.terms.public else None,
            host_key=state.host_key() if is_host else None,
            entrant=entrant_row(entrant, self._turnout) if entrant else None,
            standing=programme.standing_of(entrant) if entrant else None,
            match=match,
            last=programme.last_match_of(entrant) if entrant else None,
            expected_by=self._expected_by(match) if entrant else None,
        )

    def _expected_by(self, match: MatchRow | None) -> int | None:
        """When the matches that this player waits for should be over."""
        if match is not None and match.state != "pending":
            return None
        feeds = match.feeds if match else ()
        feeders = [
            self._programme.calendar.row(it.fixture)
            for it in feeds
            if isinstance(it, WinnerOf | LoserOf)
        ]
        deadlines = [feeder.deadline for feeder in feeders if feeder.state == "live"]
        return max(filter(None, deadlines), default=self._round_ends_at)
