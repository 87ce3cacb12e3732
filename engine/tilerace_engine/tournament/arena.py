"""Continuous pairing until the caller, who keeps the time, stops the tournament."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from tilerace_engine.tournament.fixtures import Fixture, Pairing, PairingJob, Result
from tilerace_engine.tournament.matching import Pair, blocks, cheapest_pairs
from tilerace_engine.tournament.schedule import Schedule, match_scores
from tilerace_engine.tournament.standings import Standing, Status, Tabulation, ranked
from tilerace_engine.tournament.tournament import Ending, Tournament

_BLOCK = 128
_REACH = 6
_WINS_TO_DOUBLE = 2


class Seeker(NamedTuple):
    entrant: int
    points: int
    last_opponent: int | None
    last_paired: int
    """The round of their latest fixture: the lower, the longer they have gone without one."""


class _Score(NamedTuple):
    points: float = 0.0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    counted: int = 0
    """How much of the entrant's card this covers."""

    def after(self, result: float, counted: int) -> "_Score":
        return _Score(
            self.points + result * (4 if self.streak >= _WINS_TO_DOUBLE else 2),
            self.wins + (result == 1),
            self.draws + (0 < result < 1),
            self.losses + (result == 0),
            self.streak + 1 if result == 1 else 0,
            counted,
        )


def _table(scores: dict[int, _Score], statuses: list[Status]) -> Tabulation:
    lines = []
    for entrant, status in enumerate(statuses):
        points, wins, draws, losses, streak, _ = scores.get(entrant, _Score())
        lines.append(Standing(entrant, None, status, points, wins, draws, losses, streak=streak))
        yield
    return ranked(lines, {line.entrant: (line.points,) for line in lines})


def pair_seekers(seekers: Sequence[Seeker]) -> Pairing:
    """Neighbours in the standings. An odd one out is someone who was paired lately."""
    order = sorted(seekers, key=lambda seeker: (-seeker.points, seeker.entrant))
    pairs: list[Pair] = []
    for block in blocks(order, _BLOCK):
        turns = sorted(seeker.last_paired for seeker in block)
        recency_cost = [turns.index(seeker.last_paired) * _BLOCK**2 for seeker in block]
        costs = {
            (high, low): (low - high) ** 2 + recency_cost[high] + recency_cost[low]
            for high in range(len(block))
            for low in range(high + 1, min(len(block), high + _REACH + 1))
            if block[high].last_opponent != block[low].entrant
            and block[low].last_opponent != block[high].entrant
        }
        pairs += [(block[high].entrant, block[low].entrant) for high, low in cheapest_pairs(costs)]
    return Pairing(tuple(pairs))


class ArenaTournament(Tournament):
    def __init__(self, entrants: int) -> None:
        super().__init__(entrants)
        self._schedule = Schedule(self._fixture_table)
        self._rounds = 0
        self._scores: dict[int, _Score] = {}

    def pairing_job(self, free: Collection[int] = ()) -> PairingJob | None:
        waiting = [entrant for entrant in sorted(set(free)) if self._is_free(entrant)]
        if self.finished or len(waiting) < 2:
            return None
        seekers = [self._seeker(entrant) for entrant in waiting]
        if len(waiting) == 2 and not self._fixture_table.playing:
            seekers = [seeker._replace(last_opponent=None) for seeker in seekers]
        return partial(pair_seekers, seekers)

    def standings_in_steps(self) -> Tabulation:
        """Copies only the scores, because the fixtures grow for hours."""
        return self._tabulate()

    def _tabulate(self) -> Tabulation:
        return _table(dict(self._scores), list(map(self._status, range(self.entrants))))

    def _pair(self, pairing: Pairing) -> None:
        """A pair that is no longer free is left out: in a busy arena every answer is a bit old."""
        number, position = self._rounds + 1, 0
        for pair in pairing.pairs:
            if pair[0] != pair[1] and all(map(self._is_free, pair)):
                self._rounds, position = number, position + 1
                fixture = Fixture(
                    f"A{number}-{position}", "arena", number, position, pair, "waiting"
                )
                self._schedule.add([fixture])

    def _is_free(self, entrant: int) -> bool:
        return (
            0 <= entrant < self.entrants
            and entrant not in self._fixture_table.left
            and self._schedule.is_idle(entrant)
        )

    def _seeker(self, entrant: int) -> Seeker:
        card = self._schedule.card(entrant)
        opponent, number = (card[-1].opponent, card[-1].round) if card else (None, 0)
        return Seeker(entrant, int(self._scores.get(entrant, _Score()).points), opponent, number)

    def _count(self, entrant: int, number: int) -> None:
        """After a change to their match of this round. Only a correction counts them all again."""
        card, score = self._schedule.card(entrant), self._scores.get(entrant, _Score())
        if score.counted and number <= card[score.counted - 1].round:
            score = _Score()
        for at in range(score.counted, len(card)):
            for points in match_scores(card[at : at + 1]):
                score = score.after(points, at + 1)
        self._scores[entrant] = score

    def _ending_when_idle(self) -> Ending | None:
        return None

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        self._schedule.decide(fixture, result)
        for entrant in fixture.entrants:
            self._count(entrant, fixture.round)

    def _walk_over(self, entrant: int) -> None:
        opponents = [it.opponent for it in self._schedule.card(entrant) if it.kind == "unfinished"]
        self._schedule.walk_over(entrant)
        for each in entrant, *opponents:
            if each is not None:
                self._count(each, 0)

    def _late_entry_refusal(self) -> str | None:
        return None

    def _seat(self, entrant: int) -> None:
        """A late entrant starts from nothing, and is paired once they are free."""
