"""What a tournament shows: its header, and pages of rows. Every page has a maximum size."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, takewhile
from operator import indexOf
from typing import TypeVar

from tilerace.protocol.tournament_views import (
    FoundRow,
    LogRow,
    MatchRow,
    Row,
    StandingRow,
    TournamentView,
)
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.tournament import TournamentState
from tilerace.tournaments.views.match_index import MatchIndex
from tilerace.tournaments.views.ranking import Ranking
from tilerace.tournaments.views.rows import (
    TransientState,
    entrant_row,
    log_row,
    standing_row,
    terms_view,
)
from tilerace.tournaments.views.search import matching
from tilerace_engine.tournament import Groups, Standing

_Item = TypeVar("_Item")
_Shown = TypeVar("_Shown")

_ROWS_A_PAGE = 100
_BRACKET_PAGE = 512
_FOUND_A_PAGE = 10
_LEADERS = 4
_PODIUM_PLACES = 3
_FEATURED = 4


class PageBuilder:
    def __init__(self, state: TournamentState, transient: TransientState) -> None:
        self.index = MatchIndex(state, transient)
        self._state = state
        self._presence = transient.presence
        self._too_late = transient.too_late
        self._next_round_at = transient.next_round_at
        self.ranking = Ranking()
        if state.matches is not None:
            self.ranking.compute_now(state.matches.tournament)

    def standings(self) -> list[StandingRow]:
        return [standing_row(self._state, line) for line in self.ranking.table]

    def standing_of(self, entrant: Entrant) -> StandingRow | None:
        line = None if entrant.seed is None else self.ranking.by_seed.get(entrant.seed)
        return standing_row(self._state, line) if line else None

    def next_match_of(self, entrant: Entrant) -> MatchRow | None:
        if (matches := self._state.matches) is None:
            return None
        if (fixture := self._state.ready_fixture_of(entrant)) is not None:
            return self.index.row(fixture.id)
        if not matches.tournament.has_later_fixtures:
            return None
        own = map(matches.fixture, self.index.matches(f"entrant:{entrant.number}"))
        return next((self.index.row(fixture.id) for fixture in own if fixture.open), None)

    def last_match_of(self, entrant: Entrant) -> MatchRow | None:
        own = map(self.index.row, self.index.latest_first(f"entrant:{entrant.number}"))
        return next((row for row in own if row.state == "done"), None)

    def page(self, view: str, page: int) -> tuple[list[Row], int]:
        """The rows, and the number of pages. A view that does not exist is empty."""
        state = self._state
        if view == "entrants":
            return _paged(
                state.entrants.listed, partial(entrant_row, presence=self._presence), page
            )
        if view == "standings":
            return _paged(self.ranking.table, partial(standing_row, state), page)
        if view == "groups":
            return self._groups(page)
        if view == "log":
            return _paged(range(len(state.activity))[::-1], partial(log_row, state), page)
        if view.startswith("room:"):
            return _paged(self._ruling_on(view.removeprefix("room:")), lambda row: row, page)
        if view.startswith("find:"):
            found = matching(state.entrants.listed, view.removeprefix("find:"))
            return _paged(found, self._found_row, page, _FOUND_A_PAGE)
        size = _matches_a_page(view)
        shown = islice(self.index.matches(view), page * size, (page + 1) * size)
        return list(map(self.index.row, shown)), -(-self.index.size(view) // size)

    def header(self, at: int, *, closed: bool = False) -> TournamentView:
        state, index, listed = self._state, self.index, self._state.entrants.listed
        matches = state.matches
        due = list(map(index.row, index.matches("live")))
        live = [row for row in due if row.state == "live"]
        referred = sum(row.state == "referred" for row in due)
        group_rounds = sum(stage.startswith("group:") for stage in index.stages)
        has_groups = matches is not None and isinstance(matches.format, Groups)
        planned_rounds = matches.planned_rounds if matches else None
        starting_format = None if matches else state.starting_format()
        others = islice(self.ranking.table, _LEADERS, None)
        return TournamentView(
            id=state.id,
            terms=terms_view(state),
            format=matches.format if matches else state.terms.format,
            rounds=state.heats.rounds if state.heats else group_rounds or planned_rounds,
            phase=state.phase,
            ending=matches.tournament.ending if matches else None,
            paused=state.paused_at is not None,
            closed=closed,
            entrants=len(listed),
            checked_in=sum(entrant.checked_in for entrant in listed),
            here=sum(map(self._presence.is_here, listed)),
            startable=starting_format is not None,
            takes_sign_ups=not closed and state.takes_sign_ups(),
            takes_late=not closed and state.takes_late(),
            check_in_open=state.is_check_in_open(at),
            ends_at=state.ends_at,
            live=len(live),
            waiting=len(due) - len(live) - referred,
            held_up=sum(bool(row.absent) for row in due),
            referred=referred,
            done=index.size("done"),
            views=["groups"] * has_groups + list(index.stages),
            announcement=state.announcement,
            leaders=[standing_row(state, line) for line in self.ranking.table[:_LEADERS]],
            featured=sorted(live, key=self._rank_of)[:_FEATURED],
            starting_format=starting_format,
            club=state.club,
            timed_out=state.timed_out,
            paused_at=state.paused_at,
            awaits_results=state.is_overdue(at),
            more_on_podium=len(list(takewhile(_is_on_podium, others))),
            next_round_at=self._next_round_at(),
        )

    def _ruling_on(self, room: str) -> list[LogRow]:
        state = self._state
        if room in state.rulings:
            return [log_row(state, state.rulings[room])]
        # The log gets this line only when the arena's last results are public.
        is_late = room in self._too_late
        return [LogRow("time_up", state.ends_at or 0, None, "time_up", [])] if is_late else []

    def _groups(self, page: int) -> tuple[list[Row], int]:
        """No group is split between two pages."""
        groups = self.ranking.groups
        size = self._groups_a_page()
        shown, pages = _paged(groups, partial(sorted, key=_place_in_group), page, size)
        return [standing_row(self._state, line) for group in shown for line in group], pages

    def _groups_a_page(self) -> int:
        return _ROWS_A_PAGE // max(map(len, self.ranking.groups), default=1)

    def _found_row(self, position: int) -> FoundRow:
        entrant = self._state.entrants.listed[position]
        pages = {"entrants": position // _ROWS_A_PAGE}
        line = None if entrant.seed is None else self.ranking.by_seed.get(entrant.seed)
        if line is not None:
            pages["standings"] = self.ranking.positions[line.entrant] // _ROWS_A_PAGE
            if line.group is not None:
                pages["groups"] = (line.group - 1) // self._groups_a_page()
        latest = self.next_match_of(entrant) or self.last_match_of(entrant)
        if latest and (view := self.index.listing(latest.key)):
            pages[view] = indexOf(self.index.matches(view), latest.key) // _matches_a_page(view)
        rank, status = (line.rank, line.status) if line else (None, entrant.status)
        return FoundRow(str(entrant.number), entrant.number, entrant.name, rank, status, pages)

    def _rank_of(self, match: MatchRow) -> int:
        """The lower, the better placed are its players. The first heat has the leader."""
        if match.heat is not None:
            return match.position + (match.section == "friendly") * len(self.ranking.table)
        seeds = self._state.started().fixture(match.key).entrants
        lines = [self.ranking.by_seed.get(seed) for seed in seeds]
        return sum(line.rank if line and line.rank else len(self.ranking.table) for line in lines)


def _matches_a_page(view: str) -> int:
    return _BRACKET_PAGE if view in ("winners", "losers") else _ROWS_A_PAGE


def _is_on_podium(line: Standing) -> bool:
    return line.rank is not None and line.rank <= _PODIUM_PLACES


def _place_in_group(line: Standing) -> int:
    return line.group_rank or _ROWS_A_PAGE


def _paged(
    items: Sequence[_Item], show: Callable[[_Item], _Shown], page: int, size: int = _ROWS_A_PAGE
) -> tuple[list[_Shown], int]:
    return list(map(show, items[page * size : (page + 1) * size])), -(-len(items) // size)
