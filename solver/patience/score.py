"""What a hunt makes of a position: its cost, how far it is from sorted, and its key.

A macro changes few piles, so each pile's share is worked out apart, and a child borrows the rest from its
parent.
"""

from surecell.kernels.arrays import Bytes, Rows, Words
from surecell.kernels.bits import count_bits, mixed
from surecell.kernels.jit import helper, inlined
from surecell.solver.patience.features import AT, HAS_FINE
from surecell.solver.patience.rows import (
    CELLS,
    COLUMNS,
    FIRST_CELL,
    FOUNDATIONS,
    HOLE,
    HOMING,
    RANK,
    REFILL,
    STARTS,
    WASTE_THEN_STOCK,
    bounds_of,
    byte_at,
    order_matters,
    pile_count,
    stock_place,
    suit_code,
)
from surecell.solver.patience.shares import (
    BURIED,
    COMING_WANTS,
    COST,
    DISORDER,
    KEY,
    NEAR,
    WANTS,
    bit_of,
    parents_of,
    weigh_column,
    weigh_talon,
)
from surecell.spec.rules import KING

CHILD = 19  # The first row of `shares` for a child's piles. The parent's come before.

Nearness = tuple[int, int, int, int]
"""The sets of cards in the columns' last runs, their last two runs, and so on."""


@inlined
def reached(awaited: int, free: int) -> int:
    """The set of cards that could go home on one foundation of each suit, if only those were free."""
    home = awaited & free
    for ranks in (1, 2, 4, 8):
        home, free = home | ((home << 4 * ranks) & free), free & (free << 4 * ranks)
    return home


@inlined
def chain(first: int, second: int, free: int) -> int:
    """`first` and `second` are the cards that the higher and the lower foundations await."""
    home = reached(first, free)
    return count_bits(home | reached(second, free & ~home))


@inlined
def weigh_chains(weights: Words, first: int, second: int, runs: Nearness, talon: Words, at_hand: int) -> int:
    handy = at_hand | talon[NEAR + 1]
    cost = weights[AT.chain_near] * chain(first, second, runs[0] | at_hand | talon[NEAR])
    cost += weights[AT.chain_third] * chain(first, second, runs[2] | handy)
    cost += weights[AT.chain_coming] * chain(first, second, runs[1] | handy | talon[NEAR + 2])
    cost += weights[AT.chain_stock] * chain(first, second, runs[1] | handy | talon[NEAR + 3])
    return int(cost + weights[AT.chain_all] * chain(first, second, runs[3] | handy | talon[NEAR + 3]))


@inlined
def weigh_reserve(settings: Words, weights: Words, row: Bytes) -> tuple[int, int, int, int, int]:
    """Its cost, its size and its key; and the sets of its playable cards, and of their parents."""
    first, last = byte_at(row, STARTS + settings[COLUMNS] + 1), byte_at(row, STARTS + pile_count(settings))
    ranks = key = playable = wants = 0
    for index in range(first, last):
        ranks, key = ranks + byte_at(row, index) // RANK, 131 * key + byte_at(row, index)
    for pile in range(settings[COLUMNS] + 1, pile_count(settings)):
        foot, end = bounds_of(row, pile)
        card = byte_at(row, end - 1)
        playable, wants = (
            playable | bit_of(card) * (foot < end),
            wants | parents_of(settings, card) * (foot < end),
        )
    cost = (weights[AT.talon] + weights[AT.reserve]) * (last - first)
    cost += (weights[AT.talon_rank] + weights[AT.reserve_rank]) * ranks >> 2
    return cost, last - first, mixed(0, key), playable, wants


