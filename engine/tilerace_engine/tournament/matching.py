"""The cheapest way to pair as many as can be paired."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import TypeVar

Pair = tuple[int, int]
_Item = TypeVar("_Item")


def cheapest_pairs(costs: Mapping[Pair, int]) -> list[Pair]:
    """Chosen among the pairs that have a cost, each with its lower number first."""
    # Only a worker process needs it, and it is slow to import.
    import rustworkx

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def pairings_by_cost(costs: Mapping[Pair, int], size: int) -> Iterator[list[Pair]]:
    """Every way to make `size` pairs, the cheapest first, by Murty's method."""
    queue: list[tuple[int, list[Pair], Mapping[Pair, int]]] = []

    def offer(allowed: Mapping[Pair, int]) -> None:
        if len(pairs := cheapest_pairs(allowed)) == size:
            heappush(queue, (sum(costs[pair] for pair in pairs), pairs, allowed))

    offer(costs)
    while queue:
        _, pairs, allowed = heappop(queue)
        yield pairs
        # Any other pairing shares the first few of these pairs, and lacks the next.
        for pair in pairs:
            offer({it: cost for it, cost in allowed.items() if it != pair})
            allowed = {
                it: cost
                for it, cost in allowed.items()
                if it == pair or (it[0] not in pair and it[1] not in pair)
            }


def blocks(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    """Runs of `size`; the last takes the rest. Matching is cubic, so long lists are cut up."""
    starts = range(0, max(1, len(items) - size + 1), size)
    return [items[start : None if start == starts[-1] else start + size] for start in starts]
