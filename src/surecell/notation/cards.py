"""Cards as people write them: `TH`, `10h`, `0H`, `10♥`, `H10`, `H13`, `🂺`, `1S`, and `<7H>` face down."""

import re

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.spec.rules import DECK, UNSEEN, Card

RANKS = {name: rank for rank, name in enumerate("A23456789TJQK", 1)} | {"1": 1, "10": 10}
SYMBOLS = {symbol: index % 4 for index, symbol in enumerate("♣♦♥♠♧♢♡♤")}
SUITS = {letter: suit for suit, letter in enumerate("CDHS")} | SYMBOLS

NUMBERS = {f"{rank:{width}}": rank for rank in range(1, 14) for width in ("", "02")}

CARDS = {name + suit: Card(rank, SUITS[suit]) for name, rank in (RANKS | {"0": 10}).items() for suit in SUITS}
CARDS |= {suit + name: Card(rank, SUITS[suit]) for name, rank in (RANKS | NUMBERS).items() for suit in SUITS}
# Unicode has the suits in the order S H D C, and a knight between the jack and the queen.
CARDS |= {chr(0x1F0D0 - 16 * card.suit + card.rank + (card.rank > 11)): card for card in DECK}
CARDS[str(UNSEEN)] = UNSEEN
# Where a format leaves no room for a slip, `13S` is a card too.
ANY_CARDS = CARDS | {f"{rank}{suit}": Card(rank, SUITS[suit]) for rank in (11, 12, 13) for suit in SUITS}

GLYPHS = "\U0001f0a0-\U0001f0df"  # Unicode's playing cards, which need nothing between them.
WORD = re.compile(rf"""[{GLYPHS}]|[^\s,;|"'\[\](){GLYPHS}]+""")
CARD = "(?:10|[2-9ATJQK])[CDHS♣♦♥♠]"
RUN_TOGETHER = re.compile(rf"(?i)(?<!\S)(?:{CARD}){{2,}}+(?!\S)")
# Programs also write a deck as a long string of digits, or as a letter or a small number for each card.
CODED_DECK = re.compile(
    r"[0-9]{100}|\b[A-Za-z]{52}\b|(?<![0-9])(?:[0-5]?[0-9][^\w.-]{1,3}){51}[0-5]?[0-9](?![0-9])"
)


def card_named(word: str) -> Card | None:
    return CARDS.get(word.upper().strip("<>"))


def is_marked(word: str) -> bool:
    """Has it the mark of a face-down card? One that is unseen needs none."""
    return word.startswith("<") or word.endswith(">") or word == str(UNSEEN)


def read_card(word: str, place: str) -> Card:
    card = card_named(word)
    if card is None:
        raise InputError(f"{place}: {quoted(word)} is not a card")
    return card


def spaced_out(text: str) -> str:
    """With a space between cards that are run together."""
    return RUN_TOGETHER.sub(lambda run: " ".join(re.findall(f"(?i){CARD}", run[0])), text)


def cards_mentioned(text: str) -> list[Card]:
    """In a line of any form, whatever stands between them. "As" and "ah" are words."""
    words = " ".join(re.findall(rf"[{GLYPHS}]|[\w{''.join(SYMBOLS)}]+", text))
    return [
        card
        for word in spaced_out(words).split()
        if not re.fullmatch("[Aa][a-z]", word) and (card := card_named(word))
    ]


def holds_a_game(line: str) -> bool:
    """Has it a deck or a board? Moves such as `4h 2c` look like cards, but never like a jack or a queen."""
    if len(line) < 20:
        return False
    if deck := CODED_DECK.search(line):
        numbers = list(map(int, re.findall("[0-9]{1,2}", deck[0])))
        return deck[0].isalnum() or numbers != sorted(numbers)
    cards = cards_mentioned(line) if re.search(f"(?i)[JQ{GLYPHS}]|1[12][CDHS]|[CDHS]1[12]", line) else []
    return len(cards) > 6 and any(card.rank in (11, 12) for card in cards)
