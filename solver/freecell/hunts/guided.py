"""A hunt in the order of a user's own scoring function. Only the scores and the queue are in Python."""

import heapq
import math
from collections.abc import Callable

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, row, zeros
from surecell.kernels.jit import kernel
from surecell.solver.freecell.hunts.autoplay import play_forced
from surecell.solver.freecell.hunts.hunt import (
    HuntRoom,
    bytes_per_node,
    fingerprint,
    is_new,
    line_to,
    new_hunt_room,
    open_hunt_kernel,
)
from surecell.solver.freecell.hunts.macros import BRISK, NODE_EXTRA, add_leaps, survey
from surecell.solver.freecell.hunts.score import FEATURES
from surecell.solver.freecell.positions.board import CARDS, Setup, copy_words, position_of
from surecell.spec.rules import Position

MOST_NODES = 50_000


@kernel
def add_children(game: Setup, room: HuntRoom, mask: int, parent: int, count: int, most_nodes: int) -> int:
    """Add the children of a node that are new. Returns the new count."""
    blank, work = room.spare[0], room.spare[1]
    seen = survey(game, room.nodes, parent, blank)
    for source in range(game.places):
        for made in range(count, add_leaps(game, blank, seen, source, work, room.nodes, count, BRISK)):
            play_forced(game, room.nodes[made])
            if count < most_nodes and is_new(room.seen, mask, fingerprint(game, room.nodes[made], 0)):
                copy_words(room.nodes[made], room.nodes[count], game.places + NODE_EXTRA)
                count += 1
    return count


def guided_hunt(
    game: Setup, start: Words, score: Callable[[Position], float], watch: Watcher
) -> list[int] | None:
    most_nodes = min(MOST_NODES, watch.max_positions)
    watch.reserve(most_nodes * bytes_per_node(game))
    room = new_hunt_room(game, most_nodes)
    mask = open_hunt_kernel(game, room, start, zeros(Words, len(FEATURES)), most_nodes)
    waiting: list[tuple[float, int]] = []
    scored, count = 0, 1
    while True:
        watch.searched += count - scored
        for node in range(scored, count):
            if room.nodes[node, game.places] == CARDS:
                return line_to(game, room, start, node)
            cost = float(score(position_of(game, row(room.nodes, node))))
            heapq.heappush(waiting, (math.inf if math.isnan(cost) else cost, -node))  # Of equals, the newest.
        if not waiting or count == most_nodes:
            return None
        watch.pulse("hunting", count, 0)
        scored, count = count, add_children(game, room, mask, -heapq.heappop(waiting)[1], count, most_nodes)
