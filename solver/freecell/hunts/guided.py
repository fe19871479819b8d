"""The nodes of FreeCell's guided hunt. Only the scores and the queue are in Python."""

from collections.abc import Callable, Iterator

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, copy_words, row, zeros
from surecell.kernels.jit import kernel
from surecell.solver.freecell.hunts.autoplay import play_forced
from surecell.solver.freecell.hunts.hunt import (
    HuntArena,
    bytes_per_node,
    fingerprint,
    line_to,
    new_hunt_arena,
    open_hunt_kernel,
)
from surecell.solver.freecell.hunts.macros import NODE_EXTRA, SELECTIVE, add_macros, survey
from surecell.solver.freecell.hunts.score import FEATURES
from surecell.solver.freecell.positions.board import CARDS, Setup, position_of
from surecell.solver.guided import MOST_NODES, best_first
from surecell.solver.seen import enter
from surecell.spec.rules import Position, is_won


@kernel
def add_children(game: Setup, arena: HuntArena, parent: int, count: int, most_nodes: int) -> int:
    """Add the children of a node that are new. Returns the new count."""
    blank, work = arena.spare[0], arena.spare[1]
    seen = survey(game, arena.nodes, parent, blank)
    for source in range(game.places):
        for made in range(count, add_macros(game, blank, seen, source, work, arena.nodes, count, SELECTIVE)):
            play_forced(game, arena.nodes[made])
            if count < most_nodes and enter(arena.seen, fingerprint(game, arena.nodes[made], 0)):
                copy_words(arena.nodes[made], arena.nodes[count], game.places + NODE_EXTRA)
                count += 1
    return count


def guided_hunt(
    game: Setup, start: Words, score: Callable[[Position], float], watch: Watcher
) -> list[int] | None:
    most_nodes = min(MOST_NODES, watch.max_positions)
    watch.reserve(most_nodes * bytes_per_node(game))
    arena = new_hunt_arena(game, most_nodes)
    open_hunt_kernel(game, arena, start, zeros(Words, len(FEATURES)), most_nodes)
    count = 1

    def children(parent: int) -> Iterator[tuple[int, Position]]:
        nonlocal count
        first, count = count, add_children(game, arena, parent, count, most_nodes)
        return ((node, position_of(game, row(arena.nodes, node))) for node in range(first, count))

    # The start's safe moves may win the game.
    won = 0 if arena.nodes[0, game.places] == CARDS else best_first(0, children, is_won, score, watch)
    return None if won is None else line_to(game, arena, start, won)
