"""Moves entrants through elimination fixtures, and back again after a correction."""

from collections.abc import Generator, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from msgspec.structs import replace

from tilerace_engine.tournament.fixture_table import Copyable, FixtureTable
from tilerace_engine.tournament.fixtures import (
    NOBODY,
    UNKNOWN,
    Fixture,
    LoserOf,
    PlaceIn,
    Result,
    Side,
    WinnerOf,
)
from tilerace_engine.tournament.layouts import FINAL, SECOND_FINAL
from tilerace_engine.tournament.standings import Standing


class Progress(NamedTuple):
    """How far an entrant has come. A greater one ranks higher."""

    contending: bool
    stage: int
    lives: int


class Bracket(Copyable):
    def __init__(self, fixture_table: FixtureTable, fixtures: list[Fixture]) -> None:
        self._fixture_table = fixture_table
        self._ids = [fixture.id for fixture in fixtures]
        self._qualified: dict[PlaceIn, Side] = {}
        self._fed: dict[str | PlaceIn, tuple[int, ...]] = {}
        for index, fixture in enumerate(fixtures):
            for feed in filter(None, fixture.feeds):
                source = feed if isinstance(feed, PlaceIn) else feed.fixture
                self._fed[source] = (*self._fed.get(source, ()), index)
            self._seat(fixture, self._sides(fixture))

    def fixtures(self) -> list[Fixture]:
        return [self._fixture_table.fixtures[name] for name in self._ids]

    def decide(self, fixture: Fixture, result: Result | None) -> None:
        if result is None:
            self._seat(fixture, fixture.sides)
        elif result.winner is None and not result.forfeit:
            self._fixture_table.put(replace(fixture.decided(result), winner=min(fixture.entrants)))
        else:
            self._fixture_table.put(fixture.decided(result))
        self._propagate([fixture.id])

    def walk_over(self, entrant: int) -> None:
        """A fixture that still waits for the other side becomes a walkover when that is known."""
        if entrant in self._fixture_table.playing:
            self.decide(self._fixture_table.fixtures[self._fixture_table.playing[entrant]], None)

    def undo_walkovers(self, entrant: int) -> None:
        """Also their byes, from which nobody went on."""
        for name in self._ids:
            fixture = self._fixture_table.fixtures[name]
            if fixture.automatic and entrant in fixture.sides:
                self.decide(fixture, None)

    def qualify(self, places: Mapping[PlaceIn, Side]) -> None:
        self._qualified.update(places)
        self._propagate(places)

    def fill(self, bye: Fixture, entrant: int) -> None:
        self._seat(bye, (bye.sides[0], entrant))
        self._propagate([bye.id])

    def leads_to_play(self, fixture: Fixture) -> bool:
        """Whether a match has begun that depends on this fixture."""
        later = [
            self._fixture_table.fixtures[self._ids[index]]
            for index in self._fed.get(fixture.id, ())
        ]
        return any(other.begun or (not other.open and self.leads_to_play(other)) for other in later)

    def progress(self) -> Generator[None, None, dict[int, Progress]]:
        """In steps, as part of a `Tabulation`."""
        reached = {}
        for fixture in self.fixtures():
            if fixture.sides != (UNKNOWN, UNKNOWN):
                reached.update({it: self._progress(it, fixture) for it in fixture.entrants})
                yield
        return reached

    def with_final_ranks(self, table: list[Standing]) -> list[Standing]:
        """The table, with first place left empty if the final had no winner."""
        finals = [self._fixture_table.fixtures.get(name) for name in (SECOND_FINAL, FINAL)]
        last = next((final for final in finals if final and final.state != "skipped"), None)
        if last is None or (last.state == "done" and last.winner is None):
            for line in table:
                line.rank = line.rank and max(line.rank, 2)
        return table

    def _progress(self, entrant: int, fixture: Fixture) -> Progress:
        undecided = fixture.result is None and entrant not in self._fixture_table.left
        lives = int(undecided or fixture.winner == entrant)
        stage = fixture.round
        if fixture.section in ("final", "third"):
            stage = len(self._ids) + (fixture.section == "final")
        elif fixture.section == "winners" and SECOND_FINAL in self._fixture_table.fixtures:
            # The losers' round that a defeat here leads to.
            stage, lives = max(1, 2 * fixture.round - 2), 2 * lives
        if fixture.id == FINAL and undecided and SECOND_FINAL in self._fixture_table.fixtures:
            lives += entrant == fixture.sides[0]
        return Progress(lives > 0 and fixture.section != "third", stage, lives)

    def _propagate(self, sources: Iterable[str | PlaceIn]) -> None:
        """In bracket order, so that a side which changes and changes back undoes no fixture."""
        due = [index for source in sources for index in self._fed.get(source, ())]
        heapify(due)
        while due:
            fixture = self._fixture_table.fixtures[self._ids[heappop(due)]]
            if (sides := self._sides(fixture)) != fixture.sides:
                self._seat(fixture, sides)
                for index in self._fed.get(fixture.id, ()):
                    heappush(due, index)

    def _seat(self, fixture: Fixture, sides: tuple[Side, ...]) -> None:
        fixture = replace(fixture.cleared(), sides=sides)
        if UNKNOWN not in sides:
            fixture = self._fixture_table.unopposed(fixture) or replace(fixture, state="ready")
        self._fixture_table.put(fixture)

    def _sides(self, fixture: Fixture) -> tuple[Side, Side]:
        if fixture.id == SECOND_FINAL:
            final = self._fixture_table.fixtures[FINAL]
            if final.result and (final.winner != final.sides[1] or NOBODY in final.sides):
                return NOBODY, NOBODY
        return self._side(fixture, 0), self._side(fixture, 1)

    def _side(self, fixture: Fixture, side: int) -> Side:
        match fixture.feeds[side]:
            case WinnerOf(source):
                return _winner_and_loser(self._fixture_table.fixtures[source])[0]
            case LoserOf(source):
                return _winner_and_loser(self._fixture_table.fixtures[source])[1]
            case PlaceIn() as place:
                return self._qualified.get(place, UNKNOWN)
            case _:
                return fixture.sides[side]


def _winner_and_loser(fixture: Fixture) -> tuple[Side, Side]:
    if fixture.state not in ("done", "skipped"):
        return UNKNOWN, UNKNOWN
    if fixture.winner is None:
        return NOBODY, NOBODY
    return fixture.winner, fixture.sides[fixture.sides[0] == fixture.winner]
