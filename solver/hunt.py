"""The hunt: a fast, incomplete, best-first search for a win. Failing here proves nothing."""

from typing import NamedTuple

import numpy as np

from surecell.kernels.arrays import Rows, Words
from surecell.kernels.bits import highest_bit, mixed
from surecell.kernels.jit import inlined, kernel
from surecell.solver.board import BY_SUIT, CARDS, Setup, blinded, copy_words, top_of
from surecell.solver.leaps import (
    DISTANCE,
    EARLY_MOVES,
    LATE_MOVES,
    LEAP_LENGTH,
    MOST_LEAPS,
    MOVE_BITS,
    NODE_EXTRA,
    PARENT,
    add_leaps,
    next_forced,
    play_forced,
    survey,
)
from surecell.solver.moves import home_move, play, spell_out
from surecell.solver.score import NOISE, PATIENCE, PATIENCE_WHEN_HARD, SCALE_SIZE, STEPS, calibrate, score

FAILED = -1
# A brisk hunt makes leaps alone, a thorough one idle moves too, and an exact one also heeds every suit.
BRISK, THOROUGH, EXACT = range(3)
NODE_BITS = 24
NODE_MASK = (1 << NODE_BITS) - 1
LONGEST_LINE = 20_000
LINE_MARGIN = 256  # More than the basic moves of any one run, plus the stack of `spell_out`.


class HuntRoom(NamedTuple):
    """Room for a hunt."""

    nodes: Rows  # One row each; see leaps.py.
    seen: Words  # Hashes only: a collision can cost the hunt a win, but no more.
    heap: Words
    spare: Rows  # Two rows.
    scale: Words
    line: Words


def bytes_per_node(game: Setup) -> int:
    return 8 * (game.places + NODE_EXTRA + 5)


def new_hunt_room(game: Setup, most_nodes: int) -> HuntRoom:
    rows, size = most_nodes + MOST_LEAPS, game.places + NODE_EXTRA
    return HuntRoom(
        nodes=np.empty((rows, size), np.int64),
        seen=np.empty(4 * rows, np.int64),
        heap=np.empty(rows, np.int64),
        spare=np.empty((2, size), np.int64),
        scale=np.empty(SCALE_SIZE, np.int64),
        line=np.empty(LONGEST_LINE + LINE_MARGIN, np.int64),
    )


@inlined
def entry_for(cost: int, node: int, source: int) -> int:
    """A node in the heap, with the next place to try leaps from. Of equal costs the newest is least."""
    return (((cost << NODE_BITS) | (NODE_MASK - node)) << 5) | source


@inlined
def push(heap: Words, size: int, entry: int) -> None:
    while size > 0 and heap[(size - 1) >> 1] > entry:
        heap[size] = heap[(size - 1) >> 1]
        size = (size - 1) >> 1
    heap[size] = entry


