"""Single and double elimination."""

from tilerace_engine.tournament.bracket import Bracket
from tilerace_engine.tournament.fixtures import NOBODY, Fixture, Result
from tilerace_engine.tournament.standings import Tabulation, ranked, tally
from tilerace_engine.tournament.tournament import Tournament


class Elimination(Tournament):
    def __init__(self, entrants: int, layout: list[Fixture]) -> None:
        super().__init__(entrants)
        self._bracket = Bracket(self._fixture_table, layout)

    def _tabulate(self) -> Tabulation:
        scores: list[list[float]] = [[] for _ in range(self.entrants)]
        for fixture in self.fixtures.values():
            if fixture.result and NOBODY not in fixture.sides:
                for side, entrant in enumerate(fixture.entrants):
                    scores[entrant].append(fixture.result.points(side))
                yield
        progress = yield from self._bracket.progress()
        lines = []
        for entrant, reached in progress.items():
            yield
            status = self._status(entrant, out=not reached.lives)
            lines.append(tally(entrant, scores[entrant], status))
        return self._bracket.with_final_ranks(ranked(lines, progress))

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        self._bracket.decide(fixture, result)

    def _walk_over(self, entrant: int) -> None:
        self._bracket.walk_over(entrant)

    def _undo_walkovers(self, entrant: int) -> None:
        self._bracket.undo_walkovers(entrant)

    def _late_entry_refusal(self) -> str | None:
        return None if self._free_byes() else "the bracket has no first-round bye left to fill"

    def _seat(self, entrant: int) -> None:
        self._bracket.fill(max(self._free_byes(), key=lambda bye: bye.entrants), entrant)

    def _free_byes(self) -> list[Fixture]:
        return [
            fixture
            for fixture in self.fixtures.values()
            if fixture.feeds == (None, None)
            and fixture.sides[1] == NOBODY
            and not self._bracket.leads_to_play(fixture)
        ]