@inlined
def weigh_home(settings: Words, weights: Words, row: Bytes) -> tuple[int, int, int, int]:
    """Its cost and its key; and the sets of cards that the first four foundations await, and the others."""
    if settings[HOMING] >= HOLE:
        return weights[AT.out] * byte_at(row, STARTS + pile_count(settings)), byte_at(row, 0) // RANK, 0, 0
    first, second, key, at_home, lowest, highest = 0, 0, 0, 0, KING, 0
    for foundation in range(settings[FOUNDATIONS]):
        rank = byte_at(row, foundation)
        awaited = bit_of(RANK * (rank + 1) + suit_code(foundation))
        first, second = first | awaited * (foundation < 4), second | awaited * (foundation >= 4)
        key, at_home = 16 * key + rank, at_home + rank
        lowest, highest = min(lowest, rank), max(highest, rank)
    cost = weights[AT.out] * (KING * settings[FOUNDATIONS] - at_home) + weights[AT.uneven] * (
        highest - lowest
    )
    return cost, key, first, second


@inlined
def weigh_heights(
    settings: Words, weights: Words, row: Bytes, changed: int, shares: Rows, base: int, buried: int
) -> int:
    """The shortest column, and the cards that are buried twice. Those in `buried` are so in the waste."""
    shortest, twice = KING, 0
    for column in range(settings[COLUMNS]):
        (first, end), share = bounds_of(row, column), shares[column + base * ((changed >> column) & 1)]
        buried, twice = buried | share[BURIED], twice | (buried & share[BURIED])
        shortest = min(shortest, end - first if first < end else KING)
    return int(weights[AT.shortest] * shortest + weights[AT.buried_twice] * count_bits(twice))


@helper
def appraise(
    settings: Words, weights: Words, row: Bytes, suits: bool, changed: int, shares: Rows, base: int
) -> tuple[int, int, int]:
    """The cost, the disorder, and a key that is never 0. Unless `suits`, it ignores those of built cards.

    The piles at the places that `changed` are weighed into `shares` from row `base` on. The rest are read
    from row 0 on.
    """
    is_turned = changed >> stock_place(settings) != 0 or settings[REFILL] == WASTE_THEN_STOCK
    talon = shares[settings[COLUMNS] + base * is_turned]
    if is_turned:
        weigh_talon(settings, weights, row, talon)
    cost, disorder, key, at_hand, reserve_wants = weigh_reserve(settings, weights, row)
    cost, disorder, key = cost + talon[COST], disorder + talon[DISORDER], key + talon[KEY]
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
    home_cost, homes, higher, lower = weigh_home(settings, weights, row)
    awaited = higher | lower
    for cards in (tops, near, second, third, fourth):
        cost += weights[AT.next_near] * count_bits(cards & awaited)
        cost += weights[AT.parents_near] * count_bits(cards & wants)
        cost += weights[AT.soon_near] * count_bits(cards & (awaited << 4))
    cost += home_cost + weights[AT.empty] * empty + weights[AT.any_empty] * (empty > 0)
    cost += weights[AT.in_cells] * in_cells
    cost += (weights[AT.in_cells_squared] * in_cells * in_cells + weights[AT.cell_rank] * cell_rank) >> 2
    if weights[HAS_FINE]:
        for cards in (tops, near, second):
            cost += weights[AT.waste_parents] * count_bits(cards & talon[WANTS])
            cost += weights[AT.reserve_parents] * count_bits(cards & reserve_wants)
        cost += weigh_chains(weights, higher, lower, (near, second, third, fourth), talon, at_hand)
        cost += weigh_heights(settings, weights, row, changed, shares, base, talon[BURIED])
        cost += weights[AT.coming_parents] * count_bits(tops & talon[COMING_WANTS])
        cost += weights[AT.coming_wanted] * count_bits(wants & talon[NEAR + 2])
        cost += weights[AT.reserve_next] * count_bits(at_hand & awaited)
        cost += weights[AT.next_on_top] * count_bits(tops & awaited)
        cost += weights[AT.parents_on_top] * count_bits(tops & wants)
        cost += weights[AT.tops] * count_bits(tops >> 4) + weights[AT.two_empty] * (empty > 1)
    return cost, disorder, mixed(mixed(key, homes), tops & awaited) | 1
