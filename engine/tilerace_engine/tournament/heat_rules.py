"""The arithmetic of heats: who races in which room, what a place is worth, and how many go on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt

from tilerace_engine.tournament.layouts import snake

FIRST_POINTS = 1000
LAST_POINTS = 100
_MOST_FINALISTS = 8


def rooms_for(racers: int, seats: int) -> int:
    return -(-racers // seats)


def split(best_first: Sequence[int], rooms: int) -> tuple[tuple[int, ...], ...]:
    """In snake order, so the rooms are alike in strength, and differ in size by one at most."""
    dealt: list[list[int]] = [[] for _ in range(rooms)]
    for index, entrant in enumerate(best_first):
        dealt[snake(index, rooms)].append(entrant)
    return tuple(map(tuple, dealt))


def places_and_points(places: Mapping[int, int]) -> dict[int, tuple[int, int]]:
    """By entrant. The places are counted again, since some racers may have been taken out.

    Points fall evenly from the first place to the last, and those who tie share theirs. So a room
    of any size gives the same average, and points from different rooms can be added up.
    """
    step = (FIRST_POINTS - LAST_POINTS) / max(1, len(places) - 1)
    worth, ahead = {}, 0
    for place, tied in sorted(Counter(places.values()).items()):
        worth[place] = ahead + 1, round(FIRST_POINTS - step * (ahead + (tied - 1) / 2))
        ahead += tied
    return {entrant: worth[place] for entrant, place in places.items()}


def going_on(racers: int, rooms: int, rounds_left: int, field: int) -> int:
    """How many of each room go on. Each round keeps the same share, down to a small final.

    `field` is the most who have been in one round. Every room sends on the same number.
    """
    finalists = max(2, min(_MOST_FINALISTS, round(sqrt(field))))
    rounds_left = max(1, rounds_left)
    kept = round(racers * (finalists / racers) ** (1 / rounds_left))
    # Someone goes out in every round, and someone is left to go out in each later one.
    kept = max(2, min(racers - 1, max(kept, finalists + rounds_left - 1)))
    return max(1, kept // rooms)
