"""Searches for rounds in which everyone plays, and no pair is used twice.

That is edge colouring, for which no fast exact method is known. A depth-first search is complete
for a few players. For more it can get lost, so it is restarted in random orders, and then gives up.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from tilerace_engine.tournament.matching import Pair

Round = Sequence[Pair]

_TRIES = 10
_FIRST_STEPS = 200
"""Each try may take half as many again as the one before."""


def find_rounds(players: int, pairs: Iterable[Pair], count: int) -> list[Round] | None:
    """`count` rounds made of these pairs. Players are numbered from 0, and their number is even."""
    pairs, label = list(pairs), list(range(players))
    for attempt in range(_TRIES):
        opponents = [0] * players
        for one, other in pairs:
            opponents[label[one]] |= 1 << label[other]
            opponents[label[other]] |= 1 << label[one]
        search = _Search(int(_FIRST_STEPS * 1.5**attempt) + players * count)
        if (found := search.rounds(opponents, count)) is not None:
            return [[_unlabelled(pair, label) for pair in each] for each in found]
        if search.steps > 0:
            break
        Random(attempt).shuffle(label)
    return None


def _unlabelled(pair: Pair, label: list[int]) -> Pair:
    one, other = sorted(map(label.index, pair))
    return one, other


class _Search:
    """A set of players is a bit mask. `opponents` has, for each player, those they may meet."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def rounds(self, opponents: list[int], count: int) -> list[Round] | None:
        if not count:
            return []
        opponents, everyone = list(opponents), (1 << len(opponents)) - 1
        one = _most_constrained(opponents, everyone)
        # Rounds can be played in any order, so a pair that fails in the first is in none.
        while opponents[one].bit_count() >= count and self.steps > 0:
            other = opponents[one].bit_length() - 1
            _forbid(opponents, [(one, other)])
            for rest in self._pairings(opponents, everyone ^ 1 << one ^ 1 << other):
                left = list(opponents)
                _forbid(left, rest)
                if (later := self.rounds(left, count - 1)) is not None:
                    return [[(one, other), *rest], *later]
        return None

    def _pairings(self, opponents: list[int], unpaired: int) -> Iterator[Round]:
        if not unpaired:
            yield []
            return
        one = _most_constrained(opponents, unpaired)
        choices = opponents[one] & unpaired
        while choices and self.steps > 0:
            self.steps -= 1
            other = choices.bit_length() - 1
            choices ^= 1 << other
            for rest in self._pairings(opponents, unpaired ^ 1 << one ^ 1 << other):
                yield [(one, other), *rest]


def _most_constrained(opponents: list[int], among: int) -> int:
    counts = [
        ((it & among).bit_count(), who) for who, it in enumerate(opponents) if among >> who & 1
    ]
    return min(counts)[1]


def _forbid(opponents: list[int], pairs: Round) -> None:
    for one, other in pairs:
        opponents[one] ^= 1 << other
        opponents[other] ^= 1 << one
