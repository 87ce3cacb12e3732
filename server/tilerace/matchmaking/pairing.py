"""Who in a queue plays whom."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tilerace.domain.players import Rating
from tilerace.runtime.log.envelopes import Subscriber

_FIRST_WINDOW = 100
_WIDENING_A_SECOND = 75


class Seeker(NamedTuple):
    subscriber: Subscriber
    since: int
    rating: Rating | None

    @property
    def strength(self) -> int:
        return self.rating.value if self.rating else 0


def pairs(seekers: Iterable[Seeker], now: int) -> list[tuple[Seeker, Seeker]]:
    """The closest ratings first, within the window of whoever has waited longer."""
    in_order = sorted(seekers, key=lambda seeker: (seeker.strength, seeker.since))
    found, taken = [], set[str]()
    for a, b in sorted(pairwise(in_order), key=lambda pair: pair[1].strength - pair[0].strength):
        window = _FIRST_WINDOW + _WIDENING_A_SECOND * (now - min(a.since, b.since)) / 1000
        players = {a.subscriber.player.id, b.subscriber.player.id}
        if b.strength - a.strength <= window and not players & taken:
            found.append((a, b))
            taken |= players
    return found
