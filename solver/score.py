"""How far from won a board looks: a weighted sum of its features. Lower is better."""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import helper, inlined
from surecell.solver.board import (
    ANCHOR_CARD,
    CARDS,
    CLUBS,
    DEALT,
    UNCOVERED,
    Setup,
    anchor_of,
    awaited,
    takes,
)

FEATURES = (
    "cards_out",  # Cards that are not home.
    "dealt_runs",  # Runs that still lie on the dealt card they do not fit.
    "dealt_over_lower",  # Dealt cards above a lower card.
    "dealt_over_own_suit",  # Dealt cards above a lower card of their suit.
    "dealt_pairs",  # Pairs of dealt cards with the lower one beneath.
    "dealt_over_parent",  # Dealt cards above a card that they could be built on.
    "dealt_lowness",  # Over all dealt cards, how low each is times how many dealt cards cover it.
    "dealt_columns",  # Columns with dealt cards out of order.
    "built_over_lower",  # Built cards above a lower dealt card.
    "built_over_own_suit",  # Built cards above a lower dealt card of their suit.
    "built_on_dealt",  # Cards built on a column that is out of order.
    "built_times_dealt",  # Those cards, times the dealt cards beneath them.
    "low_feet",  # How far below a king each ordered column begins.
    "over_next",  # Cards above those that the foundations take next.
    "over_second",  # Cards above those that they take after that.
    "over_nearest",  # Cards above the least buried of the next cards.
    "shortest_column",  # Cards in the shortest column that is out of order.
    "home_spread",  # The highest foundation less the lowest.
    "cell_ranks",  # The ranks of the cards in cells.
    "cells_with_parent",  # Cards in cells that could go on a column.
    "runs_with_parent",  # Dealt runs that could go on another column.
    "full_cells",
    "full_columns",
    "no_space",  # Whether no cell or column is empty.
    "one_space",  # Whether at most one is.
    "two_spaces",  # Whether at most two are.
    "no_column",  # Whether no column is empty.
    "steps",  # Steps of the search from the start.
    "noise",  # A number from 0 to 1 that the position and the seed fix.
    # Two settings of the hunt that are fitted with the weights: how much better than its parent a child
    # must be for the hunt to follow it at once, and what is added to that in 256ths of the parent's score.
    "patience",
    "patience_when_hard",
)
(
    CARDS_OUT,
    DEALT_RUNS,
    DEALT_OVER_LOWER,
    DEALT_OVER_OWN_SUIT,
    DEALT_PAIRS,
    DEALT_OVER_PARENT,
    DEALT_LOWNESS,
    DEALT_COLUMNS,
    BUILT_OVER_LOWER,
    BUILT_OVER_OWN_SUIT,
    BUILT_ON_DEALT,
    BUILT_TIMES_DEALT,
    LOW_FEET,
    OVER_NEXT,
    OVER_SECOND,
    OVER_NEAREST,
    SHORTEST_COLUMN,
    HOME_SPREAD,
    CELL_RANKS,
    CELLS_WITH_PARENT,
    RUNS_WITH_PARENT,
    FULL_CELLS,
    FULL_COLUMNS,
    NO_SPACE,
    ONE_SPACE,
    TWO_SPACES,
    NO_COLUMN,
    STEPS,
    NOISE,
    PATIENCE,
    PATIENCE_WHEN_HARD,
) = range(len(FEATURES))

# A scale is the weights followed by tables of what they come to for one game. By anchor: the cost of
# its dealt cards; the cost of each card built on it; the cards higher than one of those dealt; the same
# within each suit; and how many dealt cards lie above a lower one of their suit. By card: its height
# in the column that it was dealt to.
DEALT_COST, BUILT_COST, HIGHER, HIGHER_IN_SUIT, MUST_MOVE, DEALT_AT, SCALE_SIZE = range(64, 8 * 64, 64)


