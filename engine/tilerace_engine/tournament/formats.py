"""The formats that a host can choose, with their options."""

from collections.abc import Mapping
from math import comb
from typing import NamedTuple

from msgspec import Struct

from tilerace_engine.errors import BadInput
from tilerace_engine.game import Rules, require_choices
from tilerace_engine.tournament import heats, layouts
from tilerace_engine.tournament.arena import ArenaTournament
from tilerace_engine.tournament.elimination import Elimination
from tilerace_engine.tournament.groups import GroupsTournament
from tilerace_engine.tournament.heat_rules import going_on, rooms_for
from tilerace_engine.tournament.layouts import depth
from tilerace_engine.tournament.round_robin import MAX_GROUP, RoundRobinTournament, rounds_to_meet
from tilerace_engine.tournament.swiss import SwissTournament
from tilerace_engine.tournament.swiss_pairing import MAX_ROUNDS
from tilerace_engine.tournament.tournament import MAX_ENTRANTS, Tournament

MAX_ARENA_MINUTES = 720
_MAX_GROUPS_MATCHES = 12_000
"""They are all drawn at the start, which must not hold up a server."""


class FormatSize(NamedTuple):
    """How much play a format takes if everyone shows."""

    rounds: int
    matches: int
    last_rounds: int = 0
    """How many of the rounds use the first-to-N of the last rounds."""
    spare_rounds: int = 0
    """Last rounds beyond `rounds` that may be needed."""


