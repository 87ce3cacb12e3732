"""Keeps a club's tournament in step with the club's list, and tells the club how it stands."""

from collections.abc import Callable
from functools import partial

from tilerace.domain.clubs import ClubList, TournamentReport
from tilerace.runtime.log.outbox import Effect
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.control.match_dispatcher import MatchDispatcher
from tilerace.tournaments.control.role_tracker import RoleTracker
from tilerace.tournaments.state import facts
from tilerace.tournaments.state.club import follow_club, places_of
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace.tournaments.views.ranking import Ranking

_READ_MS = 3000
_IDLE_READ_MS = 600_000


class ClubLink:
    """A new owner reads and reports afresh, so nothing here needs to be logged."""

    def __init__(
        self,
        club_id: str,
        effects: TournamentEffects,
        journal: Journal,
        presence: PresenceTracker,
        roles: RoleTracker,
        dispatcher: MatchDispatcher,
        ranking: Ranking,
    ) -> None:
        self._club_id = club_id
        self._clubs = effects.clubs
        self._in_public = effects.name_filter.public_name
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._roles = roles
        self._dispatcher = dispatcher
        self._ranking = ranking
        self._read_at = 0
        self._is_stale = True
        self._is_reading = self._is_reporting = False
        self._waiting: list[Callable[[int], None]] = []
        self._reported = TournamentReport("", 0, "", None, "signup", {})

    @property
    def is_settled(self) -> bool:
        """The log may close only now, or the club would miss its last change."""
        return self._has_reported and not self._is_reading

    @property
    def _has_reported(self) -> bool:
        return self._reported.version == self._journal.outbox.length

    def note_arrival(self) -> None:
        """Whoever has come may have joined the club, or lost their role, a moment ago."""
        self._is_stale = True

    def postpone(self, request: Callable[[int], None]) -> bool:
        """True if the request has to wait for the club's list. It is then called with the time."""
        if is_postponed := self._is_stale or self._is_reading:
            self._waiting.append(request)
        return is_postponed

    def wake(self, now: int) -> None:
        if not self._is_reading and (self._is_stale or now >= self._read_at + self._gap_ms(now)):
            self._is_reading, self._is_stale = True, False
            read = partial(self._clubs.list_for, self._club_id, self._state.id)
            self._journal.outbox.effects.append(Effect(read, self._on_read))
        if not self._is_reporting and not self._has_reported and (report := self._report()):
            if report._replace(version=self._reported.version) == self._reported:
                self._reported = report
                return
            self._is_reporting = True
            send = partial(self._clubs.report, self._club_id, report)
            self._journal.outbox.effects.append(Effect(send, partial(self._on_reported, report)))

    def _gap_ms(self, now: int) -> int:
        """It must not start by itself on an old list."""
        to_start_s = (self._state.terms.starts_at or 0) - self._journal.unix_s(now)
        is_about_to_start = 0 <= to_start_s <= 60
        return _READ_MS if self._presence.subscribers or is_about_to_start else _IDLE_READ_MS

    def _on_read(self, club: ClubList | None, now: int) -> None:
        self._is_reading, self._read_at = False, now
        if not self._state.deleted:
            sockets = self._presence.subscribers.items()
            present = {guest: next(iter(own.values())).player for guest, own in sockets}
            length, at = self._journal.outbox.length, self._journal.unix_s(now)
            for fact in follow_club(self._state, club, present, self._in_public, at):
                self._journal.record(fact)
                if isinstance(fact, facts.Acted):
                    self._dispatcher.tell_room(fact.action)
            if self._journal.outbox.length > length:
                for guest in present:
                    self._roles.note(guest)
        waiting, self._waiting = self._waiting, []
        for request in waiting:
            request(now)

    def _report(self) -> TournamentReport | None:
        """None while the final standings are being worked out. All results in them are public."""
        state, places = self._state, {}
        if state.phase == "finished" and not state.deleted:
            if not self._ranking.is_current(state.started().tournament):
                return None
            places = places_of(state, self._ranking.table)
        return TournamentReport(
            state.id,
            self._journal.outbox.length,
            state.terms.name,
            state.started_at or state.terms.starts_at,
            "deleted" if state.deleted else state.phase,
            places,
        )

    def _on_reported(self, report: TournamentReport, _: None, now: int) -> None:
        self._is_reporting, self._reported = False, report
