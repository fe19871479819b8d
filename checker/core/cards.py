"""Cards, and piles of them.

A card is 8 * rank + suit. Ranks are 1 to 13 and suits C D H S are 0 to 3. A card that has lost
its suit has BLACK or RED instead. A face-down card is FACE_DOWN more.
"""

from array import array
from typing import Annotated, TypeAlias

# Each alias gives its typecode, for the loops that are compiled.
Ints: TypeAlias = Annotated["array[int]", "i"]
Longs: TypeAlias = Annotated["array[int]", "q"]
Codes: TypeAlias = Annotated["array[int]", "H"]

KING = 13
CLUBS, DIAMONDS, HEARTS, SPADES, BLACK, RED = range(6)
CARD_CODES = FACE_DOWN = 8 * (KING + 1)


def zeros(count: int) -> Ints:
    return array("i", [0]) * count


def rank_of(card: int) -> int:
    return card >> 3


def suit_of(card: int) -> int:
    return card & 7


def is_red(card: int) -> bool:
    return suit_of(card) == DIAMONDS or suit_of(card) == HEARTS or suit_of(card) == RED


def class_of(card: int) -> int:
    return 2 * rank_of(card) + (1 if is_red(card) else 0)


RANKS, SUITS = "A23456789TJQK", "CDHSbr"
CARDS = {r + s: 8 * (RANKS.index(r) + 1) + SUITS.index(s) for r in RANKS for s in SUITS}
CARD_NAMES = {card: name for name, card in CARDS.items()}
CLASSES = {name: 1 << class_of(card) for name, card in CARDS.items() if name[1] in "br"}


# Piles. A pile is a list of cards, known by its number, and equal lists have equal numbers.
# Pile 0 is empty, and the pile of one card has that card's code. The array `piles` has four fields
# for each: its top card, the pile under that card, the latest pile made on top of it, and the one
# made before it on the same pile. Pile 0 has no use for the last field, which counts the piles.

EMPTY = 0
TOP, UNDER, LATEST, EARLIER = range(4)
PILE_COUNT = EARLIER


def new_piles(singles: int = CARD_CODES) -> Ints:
    """Each code below `singles` is a pile of one card."""
    piles = array("i", [field for card in range(singles) for field in (card, EMPTY, EMPTY, EMPTY)])
    piles[PILE_COUNT] = singles
    return piles


def allocate(piles: Ints, cards: int) -> None:
    """Get ready to call `with_card` so many times."""
    if piles[PILE_COUNT] + cards >= 2**31:  # Compiled, the next pile's number would wrap.
        raise MemoryError
    piles.extend(array("i", [0]) * (4 * (piles[PILE_COUNT] + cards) - len(piles)))


def top(piles: Ints, pile: int) -> int:
    return piles[4 * pile + TOP]


def under(piles: Ints, pile: int) -> int:
    return piles[4 * pile + UNDER]


def without(piles: Ints, pile: int, count: int) -> int:
    """What is left of a pile without its last `count` cards."""
    for _ in range(count):
        pile = under(piles, pile)
    return pile


def with_card(piles: Ints, pile: int, card: int) -> int:
    """The pile that putting `card` on `pile` makes."""
    if pile == EMPTY:
        return card
    known = piles[4 * pile + LATEST]
    while known != EMPTY:
        if top(piles, known) == card:
            return known
        known = piles[4 * known + EARLIER]
    new = piles[PILE_COUNT]
    piles[PILE_COUNT] = new + 1
    piles[4 * new + TOP] = card
    piles[4 * new + UNDER] = pile
    piles[4 * new + LATEST] = EMPTY
    piles[4 * new + EARLIER] = piles[4 * pile + LATEST]
    piles[4 * pile + LATEST] = new
    return new


def forget_piles(piles: Ints, count: int) -> None:
    """Undo `with_card` until there are `count` piles again."""
    for pile in range(piles[PILE_COUNT] - 1, count - 1, -1):
        piles[4 * under(piles, pile) + LATEST] = piles[4 * pile + EARLIER]
    piles[PILE_COUNT] = count


def pile_of(piles: Ints, cards: list[int]) -> int:
    pile = EMPTY
    allocate(piles, len(cards))
    for card in cards:
        pile = with_card(piles, pile, card)
    return pile


def cards_in(piles: Ints, pile: int) -> list[int]:
    """A pile's cards, the buried one first."""
    cards = []
    while pile != EMPTY:
        cards.append(top(piles, pile))
        pile = under(piles, pile)
    return cards[::-1]
