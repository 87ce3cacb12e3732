"""Pages, JSON and CSV from a tournament's log alone. A log may be long, so a worker runs this."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.domain.spreadsheet_text import spreadsheet
from tilerace.protocol.api_replies import TournamentResults
from tilerace.protocol.codec import frame
from tilerace.protocol.tournament_messages import TournamentSnapshot
from tilerace.protocol.tournament_views import Contestant, MatchRow, StandingRow, TournamentView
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
from tilerace.tournaments.views.pages import PageBuilder
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace.tournaments.views.rows import TransientState
from tilerace_engine.tournament import Heats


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

    def terms(self) -> Terms:
        return latest_terms(unpack_entries(self.log) if isinstance(self.log, bytes) else self.log)

    def hosts(self) -> set[str]:
        return self.state().hosts

    def host_list(self, host: Player) -> list[Listed]:
        state, _ = self._load()
        require_host(state, host)
        return list_of(state)

    def json(self) -> bytes:
        return msgspec.json.encode(self._results())

    def standings_csv(self) -> bytes:
        results = self._results()
        standings = results.standings
        if isinstance(results.event.format, Heats):
            return spreadsheet(_standings_by_round(results))
        tiebreaks = list(dict.fromkeys(name for row in standings for name in row.tiebreaks))
        columns = "rank name seed status points wins draws losses group group_rank".split()
        lines = [
            [
                *(_standing_cell(results.event, row, name) for name in columns),
                *map(row.tiebreaks.get, tiebreaks),
            ]
            for row in standings
        ]
        return spreadsheet([[*columns, *tiebreaks], *lines])

    def matches_csv(self) -> bytes:
        if isinstance((results := self._results()).event.format, Heats):
            return spreadsheet(_placings(results))
        columns = "match section group round state first second first_games second_games"
        header = [*columns.split(), "winner", "forfeit", "room", "bye"]
        return spreadsheet([header, *map(_match_line, results.matches)])

    def _results(self) -> TournamentResults:
        state, builder = self._load()
        fixtures = state.matches.tournament.fixtures if state.matches else {}
        header = builder.header(state.changed_at, closed=self.closed)
        return TournamentResults(
            header, builder.standings(), list(map(builder.index.row, fixtures))
        )

    def state(self) -> TournamentState:
        if isinstance(self.log, bytes):
            state = closed_state(self.tournament_id, self.log)
        else:
            state = readable_state(self.tournament_id, self.log)
        if state.deleted:
            raise Refusal("no_such_event", "this event has been deleted")
        return state

    def _load(self) -> tuple[TournamentState, PageBuilder]:
        state = self.state()
        return state, PageBuilder(
            state, TransientState(PresenceTracker(), deadlines={}, unopened=())
        )


def _standing_cell(tournament: TournamentView, row: StandingRow, column: str) -> object:
    """Nobody is still `playing` in a tournament that has finished."""
    if column == "status" and row.annulled:
        return "annulled"
    if (column, row.status, tournament.phase) != ("status", "playing", "finished"):
        return getattr(row, column)
    is_alone_first = row.rank == 1 and [it.rank for it in tournament.leaders].count(1) == 1
    return "champion" if is_alone_first else "finished"


def _standings_by_round(results: TournamentResults) -> Iterator[list[object]]:
    columns = "rank name seed status points wins".split()
    rounds = max((len(row.placings) for row in results.standings), default=0)
    yield [*columns, *(f"round_{number + 1}" for number in range(rounds))]
    for row in results.standings:
        cells = [_standing_cell(results.event, row, name) for name in columns]
        yield [*cells, *(placing and placing.points for placing in row.placings)]


def _placings(results: TournamentResults) -> Iterator[Sequence[object]]:
    """A line for each racer of each heat that counts."""
    yield ["match", "round", "place", "name", "points", "room"]
    racers = defaultdict[str, list[tuple[int, str, int]]](list)
    for row in results.standings:
        for placing in filter(None, row.placings):
            racers[placing.heat].append((placing.place, row.name, placing.points))
    for heat in results.matches:
        yield from ([heat.key, heat.round, *it, heat.room] for it in sorted(racers[heat.key]))


def _match_line(row: MatchRow) -> list[object]:
    names = [side.name if isinstance(side, Contestant) else None for side in row.sides]
    games = row.result.games if row.result else (None, None)
    winner = None if row.winner is None else names[row.winner]
    forfeit = "yes" if row.result and row.result.forfeit else None
    bye = "yes" if "nobody" in row.sides and winner else None
    place = row.key, row.section, row.group, row.round, "annulled" if row.annulled else row.state
    return [*place, *names, *games, winner, forfeit, row.room, bye]
