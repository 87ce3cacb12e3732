"""Continuous pairing until the caller, who keeps the time, stops the event."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from tilerace_engine.tournament.fixtures import Fixture, Pairing, PairingJob, Result
from tilerace_engine.tournament.matching import Pair, blocks, cheapest_pairs
from tilerace_engine.tournament.schedule import Schedule, match_scores
from tilerace_engine.tournament.standings import Standing, Tabulation, ranked, tally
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


def pair_seekers(seekers: Sequence[Seeker]) -> Pairing:
    """Neighbours in the standings. An odd one out is someone who was paired lately."""
    order = sorted(seekers, key=lambda seeker: (-seeker.points, seeker.entrant))
    pairs: list[Pair] = []
    for block in blocks(order, _BLOCK):
        turns = sorted(seeker.last_paired for seeker in block)
        haste = [turns.index(seeker.last_paired) * _BLOCK**2 for seeker in block]
        costs = {
            (high, low): (low - high) ** 2 + haste[high] + haste[low]
            for high in range(len(block))
            for low in range(high + 1, min(len(block), high + _REACH + 1))
            if block[high].last_opponent != block[low].entrant
            and block[low].last_opponent != block[high].entrant
        }
        pairs += [(block[high].entrant, block[low].entrant) for high, low in cheapest_pairs(costs)]
    return Pairing(tuple(pairs))


class ArenaEvent(Tournament):
    def __init__(self, entrants: int) -> None:
        super().__init__(entrants)
        self._schedule = Schedule(self._ledger)
        self._rounds = 0

    def pairing_job(self, free: Collection[int] = ()) -> PairingJob | None:
        waiting = [entrant for entrant in sorted(set(free)) if self._is_free(entrant)]
        if self.finished or len(waiting) < 2:
            return None
        seekers = [self._seeker(entrant) for entrant in waiting]
        if len(waiting) == 2 and not self._ledger.playing:
            seekers = [seeker._replace(last_opponent=None) for seeker in seekers]
        return partial(pair_seekers, seekers)

    def _tabulate(self) -> Tabulation:
        lines = []
        for entrant in range(self.entrants):
            lines.append(self._line(entrant))
            yield
        return ranked(lines, {line.entrant: (line.points,) for line in lines})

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
            and entrant not in self._ledger.left
            and self._schedule.is_idle(entrant)
        )

    def _seeker(self, entrant: int) -> Seeker:
        card = self._schedule.card(entrant)
        opponent, number = (card[-1].opponent, card[-1].round) if card else (None, 0)
        return Seeker(entrant, int(self._line(entrant).points), opponent, number)

    def _line(self, entrant: int) -> Standing:
        scores = match_scores(self._schedule.card(entrant))
        line = tally(entrant, scores, self._status(entrant))
        points, streak = 0.0, 0
        for score in scores:
            points += score * (4 if streak >= _WINS_TO_DOUBLE else 2)
            streak = streak + 1 if score == 1 else 0
        line.points, line.streak = points, streak
        return line

    def _ending_when_idle(self) -> Ending | None:
        return None

    def _decide(self, fixture: Fixture, result: Result | None) -> None:
        self._schedule.decide(fixture, result)

    def _walk_over(self, entrant: int) -> None:
        self._schedule.walk_over(entrant)

    def _why_no_place(self) -> str | None:
        return None

    def _seat(self, entrant: int) -> None:
        """A late entrant starts from nothing, and is paired once they are free."""
