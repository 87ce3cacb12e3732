"""The rows of a tournament's matches, indexed by the views that show them."""

from collections import Counter, deque
from collections.abc import Iterator

from tilerace.protocol.tournament_views import MatchRow
from tilerace.tournaments.state.tournament import Changes, TournamentState
from tilerace.tournaments.views.rows import TransientState, match_row
from tilerace_engine.tournament import Fixture

_WIDEST_BRACKET_ROUND = 128
"""A wider round is a list of its own, so that the rest of the bracket fits one page."""
_NEW_A_TURN = 125
_URGENCY = {"referred": 0, "waiting": 1, "live": 2}


class MatchIndex:
    """An update costs as much as has changed, however many entrants there are."""

    def __init__(self, state: TournamentState, transient: TransientState) -> None:
        self.stages: dict[str, None] = {}
        """The views that between them hold every match, in the order of play."""
        self._state = state
        self._transient = transient
        self._rows: dict[str, MatchRow] = {}
        self._views_of: dict[str, list[str]] = {}
        self._by_view: dict[str, dict[str, None]] = {}
        self._widths = Counter[tuple[str, int]]()
        self._stale = dict.fromkeys(state.matches.tournament.fixtures if state.matches else ())
        self._new = deque[str]()
        self.update()
        while self.is_busy:
            self.update()

    @property
    def is_busy(self) -> bool:
        """Whether some new matches are not in their views yet."""
        return bool(self._new)

    def invalidate(self, changes: Changes) -> None:
        """Marks rows for the next `update`, so that several changes to one are handled once."""
        self._stale.update(dict.fromkeys(changes.matches))
        for number in changes.entrants:
            self._stale.update(self._by_view.get(f"entrant:{number}", {}))

    def update(self) -> set[int]:
        """Returns the numbers of the entrants whose matches have changed.

        A large draw is added over several calls, so that no room waits for it.
        """
        if not self._stale and not self._new:
            return set()
        stale, self._stale = self._stale, {}
        fixtures = self._state.started().tournament.fixtures
        if not self._widths:
            self._widths.update((fixture.section, fixture.round) for fixture in fixtures.values())
        for match in stale.keys() & self._rows.keys():
            del self._rows[match]
        self._new.extend(match for match in stale if match not in self._views_of)
        known = [match for match in stale if match in self._views_of]
        added = [self._new.popleft() for _ in range(min(_NEW_A_TURN, len(self._new)))]
        touched = set[str]()
        for match in known + added:
            old = self._views_of.get(match, [])
            new = self._views(fixtures[match]) if match in fixtures else []
            if new != old:
                self._reindex(match, old, new)
            touched.update(old, new)
            if "live" in new:
                # The header reads all of these, and would otherwise build them in one turn.
                self.row(match)
        return {int(view.partition(":")[2]) for view in touched if view.startswith("entrant:")}

    def row(self, match: str) -> MatchRow:
        if match not in self._rows:
            fixture = self._state.started().fixture(match)
            self._rows[match] = match_row(self._state, fixture, self._transient)
        return self._rows[match]

    def matches(self, view: str) -> Iterator[str]:
        """Not a copy, since an arena's lists grow for hours."""
        matches = self._by_view.get(view, {})
        if view == "live":
            return iter(sorted(matches, key=lambda match: _URGENCY[self.row(match).state]))
        return self.latest_first(view) if view == "arena" else iter(matches)

    def latest_first(self, view: str) -> Iterator[str]:
        return reversed(self._by_view.get(view, {}))

    def listing(self, match: str) -> str | None:
        """Which of the `stages` holds it. None until it has been added."""
        return self._views_of[match][0] if match in self._views_of else None

    def size(self, view: str) -> int:
        return len(self._by_view.get(view, ()))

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
        if fixture.is_race:
            return f"heat:{fixture.round}"
        is_wide = self._widths[section, fixture.round] > _WIDEST_BRACKET_ROUND
        if section in ("group", "swiss") or (is_wide and section != "arena"):
            return f"{section}:{fixture.round}"
        return section

    def _reindex(self, match: str, old: list[str], new: list[str]) -> None:
        for view in set(old).difference(new):
            del self._by_view[view][match]
            if not self._by_view[view]:
                self.stages.pop(view, None)
        for view in new:
            self._by_view.setdefault(view, {})[match] = None
        if new:
            self._views_of[match] = new
            self.stages[new[0]] = None
        else:
            del self._views_of[match]
