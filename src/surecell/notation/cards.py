"""Cards as people write them: `TH`, `10h`, `10♥`, `♥10`, `1S` for an ace, `<7H>` for one face down."""

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.spec.rules import Card

RANKS = {name: rank for rank, name in enumerate("A23456789TJQK", 1)} | {"1": 1, "10": 10}
SYMBOLS = {symbol: index % 4 for index, symbol in enumerate("♣♦♥♠♧♢♡♤")}
SUITS = {letter: suit for suit, letter in enumerate("CDHS")} | SYMBOLS

CARDS = {rank + suit: Card(RANKS[rank], SUITS[suit]) for rank in RANKS for suit in SUITS}
CARDS |= {suit + rank: Card(RANKS[rank], SUITS[suit]) for rank in RANKS for suit in SYMBOLS}


def card_named(word: str) -> Card | None:
    return CARDS.get(word.upper().strip("<>"))


def read_card(word: str, place: str) -> Card:
    card = card_named(word)
    if card is None:
        raise InputError(f"{place}: {quoted(word)} is not a card")
    return card
