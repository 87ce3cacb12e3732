"""The one interface of every format. Its state follows from the calls made and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from typing import Literal, NamedTuple

from tilerace_engine.errors import BadInput
from tilerace_engine.tournament.fixture_table import Copyable, FixtureTable, Leaving
from tilerace_engine.tournament.fixtures import Fixture, Pairing, PairingJob, Result
from tilerace_engine.tournament.standings import Standing, Status, Tabulation

MAX_ENTRANTS = 5000

Ending = Literal["played_out", "stopped", "no_pairing", "too_few"]


class Consequences(NamedTuple):
    undone: list[Fixture]
    """Played or in play, as they are before the change."""
    reopened: list[Fixture]
    """Walkovers that will be played after all."""


class Tournament(Copyable, ABC):
    """A running tournament. A call that is refused raises `BadInput` and changes nothing."""

    def __init__(self, entrants: int) -> None:
        self.entrants = entrants
        self.version = 0
        """Grows with every change, which tells whether a pairing job's answer is stale."""
        self.annulled: frozenset[int] = frozenset()
        """Entrants who have left, and whose matches count for nobody."""
        self._fixture_table = FixtureTable()

    @property
    def fixtures(self) -> Mapping[str, Fixture]:
        return self._fixture_table.fixtures

    @property
    def ending(self) -> Ending | None:
        """Why the tournament is over, or None while it runs."""
        if self._fixture_table.stopped:
            return "stopped"
        return None if self._fixture_table.open else self._ending_when_idle()

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def has_later_fixtures(self) -> bool:
        """Whether any fixture waits for another."""
        return self._fixture_table.open > len(self._fixture_table.ready)

    def playable(self) -> list[Fixture]:
        """The fixtures that are ready. Nobody is in two of them."""
        return list(self._fixture_table.ready.values())

    def playing(self, entrant: int) -> Fixture | None:
        """The ready fixture that this entrant is in."""
        return self._fixture_table.ready.get(self._fixture_table.playing.get(entrant, ""))

    def take_changed(self) -> list[str]:
        """The fixtures added, changed or removed since the last call."""
        changed, self._fixture_table.changed = self._fixture_table.changed, {}
        return list(changed)

    def standings(self) -> list[Standing]:
        """Everyone, best first."""
        steps = self._tabulate()
        try:
            while True:
                next(steps)
        except StopIteration as done:
            return list(done.value)

    def standings_in_steps(self) -> Tabulation:
        """As they are now, whatever happens before the last step."""
        return deepcopy(self)._tabulate()

    def record(self, fixture: str, result: Result) -> None:
        if self._find(fixture).state != "ready":
            raise BadInput(f"{fixture} is not being played")
        self._decide(self.fixtures[fixture], result)
        self.version += 1

    def correct(self, fixture: str, result: Result | None, pair_again: bool = False) -> None:
        """Change a result, or with None have the fixture played again.

        `pair_again` also takes back the later rounds of a Swiss, which otherwise stand.
        """
        found = self._find(fixture)
        if len(found.entrants) < len(found.sides) or found.state not in ("ready", "done"):
            raise BadInput(f"{fixture} has no result to correct")
        if result is None and self._fixture_table.stopped:
            raise BadInput("the event was stopped, so no match can be played again")
        if pair_again:
            self._unpair_after(found)
        self._decide(found, result)
        self.version += 1

    def would_undo(
        self, fixture: str, result: Result | None, pair_again: bool = False
    ) -> list[Fixture]:
        """The other fixtures, played or in play, that this correction would undo."""
        undone = self.dry_run(lambda trial: trial.correct(fixture, result, pair_again)).undone
        return [other for other in undone if other.id != fixture]

    def dry_run(self, change: Callable[["Tournament"], None]) -> Consequences:
        """Makes the change to a copy."""
        trial = deepcopy(self)
        trial.take_changed()
        change(trial)
        touched = [self.fixtures[name] for name in trial.take_changed()]
        walkovers = [it for it in touched if it.automatic and len(it.entrants) == 2]
        open_sides = {(it.id, it.sides) for it in trial.fixtures.values() if it.open}
        return Consequences(
            [it for it in touched if it.begun],
            [it for it in walkovers if (it.id, it.sides) in open_sides],
        )

    def keeps_places(self, fixture: str) -> bool:
        """Whether someone in this fixture's group was disqualified after it ended."""
        return False

    def drop_kept_places(self, fixture: str) -> None:
        """Rank them last in that group, as if they had been disqualified while it played."""

    def withdraw(self, entrant: int) -> None:
        if entrant in self._fixture_table.left:
            raise BadInput("this entrant has left the event already")
        self._leave(entrant, "withdrawn")

    def disqualify(self, entrant: int) -> None:
        self._leave(entrant, "disqualified")

    def reinstate(self, entrant: int) -> None:
        """Undo a withdrawal or a disqualification, and its walkovers where the format can."""
        if entrant not in self._fixture_table.left:
            raise BadInput("this entrant has not left the event")
        if self._fixture_table.stopped:
            raise BadInput("the event was stopped, so nobody can come back")
        del self._fixture_table.left[entrant]
        self.annulled -= {entrant}
        self._undo_walkovers(entrant)
        self.version += 1

    def annul(self, entrant: int, is_annulled: bool = True) -> None:
        """Leave all the matches of someone who has left out of the table, or count them again."""
        raise BadInput("only the results of a round robin or a group can be annulled")

    def why_closed(self) -> str | None:
        """Why no late entrant can be admitted now, or None if one can."""
        if self.finished:
            return "the event is over"
        if self.entrants == MAX_ENTRANTS:
            return f"an event takes at most {MAX_ENTRANTS:,} entrants"
        return self._late_entry_refusal()

    def admit(self) -> int:
        """Add a late entrant as the last seed, which is returned."""
        if reason := self.why_closed():
            raise BadInput(reason)
        self._seat(self.entrants)
        self.entrants += 1
        self.version += 1
        return self.entrants - 1

    def pairing_job(self, free: Collection[int] = ()) -> PairingJob | None:
        """Work for another process, if pairs are due. An arena pairs only those who are `free`."""
        return None

    def pair(self, pairing: Pairing) -> None:
        """Apply the answer of a pairing job."""
        if self.finished:
            raise BadInput("the event is over")
        self._pair(pairing)
        self.version += 1

    def stop(self) -> None:
        """End for good on the current standings. Open fixtures are cancelled and do not count."""
        if not self.finished:
            self._fixture_table.stop()
            self.version += 1

    def _find(self, fixture: str) -> Fixture:
        if fixture not in self.fixtures:
            raise BadInput(f"there is no fixture {fixture[:20]!r}")
        return self.fixtures[fixture]

    def _leave(self, entrant: int, how: Leaving) -> None:
        if not 0 <= entrant < self.entrants:
            raise BadInput(f"there is no entrant {entrant}")
        self._fixture_table.left[entrant] = how
        self._walk_over(entrant)
        self.version += 1

    def _status(self, entrant: int, out: bool = False) -> Status:
        return self._fixture_table.left.get(entrant) or ("out" if out else "playing")

    def _ending_when_idle(self) -> Ending | None:
        return "played_out"

    def _pair(self, pairing: Pairing) -> None:
        raise BadInput("this format makes its own pairs")

    def _undo_walkovers(self, entrant: int) -> None:
        """Where play has moved on, as in an arena, they stand."""

    def _unpair_after(self, fixture: Fixture) -> None:
        """Only a Swiss has pairs that follow from earlier scores."""

    @abstractmethod
    def _tabulate(self) -> Tabulation: ...

    @abstractmethod
    def _decide(self, fixture: Fixture, result: Result | None) -> None: ...

    @abstractmethod
    def _walk_over(self, entrant: int) -> None: ...

    @abstractmethod
    def _late_entry_refusal(self) -> str | None: ...

    @abstractmethod
    def _seat(self, entrant: int) -> None: ...
