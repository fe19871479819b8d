"""How the kernels see a view: as its kind, its key and its reach, beside one table about the deal.

A card is bit 4 * (rank - 1) + suit of a set. One of the talon is also known by its place in the start's.

- A kind has a bit for each place that is tracked, KEEPS_HOME, COUNTS_PASSES, and PRUNED for a hunt that
  leaves moves out.
- A key is a binary certificate's first number: the dealt counts, the places left, and the foundations.
- A reach has a bit for each place that is reachable. USUAL stands for all that are so with an empty waste,
  after a redeal if passes are counted. Above that it has the passes left, or 0 if they are forgotten.
"""

from functools import cache

from surecell.kernels.arrays import Words, array_of
from surecell.kernels.bits import highest_bit
from surecell.kernels.jit import inlined
from surecell.spec.patience import DRAWN, Foundations, PatiencePosition, PatienceRules, building
from surecell.spec.rules import ACE, DECK, SUITS, Card, builds_on, fills_empty_column
from surecell.spec.views import passes_left, talon

PLACES = (1 << 24) - 1
KEEPS_HOME, COUNTS_PASSES, PRUNED = 1 << 24, 1 << 25, 1 << 26
USUAL_BIT = 24
USUAL, PASS = 1 << USUAL_BIT, 1 << 25
PASSES = 31 * PASS

LEFT_SHIFT, HOME_SHIFT = 21, 45
DEALT, UNPLAYED, HOME_BITS = (1 << LEFT_SHIFT) - 1, (1 << HOME_SHIFT) - 1, 0xFFFF << HOME_SHIFT

# In the deal's table.
COLUMNS, DRAW_SIZE, COMES_BACK = range(3)
CHILD_SUITS = 3  # For each suit, those that build on it.
CARD_AT = CHILD_SUITS + 4  # For each place of the talon.
CARDS_AT = CARD_AT + 24  # For each byte of a set of places, and each value of it, the set of cards.
PILES = CARDS_AT + 3 * 256  # For each column, and each count of its dealt cards, these three:
ALL_DEALT, LAST_DEALT, TAKEN = range(3)  # TAKEN is what the key loses when the last one moves.


def number_of(card: Card) -> int:
    return 4 * (card.rank - 1) + card.suit


@cache
def child_suits(rules: PatienceRules) -> list[int]:
    return [
        sum(1 << suit for suit in SUITS if builds_on(building(rules), Card(ACE, suit), Card(ACE + 1, parent)))
        for parent in SUITS
    ]


@cache
def fillers(rules: PatienceRules) -> frozenset[Card]:
    return frozenset(card for card in DECK if fills_empty_column(building(rules), card))


def dealt_counts(rules: PatienceRules, start: PatiencePosition) -> list[int]:
    return [
        hidden + 1 if hidden or (column and column[0] not in fillers(rules)) else 0
        for column, hidden in zip(start.columns, start.hidden, strict=True)
    ]


def deal_of(rules: PatienceRules, start: PatiencePosition) -> Words:
    numbers = [number_of(card) for card in talon(start)]
    bits = [1 << number for number in numbers] + [0] * (24 - len(numbers))
    table = [rules.columns, DRAWN[rules.stock], rules.foundations == Foundations.WORRY_BACK]
    table += child_suits(rules) + numbers + [0] * (24 - len(numbers))
    for first in range(0, 24, 8):
        sets = [0]
        for bit in bits[first : first + 8]:
            sets += [cards | bit for cards in sets]
        table += sets
    for at, (column, most) in enumerate(zip(start.columns, dealt_counts(rules, start), strict=True)):
        table += [0, 0, 0]
        for count, card in enumerate(column[:most], 1):
            taken = 2 if count == 2 and column[0] in fillers(rules) else 1
            table += [table[-3] | 1 << number_of(card), 1 << number_of(card), taken << 3 * at]
        table += [0, 0, 0] * (7 - most)
    return array_of(Words, table)


def counting_view(rules: PatienceRules, start: PatiencePosition) -> tuple[int, int, int]:
    """The start's kind, key and reach."""
    places, waste = (1 << len(talon(start))) - 1, len(start.waste)
    key = sum(count << 3 * at for at, count in enumerate(dealt_counts(rules, start))) | places << LEFT_SHIFT
    key |= sum(height << 4 * suit for suit, height in enumerate(start.home)) << HOME_SHIFT
    size, passes = len(talon(start)), passes_left(rules, start)
    tops = {*range(waste, size, DRAWN[rules.stock]), size} - {0}
    reach = sum(1 << number - 1 for number in tops) | USUAL
    if passes is None or passes > size + 1:  # No line needs more than one redeal for each card.
        return places | KEEPS_HOME, key, reach
    return places | KEEPS_HOME | COUNTS_PASSES, key, reach | PASS * passes


@inlined
def is_coarser(kind: int, finer: int) -> bool:
    """Or the same."""
    return kind & ~finer == 0


@inlined
def last_of(places: int) -> int:
    return 1 << highest_bit(places) if places else 0


@inlined
def coarsened(kind: int, key: int, reach: int) -> tuple[int, int]:
    """The key and the reach that a finer view has in this kind."""
    forgotten = 0 if kind & KEEPS_HOME else HOME_BITS
    tracked = kind & PLACES
    left, kept, others = (key >> LEFT_SHIFT) & tracked, reach & tracked | USUAL, reach & PLACES & ~tracked
    if kind & COUNTS_PASSES:
        first = others & -others  # It may leave unnoticed, and then the waste's card is the one before it.
        kept |= reach & PASSES | (last_of(left & (first - 1)) | left & -first if first else 0)
    return key & (DEALT | HOME_BITS) | left << LEFT_SHIFT | forgotten, kept


@inlined
def counted_in(kind: int, left: int) -> int:
    """The places whose packets are known, since every one before them is tracked."""
    return left & kind & ~(kind + 1)


@inlined
def turned_up(deal: Words, stock: int, counted: int) -> int:
    """The places of the stock that draws may make playable."""
    if deal[DRAW_SIZE] == 1:
        return stock
    rest = stock & counted
    tops = stock & ~counted | last_of(rest)
    while rest:
        for _ in range(deal[DRAW_SIZE] - 1):
            rest &= rest - 1
        tops, rest = tops | rest & -rest, rest & (rest - 1)
    return tops


@inlined
def cards_at(deal: Words, places: int) -> int:
    low, middle, high = places & 255, (places >> 8) & 255, (places >> 16) & 255
    return int(deal[CARDS_AT + low] | deal[CARDS_AT + 256 + middle] | deal[CARDS_AT + 512 + high])


@inlined
def pile_of(key: int, column: int) -> int:
    """Where the deal's table tells of a column's dealt cards."""
    return PILES + 3 * (8 * column + ((key >> 3 * column) & 7))


@inlined
def height_of(key: int, suit: int) -> int:
    return (key >> (HOME_SHIFT + 4 * suit)) & 15
