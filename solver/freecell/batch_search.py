"""Search many easy deals in one call, since Python would cost more than they do. Nothing here is checked."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from surecell.kernels.arrays import Codes, Numbers, Rows, Words, zeros
from surecell.kernels.jit import helper, kernel
from surecell.solver.branches import measure_branches
from surecell.solver.freecell.complete.exhaust import (
    Scratch,
    Store,
    begin,
    explore_any,
    explore_usual,
    new_scratch,
    new_store,
)
from surecell.solver.freecell.complete.tree import place_steps
from surecell.solver.freecell.hunts import plans
from surecell.solver.freecell.hunts.batch import deal_layouts, hunt_all
from surecell.solver.freecell.hunts.hunt import LINE_MARGIN, LONGEST_LINE, new_hunt_arena
from surecell.solver.freecell.positions.board import CARDS, LAYOUT_SIZE, Setup, is_usual, lay_out, new_game
from surecell.solver.freecell.positions.moves import MOST_MOVES
from surecell.solver.options import Forcing
from surecell.solver.seen import VACANT, spread
from surecell.solver.stored import COUNT, Ending
from surecell.spec.rules import Build, Rules

STEPS_AT_ONCE = 1 << 18
FIRST_TRY = 200


class Batch(NamedTuple):
    """What became of some deals."""

    deals: Words
    sizes: Words  # Moves or positions; negative where nothing was found.
    effort: Words  # In proportion to the time that each took.
    searched: Words  # The positions that each search stored.
    codes: Codes  # The moves or steps of all that were found, end to end.


def layouts_of(game: Setup, deals: Words) -> Words:
    layouts = np.empty((len(deals), LAYOUT_SIZE), np.int64)
    deal_layouts(game, deals, np.empty(104, np.int64), layouts)
    return layouts


def hunt_deals(rules: Rules, deals: Words, max_positions: int) -> Iterator[Batch]:
    game, plan = new_game(rules), plans.quick_plan(rules, max_positions)
    arena, board = new_hunt_arena(game, plans.most_nodes(plan)), np.zeros(game.places + 1, np.int64)
    layouts = layouts_of(game, deals)
    lines = np.empty(200 * len(deals) + LONGEST_LINE + LINE_MARGIN, np.int64)
    while len(deals):
        results = np.empty((len(deals), 3), np.int64)
        done = hunt_all(game, arena, plan, 0, layouts, board, lines, results)
        lengths, effort, searched = results[:done].T
        yield Batch(deals[:done], lengths, effort, searched, lines[: lengths.clip(0).sum()].astype("<u2"))
        deals, layouts = deals[done:], layouts[done:]


class ClosingArena(NamedTuple):
    """What `close_all` needs beside a store and scratch room."""

    is_usual: bool
    start: Words
    below: Numbers


@helper
def exhaust(game: Setup, store: Store, scratch: Scratch, arena: ClosingArena, most: int) -> int:
    """Search afresh from the arena's start until more than `most` positions are stored. Returns an Ending."""
    # Most searches are tiny, and clearing a large table would take longer than they do.
    enough, slots = min(FIRST_TRY, most), 0
    while True:
        table = store.table[: 3 * (enough + MOST_MOVES)]
        for slot in range(slots, len(table)):
            table[slot] = VACANT
        part = Store(
            store.parents, store.moves, table, store.waiting, store.heads, store.tails, store.counters
        )
        if slots:
            spread(table, 0, slots)
        else:
            begin(game, part, scratch, arena.start, 0, Forcing.EVERYWHERE.value)
        if arena.is_usual:
            ending = explore_usual(game, part, scratch, enough)
        else:
            ending = explore_any(game, part, scratch, enough)
        if ending != Ending.OPEN.value or enough == most:
            return ending
        enough, slots = min(10 * enough, most), len(table)


@kernel
def close_all(
    game: Setup,
    store: Store,
    scratch: Scratch,
    arena: ClosingArena,
    most: int,
    layouts: Rows,
    steps: Codes,
    results: Rows,
) -> int:
    """Exhaust each layout in turn, while `steps` has room. Returns how many were done.

    The steps of those that close go end to end in `steps`. Each row of `results` gets the positions of
    the closed set or -1, and the positions stored.
    """
    used = 0
    for row in range(len(layouts)):
        if used + most > len(steps):
            return row
        lay_out(game, layouts[row], arena.start)
        ending = exhaust(game, store, scratch, arena, most)
        count = store.counters[COUNT]
        results[row, 0], results[row, 1] = -1, count
        if ending == Ending.CLOSED.value and count <= most:
            below = arena.below[:count]
            for position in range(count):
                below[position] = 0
            measure_branches(store.parents, below, 0, count)
            place_steps(store.parents, store.moves, below, steps[used:], 1, count)
            results[row, 0] = count
            used += count - 1
    return len(layouts)


def is_blind(rules: Rules) -> bool:
    """Are all classes blind in what `close_deals` finds? If not, none is."""
    return rules.build != Build.SUIT


def close_deals(rules: Rules, deals: Words, most: int) -> Iterator[Batch]:
    """Look for closed sets of at most `most` positions, with safe moves forced."""
    game, rows = new_game(rules, CARDS if is_blind(rules) else 0), most + MOST_MOVES
    store, scratch = new_store(game, rows, 3 * rows), new_scratch()
    arena = ClosingArena(is_usual(game), zeros(Words, game.places + 1), zeros(Numbers, rows))
    layouts = layouts_of(game, deals)
    while len(deals):
        steps, results = np.empty(STEPS_AT_ONCE, np.uint16), np.empty((len(deals), 2), np.int64)
        done = close_all(game, store, scratch, arena, most, layouts, steps, results)
        counts = results[:done, 0]
        codes = steps[: (counts - 1).clip(0).sum()].astype("<u2")
        yield Batch(deals[:done], counts, results[:done, 1], results[:done, 1], codes)
        deals, layouts = deals[done:], layouts[done:]