@inlined
def pop(heap: Words, size: int) -> int:
    """Remove the least entry from a heap that is to have `size` left."""
    least, entry, at = int(heap[0]), heap[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += heap[child + 1] < heap[child]
        if heap[child] >= entry:
            break
        heap[at], at = heap[child], child
    heap[at] = entry
    return least


@inlined
def fingerprint(game: Setup, board: Words, blind: int) -> int:
    """A hash that is never 0, and the same for any order of places. The cells follow from the rest."""
    total = mixed(1, board[game.places])
    for column in range(game.columns):
        # One round is nearly linear, so the sum would not tell which column a card is on.
        total += mixed(0, mixed(0, blinded(board[column], blind)))
    return mixed(0, total) | 1


@inlined
def is_new(seen: Words, mask: int, mark: int) -> bool:
    """Enter a hash in the table of `mask` + 1 slots."""
    slot = (mark >> 32) & mask
    while seen[slot]:
        if seen[slot] == mark:
            return False
        slot = (slot + 1) & mask
    seen[slot] = mark
    return True


@inlined
def open_hunt(game: Setup, room: HuntRoom, start: Words, weights: Words, most_nodes: int) -> int:
    """Make the start node 0. Returns the mask of the part of `seen` to use."""
    calibrate(game, weights, room.scale)
    root = room.nodes[0]
    copy_words(start, root, game.places + 1)
    root[game.places + DISTANCE] = 0
    play_forced(game, root)
    mask = (4 << highest_bit(most_nodes + 64)) - 1
    for slot in range(mask + 1):
        room.seen[slot] = 0
    return mask


@inlined
def hunt(
    game: Setup, room: HuntRoom, start: Words, weights: Words, most_nodes: int, manner: int, seed: int
) -> tuple[int, int, int]:
    """Look for a win among at most `most_nodes` nodes. Returns its node or FAILED, effort and nodes stored.

    The effort counts steps, each about in proportion to its time, and is the same on every machine.
    """
    nodes, heap, scale = room.nodes, room.heap, room.scale
    mask = open_hunt(game, room, start, weights, most_nodes)
    if nodes[0, game.places] == CARDS:
        return 0, 1, 1
    # Positions that differ only in the suits of built cards mostly stand or fall together.
    blind = 0 if manner == EXACT or game.build == BY_SUIT else CARDS
    is_new(room.seen, mask, fingerprint(game, nodes[0], blind))
    blank, work = room.spare[0], room.spare[1]
    count, waiting, effort = 1, 1, 0
    heap[0] = entry_for(score(game, scale, nodes[0]), 0, game.places - 1)
    while waiting:
        waiting -= 1
        entry = pop(heap, waiting)
        parent, sources = NODE_MASK - ((entry >> 5) & NODE_MASK), entry & 31
        seen = survey(game, nodes, parent, blank)
        # A child that is this much better is followed at once, and its brothers may never be made.
        good = (entry >> NODE_BITS + 5) - scale[PATIENCE]
        good -= (scale[PATIENCE_WHEN_HARD] * max(entry >> NODE_BITS + 5, 0)) >> 8
        best = good
        effort += 1
        for source in range(sources, -1, -1):
            if best < good:
                push(heap, waiting, entry - sources + source)
                waiting += 1
                break
            effort += source < game.columns
            for made in range(
                count, add_leaps(game, blank, seen, source, work, nodes, count, manner != BRISK)
            ):
                if count >= most_nodes:
                    return FAILED, effort, count
                node = nodes[made]
                play_forced(game, node)
                effort += 2
                if node[game.places] == CARDS:
                    return made, effort, count
                mark = fingerprint(game, node, blind)
                if is_new(room.seen, mask, mark):
                    cost = score(game, scale, node) + scale[STEPS] * node[game.places + DISTANCE]
                    cost += (scale[NOISE] * (mixed(seed, mark) & 0xFF)) >> 8
                    push(heap, waiting, entry_for(cost, count, game.places - 1))
                    if made != count:
                        copy_words(node, nodes[count], game.places + NODE_EXTRA)
                    count, waiting, best, effort = count + 1, waiting + 1, min(best, cost), effort + 2
    return FAILED, effort, count


@inlined
def write_line(game: Setup, room: HuntRoom, start: Words, last: int) -> int:
    """Write the basic moves from the start to a node in `room.line`. Returns how many, or FAILED."""
    nodes, path, line, board = room.nodes, room.heap, room.line, room.spare[0]
    leaps = nodes[last, game.places + DISTANCE]
    for step in range(leaps, -1, -1):
        path[step], last = last, nodes[last, game.places + PARENT]
    copy_words(start, board, game.places + 1)
    length = 0
    for step in range(leaps + 1):
        for age in range(LEAP_LENGTH - 1 if step else -1, -1, -1):
            moves = nodes[path[step], game.places + (EARLY_MOVES if age >= 4 else LATE_MOVES)]
            move = (moves >> MOVE_BITS * (age & 3)) & ((1 << MOVE_BITS) - 1)
            if move:
                if length >= LONGEST_LINE:
                    return FAILED
                length = spell_out(game, board, move, line, length)
                play(game, board, move)
        place = next_forced(game, board)
        while place >= 0:
            line[length] = home_move(game, place, top_of(game, board[place]))
            play(game, board, line[length])
            length, place = length + 1, next_forced(game, board)
    return length


@kernel
def open_hunt_kernel(game: Setup, room: HuntRoom, start: Words, weights: Words, most_nodes: int) -> int:
    return open_hunt(game, room, start, weights, most_nodes)


@kernel
def write_line_kernel(game: Setup, room: HuntRoom, start: Words, last: int) -> int:
    return write_line(game, room, start, last)


def line_to(game: Setup, room: HuntRoom, start: Words, last: int) -> list[int] | None:
    length = write_line_kernel(game, room, start, last)
    return None if length == FAILED else list(room.line[:length].tolist())


# A plan has one row for each hunt: these two numbers, then its weights.
PLAN_NODES, PLAN_MANNER, PLAN_WEIGHTS = range(3)


@inlined
def follow_plan(game: Setup, room: HuntRoom, start: Words, plan: Rows, seed: int) -> tuple[int, int, int]:
    """Hunt until one wins. Returns the length of `room.line` or FAILED, and the effort and nodes in all."""
    total = searched = 0
    for turn in range(len(plan)):
        row = plan[turn]
        last, made, stored = hunt(
            game, room, start, row[PLAN_WEIGHTS:], row[PLAN_NODES], row[PLAN_MANNER], seed + turn
        )
        total, searched = total + made, searched + stored
        if last != FAILED:
            return write_line(game, room, start, last), total, searched
    return FAILED, total, searched
