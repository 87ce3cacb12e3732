"""Random numbers that any language can reproduce from a seed. See docs/fairness.md."""

from collections.abc import Iterator, MutableSequence, Sequence
from hashlib import sha256
from itertools import chain, count
from struct import Struct
from typing import TypeVar

_Item = TypeVar("_Item")
_WORDS = 1 << 16
_BLOCK = Struct(">16H")


def block(seed: str, purpose: str, number: int) -> tuple[int, ...]:
    return _BLOCK.unpack(sha256(f"{purpose}:{number}:{seed}".encode()).digest())


def rejection_threshold(bound: int) -> int:
    """A word from this one up would favour the low numbers, and is skipped."""
    return _WORDS - _WORDS % bound


class SeededRng:
    """The numbers that one seed gives for one purpose."""

    __slots__ = ("_words",)

    def __init__(self, seed: str, purpose: str) -> None:
        self._words = chain.from_iterable(block(seed, purpose, number) for number in count())

    def below(self, bound: int) -> int:
        """Draw a number from 0 to `bound` - 1, each as likely as the others."""
        fair = rejection_threshold(bound)
        while (word := next(self._words)) >= fair:
            pass
        return word % bound

    def picks(self, items: Sequence[_Item]) -> Iterator[_Item]:
        """Draw one item after another, as `below` would."""
        bound, fair = len(items), rejection_threshold(len(items))
        return (items[word % bound] for word in self._words if word < fair)

    def shuffle(self, items: MutableSequence[_Item]) -> None:
        words = self._words
        for last in range(len(items) - 1, 0, -1):
            bound = last + 1
            # This is `below`, without two calls for each item.
            while (word := next(words)) >= _WORDS - _WORDS % bound:
                pass
            other = word % bound
            items[last], items[other] = items[other], items[last]