class Format(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def capacity(self) -> int:
        """The most entrants that it takes."""
        return MAX_ENTRANTS

    @property
    def room_seats(self) -> int:
        return 2

    def check(self, entrants: int) -> None:
        """Raise `BadInput` unless the format suits this many entrants."""
        if not 2 <= entrants <= self.capacity:
            raise BadInput(
                f"this format takes from 2 to {self.capacity:,} entrants, not {entrants:,}"
            )

    def check_play(self, rules: Rules, first_to: int) -> None:
        """Raise `BadInput` unless its matches can be played that way."""

    def start(self, entrants: int) -> Tournament:
        self.check(entrants)
        return self._start(entrants)

    def size(self, entrants: int) -> FormatSize:
        raise NotImplementedError

    def _start(self, entrants: int) -> Tournament:
        raise NotImplementedError


class Single(Format, frozen=True, kw_only=True, tag="single"):
    third_place: bool = False

    def size(self, entrants: int) -> FormatSize:
        matches = entrants - 1 + (self.third_place and entrants > 3)
        return FormatSize(depth(entrants), matches, min(2, depth(entrants)))

    def _start(self, entrants: int) -> Tournament:
        return Elimination(entrants, layouts.single(range(entrants), self.third_place))


class Double(Format, frozen=True, kw_only=True, tag="double"):
    def size(self, entrants: int) -> FormatSize:
        rounds = 2 * depth(entrants)
        # Past 4 entrants, the winners' final is played before the last two rounds of the losers.
        return FormatSize(rounds, 2 * entrants - 2, min(rounds, 3 + (depth(entrants) > 2)), 1)

    def _start(self, entrants: int) -> Tournament:
        return Elimination(entrants, layouts.double(range(entrants)))


class RoundRobin(Format, frozen=True, kw_only=True, tag="round-robin"):
    twice: bool = False

    @property
    def capacity(self) -> int:
        return MAX_GROUP

    def size(self, entrants: int) -> FormatSize:
        times = 1 + self.twice
        return FormatSize(times * rounds_to_meet(entrants), times * comb(entrants, 2))

    def _start(self, entrants: int) -> Tournament:
        return RoundRobinTournament(entrants, self.twice)


class Groups(Format, frozen=True, kw_only=True, tag="groups"):
    groups: int | None = None
    """None makes groups of about four, or of twice `advance` if that is more."""
    advance: int = 2
    """How many of each group enter the playoff."""
    third_place: bool = False

    def __post_init__(self) -> None:
        require_choices(self, {"advance": range(1, 9)})
        if self.groups is not None:
            require_choices(self, {"groups": range(1, MAX_ENTRANTS // 2 + 1)})
        if self.groups == self.advance == 1:
            raise BadInput("a playoff needs two entrants: add a group, or let more advance")

    @property
    def capacity(self) -> int:
        return min(MAX_ENTRANTS, MAX_GROUP * (self.groups or MAX_ENTRANTS))

    def check(self, entrants: int) -> None:
        super().check(entrants)
        groups, smallest = self._groups(entrants), max(2, self.advance)
        if entrants < groups * smallest:
            raise BadInput(
                f"each group needs {smallest} entrants, which makes {groups * smallest:,} "
                f"in all, not {entrants:,}"
            )
        if self.size(entrants).matches > _MAX_GROUPS_MATCHES:
            raise BadInput(f"that makes over {_MAX_GROUPS_MATCHES:,} matches: use smaller groups")

    def size(self, entrants: int) -> FormatSize:
        groups = self._groups(entrants)
        size, larger = divmod(entrants, groups)
        playoff = Single(third_place=self.third_place).size(groups * self.advance)
        return FormatSize(
            rounds_to_meet(size + bool(larger)) + playoff.rounds,
            groups * comb(size, 2) + larger * size + playoff.matches,
            playoff.last_rounds,
        )

    def _groups(self, entrants: int) -> int:
        size, fewest = max(4, 2 * self.advance), 2 if self.advance == 1 else 1
        return self.groups or max(fewest, (entrants + size // 2) // size)

    def _start(self, entrants: int) -> Tournament:
        return GroupsTournament(entrants, self._groups(entrants), self.advance, self.third_place)


class Swiss(Format, frozen=True, kw_only=True, tag="swiss"):
    rounds: int | None = None
    """None plays as many as leave at most one entrant who has won them all."""

    def __post_init__(self) -> None:
        if self.rounds is not None:
            require_choices(self, {"rounds": range(1, MAX_ROUNDS + 1)})

    def check(self, entrants: int) -> None:
        super().check(entrants)
        if self.size(entrants).rounds > (most := rounds_to_meet(entrants)):
            raise BadInput(
                f"{self.rounds} rounds are too many for {entrants} entrants: "
                f"all have met after {most}"
            )

    def size(self, entrants: int) -> FormatSize:
        rounds = self.rounds or depth(entrants)
        return FormatSize(rounds, rounds * (entrants // 2))

    def _start(self, entrants: int) -> Tournament:
        return SwissTournament(entrants, self.size(entrants).rounds)


class Arena(Format, frozen=True, kw_only=True, tag="arena"):
    minutes: int = 30

    def __post_init__(self) -> None:
        require_choices(self, {"minutes": range(1, MAX_ARENA_MINUTES + 1)})

    def size(self, entrants: int) -> FormatSize:
        return FormatSize(rounds=0, matches=0)

    def _start(self, entrants: int) -> Tournament:
        return ArenaTournament(entrants)


class Heats(Format, frozen=True, kw_only=True, tag="heats"):
    rounds: int = 3
    knockout: bool = False
    """Whether the slowest go out in each round, and the last is a final. Else points add up."""
    seats: int = 200
    """The most in one room. A larger field is split."""
    break_s: int = 20
    """Between two rounds."""

    def __post_init__(self) -> None:
        rounds = range(1, heats.MAX_ROUNDS + 1)
        require_choices(self, {"rounds": rounds, "seats": range(9, 201), "break_s": range(1, 601)})

    @property
    def room_seats(self) -> int:
        return self.seats

    def check(self, entrants: int) -> None:
        super().check(entrants)
        if self.knockout and entrants <= self.rounds:
            raise BadInput(
                f"a knockout of {self.rounds} rounds needs {self.rounds + 1} entrants, "
                f"not {entrants}"
            )

    def check_play(self, rules: Rules, first_to: int) -> None:
        if rules.battle:
            raise BadInput("heats cannot be battles: attacks need a room of at most 8")
        if first_to > 1:
            raise BadInput("a heat is one race, so it has no first-to-N: add rounds instead")

    def size(self, entrants: int) -> FormatSize:
        racers, rooms = entrants, [rooms_for(entrants, self.seats)]
        while len(rooms) < self.rounds or (self.knockout and rooms[-1] > 1):
            if self.knockout:
                racers = rooms[-1] * going_on(racers, rooms[-1], self.rounds - len(rooms), entrants)
            rooms.append(rooms_for(racers, self.seats))
        return FormatSize(len(rooms), sum(rooms), int(self.knockout))

    def _start(self, entrants: int) -> Tournament:
        return heats.HeatsTournament(entrants, self.rounds, self.knockout, self.seats)


AnyFormat = Single | Double | RoundRobin | Groups | Swiss | Arena | Heats

FORMATS: Mapping[str, type[AnyFormat]] = {
    kind().kind: kind for kind in (Single, Double, RoundRobin, Groups, Swiss, Arena, Heats)
}
