"""The hunt: an incomplete search for a win, level by level. Failing here proves nothing.

A position's level is the progress that led to it: loose cards that found a place, and turns of the stock.
Each level is searched cheapest first until `width` of its positions are expanded, and then left for good. So
only rivals that have come equally far are compared, and no dead end can hold the search for long.
"""

from enum import IntEnum
from typing import NamedTuple

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, Rows, Words, array_of, grown, zeros
from surecell.kernels.bits import mixed, prefetch
from surecell.kernels.jit import inlined, kernel
from surecell.solver.engine.explorer import ByteRows
from surecell.solver.heap import pop, push
from surecell.solver.patience.features import AT
from surecell.solver.patience.macros import EVERY_COLUMN, MACRO_BITS, list_any, play_macro
from surecell.solver.patience.moves import MOST_CARDS, MOST_MOVES, won
from surecell.solver.patience.rows import COLUMNS, DEALS, bounds_of, parts_of, stock_place
from surecell.solver.patience.score import CHILD, appraise
from surecell.solver.patience.shares import SHARE_SIZE
from surecell.solver.seen import enter, first_slot, spread
from surecell.solver.stored import at_least, slots_for

LEVELS, LEVELS_PER_DEAL, LEVELS_PER_DRAW = 1 << 12, 1 << 7, 1 << 4
NODE_BITS = 28
NODES_AT_ONCE = 1 << 17
NODES, EXPANDED, LEVEL, LEFT, WAITING, CUT_SHORT, NEAREST = range(7)


class Ending(IntEnum):
    OPEN = 0
    WON = 1  # The last node is won.
    SPENT = 2  # Some positions were left untried.
    STUCK = 3  # None was.


class Mode(NamedTuple):
    weights: Words  # As `plans.as_words` gives them.
    width: int
    thorough: bool  # Try macros that seem to make nothing possible. It is exact too.
    seed: int = 0
    by_levels: bool = True  # Otherwise all is one level, and the hunt is plainly best first.
    stepwise: bool = False  # Draw once at a time, which begins a new level, and not as far as any card.
    exact: bool = False  # Heed the suits of built cards, and which of two parents they lie on.


class Arena(NamedTuple):
    """A node is only a macro from an expanded position. It gets a row if it is expanded in turn."""

    origins: Words  # Of each node: that position's number, and below it the macro.
    entries: Words  # Its cost, and below it its number.
    links: Numbers  # The node before it in its level. Node 0 is the start, and ends each list.
    levels: Numbers  # The last node of each.
    heap: Words  # The entries that wait in the present level.
    seen: Words  # Keys, as in seen.py.
    rows: ByteRows  # Of each expanded position.
    paths: Rows  # Its node, and the moves that led to it.
    counters: Words


class Scratch(NamedTuple):
    child: Bytes
    spare: Bytes
    shares: Rows
    macros: Numbers
    children: Rows  # For each macro: the key, the cost and the level.
    line: Numbers


def new_scratch(size: int) -> Scratch:
    rows, shares = (zeros(Bytes, size), zeros(Bytes, size)), zeros(Rows, 2 * CHILD, SHARE_SIZE)
    return Scratch(
        *rows, shares, zeros(Numbers, MOST_MOVES), zeros(Rows, MOST_MOVES, 3), zeros(Numbers, 2 * MOST_CARDS)
    )


@inlined
def take_best(arena: Arena, width: int) -> int:
    """The next node to expand, or 0 if there is none."""
    counters = arena.counters
    while counters[LEFT] == 0 or counters[WAITING] == 0:
        counters[CUT_SHORT] |= counters[WAITING] > 0
        if counters[LEVEL] == LEVELS - 1:
            return 0
        counters[LEVEL] += 1
        node, waiting = int(arena.levels[counters[LEVEL]]), 0
        while node:
            push(arena.heap, waiting, arena.entries[node])
            node, waiting = arena.links[node], waiting + 1
        counters[LEFT], counters[WAITING] = width, waiting
    counters[LEFT], counters[WAITING] = counters[LEFT] - 1, counters[WAITING] - 1
    return ~pop(arena.heap, counters[WAITING]) & ((1 << NODE_BITS) - 1)


@inlined
def add_node(arena: Arena, origin: int, cost: int, level: int) -> None:
    counters = arena.counters
    node, counters[NODES] = counters[NODES], counters[NODES] + 1
    arena.origins[node], arena.entries[node] = origin, (cost << NODE_BITS) | (~node & ((1 << NODE_BITS) - 1))
    if level == counters[LEVEL]:
        push(arena.heap, counters[WAITING], arena.entries[node])
        counters[WAITING] += 1
    else:
        arena.links[node], arena.levels[level] = arena.levels[level], node


@inlined
def expand(settings: Words, mode: Mode, arena: Arena, scratch: Scratch, number: int) -> bool:
    """Add the new children of an expanded position. Returns whether the last is won."""
    weights, child, now = mode.weights, scratch.child, arena.counters[LEVEL]
    row, per_turn = arena.rows[number], LEVELS_PER_DEAL if settings[DEALS] else LEVELS_PER_DRAW
    exact = mode.exact or mode.thorough
    before = appraise(settings, weights, row, exact, EVERY_COLUMN, scratch.shares, 0)[1]
    undealt, last = bounds_of(row, settings[COLUMNS])
    arena.counters[NEAREST] = min(arena.counters[NEAREST], before + settings[DEALS] * (last - undealt))
    count = list_any(settings, row, mode.thorough, mode.stepwise, scratch.macros)
    for index in range(count):
        chosen = scratch.macros[index] + 0
        _, moves, changed = play_macro(settings, row, chosen, child, scratch.spare, scratch.line)
        if won(settings, child):
            add_node(arena, (number << MACRO_BITS) | chosen, 0, now)
            return True
        cost, disorder, key = appraise(settings, weights, child, exact, changed, scratch.shares, CHILD)
        prefetch(arena.seen, first_slot(arena.seen, key))
        cost += weights[AT.length] * (arena.paths[number, 1] + moves)
        cost += (weights[AT.noise] * (mixed(mode.seed, key) & 255)) >> 8
        is_turn = parts_of(chosen)[1] > stock_place(settings)
        level = (now | (per_turn - 1)) + 1 if is_turn else now + max(before - disorder, 0)
        scratch.children[index, 0], scratch.children[index, 1] = key, cost
        scratch.children[index, 2] = min(level, LEVELS - 1) if mode.by_levels else 0
    for index in range(count):
        if enter(arena.seen, scratch.children[index, 0]):
            origin = (number << MACRO_BITS) | scratch.macros[index]
            add_node(arena, origin, scratch.children[index, 1], scratch.children[index, 2])
    return False


