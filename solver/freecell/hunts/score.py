"""How far from won a board looks: a weighted sum of its features. Lower is better."""

from typing import NamedTuple

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import helper, inlined
from surecell.solver.freecell.hunts.summary import Summary, head_of
from surecell.solver.freecell.positions.board import (
    ANCHOR_CARD,
    CARDS,
    CLUBS,
    DEALT,
    FIRST_ANCHOR,
    UNCOVERED,
    Setup,
    anchor_of,
    awaited,
    cards_in,
    kin_of,
    run_of,
    takes,
    top_of,
)


class Features(NamedTuple):
    cards_out: int  # Cards that are not home.
    dealt_runs: int  # Runs that still lie on the dealt card they do not fit.
    dealt_over_lower: int  # Dealt cards above a lower card.
    dealt_over_own_suit: int  # Dealt cards above a lower card of their suit.
    dealt_pairs: int  # Pairs of dealt cards with the lower one beneath.
    dealt_over_parent: int  # Dealt cards above a card that they could be built on.
    dealt_lowness: int  # Over all dealt cards, how low each is times how many dealt cards cover it.
    dealt_columns: int  # Columns with dealt cards out of order.
    built_over_lower: int  # Built cards above a lower dealt card.
    built_over_own_suit: int  # Built cards above a lower dealt card of their suit.
    built_on_dealt: int  # Cards built on a column that is out of order.
    built_times_dealt: int  # Those cards, times the dealt cards beneath them.
    low_feet: int  # How far below a king each ordered column begins.
    over_next: int  # Cards above those that the foundations take next.
    over_second: int  # Cards above those that they take after that.
    over_nearest: int  # Cards above the least buried of the next cards.
    shortest_column: int  # Cards in the shortest column that is out of order.
    home_spread: int  # The highest foundation less the lowest.
    cell_ranks: int  # The ranks of the cards in cells.
    cells_with_parent: int  # Cards in cells that could go on a column.
    runs_with_parent: int  # Dealt runs that could go on another column.
    tops_with_parent: int  # Playable cards of columns that could go on another.
    next_playable: int  # Cards that could go home now.
    full_cells: int
    full_columns: int
    no_space: int  # Whether no cell or column is empty.
    one_space: int  # Whether at most one is.
    two_spaces: int  # Whether at most two are.
    no_column: int  # Whether no column is empty.
    steps: int  # Steps of the search from the start.
    noise: int  # A number from 0 to 1 that the position and the seed fix.
    # What a hunt expects the macros from one place to add to the score. It tries the lowest first.
    try_cell: int  # The place is a cell whose card can go home or on a parent.
    try_filling: int  # It is a cell whose card can only go to an empty column.
    try_column: int
    try_ordered: int  # The column is in order.
    try_last: int  # It will be once its run has gone.
    try_gain: int  # What the anchor adds to the score, in 64ths.
    try_dealt: int  # The column's dealt cards.
    try_built: int  # Its built cards.
    try_next: int  # Those that the foundations take next.
    try_home: int  # Its playable card can go home.
    try_with_parent: int  # Its run can go on another column.
    try_over_home: int  # The card under its run could go home.
    try_over_child: int  # That card could go on another column.
    try_over_parent: int  # That card could take a run, or a card from a cell.
    # Settings of the hunt that are fitted with the weights: how much better than the next place's estimate
    # a child must be for the hunt to follow it at once, what is added to that in 256ths of the parent's
    # score, and how much better an older node must be for the hunt to go back to it.
    patience: int
    patience_when_hard: int
    persistence: int


FEATURES = Features._fields
AT = Features(*range(len(FEATURES)))  # Where each has its weight. Numba 0.61 takes no IntEnum for an index.

