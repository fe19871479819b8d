"""The moves of the hunt: short series of moves with a purpose, each followed by the forced ones.

A node is a board followed by its parent's number, its distance from the start, and the moves of the
leap to it: two words that hold four moves each, the latest lowest.
"""

from surecell.solver.bits import count_bits, highest_bit, lowest_bit
from surecell.solver.board import (
    ANCHOR_CARD,
    CARDS,
    UNCOVERED,
    Game,
    awaited,
    copy_words,
    run_of,
    takes,
    top_of,
    without_top,
)
from surecell.solver.jit import Words, helper, inlined
from surecell.solver.moves import MOST_MOVES, free_space, home_move, move_of, run_limit, safe_cards

PARENT, DISTANCE, LATE_MOVES, EARLY_MOVES, NODE_EXTRA = range(1, 6)  # Counted from the cards at home.
LEAP_LENGTH = 8
MOVE_BITS = 14

# Each of the seven stages of a dig in 18 columns sends a card home, puts a run on one of four parents,
# or takes one of four children; the last may empty the column. A thorough hunt adds every other move.
MOST_LEAPS = 18 * (7 * 9 + 1) + 2 * MOST_MOVES


@inlined
def note(game: Game, node: Words, move: int) -> None:
    late = node[game.places + LATE_MOVES]
    node[game.places + EARLY_MOVES] = (node[game.places + EARLY_MOVES] << MOVE_BITS) | (late >> 3 * MOVE_BITS)
    node[game.places + LATE_MOVES] = ((late << MOVE_BITS) | move) & ((1 << 4 * MOVE_BITS) - 1)


@inlined
def shift(game: Game, node: Words, source: int, target: int, cards: int) -> None:
    """Move the last cards of a run, or all of it, to a column or a cell."""
    word = node[source]
    node[source] = game.tables[UNCOVERED + (word >> 52)] if cards & ~word else word ^ cards
    node[target] |= cards
    note(game, node, move_of(source, target, count_bits(cards)))


@inlined
def branch(game: Game, node: Words, nodes: Words, count: int, source: int, target: int, cards: int) -> int:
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
def next_forced(game: Game, board: Words) -> int:
    """A place whose playable card is safe to send home, or -1."""
    safe = safe_cards(game.build, board[game.places])
    for place in range(game.places):
        if top_of(game, board[place]) & safe:
            return place
    return -1


@inlined
def play_forced(game: Game, board: Words) -> None:
    place = next_forced(game, board)
    while place >= 0:
        board[game.places] |= top_of(game, board[place])
        board[place] = without_top(game, board[place])
        place = next_forced(game, board)


@inlined
def from_card(run: int, card: int) -> int:
    """The part of a run from a card to the playable end."""
    return run & (2 * card - 1)


@helper
def dig(game: Game, node: Words, column: int, wanted: int, loose: int, nodes: Words, count: int) -> int:
    """Clear a column from the top, and add a node wherever that has served a purpose. Spoils `node`.

    `wanted` holds the cards that some column takes, and `loose` those that head a run or are in a cell.
    """
    next_home = awaited(node[game.places])
    cells, columns = free_space(game, node)
    for stage in range(LEAP_LENGTH - 1):
        word = node[column]
        run, before = run_of(game, word), count
        top, head, limit = run & -run, 1 << highest_bit(run), run_limit(game, cells, columns)
        if top & next_home:
            count = branch(game, node, nodes, count, column, game.places, top)
            if top & safe_cards(game.build, node[game.places]):
                break
        if head & wanted and count_bits(run) <= limit:
            for target in range(game.columns):
                if node[target] and takes(game, node[target]) & head:
                    count = branch(game, node, nodes, count, column, target, run)
        if stage and takes(game, word) & loose:
            for source in range(game.places):
                other = run_of(game, node[source])
                if other and (takes(game, word) >> highest_bit(other)) & 1 and count_bits(other) <= limit:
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
            for place in range(game.columns):
                if node[place] and (takes(game, node[place]) >> highest_bit(fitting)) & 1:
                    target = place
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


@helper
def add_leaps(game: Game, nodes: Words, parent: int, count: int, spare: Words, thorough: bool) -> int:
    """Add a node for each leap from `parent`, forced moves not yet played. Returns the new count.

    A thorough hunt also tries every single move that has no purpose in sight.
    """
    size = game.places + NODE_EXTRA
    node, work = spare[0], spare[1]
    copy_words(nodes[parent], node, size)
    node[game.places + PARENT], node[game.places + LATE_MOVES], node[game.places + EARLY_MOVES] = parent, 0, 0
    node[game.places + DISTANCE] += 1
    cells, columns = free_space(game, node)
    wanted, loose = 0, 0
    for place in range(game.places):
        if node[place]:
            loose |= 1 << highest_bit(run_of(game, node[place]))
            wanted |= takes(game, node[place]) if place < game.columns else 0

    for source in range(game.places):
        word = node[source]
        if word == 0:
            continue
        run = run_of(game, word)
        if source < game.columns:
            copy_words(node, work, size)
            count = dig(game, work, source, wanted, loose, nodes, count)
            if thorough:
                count = add_idle_moves(game, node, source, cells, columns, nodes, count)
        else:
            if word & awaited(node[game.places]):
                count = branch(game, node, nodes, count, source, game.places, word)
            for target in range(game.columns if word & wanted else 0):
                if node[target] and takes(game, node[target]) & word:
                    count = branch(game, node, nodes, count, source, target, word)
        head = word if source >= game.columns else game.tables[ANCHOR_CARD + (word >> 52)]
        if (
            columns
            and head & game.fillers
            and count_bits(run) <= run_limit(game, cells, columns & (columns - 1))
        ):
            count = branch(game, node, nodes, count, source, lowest_bit(columns), run)
    return count


@helper
def add_idle_moves(
    game: Game, node: Words, source: int, cells: int, columns: int, nodes: Words, count: int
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
