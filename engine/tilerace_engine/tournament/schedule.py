"""Fixtures whose sides are known beforehand. Each entrant plays theirs in order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tilerace_engine.tournament.fixture_table import Copyable, FixtureTable
from tilerace_engine.tournament.fixtures import Fixture, Result
from tilerace_engine.tournament.standings import RankKey


class Outcome(Struct, array_like=True, frozen=True, gc=False):
    """One round as one entrant saw it. They were `absent` if they were not in its pairing."""

    kind: Literal["played", "forfeit", "bye", "absent", "unfinished"]
    opponent: int | None = None
    points: float = 0.0
    games: int = 0
    round: int = 0


Card = Sequence[Outcome]


class Schedule(Copyable):
    def __init__(self, fixture_table: FixtureTable) -> None:
        self._fixture_table = fixture_table
        self._ids: dict[int, tuple[str, ...]] = {}
        self._cards: dict[int, Card] = {}
        """In step with `_ids`, so that a table need not read every fixture."""
        self._finished: dict[int, int] = {}
        """How many outcomes at the start of each card are known to be finished."""

    def card(self, entrant: int) -> Card:
        return self._cards.get(entrant, ())

    def add(self, fixtures: Sequence[Fixture]) -> None:
        """A fixture that is here already keeps its place in its entrants' order."""
        for fixture in fixtures:
            self._put(self._fixture_table.unopposed(fixture) or fixture)
        self.resume(who for it in fixtures if it.state != "ready" for who in it.entrants)

    def remove(self, fixtures: Sequence[Fixture]) -> None:
        for fixture in fixtures:
            self._fixture_table.remove(fixture)
            for entrant in fixture.entrants:
                ids, card = self._ids[entrant], self._cards[entrant]
                at = ids.index(fixture.id)
                self._finished[entrant] = min(at, self._finished[entrant])
                self._ids[entrant] = ids[:at] + ids[at + 1 :]
                self._cards[entrant] = (*card[:at], *card[at + 1 :])
        self.resume(entrant for fixture in fixtures for entrant in fixture.entrants)

    def decide(self, fixture: Fixture, result: Result | None) -> None:
        if result is None:
            self.add([fixture.cleared()])
        else:
            self._put(fixture.decided(result))
            self.resume(fixture.entrants)

    def walk_over(self, entrant: int) -> None:
        self.reopen(self._open(entrant))

    def walkovers(self, entrant: int) -> list[Fixture]:
        fixtures = [self._fixture_table.fixtures[name] for name in self._ids.get(entrant, ())]
        return [it for it in fixtures if it.automatic and len(it.entrants) == 2]

    def reopen(self, fixtures: Iterable[Fixture]) -> None:
        """One against someone who has left becomes a walkover again."""
        self.add([fixture.cleared() for fixture in fixtures])

    def is_idle(self, entrant: int) -> bool:
        return next(self._open(entrant), None) is None

    def _open(self, entrant: int) -> Iterator[Fixture]:
        start = self._finished.get(entrant, 0)
        ids, card = self._ids.get(entrant, ())[start:], self.card(entrant)[start:]
        for name, outcome in zip(ids, card, strict=True):
            if outcome.kind == "unfinished" and self._fixture_table.fixtures[name].open:
                yield self._fixture_table.fixtures[name]

    def _put(self, fixture: Fixture) -> None:
        self._fixture_table.put(fixture)
        is_finished = fixture.result is not None
        for entrant in fixture.entrants:
            ids, card = self._ids.get(entrant, ()), self._cards.get(entrant, ())
            outcome, finished = _outcome(fixture, entrant), self._finished.get(entrant, 0)
            if fixture.id in ids:
                at = ids.index(fixture.id)
                self._cards[entrant] = (*card[:at], outcome, *card[at + 1 :])
            else:
                at = len(ids)
                self._ids[entrant], self._cards[entrant] = (*ids, fixture.id), (*card, outcome)
            self._finished[entrant] = at + is_finished if at <= finished else finished

    def resume(self, entrants: Iterable[int]) -> None:
        for entrant in dict.fromkeys(entrants):
            fixture = self._next(entrant)
            if fixture and all(self._next(other) is fixture for other in fixture.entrants):
                self._fixture_table.put(replace(fixture, state="ready"))

    def _next(self, entrant: int) -> Fixture | None:
        return None if entrant in self._fixture_table.playing else next(self._open(entrant), None)


def direct_points(entrant: int, card: Card, rank_keys: Mapping[int, RankKey]) -> float:
    """What an entrant scored against those with whom they are tied."""
    tied = [
        it
        for it in card
        if it.opponent is not None and rank_keys[it.opponent] == rank_keys[entrant]
    ]
    return sum([outcome.points for outcome in tied], 0.0)


def match_scores(card: Card) -> list[float]:
    return [outcome.points for outcome in card if outcome.kind in ("played", "forfeit")]


def _outcome(fixture: Fixture, entrant: int) -> Outcome:
    side = fixture.sides.index(entrant)
    opponent, result = fixture.sides[1 - side], fixture.result
    if not isinstance(opponent, int):
        return Outcome("bye", None, 1.0, 0, fixture.round)
    if result is None:
        return Outcome("unfinished", opponent, 0.0, 0, fixture.round)
    kind: Literal["forfeit", "played"] = "forfeit" if result.forfeit else "played"
    return Outcome(kind, opponent, result.points(side), result.games[side], fixture.round)
