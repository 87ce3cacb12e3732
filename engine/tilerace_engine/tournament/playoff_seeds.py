"""Seeds a playoff so that group-mates meet as late as they can.

Each place in the groups owns a run of seeds: the winners first, then the runners-up. Cut the
bracket into at least as many parts as a group has qualifiers. A seed then joins a place to a part,
and giving out the seeds so that no group has two of one place or part is colouring the edges of a
bipartite graph, which König's theorem says can always be done.
"""

from collections import defaultdict

from tilerace_engine.tournament.fixtures import PlaceIn
from tilerace_engine.tournament.layouts import depth, snake


def playoff_seeds(groups: int, advance: int) -> list[PlaceIn]:
    parts = 2 ** depth(advance)
    edges = [(seed // groups, advance + snake(seed, parts)) for seed in range(groups * advance)]
    colours = _edge_colours(edges)
    group_of = {colour: group for group, colour in enumerate(colours[:groups], 1)}
    return [PlaceIn(group_of[colour], seed // groups + 1) for seed, colour in enumerate(colours)]


def _edge_colours(edges: list[tuple[int, int]]) -> list[int]:
    colours = [0] * len(edges)
    edge_at: dict[tuple[int, int], int] = {}
    taken: dict[int, int] = defaultdict(int)

    def toggle(edge: int) -> None:
        for end in edges[edge]:
            taken[end] ^= 1 << colours[edge]
            edge_at[end, colours[edge]] = edge

    for edge, (left, right) in enumerate(edges):
        wanted, spare = _lowest_clear_bit(taken[left]), _lowest_clear_bit(taken[right])
        # Swapping the two colours along the path from `right` frees the wanted one there.
        path, end, colour = [], right, wanted
        while taken[end] >> colour & 1:
            path.append(edge_at[end, colour])
            end, colour = sum(edges[path[-1]]) - end, wanted + spare - colour
        for step in path:
            toggle(step)
        for step in path:
            colours[step] = wanted + spare - colours[step]
            toggle(step)
        colours[edge] = wanted
        toggle(edge)
    return colours


def _lowest_clear_bit(bits: int) -> int:
    return (~bits & (bits + 1)).bit_length() - 1
