"""A line of the table, and how lines get their ranks."""

from collections.abc import Generator, Iterable, Mapping
from operator import attrgetter
from typing import Literal

from msgspec import Struct

Status = Literal["playing", "out", "withdrawn", "disqualified"]
TieBreak = Literal["buchholz_cut1", "buchholz", "sonneborn_berger", "direct", "games"]
RankKey = tuple[float, ...]
"""What an entrant is ranked by. More is better."""


class Placing(Struct, frozen=True, gc=False):
    """How an entrant did in one round of heats."""

    heat: str
    place: int
    points: int
    out: bool


class Standing(Struct, omit_defaults=True):
    entrant: int
    rank: int | None
    """From 1 and shared where tied, as in 1, 2, 3, 3, 5. None if disqualified or annulled,
    and before their first race in heats."""
    status: Status
    """`playing` is anyone who has neither left nor been knocked out."""
    points: float
    wins: int
    draws: int
    losses: int
    tiebreaks: dict[TieBreak, float] = {}
    """In the order in which they apply."""
    group: int | None = None
    group_rank: int | None = None
    streak: int = 0
    """Wins in a row in an arena. From 2 on, the next game counts double."""
    placings: tuple[Placing | None, ...] = ()
    """For each round of heats that is over. None for one that they missed."""
    annulled: bool = False
    """They have left, and their matches count for nobody."""

    @property
    def is_ranked(self) -> bool:
        return self.status != "disqualified" and not self.annulled


Tabulation = Generator[None, None, list[Standing]]
"""Computes a table, and yields after each entrant or fixture so that other work can run."""


def tally(entrant: int, scores: list[float], status: Status) -> Standing:
    """An unranked line from what each match gave: 1, 1/2 or 0."""
    wins, draws = scores.count(1), scores.count(0.5)
    return Standing(entrant, None, status, wins + draws / 2, wins, draws, scores.count(0))


def ranked(lines: Iterable[Standing], rank_keys: Mapping[int, RankKey]) -> list[Standing]:
    """Best first, the better seed first among equals, and those with no rank last."""
    # Three stable sorts are quicker than one by a nested key.
    table = sorted(lines, key=attrgetter("entrant"))
    table.sort(key=lambda line: rank_keys[line.entrant], reverse=True)
    table.sort(key=attrgetter("is_ranked"), reverse=True)
    rank, above = 0, None
    for place, line in enumerate(table, 1):
        if rank_keys[line.entrant] != above:
            rank, above = place, rank_keys[line.entrant]
        line.rank = rank if line.is_ranked else None
    return table
