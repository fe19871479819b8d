"""The tree of a stored search: the way to one position, or a step to each."""

import sys
from array import array
from collections.abc import Callable
from typing import Any

from surecell.kernels.arrays import Numbers, zeros
from surecell.kernels.jit import inlined, kernel
from surecell.solver.stored import POSITIONS_AT_ONCE, StoredSearch


def moves_to(search: StoredSearch, position: int) -> list[int]:
    backwards = []
    while position:
        backwards.append(search.store.moves[position])
        position = search.store.parents[position]
    return backwards[::-1]


@kernel
def measure_branches(parents: Numbers, below: Numbers, first: int, last: int) -> None:
    """Add each position's branch to the count of those below its parent, the last positions first."""
    for position in range(last - 1, max(first, 1) - 1, -1):
        below[parents[position]] += below[position] + 1


@inlined
def place_branches(
    parents: Numbers, moves: Any, below: Numbers, steps: Any, first: int, last: int, move_bits: int
) -> int:
    """Write the steps to positions from `first` until `last` or a little after. Returns where it stopped.

    A parent's step is followed by the branches of its children, the largest last, which keeps the
    checker's stack shallow. Once a position has its step, its count gives way to where its branches begin.
    """
    while first < last:
        parent, end, largest = parents[first], first, first
        while end < len(below) and parents[end] == parent:
            largest = end if below[end] > below[largest] else largest
            end += 1
        at = below[parent] if parent else 0
        for turn in range(first, end):
            child = largest if turn == end - 1 else turn + (turn >= largest)
            steps[at] = moves[child] | ((child == largest) + 2 * (below[child] > 0)) << move_bits
            below[child], at = at + 1, at + 1 + below[child]
        first = end
    return first


def steps_of(search: StoredSearch, kind: Any, place: Callable[..., int]) -> Any:
    """One step to each position of a closed search but the start, each parent before its children.

    A step is a move, then a bit for a parent's last child, then a bit for one that has children.
    `place` is `place_branches` for arrays of that kind. The search cannot be run afterwards.
    """
    count, watch, at_once = search.count, search.watch, 32 * POSITIONS_AT_ONCE
    search.keep_only_the_tree()
    parents, moves = search.store[:2]
    watch.reserve((4 + moves.itemsize) * count)
    below, steps, done = zeros(Numbers, count), zeros(kind, count - 1), 1
    for first in reversed(range(0, count, at_once)):
        watch.report("listing", 0, count)
        measure_branches(parents, below, first, min(first + at_once, count))
    while done < count:
        watch.report("listing", done, count)
        done = place(parents, moves, below, steps, done, min(done + at_once, count))
    return steps


def little_endian(steps: Any) -> bytes:
    if sys.byteorder == "big":
        steps = array(steps.format, steps)
        steps.byteswap()
    return bytes(steps)
