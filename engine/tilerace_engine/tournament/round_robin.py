"""Everyone meets everyone: a whole tournament, or each group before a playoff."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tilerace_engine.errors import BadInput
from tilerace_engine.tournament.fixtures import NOBODY, Fixture, Result, Side
from tilerace_engine.tournament.layouts import snake
from tilerace_engine.tournament.schedule import Card, Schedule, direct_points, match_scores
from tilerace_engine.tournament.standings import (
    RankKey,
    Standing,
    Status,
    Tabulation,
    ranked,
    tally,
)
from tilerace_engine.tournament.tournament import Tournament

MAX_GROUP = 32


def rounds_to_meet(entrants: int) -> int:
    return entrants - 1 + entrants % 2


class RoundRobinTournament(Tournament):
    def __init__(self, entrants: int, twice: bool, groups: int = 1) -> None:
        super().__init__(entrants)
        self._schedule = Schedule(self._fixture_table)
        self._group_of = [snake(entrant, groups) + 1 for entrant in range(entrants)]
        self._members: dict[int, tuple[int, ...]] = {}
        self._ids: dict[int, tuple[str, ...]] = {}
        for entrant, group in enumerate(self._group_of):
            self._members[group] = (*self._members.get(group, ()), entrant)
        for group, members in self._members.items():
            fixtures = list(_circle(group, members, twice))
            self._ids[group] = tuple(fixture.id for fixture in fixtures)
            self._schedule.add(fixtures)

    def annul(self, entrant: int, is_annulled: bool = True) -> None:
        if entrant not in self._fixture_table.left:
            raise BadInput("only the results of someone who has left can be annulled")
        if is_annulled == (entrant in self.annulled):
            raise BadInput(f"those results {'are annulled' if is_annulled else 'count'} already")
        self.annulled ^= {entrant}
        self.version += 1

    def _tabulate(self) -> Tabulation:
        yield
        return self._table(1)

    def _table(self, group: int) -> list[Standing]:
        cards = {entrant: self._counted(entrant) for entrant in self._members[group]}
        lines = [
            tally(who, match_scores(card), self._status_in_group(who))
            for who, card in cards.items()
        ]
        points = {line.entrant: (line.points,) for line in lines}
        # A win by forfeit counts as many games as the longest real win.
        full_win = max((outcome.games for card in cards.values() for outcome in card), default=0)
        rank_keys: dict[int, RankKey] = {}
        for line in lines:
            games = sum(
                full_win if outcome.kind == "forfeit" and outcome.points else outcome.games
                for outcome in cards[line.entrant]
            )
            direct = direct_points(line.entrant, cards[line.entrant], points)
            line.tiebreaks = {"direct": direct, "games": games}
            line.annulled = line.entrant in self.annulled
            rank_keys[line.entrant] = (line.points, *line.tiebreaks.values())
        table = ranked(lines, rank_keys)
        for line in table:
            line.group, line.group_rank = group, line.rank
        return table

    def _counted(self, entrant: int) -> Card:
        card = () if entrant in self.annulled else self._schedule.card(entrant)
        return [outcome for outcome in card if outcome.opponent not in self.annulled]

    def _status_in_group(self, entrant: int) -> Status:
        return self._status(entrant)

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        self._schedule.decide(fixture, result)

    def _walk_over(self, entrant: int) -> None:
        self._schedule.walk_over(entrant)

    def _undo_walkovers(self, entrant: int) -> None:
        self._schedule.reopen(self._schedule.walkovers(entrant))

    def _is_running(self, group: int) -> bool:
        return any(self.fixtures[name].result is None for name in reversed(self._ids[group]))

    def _groups_with_a_bye(self) -> list[int]:
        odd = [group for group, members in self._members.items() if len(members) % 2]
        return [group for group in odd if self._is_running(group)]

    def _late_entry_refusal(self) -> str | None:
        if self._groups_with_a_bye():
            return None
        return "a late entrant takes the place of a round robin's bye, and none is left"

    def _seat(self, entrant: int) -> None:
        group = self._groups_with_a_bye()[0]
        self._group_of.append(group)
        self._members[group] += (entrant,)
        fixtures = [self.fixtures[name] for name in self._ids[group]]
        byes = [fixture.cleared() for fixture in fixtures if NOBODY in fixture.sides]
        self._schedule.add([replace(bye, sides=(bye.sides[0], entrant)) for bye in byes])


def _circle(group: int, members: Sequence[int], twice: bool) -> Iterator[Fixture]:
    """The top seed stays put while the others turn, so the top two meet in the last round."""
    ring: list[Side] = [*members, NOBODY] if len(members) % 2 else [*members]
    for number in range(1, rounds_to_meet(len(members)) * (1 + twice) + 1):
        for position in range(1, len(ring) // 2 + 1):
            first, second = sorted((ring[position - 1], ring[-position]), key=_bye_last)
            name = f"G{group}-{number}-{position}"
            yield Fixture(name, "group", number, position, (first, second), "waiting", group)
        ring.insert(1, ring.pop())


def _bye_last(side: Side) -> tuple[bool, Side]:
    return side == NOBODY, side
