"""The cheapest way to put everything into pairs."""

from collections.abc import Mapping

import rustworkx

Edge = tuple[int, int]
Costs = tuple[int, ...]  # None is negative, and each outweighs all of those after it.


def cheapest(size: int, edges: Mapping[Edge, Costs]) -> list[Edge]:
    """As many pairs as the edges allow, of the things numbered from 0 to below `size`."""
    # Each cost is a digit of one number, in a base so large that no sum of them carries.
    bases = [max(column) * size + 1 for column in zip(*edges.values(), strict=True)]
    totals = dict.fromkeys(edges, 0)
    for edge, costs in edges.items():
        for cost, base in zip(costs, bases, strict=True):
            totals[edge] = totals[edge] * base + cost
    ceiling = max(totals.values(), default=0) + 1

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(one, other, ceiling - total) for (one, other), total in totals.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in found)
