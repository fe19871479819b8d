"""The moves of the hunt: short series of moves with a purpose, each followed by the forced ones.

A node is a board followed by its parent's number, its distance from the start, and the moves of the
leap to it: two words that hold four moves each, the latest lowest.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined
from surecell.solver.board import (
    CARDS,
    UNCOVERED,
    Setup,
    anchor_of,
    awaited,
    copy_words,
    run_of,
    takes,
    top_of,
    without_top,
)
from surecell.solver.moves import MOST_MOVES, free_space, home_move, move_of, run_limit, safe_cards

PARENT, DISTANCE, LATE_MOVES, EARLY_MOVES, NODE_EXTRA = range(1, 6)  # Counted from the cards at home.
LEAP_LENGTH = 8
MOVE_BITS = 14

# Each of the seven stages of a dig in 18 columns sends a card home, puts a run on one of four parents,
# or takes one of four children; the last may empty the column. A thorough hunt adds every other move.
MOST_LEAPS = 18 * (7 * 9 + 1) + 2 * MOST_MOVES


class Survey(NamedTuple):
    """What all the leaps from one node need to know."""

    cells: int  # The empty ones, as a set of places.
    columns: int
    wanted: int  # The cards that go on some column that is not empty.
    loose: int  # The cards that head a run or are in a cell.


@inlined
def head_of(game: Setup, word: int) -> int:
    """The highest card of a place's run, as a set."""
    return (1 << ((highest_bit(run_of(game, word)) + 1) & 63)) >> 1


@inlined
def parents_of(game: Setup, node: Words, card: int) -> int:
    """The columns that are not empty and take the card, as a set of places."""
    found = 0
    for column in range(game.columns):
        found |= int((node[column] != 0) & (takes(game, node[column]) & card != 0)) << column
    return found


@inlined
def note(game: Setup, node: Words, move: int) -> None:
    late = node[game.places + LATE_MOVES]
    node[game.places + EARLY_MOVES] = (node[game.places + EARLY_MOVES] << MOVE_BITS) | (late >> 3 * MOVE_BITS)
    node[game.places + LATE_MOVES] = ((late << MOVE_BITS) | move) & ((1 << 4 * MOVE_BITS) - 1)


@inlined
def shift(game: Setup, node: Words, source: int, target: int, cards: int) -> None:
    """Move the last cards of a run, or all of it, to a column or a cell."""
    word = node[source]
    node[source] = game.tables[UNCOVERED + anchor_of(word)] if cards & ~word else word ^ cards
    node[target] |= cards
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
def next_forced(game: Setup, board: Words) -> int:
    """A place whose playable card is safe to send home, or -1."""
    safe = safe_cards(game.build, board[game.places])
    for place in range(game.places):
        if top_of(game, board[place]) & safe:
            return place
    return -1


@inlined
def play_forced(game: Setup, board: Words) -> None:
    while True:
        safe, tops = safe_cards(game.build, board[game.places]), 0
        for column in range(game.columns):
            tops |= top_of(game, board[column])
        for cell in range(game.columns, game.places):
            tops |= board[cell]
        if not tops & safe:
            return
        board[game.places] |= tops & safe
        for column in range(game.columns):
            word = board[column]
            after = without_top(game, word)
            board[column] = after if top_of(game, word) & safe else word
        for cell in range(game.columns, game.places):
            board[cell] &= ~safe


@inlined
def from_card(run: int, card: int) -> int:
    """The part of a run from a card to the playable end."""
    return run & (2 * card - 1)


@inlined
def dig(game: Setup, node: Words, seen: Survey, column: int, nodes: Words, count: int) -> int:
    """Clear a column from the top, and add a node wherever that has served a purpose. Spoils `node`."""
    next_home = awaited(node[game.places])
    cells, columns, wanted, loose = seen
    for stage in range(LEAP_LENGTH - 1):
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
        if stage and takes(game, word) & loose:
            for source in range(game.places):
                other = run_of(game, node[source])
                if takes(game, word) & head_of(game, node[source]) and count_bits(other) <= limit:
                    count = branch(game, node, nodes, count, source, column, other)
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
    wanted, loose = 0, 0
    for column in range(game.columns):
        wanted |= takes(game, node[column]) if node[column] else 0
        loose |= head_of(game, node[column])
    for cell in range(game.columns, game.places):
        loose |= node[cell]
    return Survey(cells, columns, wanted, loose)


@inlined
def add_leaps(
    game: Setup, node: Words, seen: Survey, source: int, work: Words, nodes: Words, count: int, thorough: bool
) -> int:
    """Add a node for each leap that begins at `source`, forced moves not yet played. Returns the new count.

    A thorough hunt also tries every single move that has no purpose in sight.
    """
    word, cells, columns = node[source], seen.cells, seen.columns
    if word == 0:
        return count
    if source < game.columns:
        copy_words(node, work, game.places + NODE_EXTRA)
        count = dig(game, work, seen, source, nodes, count)
        if thorough:
            count = add_idle_moves(game, node, source, cells, columns, nodes, count)
    else:
        if word & awaited(node[game.places]):
            count = branch(game, node, nodes, count, source, game.places, word)
        targets = parents_of(game, node, word) if word & seen.wanted else 0
        while targets:
            count = branch(game, node, nodes, count, source, lowest_bit(targets), word)
            targets &= targets - 1
    if columns and (source >= game.columns or anchor_of(word)) and head_of(game, word) & game.fillers:
        run = run_of(game, word)
        if count_bits(run) <= run_limit(game, cells, columns & (columns - 1)):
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