# A scale is the weights followed by tables of what they come to for one game. By anchor: the cost of
# its dealt cards; the cost of each card built on it; the cards higher than one of those dealt; the same
# within each suit; how many are dealt; the card under it; and the estimate of its column. By card: its
# column, and its height there, as it was dealt.
(
    DEALT_COST,
    BUILT_COST,
    HIGHER,
    HIGHER_IN_SUIT,
    HEIGHT,
    UNDER,
    ESTIMATE,
    DEALT_IN,
    DEALT_AT,
    SCALE_SIZE,
) = range(64, 11 * 64, 64)
TALL = 16  # Heights count up to here. An ordered column is given this one, so that it is never the shortest.
NO_ESTIMATE = 1 << 30


@helper
def calibrate(game: Setup, weights: Words, scale: Words) -> None:
    """Fill `scale` for a game that is laid out."""
    for feature in range(len(FEATURES)):
        scale[feature] = weights[feature]
    for table in range(DEALT_COST, ESTIMATE, 64):
        scale[table] = 0
    scale[HEIGHT], scale[ESTIMATE] = TALL, weights[AT.try_column] + weights[AT.try_ordered]
    cost, lowness, higher, higher_in_suit, children, anchor, place = 0, 0, 0, 0, 0, 1, 0
    while game.tables[DEALT + anchor]:
        card, dealt = game.tables[ANCHOR_CARD + anchor], game.tables[DEALT + anchor]
        number, beneath = lowest_bit(card), game.tables[UNCOVERED + anchor]
        if dealt == card:
            cost, lowness, higher, higher_in_suit, children = weights[AT.dealt_columns], 0, 0, 0, 0
            while place + 1 < game.places and game.tables[FIRST_ANCHOR + place + 1] < anchor:
                place += 1
        elif not takes(game, beneath) & card:
            cost += weights[AT.dealt_runs] + weights[AT.dealt_over_parent] * (card & children != 0)
        cost += weights[AT.dealt_over_lower] * (card & higher != 0)
        cost += weights[AT.dealt_over_own_suit] * (card & higher_in_suit != 0)
        cost += weights[AT.dealt_pairs] * count_bits(dealt & ((1 << (number & ~3)) - 1))
        cost += (weights[AT.dealt_lowness] * lowness) >> 4
        lowness += 12 - (number >> 2)
        higher |= (CARDS << 4 << (number & ~3)) & CARDS
        higher_in_suit |= (CLUBS << 4 << number) & CARDS
        children |= takes(game, card)
        scale[DEALT_COST + anchor] = cost
        scale[BUILT_COST + anchor] = weights[AT.built_on_dealt] + (
            (weights[AT.built_times_dealt] * count_bits(dealt)) >> 2
        )
        scale[HIGHER + anchor], scale[HIGHER_IN_SUIT + anchor] = higher, higher_in_suit
        scale[HEIGHT + anchor] = scale[DEALT_AT + number] = count_bits(dealt)
        scale[UNDER + anchor], scale[DEALT_IN + number] = top_of(game, beneath), place
        scale[ESTIMATE + anchor] = (
            weights[AT.try_column]
            + weights[AT.try_last] * (anchor_of(beneath) == 0)
            + weights[AT.try_dealt] * count_bits(dealt)
            + ((weights[AT.try_gain] * (cost - scale[DEALT_COST + anchor_of(beneath)])) >> 6)
        )
        anchor += 1


@inlined
def sum_of_ranks(cards: int) -> int:
    """With an ace as 0. Each mask holds the ranks that have one of the four bits."""
    low = count_bits(cards & 0x0F0F0F0F0F0F0) + 2 * count_bits(cards & 0x0FF00FF00FF00)
    return low + 4 * count_bits(cards & 0xF0000FFFF0000) + 8 * count_bits(cards & 0xFFFFF00000000)


@inlined
def cards_over(scale: Words, board: Words, buried: int) -> tuple[int, int]:
    """How many cards lie above some dealt ones: in all, and above the least buried."""
    total, least = 0, TALL
    while buried:
        card = lowest_bit(buried)
        word = board[scale[DEALT_IN + card]]
        above = scale[HEIGHT + anchor_of(word)] + count_bits(word & CARDS) - scale[DEALT_AT + card]
        total, least, buried = total + above, min(least, above), buried & (buried - 1)
    return total, least % TALL


