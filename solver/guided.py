"""A hunt in the order of a user's own scoring function, over whichever nodes a family's solver has."""

import heapq
import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from surecell.base.watcher import Watcher

MOST_NODES = 50_000
Node = TypeVar("Node")


def best_first(
    start: Node,
    children: Callable[[Node], Iterable[tuple[Node, Any]]],
    is_won: Callable[[Any], bool],
    score: Callable[[Any], float],
    watch: Watcher,
) -> Node | None:
    """A node that is won. `children` gives each new child of a node, with its position in the spec's form."""
    waiting, count = [(0.0, 0, start)], 1
    while waiting:
        watch.count("hunting")
        watch.reserve(0)
        for child, position in children(heapq.heappop(waiting)[2]):
            if is_won(position):
                return child
            if count >= min(MOST_NODES, watch.max_positions):
                return None
            count, watch.searched, cost = count + 1, watch.searched + 1, float(score(position))
            # Of equals, the newest.
            heapq.heappush(waiting, (math.inf if math.isnan(cost) else cost, -count, child))
    return None
