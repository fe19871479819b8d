"""The moves of the hunt: short series of moves with a purpose, each followed by the forced ones.

A node is a board followed by its parent's number, its distance from the start, and the moves of the
macro to it: two words that hold four moves each, the latest lowest.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Words, copy_words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined
from surecell.solver.freecell.hunts.summary import Summary, head_of, parents_of, place_of, summary_of
from surecell.solver.freecell.positions.board import (
    CARDS,
    Setup,
    anchor_of,
    awaited,
    carry,
    kin_of,
    run_of,
    takes,
    top_of,
    without_top,
)
from surecell.solver.freecell.positions.moves import (
    MOST_MOVES,
    free_space,
    home_move,
    move_of,
    run_limit,
    safe_cards,
)

PARENT, DISTANCE, LATE_MOVES, EARLY_MOVES, NODE_EXTRA = range(1, 6)  # Counted from the cards at home.
MACRO_LENGTH = 8
MOVE_BITS = 14

# A selective hunt makes macros alone. A greedy one follows each with every move onto a parent
# (see autoplay.py). A thorough one makes idle moves too, and an exact one also heeds every suit.
GREEDY, SELECTIVE, THOROUGH, EXACT = range(4)

# Each of the seven stages of a dig in 18 columns sends a card home, puts a run on one of four parents,
# or takes one of four children; the last may empty the column. A thorough hunt adds every other move.
MOST_MACROS = 18 * (7 * 9 + 1) + 2 * MOST_MOVES


class Survey(NamedTuple):
    """What all the macros from one node need to know."""

    cells: int  # The empty ones, as a set of places.
    columns: int
    summary: Summary


@inlined
def note(game: Setup, node: Words, move: int) -> None:
    late = node[game.places + LATE_MOVES]
    node[game.places + EARLY_MOVES] = (node[game.places + EARLY_MOVES] << MOVE_BITS) | (late >> 3 * MOVE_BITS)
    node[game.places + LATE_MOVES] = ((late << MOVE_BITS) | move) & ((1 << 4 * MOVE_BITS) - 1)


@inlined
def shift(game: Setup, node: Words, source: int, target: int, cards: int) -> None:
    carry(game, node, source, target, cards)
    note(game, node, move_of(source, target, count_bits(cards)))


@inlined
def branch(game: Setup, node: Words, nodes: Words, count: int, source: int, target: int, cards: int) -> int:
    """Add the node that one more move makes of `node`. Returns the new count."""
    child = nodes[count]
    copy_words(node, child, game.places + NODE_EXTRA)
    if target < game.places:
        shift(game, child, source, target, cards)
    else:
        child[source] = without_top(game, child[source])
        child[game.places] |= cards
        note(game, child, home_move(game, source, cards))
    return count + 1


@inlined
def from_card(run: int, card: int) -> int:
    """The part of a run from a card to the playable end."""
    return run & (2 * card - 1)


@inlined
def dig(game: Setup, node: Words, seen: Survey, column: int, nodes: Words, count: int) -> int:
    """Clear a column from the top, and add a node wherever that has served a purpose. Spoils `node`."""
    next_home = awaited(node[game.places])
    cells, columns, wanted = seen.cells, seen.columns, seen.summary.wanted
    loose = seen.summary.heads | seen.summary.in_cells
    for stage in range(MACRO_LENGTH - 1):
        word = node[column]
        run, before = run_of(game, word), count
        top, head, limit = run & -run, 1 << highest_bit(run), run_limit(game, cells, columns)
        if top & next_home:
            count = branch(game, node, nodes, count, column, game.places, top)
            if top & safe_cards(game.build, node[game.places]):
                break
        if head & wanted and count_bits(run) <= limit:
            targets = parents_of(game, node, head)
            while targets:
                count = branch(game, node, nodes, count, column, lowest_bit(targets), run)
                targets &= targets - 1
        children = (kin_of(game.build, top) >> 4) & loose if stage else 0
        while children:
            source = place_of(game, node, children & -children)
            other = from_card(run_of(game, node[source]), children & -children)
            if count_bits(other) <= limit:
                count = branch(game, node, nodes, count, source, column, other)
            children &= children - 1
        if count > before and stage:
            break

        # Nothing is parked for its own sake, so the rest of the column must be worth reaching.
        buried = run & next_home & ~top
        cards = run & ((buried & -buried) - 1) if buried else run
        if not buried and word >> 52 == 0 and run != top:
            break
        target, fitting = -1, cards & wanted & ~head
        if fitting and count_bits(from_card(run, 1 << highest_bit(fitting))) <= limit:
            target = highest_bit(parents_of(game, node, 1 << highest_bit(fitting)))
        if target >= 0:
            cards = from_card(run, 1 << highest_bit(fitting))
        elif (
            columns
            and (cards != top or not cells)
            and cards != word
            and (game.fillers >> highest_bit(cards)) & 1
            and count_bits(cards) <= run_limit(game, cells, columns & (columns - 1))
        ):
            target, columns = lowest_bit(columns), columns & (columns - 1)
            wanted |= takes(game, cards)
        elif cells:
            target, cells, cards = lowest_bit(cells), cells & (cells - 1), top
        else:
            break
        shift(game, node, column, target, cards)
        if node[column] == 0:
            copy_words(node, nodes[count], game.places + NODE_EXTRA)
            return count + 1
    return count


@inlined
def survey(game: Setup, nodes: Words, parent: int, node: Words) -> Survey:
    """Make `node` the blank from which the children of `parent` are made, and look it over."""
    copy_words(nodes[parent], node, game.places + 1)
    node[game.places + PARENT], node[game.places + LATE_MOVES], node[game.places + EARLY_MOVES] = parent, 0, 0
    node[game.places + DISTANCE] = nodes[parent, game.places + DISTANCE] + 1
    cells, columns = free_space(game, node)
    return Survey(cells, columns, summary_of(game, node))


@inlined
def add_macros(
    game: Setup, node: Words, seen: Survey, source: int, work: Words, nodes: Words, count: int, mode: int
) -> int:
    """Add a node for each macro that begins at `source`, forced moves not yet played. Returns the new count.

    A thorough hunt also tries every single move that has no purpose in sight.
    """
    word, cells, columns, before = node[source], seen.cells, seen.columns, count
    if word == 0:
        return count
    if source < game.columns:
        copy_words(node, work, game.places + NODE_EXTRA)
        count = dig(game, work, seen, source, nodes, count)
        if mode >= THOROUGH:
            count = add_idle_moves(game, node, source, cells, columns, nodes, count)
    else:
        if word & awaited(node[game.places]):
            count = branch(game, node, nodes, count, source, game.places, word)
        targets = parents_of(game, node, word) if word & seen.summary.wanted else 0
        while targets:
            count = branch(game, node, nodes, count, source, lowest_bit(targets), word)
            targets &= targets - 1
    if mode == GREEDY and count > before:
        return count
    run = run_of(game, word)
    if (
        columns
        and (source >= game.columns or anchor_of(word))
        and head_of(run) & game.fillers
        and count_bits(run) <= run_limit(game, cells, columns & (columns - 1))
    ):
        count = branch(game, node, nodes, count, source, lowest_bit(columns), run)
    return count


@inlined
def add_idle_moves(
    game: Setup, node: Words, source: int, cells: int, columns: int, nodes: Words, count: int
) -> int:
    """Park a column's playable card, or split its run."""
    built = node[source] & CARDS
    if cells:
        count = branch(game, node, nodes, count, source, lowest_bit(cells), top_of(game, node[source]))
    cards = 0
    while built and count_bits(cards) < run_limit(game, cells, columns):
        head = built & -built
        cards, built = cards | head, built ^ head
        for target in range(game.columns):
            if takes(game, node[target]) & head and (
                node[target]
                or (
                    target == lowest_bit(columns)
                    and count_bits(cards) <= run_limit(game, cells, columns & (columns - 1))
                )
            ):
                count = branch(game, node, nodes, count, source, target, cards)
    return count