@helper
def calibrate(game: Setup, weights: Words, scale: Words) -> None:
    """Fill `scale` for a game that is laid out."""
    for feature in range(len(FEATURES)):
        scale[feature] = weights[feature]
    cost, lowness, higher, higher_in_suit, children, anchor = 0, 0, 0, 0, 0, 1
    while game.tables[DEALT + anchor]:
        card, dealt = game.tables[ANCHOR_CARD + anchor], game.tables[DEALT + anchor]
        number = lowest_bit(card)
        if dealt == card:
            cost, lowness, higher, higher_in_suit, children = weights[DEALT_COLUMNS], 0, 0, 0, 0
        elif not takes(game, game.tables[UNCOVERED + anchor]) & card:
            cost += weights[DEALT_RUNS] + weights[DEALT_OVER_PARENT] * (card & children != 0)
        scale[MUST_MOVE + anchor] = 0 if dealt == card else scale[MUST_MOVE + anchor - 1]
        scale[MUST_MOVE + anchor] += card & higher_in_suit != 0
        cost += weights[DEALT_OVER_LOWER] * (card & higher != 0)
        cost += weights[DEALT_OVER_OWN_SUIT] * (card & higher_in_suit != 0)
        cost += weights[DEALT_PAIRS] * count_bits(dealt & ((1 << (number & ~3)) - 1))
        cost += (weights[DEALT_LOWNESS] * lowness) >> 4
        lowness += 12 - (number >> 2)
        higher |= (CARDS << 4 << (number & ~3)) & CARDS
        higher_in_suit |= (CLUBS << 4 << number) & CARDS
        children |= takes(game, card)
        scale[DEALT_COST + anchor] = cost
        scale[BUILT_COST + anchor] = weights[BUILT_ON_DEALT] + (
            (weights[BUILT_TIMES_DEALT] * count_bits(dealt)) >> 2
        )
        scale[HIGHER + anchor], scale[HIGHER_IN_SUIT + anchor] = higher, higher_in_suit
        scale[DEALT_AT + number] = count_bits(dealt)
        anchor += 1


@inlined
def score(game: Setup, scale: Words, board: Words) -> int:
    home = board[game.places]
    first = awaited(home)
    second = awaited(home | first)
    total = scale[CARDS_OUT] * (52 - count_bits(home))
    full_columns, wanted, heads, shortest, nearest = 0, 0, 0, 16, 16
    over_first, over_second, over_lower, over_own_suit, feet = 0, 0, 0, 0, 0
    for column in range(game.columns):
        word = board[column]
        if word == 0:
            continue
        full_columns += 1
        wanted |= takes(game, word)
        anchor, built = anchor_of(word), word & CARDS
        if anchor == 0:
            feet += 12 - (highest_bit(built) >> 2)
            continue
        dealt, length = game.tables[DEALT + anchor], count_bits(built)
        height = count_bits(dealt) + length
        heads |= game.tables[ANCHOR_CARD + anchor]
        total += scale[DEALT_COST + anchor] + length * scale[BUILT_COST + anchor]
        over_lower += count_bits(built & scale[HIGHER + anchor])
        over_own_suit += count_bits(built & scale[HIGHER_IN_SUIT + anchor])
        shortest = min(shortest, height)
        buried = dealt & (first | second)
        while buried:
            above = height - scale[DEALT_AT + lowest_bit(buried)]
            if buried & -buried & first:
                over_first += above
                nearest = min(nearest, above)
            else:
                over_second += above
            buried &= buried - 1

    in_cells, ranks = 0, 0
    for cell in range(game.columns, game.places):
        in_cells |= board[cell]
        ranks += highest_bit(board[cell] | 1) >> 2
    space = game.places - full_columns - count_bits(in_cells)
    spread = (highest_bit(first | 1) >> 2) - (lowest_bit(first | (1 << 51)) >> 2)
    total += scale[BUILT_OVER_LOWER] * over_lower + scale[BUILT_OVER_OWN_SUIT] * over_own_suit
    total += scale[OVER_NEXT] * over_first + scale[OVER_SECOND] * over_second
    total += scale[OVER_NEAREST] * (nearest & 15) + scale[SHORTEST_COLUMN] * (shortest & 15)
    total += ((scale[LOW_FEET] * feet + scale[CELL_RANKS] * ranks) >> 2) + scale[HOME_SPREAD] * spread
    total += scale[CELLS_WITH_PARENT] * count_bits(in_cells & wanted)
    total += scale[RUNS_WITH_PARENT] * count_bits(heads & wanted)
    total += scale[FULL_CELLS] * count_bits(in_cells) + scale[FULL_COLUMNS] * full_columns
    total += (
        scale[NO_SPACE] * (space == 0) + scale[ONE_SPACE] * (space <= 1) + scale[TWO_SPACES] * (space <= 2)
    )
    return int(total + scale[NO_COLUMN] * (full_columns == game.columns))
