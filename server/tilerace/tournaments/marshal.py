"""Sees each match through: calls it, opens its room, and fetches its result."""

from functools import partial

from tilerace.protocol.views import Access
from tilerace.rooms import facts as room_facts
from tilerace.runtime.outbox import Errand
from tilerace.tournaments import facts
from tilerace.tournaments.draw import Draw
from tilerace.tournaments.journal import Journal
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.report import Report
from tilerace.tournaments.turnout import Turnout
from tilerace.tournaments.venue import Venue
from tilerace.tournaments.waits import Waits
from tilerace_engine.race.settings import Settings
from tilerace_engine.tournament import Fixture

_DECISIONS_A_TURN = 12
"""A round's rooms open over a few seconds, so that their deals do not all come at once."""


class Marshal:
    def __init__(
        self, journal: Journal, turnout: Turnout, venue: Venue, policy: EventPolicy
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._turnout = turnout
        self._venue = venue
        self._policy = policy
        self._asked_for: set[str] = set()
        self.waits = Waits(journal, turnout, policy)
        self._next_poll = 0
        self._is_polling = self._is_clearing = False

    def wake(self, draw: Draw, now: int) -> None:
        for decision in self.waits.due(draw, now)[:_DECISIONS_A_TURN]:
            self._journal.record(decision)
        for match, call in draw.live.items():
            if call.room not in self._asked_for:
                self._open(draw, draw.fixture(match), call.room)
        errands = self._journal.outbox.errands
        if draw.live and not self._is_polling and now >= self._next_poll:
            self._is_polling = True
            rooms = [call.room for call in draw.live.values()]
            errands.append(Errand(partial(self._venue.reports, rooms), partial(self._report, draw)))
        if draw.abandoned and not self._is_clearing:
            self._is_clearing, rooms = True, list(draw.abandoned)
            errands.append(
                Errand(partial(self._venue.close_rooms, rooms), partial(self._cleared, rooms))
            )

    def _open(self, draw: Draw, fixture: Fixture, room: str) -> None:
        state, entrants = self._state, self._state.entrants_of(fixture)
        opened = room_facts.Opened(
            Settings(state.terms.rules, first_to=state.terms.first_to_in(fixture.last_rounds)),
            chosen_seed=None,
            invite=None,
            host=None,
            seats=[entrant.seat() for entrant in entrants],
            access=Access(state.terms.public, state.terms.delay_s),
            event=state.id,
        )

        def announce(_: None, now: int) -> None:
            self._turnout.unopened.discard(room)
            draw.changed[fixture.id] = None

        self._asked_for.add(room)
        self._turnout.unopened.add(room)
        near = self._turnout.node_of(entrants[0]) or self._turnout.node_of(entrants[1])
        opening = partial(self._venue.open_room, room, opened, near)
        self._journal.outbox.errands.append(Errand(opening, announce))

    def _report(self, draw: Draw, reports: list[Report], now: int) -> None:
        """Only a live match takes a result, and taking it ends that. So each counts once."""
        self._is_polling, self._next_poll = False, now + self._policy.poll_ms
        matches = {call.room: match for match, call in draw.live.items()} if reports else {}
        at = self._journal.unix_s(now)
        for room, result, idle in reports:
            if (match := matches.get(room)) is None:
                continue
            for entrant in self._state.entrants_of(draw.fixture(match)):
                self.waits.give_rest(entrant, now)
            self._journal.record(
                facts.Voided(at, match) if result is None else facts.Played(at, match, result, idle)
            )

    def _cleared(self, rooms: list[str], _: None, now: int) -> None:
        self._is_clearing = False
        self._journal.record(facts.Cleared(self._journal.unix_s(now), rooms))
