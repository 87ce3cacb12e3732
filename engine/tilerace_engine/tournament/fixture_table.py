"""Every fixture of a tournament, with the indexes that keep one result cheap."""

from copy import copy, deepcopy
from typing import Literal, Self

from msgspec.structs import replace

from tilerace_engine.tournament.fixtures import Fixture, Result

Leaving = Literal["withdrawn", "disqualified"]


class Copyable:
    """State that a dry run can copy quickly, because its containers hold only immutable values."""

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        clone = memo[id(self)] = copy(self)
        for name, value in vars(self).items():
            setattr(
                clone, name, deepcopy(value, memo) if isinstance(value, Copyable) else copy(value)
            )
        return clone


class FixtureTable(Copyable):
    def __init__(self) -> None:
        self.fixtures: dict[str, Fixture] = {}
        self.ready: dict[str, Fixture] = {}
        self.playing: dict[int, str] = {}
        self.left: dict[int, Leaving] = {}
        self.changed: dict[str, None] = {}
        self.open = 0
        self.stopped = False
        # Kept apart from the fixtures, since a Swiss round that is paired again reuses its ids.
        self._attempts: dict[str, int] = {}

    def put(self, fixture: Fixture) -> None:
        if self.stopped and fixture.open:
            fixture = replace(fixture, state="cancelled")
        if fixture.id in self.fixtures:
            self._unindex(self.fixtures[fixture.id])
        if fixture.state == "ready":
            attempt = self._attempts[fixture.id] = self._attempts.get(fixture.id, 0) + 1
            fixture = self.ready[fixture.id] = replace(fixture, attempt=attempt)
            for entrant in fixture.sides:
                if isinstance(entrant, int):
                    self.playing[entrant] = fixture.id
        self.open += fixture.open
        self.fixtures[fixture.id] = fixture
        self.changed[fixture.id] = None

    def remove(self, fixture: Fixture) -> None:
        self._unindex(self.fixtures.pop(fixture.id))
        self.changed[fixture.id] = None

    def stop(self) -> None:
        self.stopped = True
        for fixture in [fixture for fixture in self.fixtures.values() if fixture.open]:
            self.put(fixture)

    def unopposed(self, fixture: Fixture) -> Fixture | None:
        """The fixture as a bye or a walkover, or None if both its sides are there to play it."""
        one, other = fixture.sides
        first = isinstance(one, int) and one not in self.left
        second = isinstance(other, int) and other not in self.left
        if first and second:
            return None
        if not fixture.entrants:
            return replace(fixture, state="skipped")
        forfeit = any(entrant in self.left for entrant in fixture.entrants)
        result = Result(0 if first else 1 if second else None, forfeit=forfeit)
        return fixture.decided(result, automatic=True)

    def _unindex(self, fixture: Fixture) -> None:
        self.open -= fixture.open
        if self.ready.pop(fixture.id, None):
            for entrant in fixture.entrants:
                # A correction may have seated them elsewhere already.
                if self.playing.get(entrant) == fixture.id:
                    del self.playing[entrant]
