"""A hunt in the order of a user's own scoring function. Only the scores and the queue are in Python."""

import heapq
import math
from collections.abc import Callable

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, row, zeros
from surecell.kernels.jit import kernel
from surecell.solver.freecell.hunts.autoplay import play_forced
from surecell.solver.freecell.hunts.hunt import (
    HuntArena,
    bytes_per_node,
    fingerprint,
    is_new,
    line_to,
    new_hunt_arena,
    open_hunt_kernel,
)
from surecell.solver.freecell.hunts.macros import NODE_EXTRA, SELECTIVE, add_macros, survey
from surecell.solver.freecell.hunts.score import FEATURES
from surecell.solver.freecell.positions.board import CARDS, Setup, copy_words, position_of
from surecell.spec.rules import Position

MOST_NODES = 50_000


@kernel
def add_children(game: Setup, arena: HuntArena, mask: int, parent: int, count: int, most_nodes: int) -> int:
    """Add the children of a node that are new. Returns the new count."""
    blank, work = arena.spare[0], arena.spare[1]
    seen = survey(game, arena.nodes, parent, blank)
    for source in range(game.places):
        for made in range(count, add_macros(game, blank, seen, source, work, arena.nodes, count, SELECTIVE)):
            play_forced(game, arena.nodes[made])
            if count < most_nodes and is_new(arena.seen, mask, fingerprint(game, arena.nodes[made], 0)):
                copy_words(arena.nodes[made], arena.nodes[count], game.places + NODE_EXTRA)
                count += 1
    return count


def guided_hunt(
    game: Setup, start: Words, score: Callable[[Position], float], watch: Watcher
) -> list[int] | None:
    most_nodes = min(MOST_NODES, watch.max_positions)
    watch.reserve(most_nodes * bytes_per_node(game))
    arena = new_hunt_arena(game, most_nodes)
    mask = open_hunt_kernel(game, arena, start, zeros(Words, len(FEATURES)), most_nodes)
    waiting: list[tuple[float, int]] = []
    scored, count = 0, 1
    while True:
        watch.searched += count - scored
        for node in range(scored, count):
            if arena.nodes[node, game.places] == CARDS:
                return line_to(game, arena, start, node)
            cost = float(score(position_of(game, row(arena.nodes, node))))
            heapq.heappush(waiting, (math.inf if math.isnan(cost) else cost, -node))  # Of equals, the newest.
        if not waiting or count == most_nodes:
            return None
        watch.count("hunting")
        scored, count = count, add_children(game, arena, mask, -heapq.heappop(waiting)[1], count, most_nodes)
