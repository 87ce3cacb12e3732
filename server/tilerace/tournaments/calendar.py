"""The rows of a tournament's matches, filed under the views that show them."""

from collections import Counter

from tilerace.protocol.event_views import MatchRow
from tilerace.tournaments.rows import match_row
from tilerace.tournaments.state import EventState
from tilerace.tournaments.turnout import Turnout
from tilerace_engine.tournament import Fixture

_WIDEST_BRACKET_ROUND = 128
"""A wider round is a list of its own, so that the rest of the bracket fits one page."""
_URGENCY = {"referred": 0, "waiting": 1, "live": 2}


class Calendar:
    """Keeping it up to date costs as much as has changed, whatever the size of the field."""

    def __init__(self, state: EventState, turnout: Turnout) -> None:
        self.stages: dict[str, None] = {}
        """The views that between them hold every match, in the order of play."""
        self._state = state
        self._turnout = turnout
        self._rows: dict[str, MatchRow] = {}
        self._views_of: dict[str, list[str]] = {}
        self._filed: dict[str, dict[str, None]] = {}
        self._widths = Counter[tuple[str, int]]()

    def update(self) -> set[int]:
        """Gives the numbers of the entrants whose matches have changed."""
        if (draw := self._state.draw) is None:
            return set()
        while draw.renamed:
            draw.changed.update(self._filed.get(f"entrant:{draw.renamed.pop()}", {}))
        changed, draw.changed = draw.changed, {}
        fixtures = draw.tournament.fixtures
        if not self._widths:
            self._widths.update((fixture.section, fixture.round) for fixture in fixtures.values())
        touched = set[str]()
        for match in changed:
            self._rows.pop(match, None)
            old = self._views_of.pop(match, [])
            new = self._views(fixtures[match]) if match in fixtures else []
            self._refile(match, old, new)
            touched.update(old, new)
        return {int(view.partition(":")[2]) for view in touched if view.startswith("entrant:")}

    def row(self, match: str) -> MatchRow:
        if match not in self._rows:
            fixture = self._state.started().fixture(match)
            self._rows[match] = match_row(self._state, fixture, self._turnout)
        return self._rows[match]

    def matches(self, view: str) -> list[str]:
        matches = list(self._filed.get(view, ()))
        if view == "live":
            matches.sort(key=lambda match: _URGENCY[self.row(match).state])
        return matches[::-1] if view == "arena" else matches

    def size(self, view: str) -> int:
        return len(self._filed.get(view, ()))

    def _views(self, fixture: Fixture) -> list[str]:
        views = [self._stage_of(fixture)]
        views += [f"entrant:{entrant.number}" for entrant in self._state.entrants_of(fixture)]
        if fixture.state == "ready":
            views.append("live")
        elif fixture.state == "done" and not fixture.automatic:
            views.append("done")
        return views

    def _stage_of(self, fixture: Fixture) -> str:
        section = fixture.section
        if section in ("final", "third"):
            return "winners"
        is_wide = self._widths[section, fixture.round] > _WIDEST_BRACKET_ROUND
        if section in ("group", "swiss") or (is_wide and section != "arena"):
            return f"{section}:{fixture.round}"
        return section

    def _refile(self, match: str, old: list[str], new: list[str]) -> None:
        for view in old:
            if view not in new:
                del self._filed[view][match]
                if not self._filed[view]:
                    self.stages.pop(view, None)
        for view in new:
            self._filed.setdefault(view, {})[match] = None
        if new:
            self._views_of[match] = new
            self.stages[new[0]] = None