@inlined
def score(game: Setup, scale: Words, board: Words, summary: Summary) -> int:
    dealt, tops, heads, in_cells, wanted = summary
    home = board[game.places]
    total, over_lower, over_own_suit, shortest = scale[AT.cards_out] * (52 - count_bits(home)), 0, 0, TALL
    for column in range(game.columns):
        anchor, built = anchor_of(board[column]), board[column] & CARDS
        total += scale[DEALT_COST + anchor] + count_bits(built) * scale[BUILT_COST + anchor]
        over_lower |= built & scale[HIGHER + anchor]
        over_own_suit |= built & scale[HIGHER_IN_SUIT + anchor]
        shortest = min(shortest, scale[HEIGHT + anchor] + count_bits(built))
    total += scale[AT.built_over_lower] * count_bits(over_lower)
    total += scale[AT.shortest_column] * (shortest % TALL)
    total += scale[AT.built_over_own_suit] * count_bits(over_own_suit)

    first = awaited(home)
    over_first, nearest = cards_over(scale, board, dealt & first)
    total += scale[AT.over_next] * over_first + scale[AT.over_nearest] * nearest
    total += scale[AT.over_second] * cards_over(scale, board, dealt & awaited(home | first))[0]
    total += scale[AT.home_spread] * ((highest_bit(first | 1) >> 2) - (lowest_bit(first | (1 << 51)) >> 2))

    feet, full_columns = heads & ~dealt, count_bits(tops)
    lowness, space = 12 * count_bits(feet) - sum_of_ranks(feet), game.places - count_bits(tops | in_cells)
    total += (scale[AT.low_feet] * lowness + scale[AT.cell_ranks] * sum_of_ranks(in_cells)) >> 2
    total += scale[AT.cells_with_parent] * count_bits(in_cells & wanted)
    total += scale[AT.runs_with_parent] * count_bits(heads & dealt & wanted)
    total += scale[AT.tops_with_parent] * count_bits(tops & wanted)
    total += scale[AT.next_playable] * count_bits((tops | in_cells) & first)
    total += scale[AT.full_cells] * count_bits(in_cells) + scale[AT.full_columns] * full_columns
    total += scale[AT.no_space] * (space == 0) + scale[AT.one_space] * (space <= 1)
    total += scale[AT.two_spaces] * (space <= 2)
    return int(total + scale[AT.no_column] * (full_columns == game.columns))


@inlined
def weigh_places(game: Setup, scale: Words, board: Words, summary: Summary, estimates: Words) -> None:
    """Write each place's estimate, with the place in the low five bits, or NO_ESTIMATE if it has no move."""
    first, wanted = awaited(board[game.places]), summary.wanted
    parents = kin_of(game.build, summary.heads | summary.in_cells) << 4
    for column in range(game.columns):
        word = board[column]
        anchor, run = anchor_of(word), run_of(game, word)
        under = scale[UNDER + anchor]
        # Counting the bits of a single card keeps the compiler from making branches, which would be guesses.
        estimate = (
            scale[ESTIMATE + anchor]
            + scale[AT.try_built] * count_bits(word & CARDS)
            + scale[AT.try_next] * count_bits(cards_in(game, word) & first)
            + scale[AT.try_home] * count_bits(run & -run & first)
            + scale[AT.try_with_parent] * count_bits(head_of(run) & wanted)
            + scale[AT.try_over_home] * count_bits(under & first)
            + scale[AT.try_over_child] * count_bits(under & wanted)
            + scale[AT.try_over_parent] * count_bits(under & parents)
        )
        estimates[column] = (estimate << 5) | column if word else NO_ESTIMATE
    fillers = game.fillers if count_bits(summary.tops) < game.columns else 0
    for cell in range(game.columns, game.places):
        estimate = scale[AT.try_cell + (board[cell] & (first | wanted) == 0)]
        estimates[cell] = (estimate << 5) | cell if board[cell] & (first | wanted | fillers) else NO_ESTIMATE
