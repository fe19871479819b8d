"""Look for a shorter win with a beam search: one basic move at a time, keeping only the best few positions.

Each card goes home exactly once, so a line is as short as its other moves are few. Those are what a node
has `spent`. The bound of bound.py tells how many more it `owes`, unless runs move as one.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, array_of, copy_words, zeros
from surecell.kernels.bits import count_bits
from surecell.kernels.jit import inlined, kernel
from surecell.solver.freecell.hunts.autoplay import autoplay
from surecell.solver.freecell.hunts.hunt import (
    FAILED,
    NODE_BITS,
    NODE_MASK,
    HuntArena,
    bytes_per_node,
    fingerprint,
    line_to,
    new_hunt_arena,
    open_hunt_kernel,
)
from surecell.solver.freecell.hunts.macros import DISTANCE, EARLY_MOVES, LATE_MOVES, NODE_EXTRA, PARENT
from surecell.solver.freecell.hunts.plans import named_weights
from surecell.solver.freecell.hunts.score import AT, score
from surecell.solver.freecell.positions.board import CARDS, Setup, as_standard, is_standard, set_up
from surecell.solver.freecell.positions.bound import needed_after, tally_of, waits_of
from surecell.solver.freecell.positions.moves import MOST_MOVES, list_moves, parts_of, play
from surecell.solver.heap import pop, push
from surecell.spec.rules import Position, Rules

# A narrow beam's win lets a wider one drop what cannot beat it, which is quicker and finds shorter wins.
WIDTHS = (200, 2000)
MOST_LAYERS = 200
WINNER, BOUND, MASK = range(3)


class Beam(NamedTuple):
    """What a beam needs beside a hunt's arena."""

    waits: Words
    spent: Words  # By each node.
    moves: Words
    counters: Words  # The node of the best win, what that spent, and the mask of the arena's `seen`.


@inlined
def cards_out(game: Setup, board: Words) -> int:
    return 52 - count_bits(board[game.places])


@inlined
def next_layer(game: Setup, arena: HuntArena, beam: Beam, first: int, last: int, width: int) -> int:
    """Put the best children of nodes `first` up to `last` after them. Returns where those end.

    A child that wins having spent less than the BOUND is kept in the last row, as the WINNER.
    """
    nodes, heap, child, home, counters = arena.nodes, arena.heap, arena.spare[0], game.places, beam.counters
    kept, step = 0, arena.scale[AT.steps]
    for parent in range(first, last):
        board = nodes[parent]
        tally = tally_of(game, beam.waits, board)
        for listed in range(list_moves(game, board, beam.moves)):
            move, owes, may_owe = beam.moves[listed], 0, 0
            goes_home = int(parts_of(move)[1] >= home)
            if not game.unlimited:
                least, most = needed_after(game, beam.waits, board, tally, move)
                out = cards_out(game, board) - goes_home
                owes, may_owe = least - out, most - out
            spent = beam.spent[parent] + 1 - goes_home
            if spent + owes >= counters[BOUND]:
                continue
            copy_words(board, child, home + 1)
            play(game, child, move)
            # A move home leaves what is owed alone.
            summary = autoplay(game, child, False, child, 0, False)[0]
            if child[home] == CARDS:
                row = counters[WINNER] = len(nodes) - 1
                counters[BOUND] = spent
            else:
                # The heap has the worst kept child on top, so it holds scores negated.
                merit = -score(game, arena.scale, child, summary) - step * (spent + owes)
                if kept == width and merit <= heap[0] >> NODE_BITS:
                    continue
                # A slot holds its latest position's hash, and in the low byte what that had spent.
                # Forgetting a position costs a place in the beam, no more.
                key = fingerprint(game, child, 0) & ~0xFF
                slot = (key >> 32) & counters[MASK]
                if key <= arena.seen[slot] <= key + spent:
                    continue
                arena.seen[slot] = key + spent
                if owes < may_owe:
                    more = tally_of(game, beam.waits, child).needed - cards_out(game, child) - owes
                    owes, merit = owes + more, merit - step * more
                    if spent + owes >= counters[BOUND] or (kept == width and merit <= heap[0] >> NODE_BITS):
                        continue
                if kept == width:
                    kept -= 1
                    row = pop(heap, kept) & NODE_MASK
                else:
                    row = last + kept
                push(heap, kept, (merit << NODE_BITS) | row)
                kept += 1
            child[home + PARENT], child[home + DISTANCE] = parent, board[home + DISTANCE] + 1
            child[home + LATE_MOVES], child[home + EARLY_MOVES] = move, 0
            copy_words(child, nodes[row], home + NODE_EXTRA)
            beam.spent[row] = spent
    return last + kept


@kernel
def next_any_layer(game: Setup, arena: HuntArena, beam: Beam, first: int, last: int, width: int) -> int:
    return next_layer(game, arena, beam, first, last, width)


@kernel
def next_standard_layer(game: Setup, arena: HuntArena, beam: Beam, first: int, last: int, width: int) -> int:
    return next_layer(as_standard(game), arena, beam, first, last, width)


def layer_kernel(game: Setup) -> Callable[..., int]:
    return next_standard_layer if is_standard(game) else next_any_layer


def beam_line(
    game: Setup, start: Words, length: int, weights: Words, watch: Watcher, width: int
) -> list[int] | None:
    """A win in fewer than `length` moves, if one beam finds one within the limits."""
    fitting = watch.spare_memory() // (2 * bytes_per_node(game))
    rows = min(width * MOST_LAYERS, watch.max_positions, fitting, NODE_MASK)
    width = min(width, rows // min(MOST_LAYERS, max(length, 1)))
    if width < 1:
        return None
    arena = new_hunt_arena(game, rows)
    mask = open_hunt_kernel(game, arena, start, weights, rows // 2) - 1
    counters = array_of(Words, [FAILED, length - cards_out(game, start), mask])
    beam = Beam(waits_of(game), zeros(Words, len(arena.nodes)), zeros(Words, MOST_MOVES), counters)
    chosen = layer_kernel(game)
    first, last = 0, 1
    try:
        while first < last <= rows - width:
            watch.count("shortening", last - first)
            first, last = last, chosen(game, arena, beam, first, last, width)
    except LimitReachedError:
        pass  # The game is won already; the limit only ends the search for something better.
    return None if counters[WINNER] == FAILED else line_to(game, arena, start, counters[WINNER])


def shorter_line(
    rules: Rules, start: Position, length: int, watch: Watcher, widths: Iterable[int] = WIDTHS
) -> list[int] | None:
    """The shortest win in fewer than `length` moves that beams of these widths find, each in turn."""
    game, board = set_up(rules, start)
    best = None
    for width in widths:
        best = (
            beam_line(game, board, len(best) if best else length, named_weights("short"), watch, width)
            or best
        )
    return best
