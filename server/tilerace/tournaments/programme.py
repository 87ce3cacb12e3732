"""What a tournament shows: its heading, and pages of rows. No page grows with the field."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tilerace.protocol.event_views import EventView, MatchRow, Row, StandingRow
from tilerace.tournaments.calendar import Calendar
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.rows import entrant_row, standing_row
from tilerace.tournaments.state import EventState
from tilerace.tournaments.turnout import Turnout
from tilerace_engine.tournament import Groups, Standing

_Item = TypeVar("_Item")

_ROWS_A_PAGE = 100
_BRACKET_PAGE = 512
_LEADERS = 4
_FEATURED = 4


class Programme:
    def __init__(self, state: EventState, turnout: Turnout) -> None:
        self.calendar = Calendar(state, turnout)
        self._state = state
        self._turnout = turnout
        self._table: list[Standing] = []
        self._by_seed: dict[int, Standing] = {}
        self._by_group: list[Standing] = []
        self._ranked_version = -1

    def rank(self) -> None:
        """This costs as much as the field is large, so the caller chooses when."""
        if (draw := self._state.draw) is None or draw.tournament.version == self._ranked_version:
            return
        self._ranked_version = draw.tournament.version
        self._table = draw.tournament.standings()
        self._by_seed = {line.entrant: line for line in self._table}
        grouped = [line for line in self._table if line.group is not None]
        self._by_group = sorted(grouped, key=lambda it: (it.group, it.group_rank or len(grouped)))

    def standings(self) -> list[StandingRow]:
        return [standing_row(self._state, line) for line in self._table]

    def standing_of(self, entrant: Entrant) -> StandingRow | None:
        line = None if entrant.seed is None else self._by_seed.get(entrant.seed)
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
        if view in ("standings", "groups"):
            table = self._table if view == "standings" else self._by_group
            return _paged(table, partial(standing_row, state), page)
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
            referred=referred,
            done=calendar.size("done"),
            views=["groups"] * has_groups + list(calendar.stages),
            announcement=state.announcement,
            leaders=[standing_row(state, line) for line in self._table[:_LEADERS]],
            featured=sorted(live, key=self._ranks_in)[:_FEATURED],
        )

    def _ranks_in(self, match: MatchRow) -> int:
        seeds = self._state.started().fixture(match.key).entrants
        lines = [self._by_seed.get(seed) for seed in seeds]
        return sum(line.rank if line and line.rank else len(self._table) for line in lines)


def _paged(
    items: Sequence[_Item], as_row: Callable[[_Item], Row], page: int, size: int = _ROWS_A_PAGE
) -> tuple[list[Row], int]:
    return list(map(as_row, items[page * size : (page + 1) * size])), -(-len(items) // size)
