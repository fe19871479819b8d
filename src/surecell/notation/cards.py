"""Cards as people write them: `TH`, `10h`, `0H`, `10♥`, `H10`, `H13`, `🂺`, `1S`, and `<7H>` face down."""

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.spec.rules import DECK, Card

RANKS = {name: rank for rank, name in enumerate("A23456789TJQK", 1)} | {"1": 1, "10": 10}
SYMBOLS = {symbol: index % 4 for index, symbol in enumerate("♣♦♥♠♧♢♡♤")}
SUITS = {letter: suit for suit, letter in enumerate("CDHS")} | SYMBOLS

NUMBERS = {f"{rank:{width}}": rank for rank in range(1, 14) for width in ("", "02")}

CARDS = {name + suit: Card(rank, SUITS[suit]) for name, rank in (RANKS | {"0": 10}).items() for suit in SUITS}
CARDS |= {suit + name: Card(rank, SUITS[suit]) for name, rank in (RANKS | NUMBERS).items() for suit in SUITS}
# Unicode has the suits in the order S H D C, and a knight between the jack and the queen.
CARDS |= {chr(0x1F0D0 - 16 * card.suit + card.rank + (card.rank > 11)): card for card in DECK}


def card_named(word: str) -> Card | None:
    return CARDS.get(word.upper().strip("<>"))


def is_marked(word: str) -> bool:
    """Has it the mark of a face-down card?"""
    return word.startswith("<") or word.endswith(">")


def read_card(word: str, place: str) -> Card:
    card = card_named(word)
    if card is None:
        raise InputError(f"{place}: {quoted(word)} is not a card")
    return card
