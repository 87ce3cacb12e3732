"""The cheapest way to pair as many as can be paired."""

from collections.abc import Mapping, Sequence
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


def blocks(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    """Runs of `size`; the last takes the rest. Matching is cubic, so a large field is cut up."""
    starts = range(0, max(1, len(items) - size + 1), size)
    return [items[start : None if start == starts[-1] else start + size] for start in starts]
