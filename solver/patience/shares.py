"""One pile's share of what a hunt makes of a position: a row of words."""

from surecell.kernels.arrays import Bytes, Words
from surecell.kernels.bits import mixed
from surecell.kernels.jit import inlined
from surecell.solver.patience.features import AT, HAS_FINE
from surecell.solver.patience.rows import (
    COLUMNS,
    DRAWN,
    FACE_DOWN,
    FLIP,
    HOMING,
    MATCH,
    ONE_SUIT,
    PASSES,
    RANK,
    REDEALS,
    REFILL,
    TOGETHER,
    TURNED,
    WASTE_THEN_STOCK,
    WHICH,
    WHOLE_SUITS,
    bounds_of,
    byte_at,
    goes_on,
    parent_of,
)
from surecell.spec.rules import KING

# From WANTS on, these are sets of cards. A column's from NEAR on are those in its last run, its last two
# runs, and so on. The talon's are its playable card, three of the waste, eight of the stock, and the stock.
COST, DISORDER, KEY, WANTS, BURIED, COMING_WANTS, NEAR, SHARE_SIZE = *range(7), 10
CLUBS = 0x11111111111111  # In a set of cards, each rank has four bits.


@inlined
def bit_of(card: int) -> int:
    return 1 << (((card & 124) >> 1) | (card & 1))


@inlined
def set_of(row: Bytes, first: int, end: int) -> int:
    cards = 0
    for index in range(first, end):
        cards |= bit_of(byte_at(row, index))
    return cards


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
    buried = 0
    for index in range(first, end):
        card = byte_at(row, index)
        bit, rank = bit_of(card), (card & 127) // RANK
        is_over_lower = beneath & ((1 << 4 * rank) - 1) != 0
        if parent_of(settings, card) == under & settings[MATCH]:
            off_suit += under != card + RANK
            seen = card if suits else card | WHICH
            known = known if suits else 0
        else:
            seen, head, buried = card, card, beneath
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
        if weights[HAS_FINE] and loose:
            cost += weights[AT.unsorted] + weights[AT.covering] * (end - first - loose - 1)
            cost += weights[AT.size_squared] * (end - first) * (end - first) >> 2
        elif weights[HAS_FINE]:
            cost += weights[AT.low_pile] * foot * (end - first) >> 4
    in_suits = settings[TOGETHER] == ONE_SUIT or settings[HOMING] == WHOLE_SUITS
    share[COST], share[DISORDER], share[KEY] = cost, 2 * loose + off_suit if in_suits else loose, key
    share[WANTS], share[BURIED] = parents_of(settings, head) if loose else 0, buried
    share[NEAR], share[NEAR + 1] = near, near | second
    share[NEAR + 2], share[NEAR + 3] = near | second | third, near | second | third | fourth


@inlined
def weigh_waste(settings: Words, weights: Words, row: Bytes, first: int, end: int, share: Words) -> None:
    over_lower = over_own_suit = over_parent = burial = low = unwinds = twins = 0
    beneath = lowness = under = 0
    for index in range(first, end):
        card = byte_at(row, index)
        bit, rank = bit_of(card), card // RANK
        over_lower += beneath & ((1 << 4 * rank) - 1) != 0
        over_own_suit += beneath & (bit - 1) & (CLUBS * (bit >> 4 * rank)) != 0
        over_parent += beneath & parents_of(settings, card) != 0
        unwinds, twins = unwinds + goes_on(settings, under, card), twins + (beneath & bit != 0)
        burial, low = burial + lowness, low + (KING - rank) * (KING - rank)
        share[BURIED], under, beneath, lowness = beneath, card, beneath | bit, lowness + KING - rank
    cost = weights[AT.waste_over_lower] * over_lower + weights[AT.waste_over_own_suit] * over_own_suit
    cost += weights[AT.waste_over_parent] * over_parent + weights[AT.waste_unwinds] * unwinds
    cost += weights[AT.waste_twins] * twins + (weights[AT.waste_low] * low >> 4)
    share[COST] += cost + (weights[AT.waste_burial] * burial >> 6)


@inlined
def weigh_talon(settings: Words, weights: Words, row: Bytes, share: Words) -> None:
    """With unlimited passes, its key is the same wherever in the stock the same cards can be reached."""
    first, end = bounds_of(row, settings[COLUMNS])
    turned, ranks, key = byte_at(row, TURNED), 0, end - first
    is_free = settings[PASSES] == 0 and settings[REFILL] != WASTE_THEN_STOCK
    if settings[DRAWN]:
        for index in range(first, end):
            ranks, key = ranks + byte_at(row, index) // RANK, 131 * key + byte_at(row, index)
        is_lapped = is_free and (turned % settings[DRAWN] == 0 or turned == end - first)
        key = 131 * (131 * key + (0 if is_lapped else turned)) + byte_at(row, REDEALS)
    for index in range(SHARE_SIZE):
        share[index] = 0
    share[COST] = weights[AT.talon] * (end - first) + (weights[AT.talon_rank] * ranks >> 2)
    share[DISORDER], share[KEY] = (end - first) * (settings[DRAWN] > 0), mixed(0, mixed(2, key))
    if is_free:
        return
    stock = first + turned
    weigh_waste(settings, weights, row, first, stock, share)
    if turned:
        top = byte_at(row, stock - 1)
        share[NEAR], share[WANTS] = bit_of(top), parents_of(settings, top)
    share[NEAR + 1] = set_of(row, max(stock - 3, first), stock)
    share[NEAR + 2], share[NEAR + 3] = set_of(row, stock, min(stock + 8, end)), set_of(row, stock, end)
    for index in range(stock, min(stock + 4, end)):
        share[COMING_WANTS] |= parents_of(settings, byte_at(row, index))
