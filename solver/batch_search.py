"""Search many easy deals in one call, since Python would cost more than they do. Nothing here is checked."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from surecell.kernels.arrays import Codes, Numbers, Rows, Words
from surecell.kernels.jit import helper, kernel
from surecell.solver import plans
from surecell.solver.batch import deal_layouts, hunt_all
from surecell.solver.board import CARDS, LAYOUT_SIZE, Setup, lay_out, new_game
from surecell.solver.exhaust import (
    COUNT,
    Ending,
    Scratch,
    Store,
    begin,
    enter_all,
    explore_any,
    explore_usual,
    is_usual,
    new_scratch,
    new_store,
)
from surecell.solver.hunt import LINE_MARGIN, LONGEST_LINE, PLAN_NODES, new_hunt_room
from surecell.solver.moves import MOST_MOVES
from surecell.solver.packing import Packing, packing_for
from surecell.solver.score import SCALE_SIZE
from surecell.solver.tree import MOST_WAITING, begin_walk, measure_branches, walk
from surecell.spec.rules import Build, Rules

STEPS_AT_ONCE = 1 << 18
FIRST_TRY = 200

plain: Any = np.int64  # Given a literal, a kernel would be compiled a second time.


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
    game, plan = new_game(rules), plans.quick_plan(max_positions)
    room, board = new_hunt_room(game, int(plan[:, PLAN_NODES].max())), np.zeros(game.places + 1, np.int64)
    layouts = layouts_of(game, deals)
    lines = np.empty(200 * len(deals) + LONGEST_LINE + LINE_MARGIN, np.int64)
    while len(deals):
        results = np.empty((len(deals), 3), np.int64)
        done = hunt_all(game, room, plan, 0, layouts, board, lines, results)
        lengths, effort, searched = results[:done].T
        yield Batch(deals[:done], lengths, effort, searched, lines[: lengths.clip(0).sum()].astype("<u2"))
        deals, layouts = deals[done:], layouts[done:]


class ClosingRoom(NamedTuple):
    """What `close_all` needs beside a store and scratch room."""

    is_usual: bool
    weights: Words
    scale: Words
    start: Words
    sizes: Numbers
    waiting: Rows


@helper
def exhaust(
    game: Setup, packing: Packing, store: Store, scratch: Scratch, room: ClosingRoom, most: int
) -> int:
    """Search afresh from the room's start until more than `most` positions are stored. Returns an Ending."""
    begin(game, packing, store, scratch, room.start, room.weights, room.scale)
    # Most searches are tiny, and clearing a large table would take longer than they do.
    enough = min(FIRST_TRY, most)
    while True:
        table = store.table[: 3 * (enough + MOST_MOVES)]
        for slot in range(len(table)):
            table[slot] = 0
        part = Store(store.keys, store.parents, store.links, table, store.queues, store.counters)
        enter_all(packing, part, plain(0), store.counters[COUNT])
        if room.is_usual:
            ending = explore_usual(game, packing, room.scale, part, scratch, enough)
        else:
            ending = explore_any(game, packing, room.scale, part, scratch, enough)
        if ending != Ending.OPEN.value or enough == most:
            return ending
        enough = min(10 * enough, most)


@kernel
def close_all(
    game: Setup,
    packing: Packing,
    store: Store,
    scratch: Scratch,
    room: ClosingRoom,
    most: int,
    layouts: Rows,
    steps: Codes,
    results: Rows,
) -> int:
    """Exhaust each layout in turn, while `steps` has room. Returns how many were done.

    The steps of those that close go end to end in `steps`, from its second entry. Each row of `results`
    gets the positions of the closed set or -1, and the positions stored.
    """
    used = 0
    for row in range(len(layouts)):
        if used + most > len(steps):
            return row
        lay_out(game, layouts[row], room.start)
        ending = exhaust(game, packing, store, scratch, room, most)
        count = store.counters[COUNT]
        results[row, 0], results[row, 1] = -1, count
        if ending == Ending.CLOSED.value and count <= most:
            sizes = room.sizes[:count]
            begin_walk(game, store, room.start, sizes, room.waiting)
            measure_branches(store, sizes, plain(0), count)
            before = steps[used]  # The walk begins with a step to the start, which is not kept.
            walk(game, packing, store, scratch, sizes, room.waiting, plain(1), steps[used : used + count])
            steps[used], results[row, 0] = before, count
            used += count - 1
    return len(layouts)


def is_blind(rules: Rules) -> bool:
    """Are all classes blind in what `close_deals` finds? If not, none is."""
    return rules.build != Build.SUIT


def close_deals(rules: Rules, deals: Words, most: int) -> Iterator[Batch]:
    """Look for closed sets of at most `most` positions."""
    game, rows = new_game(rules, CARDS if is_blind(rules) else 0), most + MOST_MOVES
    packing = packing_for(game, -(-52 // rules.columns))
    store, scratch = new_store(packing, rows, 3 * rows), new_scratch(game, packing)
    start, waiting = np.zeros(game.places + 1, np.int64), np.empty((MOST_WAITING, game.places + 3), np.int64)
    weights, scale = plans.named_weights("thorough"), np.zeros(SCALE_SIZE, np.int64)
    room = ClosingRoom(is_usual(game, packing), weights, scale, start, np.empty(rows, np.int32), waiting)
    layouts = layouts_of(game, deals)
    while len(deals):
        steps, results = np.empty(STEPS_AT_ONCE, np.uint16), np.empty((len(deals), 2), np.int64)
        done = close_all(game, packing, store, scratch, room, most, layouts, steps, results)
        counts = results[:done, 0]
        codes = steps[1 : 1 + (counts - 1).clip(0).sum()].astype("<u2")
        yield Batch(deals[:done], counts, results[:done, 1], results[:done, 1], codes)
        deals, layouts = deals[done:], layouts[done:]
