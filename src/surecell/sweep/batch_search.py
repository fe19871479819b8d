"""Search many easy deals in one call, since Python would cost more than they do. Nothing here is checked."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from surecell.solver import jit, plans
from surecell.solver.batch import deal_layouts, hunt_all
from surecell.solver.board import CARDS, LAYOUT_SIZE, Game, copy_words, lay_out, new_game
from surecell.solver.exhaust import (
    BEST_QUEUE,
    COUNT,
    NOBODY,
    QUEUES,
    Bench,
    Outcome,
    Store,
    begin,
    enter_all,
    explore_any,
    explore_usual,
    is_usual,
    new_bench,
)
from surecell.solver.hunt import LINE_MARGIN, LONGEST_LINE, PLAN_NODES, new_ground
from surecell.solver.jit import Numbers, Words
from surecell.solver.moves import MOST_MOVES
from surecell.solver.packing import Packing, packing_for
from surecell.solver.score import SCALE_SIZE
from surecell.solver.tree import MOST_WAITING, measure_branches, walk
from surecell.spec.rules import Build, Rules

kernel = jit.kernels_from(*Path(jit.__file__).parent.glob("*.py"), Path(__file__))

STEPS_AT_ONCE = 1 << 18
FIRST_TRY = 200

plain: Any = np.int64  # Given a literal, a kernel would be compiled a second time.


class Batch(NamedTuple):
    """What became of some deals."""

    deals: Words
    sizes: Words  # Moves or positions; negative where nothing was found.
    effort: Words  # In proportion to the time that each took.
    codes: NDArray[np.uint16]  # The moves or steps of all that were found, end to end.


def layouts_of(game: Game, deals: Words) -> Words:
    layouts = np.empty((len(deals), LAYOUT_SIZE), np.int64)
    deal_layouts(game, deals, np.empty(104, np.int64), layouts)
    return layouts


def hunt_deals(rules: Rules, deals: Words, max_positions: int) -> Iterator[Batch]:
    game, plan = new_game(rules), plans.quick_plan(max_positions)
    ground, board = new_ground(game, int(plan[:, PLAN_NODES].max())), np.zeros(game.places + 1, np.int64)
    layouts = layouts_of(game, deals)
    lines = np.empty(200 * len(deals) + LONGEST_LINE + LINE_MARGIN, np.int64)
    while len(deals):
        results = np.empty((len(deals), 2), np.int64)
        done = hunt_all(game, ground, plan, 0, layouts, board, lines, results)
        lengths = results[:done, 0]
        yield Batch(deals[:done], lengths, results[:done, 1], lines[: lengths.clip(0).sum()].astype("<u2"))
        deals, layouts = deals[done:], layouts[done:]


class Room(NamedTuple):
    """What `close_all` needs beside a store and a bench."""

    is_usual: bool
    weights: Words
    scale: Words
    start: Words
    sizes: Numbers
    waiting: Words


@jit.helper
def exhaust(game: Game, packing: Packing, store: Store, bench: Bench, room: Room, most: int) -> int:
    """Search afresh from the room's start until more than `most` positions are stored. Returns an Outcome."""
    begin(game, packing, bench, room.start, room.weights, room.scale)
    copy_words(bench.keys[0], store.keys[0], packing.words)
    for queue in range(QUEUES):
        store.queues[queue] = NOBODY
    store.queues[0], store.parents[0], store.links[0] = 0, NOBODY, NOBODY
    store.counters[COUNT], store.counters[BEST_QUEUE] = 1, 0
    # Most searches are tiny, and clearing a large table would take longer than they do.
    enough = min(FIRST_TRY, most)
    while True:
        table = store.table[: 3 * (enough + MOST_MOVES)]
        for slot in range(len(table)):
            table[slot] = 0
        part = Store(store.keys, store.parents, store.links, table, store.queues, store.counters)
        enter_all(packing, part, plain(0), store.counters[COUNT])
        if room.is_usual:
            outcome = explore_usual(game, packing, room.scale, part, bench, enough)
        else:
            outcome = explore_any(game, packing, room.scale, part, bench, enough)
        if outcome != Outcome.OPEN.value or enough == most:
            return outcome
        enough = min(10 * enough, most)


@kernel
def close_all(
    game: Game,
    packing: Packing,
    store: Store,
    bench: Bench,
    room: Room,
    most: int,
    layouts: Words,
    steps: NDArray[np.uint16],
    results: Words,
) -> int:
    """Exhaust each layout in turn, while `steps` has room. Returns how many were done.

    The steps of those that close go end to end in `steps`, from its second entry. Each row of `results`
    gets the positions of the closed set or -1, and the positions stored.
    """
    used, size = 0, game.places + 1
    for row in range(len(layouts)):
        if used + most > len(steps):
            return row
        lay_out(game, layouts[row], room.start)
        outcome = exhaust(game, packing, store, bench, room, most)
        count = store.counters[COUNT]
        results[row, 0], results[row, 1] = -1, count
        if outcome == Outcome.CLOSED.value and count <= most:
            sizes = room.sizes[:count]
            for position in range(count):
                sizes[position], store.links[position] = 1, NOBODY
            measure_branches(store, sizes, plain(0), count)
            copy_words(room.start, room.waiting[0], size)
            room.waiting[0, size], room.waiting[0, size + 1] = 0, 0
            before = steps[used]  # The walk begins with a step to the start, which is not kept.
            walk(game, packing, store, bench, sizes, room.waiting, plain(1), steps[used : used + count])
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
    parents, links, sizes = np.empty((3, rows), np.int32)
    table, queues = np.empty(3 * rows, np.int32), np.empty(QUEUES, np.int32)
    keys, counters = np.empty((rows, packing.words), np.int64), np.zeros(2, np.int64)
    store, bench = Store(keys, parents, links, table, queues, counters), new_bench(game, packing)
    start, waiting = np.zeros(game.places + 1, np.int64), np.empty((MOST_WAITING, game.places + 3), np.int64)
    weights, scale = plans.named_weights("thorough"), np.zeros(SCALE_SIZE, np.int64)
    room = Room(is_usual(game, packing), weights, scale, start, sizes, waiting)
    layouts = layouts_of(game, deals)
    while len(deals):
        steps, results = np.empty(STEPS_AT_ONCE, np.uint16), np.empty((len(deals), 2), np.int64)
        done = close_all(game, packing, store, bench, room, most, layouts, steps, results)
        counts = results[:done, 0]
        codes = steps[1 : 1 + (counts - 1).clip(0).sum()].astype("<u2")
        yield Batch(deals[:done], counts, results[:done, 1], codes)
        deals, layouts = deals[done:], layouts[done:]
