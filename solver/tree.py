"""Moves from a finished complete search: the line to its win, or the tree that reaches every position.

A key forgets the order of places and the suits of blind cards. So the moves are found again by
playing on from the real start, and seeing which move gives each child's key.
"""

from typing import NamedTuple

import numpy as np

from surecell.kernels.arrays import Codes, Numbers, Rows, Words
from surecell.kernels.jit import helper, kernel
from surecell.solver.board import Setup, copy_words
from surecell.solver.exhaust import (
    NOBODY,
    POSITIONS_AT_ONCE,
    Exhaustion,
    Scratch,
    Store,
    make_child,
    same_key,
)
from surecell.solver.moves import MOST_MOVES, list_moves, play
from surecell.solver.packing import Packing

LAST_CHILD, HAS_CHILDREN = 1 << 14, 1 << 15

# The largest branch is taken last, so the others at most halve what is left, and few wait at once.
MOST_WAITING = 32 * MOST_MOVES


class Line(NamedTuple):
    """Moves that win the searched game. They win the real one if no twin stood for another."""

    moves: list[int]
    real: int  # How many of the moves come before the first such cheat.
    stood_for: int  # The card that its twin then stood for, as a set of one; or 0.


@helper
def pack_children(game: Setup, packing: Packing, scratch: Scratch) -> int:
    """List the moves of the scratch board, and the key that each gives. Returns how many."""
    moves = list_moves(game, scratch.board, scratch.moves)
    for move in range(moves):
        make_child(game, packing, scratch, move)
    return moves


@kernel
def follow(
    game: Setup, packing: Packing, scratch: Scratch, keys: Rows, line: Words, stand_ins: Words
) -> None:
    """Play the scratch board through `keys`, without a stand-in wherever that is possible."""
    for step in range(len(keys)):
        for move in range(pack_children(game, packing, scratch)):
            if same_key(packing, scratch.keys[move], keys[step]) and (line[step] == 0 or stand_ins[step]):
                copy_words(scratch.board, scratch.spare, game.places + 1)
                line[step], stand_ins[step] = (
                    scratch.moves[move],
                    play(game, scratch.spare, scratch.moves[move]),
                )
        play(game, scratch.board, line[step])


def winning_line(search: Exhaustion) -> Line:
    path, position = [], search.count - 1
    while position:
        path.append(position)
        position = int(search.store.parents[position])
    line, stand_ins = np.zeros((2, len(path)), np.int64)
    search.scratch.board[: len(search.start)] = search.start
    follow(search.game, search.packing, search.scratch, search.store.keys[path[::-1]], line, stand_ins)
    cheats = np.flatnonzero(stand_ins)
    if len(cheats) == 0:
        return Line(line.tolist(), len(line), 0)
    return Line(line.tolist(), int(cheats[0]), int(stand_ins[cheats[0]]))


@kernel
def begin_walk(game: Setup, store: Store, start: Words, sizes: Numbers, waiting: Rows) -> None:
    """Make each position a branch of one without children, and leave the start waiting."""
    for position in range(len(sizes)):
        sizes[position], store.links[position] = 1, NOBODY
    copy_words(start, waiting[0], game.places + 1)
    waiting[0, game.places + 1], waiting[0, game.places + 2] = 0, 0


@kernel
def measure_branches(store: Store, sizes: Numbers, first: int, last: int) -> None:
    """Add up the size of each branch, and turn each link into the position's first child."""
    for position in range(last - 1, max(first, 1) - 1, -1):
        sizes[store.parents[position]] += sizes[position]
        store.links[store.parents[position]] = position


@kernel
def walk(
    game: Setup,
    packing: Packing,
    store: Store,
    scratch: Scratch,
    sizes: Numbers,
    waiting: Rows,
    depth: int,
    steps: Codes,
) -> int:
    """Fill `steps` with the next positions of the tree. Returns how many then wait.

    Each of the `depth` rows of `waiting` is a board, its position's number and the step to it.
    """
    size = game.places + 1
    for done in range(len(steps)):
        depth -= 1
        position, first = waiting[depth, size], store.links[waiting[depth, size]]
        steps[done] = waiting[depth, size + 1] | (0 if first == NOBODY else HAS_CHILDREN)
        if first == NOBODY:
            continue
        copy_words(waiting[depth], scratch.board, size)
        moves = pack_children(game, packing, scratch)
        last, largest = first, first
        while last < len(sizes) and store.parents[last] == position:
            largest = last if sizes[last] > sizes[largest] else largest
            last += 1
        for turn in range(last - first):
            child = largest if turn == 0 else first + turn - (first + turn <= largest)
            for move in range(moves):
                if same_key(packing, scratch.keys[move], store.keys[child]):
                    copy_words(scratch.children[move], waiting[depth], size)
                    waiting[depth, size] = child
                    waiting[depth, size + 1] = scratch.moves[move] | (LAST_CHILD if turn == 0 else 0)
                    depth += 1
                    break
    return depth


def spanning_steps(search: Exhaustion) -> Codes:
    """One step to each position of a closed search but the start, each parent before its children.

    A step is a move with the flags LAST_CHILD and HAS_CHILDREN. The search cannot be run afterwards.
    """
    count, watch, size = search.count, search.watch, search.game.places + 1
    search.drop_table()
    watch.reserve(6 * count)
    sizes, steps = np.empty(count, np.int32), np.zeros(count, np.uint16)
    waiting, depth = np.empty((min(count, MOST_WAITING), size + 2), np.int64), 1
    begin_walk(search.game, search.store, search.start, sizes, waiting)
    for first in reversed(range(0, count, 16 * POSITIONS_AT_ONCE)):
        watch.pulse("listing", 0, count)
        measure_branches(search.store, sizes, first, min(first + 16 * POSITIONS_AT_ONCE, count))
    for first in range(0, count, POSITIONS_AT_ONCE):
        watch.pulse("listing", first, count)
        part = steps[first : first + POSITIONS_AT_ONCE]
        depth = walk(search.game, search.packing, search.store, search.scratch, sizes, waiting, depth, part)
    return steps[1:]
