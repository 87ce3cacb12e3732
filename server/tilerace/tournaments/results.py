"""A tournament read from its log alone. This is the worker's job, since a log may be long."""

import csv
import io
from collections.abc import Iterable, Sequence

import msgspec

from tilerace.protocol.codec import frame
from tilerace.protocol.event_messages import EventSnapshot
from tilerace.protocol.event_views import Contestant, MatchRow
from tilerace.protocol.messages import Refusal
from tilerace.protocol.reports import EventResults
from tilerace.tournaments.archive import entries_in
from tilerace.tournaments.fold import fold_what_holds
from tilerace.tournaments.programme import Programme
from tilerace.tournaments.state import EventState
from tilerace.tournaments.turnout import Turnout

_FORMULA_MARKS = "=+-@＝＋－＠"


class Reading(msgspec.Struct):
    event_id: str
    log: Sequence[bytes] | bytes
    """A live event's entries, or a closed one's summary."""

    @property
    def closed(self) -> bool:
        return isinstance(self.log, bytes)

    @property
    def state(self) -> tuple[str, int, bool]:
        """Equal for two readings that would give the same."""
        return self.event_id, len(self.log), self.closed

    def page(self, view: str, number: int) -> bytes:
        state, programme = self._open()
        rows, pages = programme.page(view, number)
        heading = programme.heading(state.changed_at, closed=self.closed)
        return frame(EventSnapshot(state.id, view, number, 0, 0, pages, heading, rows))

    def json(self) -> bytes:
        return msgspec.json.encode(self._results())

    def standings_csv(self) -> bytes:
        standings = self._results().standings
        tiebreaks = list(dict.fromkeys(name for row in standings for name in row.tiebreaks))
        columns = "rank name seed status points wins draws losses group group_rank".split()
        lines = [
            [*(getattr(row, name) for name in columns), *map(row.tiebreaks.get, tiebreaks)]
            for row in standings
        ]
        return _spreadsheet([[*columns, *tiebreaks], *lines])

    def matches_csv(self) -> bytes:
        columns = "match section group round state first second first_games second_games"
        header = [*columns.split(), "winner", "forfeit", "room"]
        return _spreadsheet([header, *map(_match_line, self._results().matches)])

    def _results(self) -> EventResults:
        state, programme = self._open()
        fixtures = state.draw.tournament.fixtures if state.draw else {}
        heading = programme.heading(state.changed_at, closed=self.closed)
        return EventResults(
            heading, programme.standings(), list(map(programme.calendar.row, fixtures))
        )

    def _open(self) -> tuple[EventState, Programme]:
        entries = entries_in(self.log) if isinstance(self.log, bytes) else self.log
        state = fold_what_holds(self.event_id, entries)
        if state.deleted:
            raise Refusal("no_such_event", "this event has been deleted")
        if self.closed and state.draw is not None:
            state.draw.tournament.stop()
            state.draw.review()
        programme = Programme(state, Turnout())
        programme.calendar.update()
        return state, programme


def _match_line(row: MatchRow) -> list[object]:
    names = [side.name if isinstance(side, Contestant) else None for side in row.sides]
    games = row.result.games if row.result else (None, None)
    winner = None if row.winner is None else names[row.winner]
    forfeit = "yes" if row.result and row.result.forfeit else None
    place = row.key, row.section, row.group, row.round, row.state
    return [*place, *names, *games, winner, forfeit, row.room]


def _spreadsheet(lines: Iterable[Sequence[object]]) -> bytes:
    """Excel reads a CSV as UTF-8 only if it starts with a byte order mark."""
    text = io.StringIO()
    csv.writer(text).writerows([map(_cell, line) for line in lines])
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:g}"
    # A spreadsheet would run this as a formula. After an apostrophe it stays text.
    return f"'{value}" if isinstance(value, str) and value[:1] in _FORMULA_MARKS else value
