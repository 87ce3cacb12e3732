"""Who in a queue plays whom."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tilerace.domain.players import Rating
from tilerace.runtime.log.envelopes import Subscriber

_FIRST_WINDOW = 100
_WIDENING_A_SECOND = 75
_MET_LATELY = 300
"""Added to the gap, or a club would play in fixed pairs, and a place needs several opponents."""
_NEIGHBOURS = 4


class Seeker(NamedTuple):
    subscriber: Subscriber
    since: int
    rating: Rating | None
    last_opponents: Collection[str] = ()

    @property
    def strength(self) -> int:
        return self.rating.value if self.rating else 0


def pairs(seekers: Iterable[Seeker], now: int) -> list[tuple[Seeker, Seeker]]:
    """The closest ratings first, within the window of whoever has waited longer."""
    in_order = sorted(seekers, key=lambda seeker: (seeker.strength, seeker.since))
    near = [
        pair
        for apart in range(1, _NEIGHBOURS + 1)
        for pair in zip(in_order, in_order[apart:], strict=False)
    ]
    found, taken = [], set[str]()
    for a, b in sorted(near, key=lambda pair: _gap(*pair)):
        window = _FIRST_WINDOW + _WIDENING_A_SECOND * (now - min(a.since, b.since)) / 1000
        players = {a.subscriber.player.id, b.subscriber.player.id}
        if _gap(a, b) <= window and not players & taken:
            found.append((a, b))
            taken |= players
    return found


def _gap(a: Seeker, b: Seeker) -> int:
    return b.strength - a.strength + _MET_LATELY * (b.subscriber.player.id in a.last_opponents)
