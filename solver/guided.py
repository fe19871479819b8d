"""A hunt in the order of a user's own scoring function. Only the scores and the queue are in Python."""

import heapq
import math
from collections.abc import Callable

import numpy as np

from surecell.solver.board import CARDS, Game, copy_words, position_of
from surecell.solver.hunt import (
    Ground,
    bytes_per_node,
    fingerprint,
    is_new,
    line_to,
    new_ground,
    open_hunt_kernel,
)
from surecell.solver.jit import Words, kernel
from surecell.solver.leaps import NODE_EXTRA, add_leaps, play_forced, survey
from surecell.solver.score import FEATURES
from surecell.solver.watch import Watch
from surecell.spec.rules import Position

MOST_NODES = 50_000


@kernel
def add_children(game: Game, ground: Ground, mask: int, parent: int, count: int, most_nodes: int) -> int:
    """Add the children of a node that are new. Returns the new count."""
    blank, work = ground.spare[0], ground.spare[1]
    seen = survey(game, ground.nodes, parent, blank)
    for source in range(game.places):
        for made in range(count, add_leaps(game, blank, seen, source, work, ground.nodes, count, False)):
            play_forced(game, ground.nodes[made])
            if count < most_nodes and is_new(ground.seen, mask, fingerprint(game, ground.nodes[made], 0)):
                copy_words(ground.nodes[made], ground.nodes[count], game.places + NODE_EXTRA)
                count += 1
    return count


def guided_hunt(
    game: Game, start: Words, score: Callable[[Position], float], watch: Watch
) -> list[int] | None:
    most_nodes = min(MOST_NODES, watch.max_positions)
    watch.reserve(most_nodes * bytes_per_node(game))
    ground = new_ground(game, most_nodes)
    mask = open_hunt_kernel(game, ground, start, np.zeros(len(FEATURES), np.int64), most_nodes)
    waiting: list[tuple[float, int]] = []
    scored, count = 0, 1
    while True:
        for node in range(scored, count):
            if ground.nodes[node, game.places] == CARDS:
                return line_to(game, ground, start, node)
            cost = float(score(position_of(game, ground.nodes[node])))
            heapq.heappush(waiting, (math.inf if math.isnan(cost) else cost, -node))  # Of equals, the newest.
        if not waiting or count == most_nodes:
            return None
        watch.pulse("hunting", count, 0)
        scored, count = count, add_children(game, ground, mask, -heapq.heappop(waiting)[1], count, most_nodes)
