"""How likely a game is to be won from the moment when a card is about to be turned.

It is a network with one layer of 16 units, over features that say how neighbouring cards lie. They are made
of what a player sees: which cards are face down, but never where. The sums are integers, four to a word, so
that every machine gives the same advice.
"""

import struct
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from surecell.kernels.arrays import Words, array_of
from surecell.kernels.bits import count_bits, lowest_bit
from surecell.kernels.jit import helper, inlined
from surecell.solver.advice.klondike.nodes import (
    BASES,
    CLUBS,
    COLUMNS,
    DECK,
    FEET,
    HIDDEN,
    HOME,
    HOME_SHIFT,
    KEY,
    KINGS,
    LEFT_SHIFT,
    PLACES,
    TALON,
    TALON_SLOTS,
    built_in,
    children_of,
    dealt_in,
    empty_columns,
    next_home,
    openings,
    parents_of,
    reach_of,
)

UNITS, ONE_LOGIT, MOST_FEATURES = 16, 1024, 224

# A card's state: home, built, face down, a base with nothing or something beneath, or in the talon, where it
# is out of reach or within it. A class has one of the pairs of these.
STATES, PAIRS = 7, 28
# A card's way out, from 0: it can go home; it can be built; it can after one card of the talon is, or after
# more; a face-down card that can be played would let it; a parent is face down; none of these.
WAYS = 7


class Features(NamedTuple):
    """Each is a table, with a row of weights for each combination of what it looks at."""

    class_and_rank: int
    class_and_parents: int
    talon_rank: int
    talon_place: int
    talon_need: int
    talon_cover: int
    base_rank: int
    base_way: int
    hidden_way: int
    foundation: int
    coming_home: int
    turning: int
    hidden_count: int
    talon_count: int


SIZES = Features(
    class_and_rank=13 * PAIRS,
    class_and_parents=(PAIRS + 3) * PAIRS,
    talon_rank=13 * WAYS * 4,
    talon_place=24 * WAYS * 2,
    talon_need=4 * 4 * 3 * 3 * 3,
    talon_cover=2 * 13 * 13,
    base_rank=7 * 13,
    base_way=7 * WAYS * 4 * 3,
    hidden_way=WAYS * 3 * 4,
    foundation=14 * STATES,
    coming_home=STATES**3,
    turning=7 * 3,
    hidden_count=43 * 4,
    talon_count=25 * 5,
)
*STARTS, ROWS = accumulate(SIZES, initial=0)
AT = Features(*STARTS)

Planes = tuple[int, int, int]
"""A small number for each card, as three sets: those in which its first, second and third bit is set."""


def weights_file(drawn: int) -> Path:
    """As benchmarks/fit_advice.py writes it: row after row, in little-endian words."""
    return Path(__file__).with_name(f"draw-{drawn}.weights")


@cache
def fitted(drawn: int) -> Words:
    return array_of(Words, struct.unpack(f"<{ROWS * UNITS // 4}q", weights_file(drawn).read_bytes()))


@inlined
def number_in(planes: Planes, card: int) -> int:
    return (planes[0] >> card) & 1 | ((planes[1] >> card) & 1) << 1 | ((planes[2] >> card) & 1) << 2


@inlined
def ways_out(node: Words, placed: int) -> Planes:
    now = next_home(node)
    after_one = placed | now | children_of(node[TALON] & placed)
    after_more = after_one
    while children_of(node[TALON] & after_more & ~now) & ~after_more:
        after_more |= children_of(node[TALON] & after_more & ~now)
    with_luck = after_more | children_of(node[HIDDEN] & after_more) | (node[HIDDEN] & now) << 4
    with_luck |= children_of(node[TALON] & with_luck)
    some_day = with_luck | children_of(node[HIDDEN])
    odd = placed & ~now | after_more & ~after_one | some_day & ~with_luck
    return odd, after_more & ~(placed | now) | ~some_day, ~after_more


@inlined
def needs_of(deal: Words, node: Words, placed: int) -> Planes:
    """2 for a card that a base waits for, and 1 for one that such a card waits for in turn."""
    stuck = node[BASES] & ~deal[FEET] & ~placed
    first = parents_of(stuck) | stuck >> 4 & (next_home(node) | next_home(node) << 4)
    second = parents_of(first & node[TALON] & ~placed) | (first >> 4) & next_home(node)
    second |= parents_of(second & node[TALON] & ~placed)
    return second & ~first, first, 0


