"""What a tournament shows: its heading, and pages of rows. No page grows with the field."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tilerace.protocol.event_views import EventView, MatchRow, Row, StandingRow
from tilerace.tournaments.calendar import Calendar
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.ranking import Ranking
from tilerace.tournaments.rows import entrant_row, standing_row
from tilerace.tournaments.state import EventState
from tilerace.tournaments.turnout import Turnout
from tilerace_engine.tournament import Groups, Standing

_Item = TypeVar("_Item")
_Shown = TypeVar("_Shown")

_ROWS_A_PAGE = 100
_BRACKET_PAGE = 512
_LEADERS = 4
_FEATURED = 4


class Programme:
    def __init__(self, state: EventState, turnout: Turnout) -> None:
        self.calendar = Calendar(state, turnout)
        self._state = state
        self._turnout = turnout
        self.ranking = Ranking()
        if state.draw is not None:
            self.ranking.catch_up(state.draw.tournament)

    def standings(self) -> list[StandingRow]:
        return [standing_row(self._state, line) for line in self.ranking.table]

    def standing_of(self, entrant: Entrant) -> StandingRow | None:
        line = None if entrant.seed is None else self.ranking.by_seed.get(entrant.seed)
        return standing_row(self._state, line) if line else None

    def next_match_of(self, entrant: Entrant) -> MatchRow | None:
        if (draw := self._state.draw) is None or entrant.seed is None:
            return None
        if (fixture := draw.tournament.playing(entrant.seed)) is not None:
            return self.calendar.row(fixture.id)
        own = map(draw.fixture, self.calendar.matches(f"entrant:{entrant.number}"))
        return next((self.calendar.row(fixture.id) for fixture in own if fixture.open), None)

    def last_match_of(self, entrant: Entrant) -> MatchRow | None:
        own = map(self.calendar.row, reversed(self.calendar.matches(f"entrant:{entrant.number}")))
        return next((row for row in own if row.state == "done"), None)

    def page(self, view: str, page: int) -> tuple[list[Row], int]:
        """The rows, and the number of pages. A view that does not exist is empty."""
        state = self._state
        if view == "entrants":
            return _paged(state.field.listed, partial(entrant_row, turnout=self._turnout), page)
        if view == "standings":
            return _paged(self.ranking.table, partial(standing_row, state), page)
        if view == "groups":
            return self._groups(page)
        if view == "log":
            return _paged(state.log[::-1], lambda row: row, page)
        size = _BRACKET_PAGE if view in ("winners", "losers") else _ROWS_A_PAGE
        return _paged(self.calendar.matches(view), self.calendar.row, page, size)

    def heading(self, at: int, *, closed: bool = False) -> EventView:
        state, calendar, listed = self._state, self.calendar, self._state.field.listed
        draw = state.draw
        due = list(map(calendar.row, calendar.matches("live")))
        live = [row for row in due if row.state == "live"]
        referred = sum(row.state == "referred" for row in due)
        group_rounds = sum(stage.startswith("group:") for stage in calendar.stages)
        has_groups = draw is not None and isinstance(draw.format, Groups)
        return EventView(
            id=state.id,
            terms=state.terms,
            format=draw.format if draw else state.terms.format,
            rounds=group_rounds or (draw.swiss_rounds if draw else None),
            phase=state.phase,
            ending=draw.tournament.ending if draw else None,
            paused=state.paused_at is not None,
            closed=closed,
            entrants=len(listed),
            checked_in=sum(entrant.checked_in for entrant in listed),
            here=sum(map(self._turnout.is_here, listed)),
            startable=draw is None and state.format_for(len(state.starters())) is not None,
            takes_sign_ups=not closed and state.takes_sign_ups(),
            takes_late=not closed and state.takes_late(),
            check_in_open=state.is_check_in_open(at),
            ends_at=state.ends_at,
            live=len(live),
            waiting=len(due) - len(live) - referred,
            held_up=sum(bool(row.absent) for row in due),
            referred=referred,
            done=calendar.size("done"),
            views=["groups"] * has_groups + list(calendar.stages),
            announcement=state.announcement,
            leaders=[standing_row(state, line) for line in self.ranking.table[:_LEADERS]],
            featured=sorted(live, key=self._ranks_in)[:_FEATURED],
        )

    def _groups(self, page: int) -> tuple[list[Row], int]:
        """No group is split between two pages."""
        groups = self.ranking.groups
        size = _ROWS_A_PAGE // max(map(len, groups), default=1)
        shown, pages = _paged(groups, partial(sorted, key=_place_in_group), page, size)
        return [standing_row(self._state, line) for group in shown for line in group], pages

    def _ranks_in(self, match: MatchRow) -> int:
        seeds = self._state.started().fixture(match.key).entrants
        lines = [self.ranking.by_seed.get(seed) for seed in seeds]
        return sum(line.rank if line and line.rank else len(self.ranking.table) for line in lines)


def _place_in_group(line: Standing) -> int:
    return line.group_rank or _ROWS_A_PAGE


def _paged(
    items: Sequence[_Item], show: Callable[[_Item], _Shown], page: int, size: int = _ROWS_A_PAGE
) -> tuple[list[_Shown], int]:
    return list(map(show, items[page * size : (page + 1) * size])), -(-len(items) // size)
