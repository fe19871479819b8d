"""Decks: cards in order, with no word of where they lie."""

import re

from surecell.base.errors import InputError
from surecell.base.text import plain_text, quoted
from surecell.notation.cards import ANY_CARDS, WORD, spaced_out
from surecell.spec.rules import SUITS, Card

DIGITS = {f"{rank:02}{suit + 1}": Card(rank, suit) for rank in range(1, 14) for suit in SUITS}
DIGIT_DECK = re.compile("[0-9]{100,}")


def read_deck(text: str) -> list[Card]:
    """Cards between blanks, commas or the like, or ShootMe's string of three digits a card."""
    words = WORD.findall(spaced_out(plain_text(text)))
    if len(words) == 1 and DIGIT_DECK.fullmatch(words[0]):
        if len(words[0]) % 3:
            raise InputError(f"a deck of digits has three for each card, 156 in all, not {len(words[0])}")
        words, names = re.findall("...", words[0]), DIGITS
    else:
        names = ANY_CARDS
    for number, word in enumerate(words, 1):
        if word.upper() not in names:
            raise InputError(f"card {number} of the deck: {quoted(word)} is not a card")
    return [names[word.upper()] for word in words]


def own_dealing(text: str) -> str | None:
    """How the deck's format says that it is dealt in Klondike, if it does: ShootMe's digits go by rows."""
    return "rows" if DIGIT_DECK.fullmatch(text.strip()) else None
