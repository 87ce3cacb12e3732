"""Round-robin groups, then an elimination bracket for the best of each."""

from tilerace_engine.tournament import layouts
from tilerace_engine.tournament.bracket import Bracket, Progress
from tilerace_engine.tournament.fixtures import NOBODY, UNKNOWN, Fixture, PlaceIn, Result, Side
from tilerace_engine.tournament.playoff_seeds import playoff_seeds
from tilerace_engine.tournament.round_robin import RoundRobinTournament
from tilerace_engine.tournament.standings import RankKey, Standing, Status, Tabulation, ranked


class GroupsTournament(RoundRobinTournament):
    def __init__(self, entrants: int, groups: int, advance: int, third_place: bool) -> None:
        super().__init__(entrants, twice=False, groups=groups)
        self._advance = advance
        self._passed_over: set[int] = set()
        """Those who left before their group ended. Who leaves later gives a walkover instead."""
        self._kept_places: set[int] = set()
        """Those who were disqualified after their group ended, which leaves its order as it was."""
        layout = layouts.single(playoff_seeds(groups, advance), third_place)
        self._bracket = Bracket(self._fixture_table, layout)

    def disqualify(self, entrant: int) -> None:
        is_ranked = 0 <= entrant < self.entrants and self._status(entrant) != "disqualified"
        if is_ranked and not self._is_running(self._group_of[entrant]):
            self._kept_places.add(entrant)
        super().disqualify(entrant)

    def annul(self, entrant: int, is_annulled: bool = True) -> None:
        super().annul(entrant, is_annulled)
        self._qualify(self._group_of[entrant])

    def keeps_places(self, fixture: str) -> bool:
        return not self._kept_places.isdisjoint(self._group_members(fixture))

    def drop_kept_places(self, fixture: str) -> None:
        self._kept_places.difference_update(self._group_members(fixture))

    def _group_members(self, fixture: str) -> tuple[int, ...]:
        group = self._find(fixture).group
        return () if group is None else self._members[group]

    def _status_in_group(self, entrant: int) -> Status:
        return "playing" if entrant in self._kept_places else self._status(entrant)

    def _tabulate(self) -> Tabulation:
        """Points and tie-breaks are those of the group; `rank` takes in the playoff too."""
        progress = yield from self._bracket.progress()
        lines: list[Standing] = []
        rank_keys: dict[int, RankKey] = {}
        for group in self._members:
            running = self._is_running(group)
            for line in self._table(group):
                in_group = Progress(running and line.status == "playing", 0, 0)
                reached = progress.get(line.entrant, in_group)
                line.status = self._status(line.entrant, out=not (running or reached.lives))
                place = 0 if reached.stage else line.group_rank or 0
                rank_keys[line.entrant] = (*reached, -place)
                lines.append(line)
                yield
        return self._bracket.with_final_ranks(ranked(lines, rank_keys))

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        if fixture.group is None:
            self._bracket.decide(fixture, result)
        else:
            if result is None:
                self.drop_kept_places(fixture.id)
            super()._decide(fixture, result)
            self._qualify(fixture.group)
            # A match to replay may have been waiting for a playoff match that is now undone.
            self._schedule.resume(fixture.entrants)

    def _walk_over(self, entrant: int) -> None:
        group = self._group_of[entrant]
        if self._is_running(group):
            self._passed_over.add(entrant)
            super()._walk_over(entrant)
            self._qualify(group)
        else:
            self._bracket.walk_over(entrant)

    def _undo_walkovers(self, entrant: int) -> None:
        group = self._group_of[entrant]
        self._passed_over.discard(entrant)
        self._kept_places.discard(entrant)
        super()._undo_walkovers(entrant)
        if self._is_running(group):
            self._kept_places.difference_update(self._members[group])
        self._qualify(group)
        self._bracket.undo_walkovers(entrant)
        self._schedule.resume(self._members[group])

    def _seat(self, entrant: int) -> None:
        super()._seat(entrant)
        self._qualify(self._group_of[entrant])

    def _qualify(self, group: int) -> None:
        best: list[Side] = [UNKNOWN] * self._advance
        if not self._is_running(group):
            order = [line.entrant for line in self._table(group) if not line.annulled]
            best = [entrant for entrant in order if entrant not in self._passed_over]
            best += [NOBODY] * self._advance
        self._bracket.qualify(
            {PlaceIn(group, place): side for place, side in enumerate(best[: self._advance], 1)}
        )
