"""Pairs one Swiss round: within score groups, top half against bottom half, never a rematch."""

from collections.abc import Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from tilerace_engine.tournament.fixtures import Pairing
from tilerace_engine.tournament.matching import Pair, blocks, cheapest_pairs, pairings_by_cost
from tilerace_engine.tournament.remaining_rounds import Round, find_rounds

MAX_ROUNDS = 30

_BLOCK_PAIRS = 64
"""Each of a block's 128 players has met under half of the others, so it can always be paired."""
_FIRST_REACH = 8
_SCORE_WEIGHT = 10**9
"""A half point between opponents outweighs any departure from the ideal order."""
_BYE_WEIGHT = 10**15
"""A bye that is one place lower outweighs any gaps in score."""
_PAIRINGS_TRIED = 30


class Contender(NamedTuple):
    entrant: int
    half_points: int
    met: frozenset[int]
    had_bye: bool


def pair_round(contenders: Sequence[Contender], rounds_left: int = 1) -> Pairing:
    """`rounds_left` includes this one. An empty pairing means that no full one exists."""
    order = sorted(contenders, key=lambda player: (-player.half_points, player.entrant))
    closest = _closest(order)
    if rounds_left == 1 or not closest.pairs or not _may_run_out(order, rounds_left):
        return closest
    return _leaving_most_rounds(order, closest, rounds_left)


def _may_run_out(order: list[Contender], rounds_left: int) -> bool:
    """A round exists while everyone may still meet half of the field, by Dirac's theorem."""
    used = max(len(player.met) + player.had_bye for player in order)
    byes = sum(player.had_bye for player in order) * (len(order) % 2)
    return max(used, byes) + rounds_left > (len(order) + 1) // 2


def _leaving_most_rounds(order: list[Contender], closest: Pairing, rounds_left: int) -> Pairing:
    """A round after which a search finds a schedule for as many later rounds as it can.

    It tries the closest pairing, then the next closest ones, and then takes the closest round of a
    whole schedule. Here a pair is two places in the order, and the bye is the place after the last.
    """
    places = len(order) + len(order) % 2
    costs = _costs_of_all(order)

    def is_followed(pairs: Round, rounds: int) -> bool:
        return find_rounds(places, sorted(costs.keys() - pairs), rounds) is not None

    place = {player.entrant: number for number, player in enumerate(order)}
    preferred = [(place[high], place[low]) for high, low in closest.pairs]
    preferred += [] if closest.bye is None else [(place[closest.bye], len(order))]
    for rounds in range(rounds_left, 1, -1):
        if is_followed(preferred, rounds - 1):
            break
        if schedule := find_rounds(places, costs, rounds):
            tried = islice(pairings_by_cost(costs, places // 2), _PAIRINGS_TRIED)
            found = next((pairs for pairs in tried if is_followed(pairs, rounds - 1)), None)
            chosen = sorted(found or min(schedule, key=lambda it: sum(map(costs.__getitem__, it))))
            return Pairing(
                tuple((order[a].entrant, order[b].entrant) for a, b in chosen if b < len(order)),
                next((order[a].entrant for a, b in chosen if b == len(order)), None),
            )
    return closest


def _costs_of_all(order: list[Contender]) -> dict[Pair, int]:
    playing = len(order) - len(order) % 2
    partner = {a: b for pair in _ideal_pairs(order[:playing]) for a, b in (pair, pair[::-1])}
    partner.setdefault(playing, playing - 1)
    costs = {
        (high, low): _cost(order, partner, high, low)
        for high, low in combinations(range(len(order)), 2)
        if order[low].entrant not in order[high].met
    }
    for place, player in enumerate(order):
        if len(order) % 2 and not player.had_bye:
            costs[place, len(order)] = _BYE_WEIGHT * (len(order) - place)
    return costs


def _closest(order: list[Contender]) -> Pairing:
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
                    costs[min(one, other), max(one, other)] = _cost(players, partner, one, other)
    return costs


def _cost(players: list[Contender], partner: dict[int, int], one: int, other: int) -> int:
    gap = players[one].half_points - players[other].half_points
    detour = (other - partner[one]) ** 2 + (one - partner[other]) ** 2
    return _SCORE_WEIGHT * gap**2 + detour
