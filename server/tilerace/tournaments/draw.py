"""A started tournament: the engine's fixtures, and the room in which each is played."""

from collections import Counter
from dataclasses import dataclass

from tilerace.protocol.messages import Refusal
from tilerace.tournaments.keys import room_for
from tilerace_engine.tournament import AnyFormat, Arena, Fixture, Result, Swiss

_FAULTS_TO_REFER = 2


@dataclass(slots=True)
class Call:
    room: str
    attempt: int
    at: int


class Draw:
    def __init__(self, chosen: AnyFormat, entrants: int, secret: str) -> None:
        self.format = chosen
        self.tournament = chosen.start(entrants)
        self.swiss_rounds = chosen.extent(entrants).rounds if isinstance(chosen, Swiss) else None
        self.live: dict[str, Call] = {}
        self.played: dict[str, Call] = {}
        self.rooms: list[str] = []
        self.abandoned: dict[str, None] = {}
        """Rooms that may still be open, though their matches no longer count."""
        self.extra_wait_s = Counter[tuple[str, int]]()
        self.referred: set[tuple[str, int]] = set()
        self.changed: dict[str, None] = {}
        """Fixtures whose rows are out of date. Whoever shows them takes them out."""
        self.renamed: set[int] = set()
        self._faults = Counter[str]()
        self._secret = secret
        self.review()

    def fixture(self, match: str) -> Fixture:
        if match not in self.tournament.fixtures:
            raise Refusal("not_now", "there is no such match")
        return self.tournament.fixtures[match]

    def is_referred(self, fixture: Fixture) -> bool:
        return (fixture.id, fixture.attempt) in self.referred

    def is_waiting(self, fixture: Fixture) -> bool:
        is_taken_up = fixture.id in self.live or self.is_referred(fixture)
        return fixture.state == "ready" and not is_taken_up

    def call(self, match: str, at: int) -> None:
        attempt = self.fixture(match).attempt
        self.live[match] = Call(room_for(self._secret, match, attempt), attempt, at)
        self.rooms.append(self.live[match].room)
        self.changed[match] = None

    def record(self, match: str, result: Result) -> None:
        self.tournament.record(match, result)
        self.played[match] = self.live.pop(match)

    def void(self, match: str) -> None:
        """A match that a fault has ended is played again once, and then left to the host."""
        del self.live[match]
        self._faults[match] += 1
        self.tournament.correct(match, None)
        if self._faults[match] >= _FAULTS_TO_REFER:
            self.referred.add((match, self.fixture(match).attempt))

    def extend(self, match: str, seconds: int) -> None:
        if not self.is_waiting(fixture := self.fixture(match)):
            raise Refusal("not_now", "that match is not waiting for anyone")
        self.extra_wait_s[match, fixture.attempt] += seconds
        self.changed[match] = None

    def review(self) -> None:
        """After a change, let go of the rooms that no longer belong to a fixture."""
        for match in self.tournament.take_changed():
            self.changed[match] = None
            fixture = self.tournament.fixtures.get(match)
            state, attempt = (fixture.state, fixture.attempt) if fixture else (None, None)
            call = self.live.get(match)
            if call is not None and (state, attempt) != ("ready", call.attempt):
                del self.live[match]
                # When an arena's time is up, its last games may as well be finished.
                if not (isinstance(self.format, Arena) and state == "cancelled"):
                    self.abandoned[call.room] = None
            call = self.played.get(match)
            if call is not None and (
                state != "done" or fixture is None or fixture.automatic or attempt != call.attempt
            ):
                del self.played[match]