@inlined
def add_talon(deal: Words, node: Words, ways: Planes, needs: Planes, found: Words) -> tuple[int, int, int]:
    """Returns how many features it wrote, the cards within reach, and how many of those can move."""
    left, reach, size = (node[KEY] >> LEFT_SHIFT) & PLACES, reach_of(deal, node), count_bits(node[TALON])
    reached = movers = 0
    card = deal[TALON_SLOTS + lowest_bit(left)] if left else 0
    way = number_in(ways, card)
    for index in range(size):
        left &= left - 1
        cover = deal[TALON_SLOTS + lowest_bit(left)] if left else card
        cover_way, in_reach = number_in(ways, cover), (reach >> index) & 1
        phase = index % 3 if left else 2
        access = 2 if phase == 2 else 3 if in_reach else phase
        need = (4 * access + min(movers, 3)) * 3 + number_in(needs, card)
        found[4 * index] = AT.talon_rank + ((card >> 2) * WAYS + way) * 4 + access
        found[4 * index + 1] = AT.talon_place + (index * WAYS + way) * 2 + in_reach
        found[4 * index + 2] = AT.talon_need + (need * 3 + min(way >> 1, 2)) * 3 + min(cover_way >> 1, 2)
        found[4 * index + 3] = AT.talon_cover + ((phase == 2) * 13 + (card >> 2)) * 13 + (cover >> 2)
        reached, movers = reached | in_reach << card, movers + (in_reach & (way < 2))
        card, way = cover, cover_way
    return 4 * size, reached, movers


@inlined
def pair_of(states: Planes, card: int) -> int:
    one, twin = number_in(states, card), number_in(states, card ^ 3)
    return (max(one, twin) * (max(one, twin) + 1) >> 1) + min(one, twin)


@helper
def list_features(deal: Words, node: Words, found: Words) -> int:
    """The rows of weights that a node has. Returns how many."""
    key, hidden, talon, bases = node[KEY], node[HIDDEN], node[TALON], node[BASES]
    free, placed = openings(deal, node)
    ways, needs = ways_out(node, placed), needs_of(deal, node, placed)
    count, reached, movers = add_talon(deal, node, ways, needs, found)
    feet, empty = bases & deal[FEET], min(empty_columns(deal, node), 2)
    built, covers, feet = built_in(node) | feet & KINGS, bases & ~feet, feet & ~KINGS
    states = built | feet | talon & ~reached, hidden | feet | reached, covers | talon

    for colour in range(2):
        above = PAIRS + empty
        for rank in range(12, -1, -1):
            pair = pair_of(states, 4 * rank + ((rank + colour) & 1))
            found[count] = AT.class_and_rank + rank * PAIRS + pair
            found[count + 1] = AT.class_and_parents + above * PAIRS + pair
            count, above = count + 2, pair
    for column in range(deal[COLUMNS]):
        beneath = dealt_in(key, column) - 1
        card = deal[8 * column + beneath + 1]
        if beneath >= 0 and (hidden >> card) & 1:
            found[count], count = AT.turning + beneath * 3 + empty, count + 1
        elif beneath >= 0 and ((feet | covers) >> card) & 1:
            lower = min(count_bits(hidden & (CLUBS << (card & 3)) & ((1 << card) - 1)), 3)
            way = (beneath * WAYS + number_in(ways, card)) * 4 + lower
            found[count] = AT.base_rank + beneath * 13 + (card >> 2)
            found[count + 1] = AT.base_way + way * 3 + count_bits(hidden & parents_of(1 << card))
            count += 2
    cards = hidden
    while cards:
        card, cards = lowest_bit(cards), cards & (cards - 1)
        lower = min(count_bits(DECK & ~node[HOME] & (CLUBS << (card & 3)) & ((1 << card) - 1)) >> 1, 3)
        found[count] = AT.hidden_way + (number_in(ways, card) * 3 + number_in(needs, card)) * 4 + lower
        count += 1
    for suit in range(4):
        card = 4 * ((key >> HOME_SHIFT + 4 * suit) & 15) + suit
        state = number_in(states, card)
        found[count] = AT.foundation + (card >> 2) * STATES + state
        state = (state * STATES + number_in(states, card + 4)) * STATES + number_in(states, card + 8)
        found[count + 1], count = AT.coming_home + state, count + 2
    turns = count_bits(covers & (placed | next_home(node) & free))
    found[count] = AT.hidden_count + count_bits(hidden) * 4 + min(turns, 3)
    found[count + 1] = AT.talon_count + count_bits(talon) * 5 + min(movers, 4)
    return count + 2


@inlined
def positive_parts(word: int) -> int:
    """The sum of those of a word's four signed numbers that are above zero."""
    total = 0
    for _ in range(4):
        number = ((word + 0x8000) & 0xFFFF) - 0x8000
        total, word = total + max(number, 0), (word - number) >> 16
    return total


@helper
def logit_of(weights: Words, features: Words, count: int) -> int:
    """Half of the units speak for a win, and half against it."""
    first = second = third = fourth = 0
    for index in range(count):
        row = (4 * features[index]) & 0xFFFFF
        first, second = first + weights[row], second + weights[row + 1]
        third, fourth = third + weights[row + 2], fourth + weights[row + 3]
    return positive_parts(first) + positive_parts(second) - positive_parts(third) - positive_parts(fourth)
