"""What a hunt makes of a position: its cost, how far it is from sorted, and its key.

A card is *loose* if it lies on a card that is face down or is no parent of it. A macro changes few columns,
so each column's share is worked out apart, and a child borrows the rest from its parent.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Rows, Words
from surecell.kernels.bits import count_bits, mixed
from surecell.kernels.jit import helper, inlined
from surecell.solver.patience.rows import (
    CELLS,
    COLUMNS,
    DRAWN,
    FACE_DOWN,
    FIRST_CELL,
    FLIP,
    FOUNDATIONS,
    HOLE,
    HOMING,
    MATCH,
    ONE_SUIT,
    PASSES,
    RANK,
    REDEALS,
    REFILL,
    STARTS,
    TOGETHER,
    TURNED,
    WASTE_THEN_STOCK,
    WHICH,
    WHOLE_SUITS,
    bounds_of,
    byte_at,
    order_matters,
    parent_of,
    pile_count,
    suit_code,
)
from surecell.spec.rules import KING


class Features(NamedTuple):
    out: int  # Cards that are not home.
    loose: int
    loose_squared: int  # By column.
    hidden: int
    hidden_squared: int
    off_suit: int  # Cards on a parent of another suit.
    loose_over_lower: int  # Loose cards with a lower one somewhere beneath.
    over_lower: int  # Any cards so.
    over_own_suit: int  # Cards with a lower one of their suit beneath.
    over_parent: int  # Loose cards with a parent beneath.
    burial: int  # For each loose card, a sixteenth of how far all beneath it are from being kings.
    loose_rank: int  # A quarter of the ranks of loose cards,
    foot_rank: int  # of how far the columns' first cards are from being kings,
    top_rank: int  # of the ranks of their last cards,
    cell_rank: int  # of those in cells,
    talon_rank: int  # and of those in the talon.
    empty: int
    any_empty: int
    in_cells: int
    in_cells_squared: int  # A quarter of that.
    talon: int
    next_near: int  # For the cards that are next on a foundation, how near they are to the end of a column.
    soon_near: int  # The same for the cards after those.
    parents_near: int  # And for the parents that would take a card in a cell, or a column's last run.
    uneven: int  # The highest foundation less the lowest.
    length: int  # Moves so far.
    noise: int


FEATURES = Features._fields
AT = Features(*range(len(FEATURES)))  # Where each has its weight. Numba 0.61 takes no IntEnum for an index.

# A pile's share. From NEAR on come the sets of cards in its last run, its last two runs, and so on.
COST, DISORDER, KEY, WANTS, NEAR, SHARE_SIZE = 0, 1, 2, 3, 4, 8
CHILD = 19  # The first row of `shares` for a child's piles. The parent's come before.
CLUBS = 0x11111111111111  # In a set of cards, each rank has four bits.


@inlined
def bit_of(card: int) -> int:
    return 1 << (((card & 124) >> 1) | (card & 1))


@inlined
def parents_of(settings: Words, card: int) -> int:
    """As a set."""
    alike = 1 if settings[MATCH] & WHICH else 3 if settings[FLIP] else 15
    return bit_of(parent_of(settings, card)) * alike


@inlined
def weigh_column(settings: Words, weights: Words, row: Bytes, column: int, suits: bool, share: Words) -> None:
    """The key is a sum over pairs of touching cards, so it hardly heeds which of two parents has a run."""
    first, end = bounds_of(row, column)
    loose = hidden = off_suit = loose_over_lower = over_lower = over_own_suit = over_parent = 0
    burial = loose_rank = key = under = known = beneath = lowness = near = second = third = fourth = head = 0
    for index in range(first, end):
        card = byte_at(row, index)
        bit, rank = bit_of(card), (card & 127) // RANK
        is_over_lower = beneath & ((1 << 4 * rank) - 1) != 0
        if parent_of(settings, card) == under & settings[MATCH]:
            off_suit += under != card + RANK
            seen = card if suits else card | WHICH
            known = known if suits else 0
        else:
            seen, head = card, card
            near, second, third, fourth = 0, near, second, third
            if index > first:
                loose, loose_rank, burial = loose + 1, loose_rank + rank, burial + lowness
                loose_over_lower += is_over_lower
                over_parent += beneath & parents_of(settings, card) != 0
        key += mixed(0, mixed(known << 8, seen))
        hidden += card >= FACE_DOWN
        over_lower += is_over_lower
        over_own_suit += beneath & (bit - 1) & (CLUBS * (bit >> 4 * rank)) != 0
        under, known, beneath, near, lowness = card, seen, beneath | bit, near | bit, lowness + KING - rank
    cost = (weights[AT.loose] + weights[AT.loose_squared] * loose // 4) * loose
    cost += (weights[AT.hidden] + weights[AT.hidden_squared] * hidden // 4) * hidden
    cost += weights[AT.off_suit] * off_suit + (weights[AT.burial] * burial >> 4)
    cost += weights[AT.loose_over_lower] * loose_over_lower + weights[AT.over_lower] * over_lower
    cost += weights[AT.over_own_suit] * over_own_suit + weights[AT.over_parent] * over_parent
    if first < end:
        foot = KING - (byte_at(row, first) & 127) // RANK
        ranks = weights[AT.loose_rank] * loose_rank + weights[AT.foot_rank] * foot
        cost += (ranks + weights[AT.top_rank] * (under // RANK)) >> 2
    in_suits = settings[TOGETHER] == ONE_SUIT or settings[HOMING] == WHOLE_SUITS
    share[COST], share[DISORDER], share[KEY] = cost, 2 * loose + off_suit if in_suits else loose, key
    share[WANTS] = parents_of(settings, head) if loose else 0
    share[NEAR], share[NEAR + 1] = near, near | second
    share[NEAR + 2], share[NEAR + 3] = near | second | third, near | second | third | fourth


@inlined
def weigh_talon(settings: Words, weights: Words, row: Bytes) -> tuple[int, int]:
    """Its cost and its key, which is the same wherever in the stock the same cards can be reached."""
    first, end = bounds_of(row, settings[COLUMNS])
    turned, ranks, key = byte_at(row, TURNED), 0, end - first
    if settings[DRAWN]:
        for index in range(first, end):
            ranks, key = ranks + byte_at(row, index) // RANK, 131 * key + byte_at(row, index)
        is_free = settings[PASSES] == 0 and settings[REFILL] != WASTE_THEN_STOCK
        is_lapped = is_free and (turned % settings[DRAWN] == 0 or turned == end - first)
        key = 131 * (131 * key + (0 if is_lapped else turned)) + byte_at(row, REDEALS)
    for index in range(end, byte_at(row, STARTS + pile_count(settings))):
        ranks, key = ranks + byte_at(row, index) // RANK, 131 * key + byte_at(row, index)
    end = byte_at(row, STARTS + pile_count(settings))
    cost = weights[AT.talon] * (end - first) + (weights[AT.talon_rank] * ranks >> 2)
    return cost, mixed(0, mixed(2, key))


@helper
def appraise(
    settings: Words, weights: Words, row: Bytes, suits: bool, changed: int, shares: Rows, base: int
) -> tuple[int, int, int]:
    """The cost, the disorder, and a key that is never 0. Unless `suits`, it ignores those of built cards.

    The columns that `changed` are weighed into `shares` from row `base` on. The rest are read from row 0 on.
    """
    cost, key = weigh_talon(settings, weights, row)
    talon, last = bounds_of(row, settings[COLUMNS])
    disorder = byte_at(row, STARTS + pile_count(settings)) - (talon if settings[DRAWN] else last)
    is_ordered, wants, tops, empty = order_matters(settings, row), 0, 0, 0
    near = second = third = fourth = 0
    for column in range(settings[COLUMNS]):
        share = shares[column + base * ((changed >> column) & 1)]
        if (changed >> column) & 1:
            weigh_column(settings, weights, row, column, suits, share)
        first, end = bounds_of(row, column)
        top = byte_at(row, end - 1) if first < end else 0
        cost, disorder, key = cost + share[COST], disorder + share[DISORDER], key + share[KEY]
        near, second = near | share[NEAR], second | share[NEAR + 1]
        third, fourth = third | share[NEAR + 2], fourth | share[NEAR + 3]
        wants, tops, empty = wants | share[WANTS], tops | bit_of(top), empty + (top == 0)
        if is_ordered:
            key += mixed(0, mixed((column + 1) << 16, top >> 2))
    in_cells = cell_rank = 0
    for cell in range(settings[CELLS]):
        card = byte_at(row, FIRST_CELL + cell)
        if card:
            in_cells, cell_rank = in_cells + 1, cell_rank + card // RANK
            wants |= parents_of(settings, card)
    awaited, homes, at_home, lowest, highest = 0, 0, 0, KING, 0
    if settings[HOMING] >= HOLE:
        homes, at_home = byte_at(row, 0) // RANK, -byte_at(row, STARTS + pile_count(settings)) - in_cells
    for foundation in range(settings[FOUNDATIONS] if settings[HOMING] < HOLE else 0):
        rank = byte_at(row, foundation)
        awaited |= bit_of(RANK * (rank + 1) + suit_code(foundation))
        homes, at_home = 16 * homes + rank, at_home + rank
        lowest, highest = min(lowest, rank), max(highest, rank)
    for cards in (tops, near, second, third, fourth):
        cost += weights[AT.next_near] * count_bits(cards & awaited)
        cost += weights[AT.parents_near] * count_bits(cards & wants)
        cost += weights[AT.soon_near] * count_bits(cards & (awaited << 4))
    cost += weights[AT.out] * (KING * settings[FOUNDATIONS] - at_home)
    cost += weights[AT.uneven] * (highest - lowest) + weights[AT.in_cells] * in_cells
    cost += weights[AT.empty] * empty + weights[AT.any_empty] * (empty > 0)
    cost += (weights[AT.in_cells_squared] * in_cells * in_cells + weights[AT.cell_rank] * cell_rank) >> 2
    return cost, disorder, mixed(mixed(key, homes), tops & awaited) | 1
