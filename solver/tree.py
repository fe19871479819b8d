"""Moves from a finished complete search: the line to its win, or the tree that reaches every position."""

from typing import NamedTuple

from surecell.kernels.arrays import Codes, Numbers, Words, array_of, zeros
from surecell.kernels.jit import kernel
from surecell.solver.board import Setup, copy_words
from surecell.solver.exhaust import POSITIONS_AT_ONCE, SALT, Exhaustion, Scratch, Store
from surecell.solver.moves import list_moves, play
from surecell.solver.seen import mark_after, mark_of

LAST_CHILD, HAS_CHILDREN = 1 << 14, 1 << 15


class Line(NamedTuple):
    """Moves that win the searched game. They win the real one if no twin stood for another."""

    moves: list[int]
    real: int  # How many of the moves come before the first such cheat.
    stood_for: int  # The card that its twin then stood for, as a set of one; or 0.


@kernel
def follow(game: Setup, salt: int, scratch: Scratch, start: Words, line: Words, stand_ins: Words) -> None:
    """Rewrite a line to pass through the same positions, without a stand-in wherever that is possible."""
    searched, board, size = scratch.boards[0], scratch.boards[1], game.places + 1
    copy_words(start, searched, size)
    copy_words(start, board, size)
    for step in range(len(line)):
        play(game, searched, line[step])
        wanted, found = mark_of(game, salt, searched, scratch.terms), False
        mark = mark_of(game, salt, board, scratch.terms)
        for listed in range(list_moves(game, board, scratch.moves)):
            move = scratch.moves[listed]
            if mark_after(game, salt, board, scratch.terms, mark, move) == wanted and (
                not found or stand_ins[step]
            ):
                copy_words(board, scratch.child, size)
                line[step], stand_ins[step], found = move, play(game, scratch.child, move), True
        play(game, board, line[step])


def winning_line(search: Exhaustion) -> Line:
    store, backwards, position = search.store, [], search.count - 1
    while position:
        backwards.append(store.moves[position])
        position = store.parents[position]
    line, stand_ins = array_of(Words, backwards[::-1]), zeros(Words, len(backwards))
    follow(search.game, store.counters[SALT], search.scratch, search.start, line, stand_ins)
    cheats = ((step, card) for step, card in enumerate(stand_ins.tolist()) if card)
    return Line(line.tolist(), *next(cheats, (len(line), 0)))


@kernel
def measure_branches(store: Store, below: Numbers, first: int, last: int) -> None:
    """Add each position's branch to the count of those below its parent, the last positions first."""
    for position in range(last - 1, max(first, 1) - 1, -1):
        below[store.parents[position]] += below[position] + 1


@kernel
def place_steps(store: Store, below: Numbers, steps: Codes, first: int, last: int) -> int:
    """Write the steps to positions from `first` until `last` or a little after. Returns where it stopped.

    A parent's step is followed by the branches of its children, the largest last, which keeps the
    checker's stack shallow. Once a position has its step, its count gives way to where its branches begin.
    """
    while first < last:
        parent, end, largest = store.parents[first], first, first
        while end < len(below) and store.parents[end] == parent:
            largest = end if below[end] > below[largest] else largest
            end += 1
        at = below[parent] if parent else 0
        for turn in range(first, end):
            child = largest if turn == end - 1 else turn + (turn >= largest)
            steps[at] = (
                store.moves[child] | (child == largest) * LAST_CHILD | (below[child] > 0) * HAS_CHILDREN
            )
            below[child], at = at + 1, at + 1 + below[child]
        first = end
    return first


def spanning_steps(search: Exhaustion) -> Codes:
    """One step to each position of a closed search but the start, each parent before its children.

    A step is a move with the flags LAST_CHILD and HAS_CHILDREN. The search cannot be run afterwards.
    """
    count, watch, at_once = search.count, search.watch, 32 * POSITIONS_AT_ONCE
    search.keep_only_the_tree()
    watch.reserve(6 * count)
    below, steps, done = zeros(Numbers, count), zeros(Codes, count - 1), 1
    for first in reversed(range(0, count, at_once)):
        watch.pulse("listing", 0, count)
        measure_branches(search.store, below, first, min(first + at_once, count))
    while done < count:
        watch.pulse("listing", done, count)
        done = place_steps(search.store, below, steps, done, min(done + at_once, count))
    return steps
