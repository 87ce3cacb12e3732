"""Pairs one Swiss round: within score groups, top half against bottom half, never a rematch."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tilerace_engine.tournament.fixtures import Pairing
from tilerace_engine.tournament.matching import Pair, blocks, cheapest_pairs

MAX_ROUNDS = 30

_BLOCK_PAIRS = 64
"""Each of these 128 has met fewer than half of the others, so a block can always be paired."""
_FIRST_REACH = 8
_SCORE_WEIGHT = 10**9
"""A half point between opponents outweighs any departure from the ideal order."""


class Contender(NamedTuple):
    entrant: int
    half_points: int
    met: frozenset[int]
    had_bye: bool


def pair_round(contenders: Sequence[Contender]) -> Pairing:
    """An empty pairing means that no full one exists."""
    order = sorted(contenders, key=lambda player: (-player.half_points, player.entrant))
    if len(order) % 2 == 0:
        return Pairing(_pair_all(order))
    for resting in reversed(order):
        if not resting.had_bye and (pairs := _pair_all([p for p in order if p is not resting])):
            return Pairing(pairs, resting.entrant)
    return Pairing()


def _pair_all(order: list[Contender]) -> tuple[Pair, ...]:
    pairs: list[Pair] = []
    for ideal in blocks(_ideal_pairs(order), _BLOCK_PAIRS):
        found = _pair_block(order, ideal)
        if not found:
            return ()
        pairs += found
    return tuple((order[high].entrant, order[low].entrant) for high, low in sorted(pairs))


def _ideal_pairs(order: list[Contender]) -> list[Pair]:
    """Places in the order, as if nobody had met. An odd group's last meets the next one's first."""
    pairs: list[Pair] = []
    floating: int | None = None
    for _, places in groupby(range(len(order)), key=lambda place: order[place].half_points):
        group = list(places)
        if floating is not None:
            pairs.append((floating, group.pop(0)))
        floating = group.pop() if len(group) % 2 else None
        pairs += zip(group[: len(group) // 2], group[len(group) // 2 :], strict=True)
    return pairs


def _pair_block(order: list[Contender], ideal: Sequence[Pair]) -> Sequence[Pair]:
    if not any(order[low].entrant in order[high].met for high, low in ideal):
        return ideal
    places = sorted(place for pair in ideal for place in pair)
    index = {place: number for number, place in enumerate(places)}
    partner = {index[a]: index[b] for pair in ideal for a, b in (pair, pair[::-1])}
    players = [order[place] for place in places]
    reach = _FIRST_REACH
    while len(pairs := cheapest_pairs(_costs(players, partner, reach))) < len(ideal):
        if reach >= len(players):
            return []
        reach *= 2
    return [(places[high], places[low]) for high, low in pairs]


def _costs(players: list[Contender], partner: dict[int, int], reach: int) -> dict[Pair, int]:
    """Each player is offered those within reach of their own place or their ideal partner's."""
    costs: dict[Pair, int] = {}
    for one, player in enumerate(players):
        for centre in (partner[one], one):
            for other in range(max(0, centre - reach), min(len(players), centre + reach + 1)):
                if other != one and players[other].entrant not in player.met:
                    gap = player.half_points - players[other].half_points
                    detour = (other - partner[one]) ** 2 + (one - partner[other]) ** 2
                    costs[min(one, other), max(one, other)] = _SCORE_WEIGHT * gap**2 + detour
    return costs
