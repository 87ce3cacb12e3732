"""Pages, JSON and CSV from a tournament's log alone. A log may be long, so these run as jobs."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.protocol.codec import frame
from tilerace.protocol.replies.api import TournamentResults
from tilerace.protocol.tournament_messages import TournamentSnapshot
from tilerace.tournaments.state.actions import Terms
from tilerace.tournaments.state.decide import require_host
from tilerace.tournaments.state.host_list import Listed, list_of
from tilerace.tournaments.state.log import (
    closed_state,
    latest_terms,
    readable_state,
    unpack_entries,
)
from tilerace.tournaments.state.tournament import TournamentState
from tilerace.tournaments.views import csv_files
from tilerace.tournaments.views.pages import PageBuilder
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace.tournaments.views.rows import TransientState


class ClosedPage(NamedTuple):
    """Both frames, so that one job serves all who ask at once."""

    hosts: set[str]
    for_hosts: bytes
    for_others: bytes


class ResultsExport(msgspec.Struct):
    tournament_id: str
    log: Sequence[bytes] | bytes
    """A live tournament's entries, or a closed one's final record."""

    @property
    def closed(self) -> bool:
        return isinstance(self.log, bytes)

    @property
    def cache_key(self) -> tuple[str, int, bool]:
        """Equal for two exports that would give the same output."""
        return self.tournament_id, len(self.log), self.closed

    def page(self, view: str, number: int) -> ClosedPage:
        state, builder = self._load()
        rows, pages = builder.page(view, number)
        header = builder.header(state.changed_at, closed=self.closed)
        snapshot = TournamentSnapshot(state.id, view, number, 0, 0, pages, header, rows)
        return ClosedPage(state.hosts, frame(replace(snapshot, hosted=True)), frame(snapshot))

    def state(self) -> TournamentState:
        if isinstance(self.log, bytes):
            state = closed_state(self.tournament_id, self.log)
        else:
            state = readable_state(self.tournament_id, self.log)
        if state.deleted:
            raise Refusal("no_such_event", "this event has been deleted")
        return state

    def terms(self) -> Terms:
        return latest_terms(unpack_entries(self.log) if isinstance(self.log, bytes) else self.log)

    def host_list(self, host: Player) -> list[Listed]:
        require_host(state := self.state(), host)
        return list_of(state)

    def json(self) -> bytes:
        return msgspec.json.encode(self._results())

    def standings_csv(self) -> bytes:
        return csv_files.standings(self._results())

    def matches_csv(self) -> bytes:
        return csv_files.matches(self._results())

    def _results(self) -> TournamentResults:
        state, builder = self._load()
        fixtures = state.matches.tournament.fixtures if state.matches else {}
        header = builder.header(state.changed_at, closed=self.closed)
        return TournamentResults(
            header, builder.standings(), list(map(builder.index.row, fixtures))
        )

    def _load(self) -> tuple[TournamentState, PageBuilder]:
        state = self.state()
        return state, PageBuilder(
            state, TransientState(PresenceTracker(), deadlines={}, unopened=())
        )
