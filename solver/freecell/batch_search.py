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
from surecell.solver.freecell.positions.board import (
    CARDS,
    END,
    LAYOUT_SIZE,
    Setup,
    card_of,
    is_usual,
    lay_out,
    new_game,
)
from surecell.solver.freecell.positions.moves import MOST_MOVES
from surecell.solver.options import Forcing
from surecell.solver.seen import VACANT, spread
from surecell.solver.stored import COUNT, Ending
from surecell.spec.rules import DECK, Build, Rules

STEPS_AT_ONCE = 1 << 18
FIRST_TRY = 200


class Batch(NamedTuple):
    """What became of some deals."""

    deals: Words
    sizes: Words  # Moves or positions; negative where nothing was found.
    effort: Words  # In proportion to the time that each took.
    searched: Words  # The positions that each search stored.
    codes: Codes  # The moves or steps of all that were found, end to end.


def layouts_from(game: Setup, decks: Words) -> Words:
    """Each row of `decks` has 52 cards to be dealt row by row, as their places in the spec's DECK."""
    order = [card for place in range(game.columns) for card in (*range(place, 52, game.columns), 52)]
    cards = np.full((len(decks), 53), END, np.int64)
    cards[:, :52] = np.array([card_of(*card) for card in DECK]).take(decks)
    return cards.take(order + [52] * (LAYOUT_SIZE - len(order)), axis=1)


def layouts_of(game: Setup, deals: Words) -> Words:
    layouts = np.empty((len(deals), LAYOUT_SIZE), np.int64)
    deal_layouts(game, deals, np.empty(104, np.int64), layouts)
    return layouts


def hunt_deals(rules: Rules, deals: Words, max_positions: int, decks: Words | None = None) -> Iterator[Batch]:
    """With `decks`, as in `layouts_from`, the deals' numbers only name them."""
    game, plan = new_game(rules), plans.quick_plan(rules, max_positions)
    arena = new_hunt_arena(game, plans.most_nodes(plan))
    layouts = layouts_of(game, deals) if decks is None else layouts_from(game, decks)
    lines = np.empty(200 * len(deals) + LONGEST_LINE + LINE_MARGIN, np.int64)
    while len(deals):
        lengths, effort, searched = np.array(hunt_all(game, arena, plan, 0, layouts, lines)).T
        done = len(lengths)
        yield Batch(deals[:done], lengths, effort, searched, lines[: lengths.clip(0).sum()].astype("<u2"))
        deals, layouts = deals[done:], layouts[done:]


class Closings(NamedTuple):
    """The games that `close_all` is to exhaust, and room for its work and its results."""

    most: int  # Positions in a set.
    layouts: Rows
    start: Words
    below: Numbers
    steps: Codes  # Of those that close, end to end.
    results: Rows  # For each layout: the positions of the closed set or -1, and the positions stored.


@helper
def exhaust(game: Setup, store: Store, scratch: Scratch, start: Words, most: int) -> int:
    """Search afresh from `start` until more than `most` positions are stored. Returns an Ending."""
    # Most searches are tiny, and clearing a large table would take longer than they do.
    enough, slots = min(FIRST_TRY, most), 0
    while True:
        table = store.table[: 3 * (enough + MOST_MOVES)]
        for slot in range(slots, len(table)):
            table[slot] = VACANT
        part = Store(store.parents, store.moves, table, store.waiting, store.counters)
        if slots:
            spread(table, 0, slots)
        else:
            begin(game, part, scratch, start, 0, Forcing.EVERYWHERE.value)
        if is_usual(game):
            ending = explore_usual(game, part, scratch, enough)
        else:
            ending = explore_any(game, part, scratch, enough)
        if ending != Ending.OPEN.value or enough == most:
            return ending
        enough, slots = min(10 * enough, most), len(table)


@kernel
def close_all(game: Setup, store: Store, scratch: Scratch, closings: Closings) -> int:
    """Exhaust each layout in turn, while there is room for steps. Returns how many were done."""
    most, layouts, start, _, steps, results = closings
    used = 0
    for row in range(len(layouts)):
        if used + most > len(steps):
            return row
        lay_out(game, layouts[row], start)
        ending = exhaust(game, store, scratch, start, most)
        count = store.counters[COUNT]
        results[row, 0], results[row, 1] = -1, count
        if ending == Ending.CLOSED.value and count <= most:
            below = closings.below[:count]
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


def close_deals(rules: Rules, deals: Words, most: int, decks: Words | None = None) -> Iterator[Batch]:
    """Look for closed sets of at most `most` positions, with safe moves forced."""
    game, rows = new_game(rules, CARDS if is_blind(rules) else 0), most + MOST_MOVES
    store, scratch = new_store(game, rows, 3 * rows), new_scratch()
    start, below = zeros(Words, game.places + 1), zeros(Numbers, rows)
    layouts = layouts_of(game, deals) if decks is None else layouts_from(game, decks)
    while len(deals):
        steps, results = np.empty(STEPS_AT_ONCE, np.uint16), np.empty((len(deals), 2), np.int64)
        done = close_all(game, store, scratch, Closings(most, layouts, start, below, steps, results))
        counts = results[:done, 0]
        codes = steps[: (counts - 1).clip(0).sum()].astype("<u2")
        yield Batch(deals[:done], counts, results[:done, 1], results[:done, 1], codes)
        deals, layouts = deals[done:], layouts[done:]
