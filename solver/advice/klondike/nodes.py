"""A counting view of Klondike as a few sets of cards, and what may move in it.

A card is bit 4 * (rank - 1) + suit of a set. The deal's table says where each card lies, and holds a guess
in place of each that is unseen.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, lowest_bit
from surecell.kernels.jit import helper, inlined

DECK, CLUBS, KINGS, ACES_AND_TWOS = (1 << 52) - 1, 0x1111111111111, 15 << 48, 255
BLACK, RED = 9, 6  # The suits of a rank.

# The key is that of a view, except that a king at the foot of a column stays a dealt card.
LEFT_SHIFT, HOME_SHIFT, PLACES = 21, 45, (1 << 24) - 1

# In the deal's table. Slot 8 * column + n has a column's nth dealt card, and TALON_SLOTS + n the talon's.
TALON_SLOTS = 56
SLOT_OF = TALON_SLOTS + 24  # For each card.
COLUMNS, DRAWN, COMES_BACK, FEET, DEAL_SIZE = range(SLOT_OF + 52, SLOT_OF + 57)

# In a node. A base is a column's last dealt card, once it is face up.
KEY, WASTE, HIDDEN, TALON, BASES, HOME, VIEW_SIZE = range(7)


@inlined
def dealt_in(key: int, column: int) -> int:
    return (key >> 3 * column) & 7


@helper
def lay_out(deal: Words, key: int, waste: int, node: Words) -> None:
    """Fill in a node from its key, and the rest of the deal's table from its slots."""
    hidden = talon = bases = home = feet = 0
    for column in range(deal[COLUMNS]):
        base = 0
        for slot in range(8 * column + 1, 8 * column + 1 + dealt_in(key, column)):
            deal[SLOT_OF + deal[slot]], hidden, base = slot, hidden | base, 1 << deal[slot]
            feet |= base if slot & 7 == 1 else 0
        bases |= base
    left = (key >> LEFT_SHIFT) & PLACES
    while left:
        slot, left = TALON_SLOTS + lowest_bit(left), left & (left - 1)
        deal[SLOT_OF + deal[slot]], talon = slot, talon | 1 << deal[slot]
    for suit in range(4):
        home |= (CLUBS << suit) & ((1 << 4 * ((key >> HOME_SHIFT + 4 * suit) & 15)) - 1)
    node[KEY], node[WASTE], node[HIDDEN], node[TALON] = key, waste, hidden, talon
    node[BASES], node[HOME], deal[FEET] = bases, home, feet


@inlined
def blacks(cards: int) -> int:
    """How many each rank has, in its four bits."""
    return (cards & CLUBS) + ((cards >> 3) & CLUBS)


@inlined
def reds(cards: int) -> int:
    return ((cards >> 1) & CLUBS) + ((cards >> 2) & CLUBS)


@inlined
def some(counts: int) -> int:
    return (counts | counts >> 1) & CLUBS


@inlined
def classes_of(cards: int) -> int:
    return BLACK * some(blacks(cards)) | RED * some(reds(cards))


@inlined
def other_colour(cards: int) -> int:
    return RED * some(blacks(cards)) | BLACK * some(reds(cards))


@inlined
def children_of(cards: int) -> int:
    return other_colour(cards) >> 4


@inlined
def parents_of(cards: int) -> int:
    return (other_colour(cards) << 4) & DECK


@inlined
def built_in(node: Words) -> int:
    return int(DECK & ~(node[HIDDEN] | node[TALON] | node[BASES] | node[HOME]))


@inlined
def empty_columns(deal: Words, node: Words) -> int:
    key = node[KEY]
    dealt = count_bits((key | key >> 1 | key >> 2) & 0o1111111)
    return int(deal[COLUMNS] - dealt - count_bits(built_in(node) & KINGS))


@inlined
def openings(deal: Words, node: Words) -> tuple[int, int]:
    """The classes that have a free card, and the cards that have a place to be built."""
    built = built_in(node)
    face_up, borne = built | node[BASES], (built << 4) & DECK
    free = BLACK * some(blacks(face_up) - reds(borne)) | RED * some(reds(face_up) - blacks(borne))
    kings = KINGS & ~(node[BASES] & deal[FEET]) if empty_columns(deal, node) else 0
    return free, children_of(free) | kings


@inlined
def next_home(node: Words) -> int:
    return int((node[HOME] << 4 | 15) & ~node[HOME] & DECK)


@inlined
def cards_before(deal: Words, key: int, card: int) -> int:
    """In the talon."""
    return count_bits((key >> LEFT_SHIFT) & ((1 << deal[SLOT_OF + card] - TALON_SLOTS) - 1))


@inlined
def reach_of(deal: Words, node: Words) -> int:
    """Bit n says whether draws bring up the talon's card that has n before it."""
    if deal[DRAWN] == 1:
        return PLACES
    this_pass = (0o11111111 << node[WASTE]) >> 1 if node[WASTE] else 0
    return int(0o44444444 | this_pass | (1 << count_bits(node[TALON])) >> 1)


@inlined
def within_reach(deal: Words, node: Words, cards: int) -> int:
    """Of some cards of the talon."""
    reach, found = reach_of(deal, node), 0
    while cards:
        card, cards = lowest_bit(cards), cards & (cards - 1)
        found |= ((reach >> cards_before(deal, node[KEY], card)) & 1) << card
    return found


@inlined
def move(deal: Words, node: Words, card: int, goes_home: bool, covers: int, after: Words) -> None:
    """Build a card or send it home. If it is one of `covers`, the card beneath stays face down for now."""
    key, waste, hidden, bases, bit = node[KEY], node[WASTE], node[HIDDEN], node[BASES], 1 << card
    slot, one_home = deal[SLOT_OF + card], 1 << HOME_SHIFT + 4 * (card & 3)
    if bit & bases:
        turned = 0 if bit & (covers | deal[FEET]) else 1 << deal[slot - 1]
        key, hidden, bases = key - (1 << 3 * (slot >> 3)), hidden - turned, bases - bit + turned
    elif bit & node[TALON]:
        waste = cards_before(deal, key, card)
        is_as_redealt = deal[DRAWN] == 1 or waste % 3 == 0 or waste + 1 == count_bits(node[TALON])
        key, waste = key - (1 << LEFT_SHIFT + slot - TALON_SLOTS), 0 if is_as_redealt else waste
    elif bit & node[HOME]:
        key -= one_home
    after[KEY], after[WASTE], after[HIDDEN], after[BASES] = key + one_home * goes_home, waste, hidden, bases
    after[TALON], after[HOME] = node[TALON] & ~bit, node[HOME] & ~bit | bit * goes_home
