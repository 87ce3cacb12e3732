"""A started tournament's matches: the engine's fixtures, and the room in which each is played."""

from collections import Counter
from dataclasses import dataclass

from tilerace.domain.ids import derived_id
from tilerace.tournaments.state import formats
from tilerace_engine.tournament import AnyFormat, Fixture, Result
from tilerace_engine.tournament.fixtures import Places
from tilerace_engine.tournament.heats import HeatsTournament

_FAULTS_TO_REFER = 2


@dataclass(slots=True)
class RoomAssignment:
    room: str
    attempt: int
    at: int
    is_stopping: bool = False
    """A host has asked for its race to end now."""


class Matches:
    def __init__(self, chosen: AnyFormat, entrants: int, secret: str) -> None:
        self.format = chosen
        self.tournament = chosen.start(entrants)
        self.planned_rounds = formats.planned_rounds(chosen, entrants)
        self.live: dict[str, RoomAssignment] = {}
        self.played: dict[str, RoomAssignment] = {}
        self.rooms: list[str] = []
        self.abandoned: dict[str, None] = {}
        """Rooms that may still be open, though their matches no longer count."""
        self.extra_wait_s = Counter[tuple[str, int]]()
        self.referred: set[tuple[str, int]] = set()
        """Matches that are left to the host, each with its attempt."""
        self._faults = Counter[str]()
        self._secret = secret

    def fixture(self, match: str) -> Fixture:
        return self.tournament.fixtures[match]

    def is_referred(self, fixture: Fixture) -> bool:
        return (fixture.id, fixture.attempt) in self.referred

    def is_waiting(self, fixture: Fixture) -> bool:
        """Whether it needs only its players to get a room."""
        is_handled = fixture.id in self.live or self.is_referred(fixture)
        return fixture.state == "ready" and not is_handled

    def assign_room(self, match: str, at: int) -> None:
        attempt = self.fixture(match).attempt
        room = derived_id(f"{self._secret}:{match}:{attempt}".encode())
        self.live[match] = RoomAssignment(room, attempt, at)
        self.rooms.append(room)

    def record(self, match: str, result: Result | Places) -> None:
        if isinstance(result, Result):
            self.tournament.record(match, result)
        else:
            assert isinstance(self.tournament, HeatsTournament)
            self.tournament.record_places(match, result)
        self.played[match] = self.live.pop(match)

    def void(self, match: str) -> None:
        """A match that a fault has ended is played again once, and then left to the host."""
        del self.live[match]
        self._faults[match] += 1
        self.tournament.correct(match, None)
        if self._faults[match] >= _FAULTS_TO_REFER:
            self.referred.add((match, self.fixture(match).attempt))

    def extend(self, match: str, seconds: int) -> None:
        self.extra_wait_s[match, self.fixture(match).attempt] += seconds

    def reconcile(self) -> tuple[list[str], list[str]]:
        """Drops the rooms that no longer belong to a fixture, after a change in the engine.

        Returns the fixtures that the engine has added, changed or removed since the last call,
        and those rooms.
        """
        changed, dropped = self.tournament.take_changed(), []
        for match in changed:
            fixture = self.tournament.fixtures.get(match)
            state, attempt = (fixture.state, fixture.attempt) if fixture else (None, None)
            live = self.live.get(match)
            if live is not None and (state, attempt) != ("ready", live.attempt):
                dropped.append(self.live.pop(match).room)
                # An arena's last games, and a race that never counted, may as well be finished.
                is_harmless = fixture is not None and fixture.section in ("arena", "friendly")
                if not (is_harmless and state == "cancelled"):
                    self.abandoned[live.room] = None
            played = self.played.get(match)
            if played is not None and (
                state != "done" or fixture is None or fixture.automatic or attempt != played.attempt
            ):
                dropped.append(self.played.pop(match).room)
        return changed, dropped
