"""Rounds in which everyone races at once. A fixture is one room, with a side for each racer."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from tilerace_engine.errors import BadInput
from tilerace_engine.tournament.fixtures import Fixture, Places, Result, Section
from tilerace_engine.tournament.heat_rules import going_on, places_and_points, rooms_for, split
from tilerace_engine.tournament.standings import Placing, RankKey, Standing, Tabulation, ranked
from tilerace_engine.tournament.tournament import Ending, Tournament

MAX_ROUNDS = 10
_MAX_ROUNDS_WITH_EXTRA = 2 * MAX_ROUNDS
"""A knockout adds rounds until its field fits one room, which endless ties could prevent."""


class Draw(Struct, frozen=True, forbid_unknown_fields=True):
    """Who is in each room of a round."""

    heats: tuple[tuple[int, ...], ...]
    friendlies: tuple[tuple[int, ...], ...] = ()
    """Those who are out race among themselves. It does not count, and nobody waits for it."""


class HeatsTournament(Tournament):
    """Points, places and who is out all follow from the fixtures, and so from any correction."""

    def __init__(self, entrants: int, rounds: int, knockout: bool, seats: int) -> None:
        super().__init__(entrants)
        self._planned = rounds
        self._knockout = knockout
        self._seats = seats
        self._rounds: list[tuple[str, ...]] = []
        """The heats of each round that has been drawn."""

    @property
    def round(self) -> int:
        """The latest that has been drawn."""
        return len(self._rounds)

    @property
    def rounds(self) -> int:
        """As planned, unless a knockout has needed more."""
        return max(self._planned, self.round + (not self._is_last_round))

    @property
    def is_between_rounds(self) -> bool:
        return not self._fixture_table.open and not self.finished

    def draw(
        self,
        standings: Sequence[Standing],
        present: Collection[int],
        expected: Collection[int],
        playing_along: Collection[int],
    ) -> Draw | None:
        """The next round, or None if nobody is there for it.

        Those who are only `expected` get the seats that are left over, in case they come back.
        The standings are passed in, since a large table is too slow to work out in one go.
        """
        table = [it for it in standings if it.entrant not in self._fixture_table.left]
        contenders = [it for it in table if it.status == "playing"] or table
        if self._knockout and self.round + 1 >= self._planned and self.round:
            # Nobody enters the final by having missed the round before it.
            contenders = [it for it in contenders if it.placings[-1]] or contenders
        here = [it.entrant for it in contenders if it.entrant in present]
        away = [it.entrant for it in contenders if it.entrant not in present]
        rooms = max(1, rooms_for(len(here), self._seats))
        racers = [*here, *(it for it in away if it in expected)][: rooms * self._seats]
        if not racers or not any(it.entrant in present for it in table):
            return None
        others = set(playing_along).intersection(present).difference(racers)
        along = [it.entrant for it in table if it.entrant in others]
        return Draw(split(racers, rooms), split(along, rooms_for(len(along), self._seats)))

    def open_round(self, draw: Draw) -> None:
        if not self.is_between_rounds:
            raise BadInput("no round is due")
        seated = list(chain(*draw.heats, *draw.friendlies))
        staying = set(range(self.entrants)).difference(self._fixture_table.left)
        if not draw.heats or len(staying.intersection(seated)) != len(seated):
            raise BadInput("the draw must have a heat, and seat only entrants, each once")
        heats = self._new_fixtures("heat", draw.heats)
        if self._knockout:
            heats = self._with_cut(heats)
        for fixture in *heats, *self._new_fixtures("friendly", draw.friendlies):
            self._fixture_table.put(fixture)
        self._rounds.append(tuple(heat.id for heat in heats))
        self.version += 1

    def record_places(self, fixture: str, places: Places) -> None:
        if (found := self._find(fixture)).state != "ready":
            raise BadInput(f"{fixture} is not being played")
        if len(places) != len(found.sides):
            raise BadInput(f"{fixture} has {len(found.sides)} seats, not {len(places)}")
        self._finish(found, places)
        self.version += 1

    def placings_in(self, heat: Fixture) -> dict[int, Placing]:
        """By entrant, for those who raced in it and are not disqualified."""
        left = self._fixture_table.left
        places = {
            entrant: place
            for entrant, place in zip(heat.entrants, heat.places, strict=False)
            if place is not None and left.get(entrant) != "disqualified"
        }
        return {
            entrant: Placing(heat.id, place, points, out=place > (heat.advance or place))
            for entrant, (place, points) in places_and_points(places).items()
        }

    def _new_fixtures(self, section: Section, rooms: Sequence[tuple[int, ...]]) -> list[Fixture]:
        number, letter = self.round + 1, "H" if section == "heat" else "P"
        return [
            Fixture(f"{letter}{number}-{position}", section, number, position, sides, "ready")
            for position, sides in enumerate(rooms, 1)
        ]

    def _with_cut(self, heats: list[Fixture]) -> list[Fixture]:
        rounds_left = self._planned - self.round - 1
        if rounds_left <= 0 and len(heats) == 1:
            return [replace(heats[0], last_rounds=True)]
        rounds = [*map(self._heats_of, range(self.round)), heats]
        fields = [sum(len(heat.sides) for heat in each) for each in rounds]
        advance = going_on(fields[-1], len(heats), rounds_left, max(fields))
        return [replace(heat, advance=advance) for heat in heats]

    def _heats_of(self, index: int) -> list[Fixture]:
        return [self.fixtures[heat] for heat in self._rounds[index]]

    def _complete_rounds(self) -> Iterator[list[Fixture]]:
        """A round counts only once all its heats are over, so nobody leads by finishing sooner."""
        for heats in map(self._heats_of, range(self.round)):
            if all(heat.state == "done" for heat in heats):
                yield heats

    @property
    def _is_last_round(self) -> bool:
        if not self._knockout or not self._rounds:
            return self.round == self._planned
        return self._heats_of(-1)[0].last_rounds or self.round == _MAX_ROUNDS_WITH_EXTRA

    def _finish(self, fixture: Fixture, places: Places) -> None:
        self._fixture_table.put(replace(fixture, state="done", places=places))
        others = self.playable()
        if all(other.section == "friendly" for other in others):
            for friendly in others:
                self._fixture_table.put(replace(friendly, state="cancelled"))

    def _tabulate(self) -> Tabulation:
        rounds: list[dict[int, Placing]] = []
        # For each round, who was there for the one before. Nobody has missed an annulled heat.
        attended: list[Collection[int]] = [range(self.entrants)]
        for heats in self._complete_rounds():
            rounds.append({})
            attended.append(there := set[int]())
            for heat in heats:
                rounds[-1].update(placed := self.placings_in(heat))
                there.update(placed or heat.entrants)
                yield from (None for _ in heat.sides)
        lines = []
        for entrant in range(self.entrants):
            placings = tuple(each.get(entrant) for each in rounds)
            raced = list(filter(None, placings))
            status = self._status(entrant, out=bool(raced) and raced[-1].out)
            points, wins = sum(it.points for it in raced), sum(it.place == 1 for it in raced)
            losses = len(raced) - wins
            lines.append(
                Standing(entrant, None, status, points, wins, 0, losses, placings=placings)
            )
            yield
        table = ranked(lines, {line.entrant: self._rank_key(line, attended) for line in lines})
        for line in table:
            # Or someone who never came could stand on the podium, and score in a club's season.
            line.rank = line.rank if any(line.placings) else None
        return table

    def _rank_key(self, line: Standing, attended: Sequence[Collection[int]]) -> RankKey:
        if not self._knockout:
            return line.points, *(it.points if it else 0 for it in reversed(line.placings))
        reached = []
        for number, placing in enumerate(line.placings):
            if placing is not None:
                # Or staying away would be a safe way past everyone who raced and went out.
                is_earned = not placing.out or line.entrant in attended[number]
                reached.append((number if is_earned else -1, not placing.out, placing.points))
        return max(reached, default=())

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        """A host can annul a heat, by a loss for all, or have it raced again."""
        if fixture.section == "friendly" and fixture.state != "ready":
            raise BadInput("that race does not count, so there is nothing to correct")
        if result is None:
            for later in [it for it in self.fixtures.values() if it.round > fixture.round]:
                self._fixture_table.remove(later)
            del self._rounds[fixture.round :]
            self._fixture_table.put(replace(fixture, state="ready", places=()))
        elif result == Result(None, forfeit=True):
            self._finish(fixture, (None,) * len(fixture.sides))
        else:
            raise BadInput("a heat has no two sides: annul it, or have it raced again")

    def _ending_when_idle(self) -> Ending | None:
        if self._is_last_round:
            return "played_out"
        return "too_few" if self.entrants - len(self._fixture_table.left) < 2 else None

    def _walk_over(self, entrant: int) -> None:
        """The others race on. Someone who has left gets no seat in the next round."""

    def _late_entry_refusal(self) -> str | None:
        return "the last round has begun" if self._is_last_round else None

    def _seat(self, entrant: int) -> None:
        """A late entrant starts from nothing, in the next round."""