@kernel
def advance(settings: Words, mode: Mode, arena: Arena, scratch: Scratch, enough: int) -> int:
    """Expand nodes until there are `enough`, an Ending or no more rows. Position 0 must have its row."""
    counters, spare, line = arena.counters, scratch.spare, scratch.line
    while counters[NODES] < enough and counters[EXPANDED] < len(arena.rows):
        number = counters[EXPANDED]
        if number:
            node = take_best(arena, mode.width)
            if node == 0:
                return Ending.SPENT.value if counters[CUT_SHORT] else Ending.STUCK.value
            parent, chosen = arena.origins[node] >> MACRO_BITS, arena.origins[node] & ((1 << MACRO_BITS) - 1)
            _, moves, _ = play_macro(settings, arena.rows[parent], chosen, arena.rows[number], spare, line)
            arena.paths[number, 0], arena.paths[number, 1] = node, arena.paths[parent, 1] + moves
        counters[EXPANDED] = number + 1
        if expand(settings, mode, arena, scratch, number):
            return Ending.WON.value
    return Ending.OPEN.value


@kernel
def follow(
    settings: Words, start: Bytes, macros: Numbers, scratch: Scratch, row: Bytes, line: Numbers
) -> int:
    """Play macros into `row`, and write all their moves, the safe ones too. Returns how many."""
    length = 0
    for step in range(len(macros)):
        for index in range(len(row)):
            scratch.child[index] = row[index] if step else start[index]
        length += play_macro(settings, scratch.child, macros[step] + 0, row, scratch.spare, line[length:])[0]
    return length


def line_of(settings: Words, start: Bytes, macros: list[int]) -> list[int]:
    """A macro is at most eight moves, and brings back at most one card that may go home again."""
    line, size = zeros(Numbers, 10 * len(macros) + 2 * MOST_CARDS), len(start)
    length = follow(settings, start, array_of(Numbers, macros), new_scratch(size), zeros(Bytes, size), line)
    return list(line[:length])


class Outcome(NamedTuple):
    ending: Ending
    nodes: int
    nearest: int  # The least disorder that was reached, with the cards yet to be dealt.
    line: list[int]  # If won: the moves, as `play_macro` writes them.


def new_arena(start: Bytes, width: int) -> Arena:
    return Arena(
        origins=zeros(Words, 1),
        entries=zeros(Words, 1),
        links=zeros(Numbers, 1),
        levels=zeros(Numbers, LEVELS),
        heap=zeros(Words, 1),
        seen=zeros(Words, 2),
        rows=memoryview(bytearray(start)).cast("B", (1, len(start))),
        paths=zeros(Rows, 1, 2),
        counters=array_of(Words, [1, 0, 0, width, 0, 0, 4 * MOST_CARDS]),
    )


def enlarged(arena: Arena, nodes: int, watch: Watcher) -> Arena:
    """With space for so many nodes, and to expand some of them."""
    coming, old_slots = nodes - arena.counters[NODES], len(arena.seen)
    rows, slots = arena.counters[EXPANDED] + coming // 4, slots_for(nodes, old_slots)
    watch.reserve(coming * (32 + arena.rows.shape[1] // 4) + 8 * (slots - old_slots))
    arena = arena._replace(
        origins=at_least(arena.origins, nodes),
        entries=at_least(arena.entries, nodes),
        links=at_least(arena.links, nodes),
        heap=at_least(arena.heap, nodes),
        rows=at_least(arena.rows, rows),
        paths=at_least(arena.paths, rows),
    )
    if slots > old_slots:
        arena = arena._replace(seen=grown(arena.seen, slots))
        spread(arena.seen, 0, old_slots)
    return arena


def macros_to(arena: Arena, node: int) -> list[int]:
    backwards = []
    while node:
        parent, chosen = divmod(arena.origins[node], 1 << MACRO_BITS)
        backwards.append(chosen)
        node = arena.paths[parent, 0]
    return backwards[::-1]


def hunt(
    settings: Words, start: Bytes, mode: Mode, most_nodes: int, watch: Watcher, stage: str = "hunting"
) -> Outcome:
    """The start must not be won."""
    arena, scratch, ending, count = new_arena(start, mode.width), new_scratch(len(start)), Ending.OPEN, 1
    watch.searched += count
    while ending == Ending.OPEN and count < most_nodes:
        watch.count(stage)
        enough = min(count + min(3 * count + 2000, NODES_AT_ONCE), most_nodes)
        arena = enlarged(arena, enough + MOST_MOVES, watch)
        ending = Ending(advance(settings, mode, arena, scratch, enough))
        watch.searched += arena.counters[NODES] - count
        count = arena.counters[NODES]
    line = line_of(settings, start, macros_to(arena, count - 1)) if ending == Ending.WON else []
    return Outcome(ending, count, arena.counters[NEAREST], line)
