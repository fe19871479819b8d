"""Look for a shorter win with a beam search: one basic move at a time, keeping only the best few positions.

Each card goes home exactly once, so a line is as short as its other moves are few. Those are what
a node has `spent`.
"""

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, array_of, zeros
from surecell.kernels.bits import count_bits
from surecell.kernels.jit import inlined, kernel
from surecell.solver.board import CARDS, Setup, anchor_of, copy_words
from surecell.solver.hunt import (
    FAILED,
    NODE_BITS,
    NODE_MASK,
    HuntRoom,
    bytes_per_node,
    fingerprint,
    line_to,
    new_hunt_room,
    open_hunt_kernel,
    pop,
    push,
)
from surecell.solver.leaps import DISTANCE, EARLY_MOVES, LATE_MOVES, NODE_EXTRA, PARENT
from surecell.solver.moves import MOST_MOVES, list_moves, parts_of, play
from surecell.solver.score import HIGHER_IN_SUIT, MUST_MOVE, STEPS, score
from surecell.solver.tidying import play_forced

WIDTH = 2400
MOST_LAYERS = 200
WINNER, BOUND = range(2)


@inlined
def must_move(game: Setup, scale: Words, board: Words) -> int:
    """The cards above a lower one of their suit. Unless runs move as one, each needs a move of its own."""
    cards = 0
    for column in range(0 if game.unlimited else game.columns):
        anchor = anchor_of(board[column])
        if anchor:
            cards += scale[MUST_MOVE + anchor] + count_bits(board[column] & scale[HIGHER_IN_SUIT + anchor])
    return cards


@kernel
def next_layer(
    game: Setup,
    room: HuntRoom,
    mask: int,
    spent: Words,
    moves: Words,
    best: Words,
    first: int,
    last: int,
    width: int,
) -> int:
    """Put the best children of nodes `first` up to `last` after them. Returns where those end.

    A child that wins having spent less than `best[BOUND]` is kept in the last row, as `best[WINNER]`.
    """
    nodes, heap, child, home = room.nodes, room.heap, room.spare[0], game.places
    kept = 0
    for parent in range(first, last):
        for move in range(list_moves(game, nodes[parent], moves)):
            copy_words(nodes[parent], child, home + 1)
            play(game, child, moves[move])
            play_forced(game, child)
            cost = spent[parent] + (parts_of(moves[move])[1] < home)
            if cost + must_move(game, room.scale, child) >= best[BOUND]:
                continue
            if child[home] == CARDS:
                row = best[WINNER] = len(nodes) - 1
                best[BOUND] = cost
            else:
                # The heap has the worst kept child on top, so it holds scores negated.
                merit = -score(game, room.scale, child) - room.scale[STEPS] * cost
                if kept == width and merit <= heap[0] >> NODE_BITS:
                    continue
                # A slot holds its latest position's hash, and in the low byte what that had spent.
                # Forgetting a position costs a place in the beam, no more.
                mark = fingerprint(game, child, 0) & ~0xFF
                slot = (mark >> 32) & mask
                if mark <= room.seen[slot] <= mark + cost:
                    continue
                room.seen[slot] = mark + cost
                if kept == width:
                    kept -= 1
                    row = pop(heap, kept) & NODE_MASK
                else:
                    row = last + kept
                push(heap, kept, (merit << NODE_BITS) | row)
                kept += 1
            child[home + PARENT], child[home + DISTANCE] = parent, nodes[parent, home + DISTANCE] + 1
            child[home + LATE_MOVES], child[home + EARLY_MOVES] = moves[move], 0
            copy_words(child, nodes[row], home + NODE_EXTRA)
            spent[row] = cost
    return last + kept


def shorter_line(
    game: Setup, start: Words, length: int, weights: Words, watch: Watcher, width: int = WIDTH
) -> list[int] | None:
    """A win in fewer than `length` moves, if the beam finds one within the limits."""
    rows = min(width * MOST_LAYERS, watch.max_positions, watch.spare_memory() // (2 * bytes_per_node(game)))
    width = min(width, rows // min(MOST_LAYERS, max(length, 1)))
    if width < 1:
        return None
    room = new_hunt_room(game, rows)
    mask = open_hunt_kernel(game, room, start, weights, rows // 2)
    spent, moves = zeros(Words, len(room.nodes)), zeros(Words, MOST_MOVES)
    best = array_of(Words, [FAILED, length - (52 - count_bits(start[game.places]))])
    first, last = 0, 1
    try:
        while first < last <= rows - width:
            watch.pulse("shortening", last, 0)
            first, last = last, next_layer(game, room, mask, spent, moves, best, first, last, width)
    except LimitReachedError:
        pass  # The game is won already; the limit only ends the search for something better.
    return None if best[WINNER] == FAILED else line_to(game, room, start, int(best[WINNER]))
