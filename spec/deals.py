"""Deal numbers: Microsoft FreeCell's up to 2^31-1, and FreeCell Pro's from there to 2^33-1."""

from surecell.spec.rules import CLUBS, DECK, DIAMONDS, HEARTS, SPADES, STANDARD, SUITS, Card, Position, Rules

LAST_DEAL = 2**33 - 1

# Two layouts that are not shuffles: the ranks down columns 1-4, those down 5-8, and the order of suits.
FIXED_DEALS = {
    -1: ((1, 3, 5, 7, 9, 11, 13), (12, 10, 8, 6, 4, 2), (CLUBS, DIAMONDS, HEARTS, SPADES)),
    -2: ((1, 13, 12, 11, 10, 9, 8), (7, 6, 5, 4, 3, 2), (SPADES, HEARTS, DIAMONDS, CLUBS)),
}

# Two decks are shuffled from another order than one is, as in PySolFC.
TWO_DECKS = 2 * tuple(
    card for suit in (CLUBS, SPADES, HEARTS, DIAMONDS) for card in DECK if card.suit == suit
)


def dealing_order(number: int, decks: int = 1) -> list[Card]:
    """The cards of a deal, in the order in which they are dealt."""
    if number in FIXED_DEALS:
        if decks != 1:
            raise ValueError(f"there is no deal {number} of two decks")
        left, right, suits = FIXED_DEALS[number]
        rows = [ranks[row] for row in range(7) for ranks in (left, right) if row < len(ranks)]
        return [Card(rank, suit) for rank in rows for suit in suits]
    if not 1 <= number <= LAST_DEAL:
        raise ValueError(f"there is no deal {number}: deals run from 1 to {LAST_DEAL}, with -1 and -2")
    deck, dealt, state = list(DECK if decks == 1 else TWO_DECKS), [], number
    while deck:
        state = (214013 * state + 2531011) % 2**32
        if number < 2**31:
            draw = (state >> 16) & 0x7FFF
        elif number < 2**32:
            draw = (state >> 16) | 0x8000
        else:
            draw = (state >> 16) + 1
        index = draw % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return dealt


def deal(number: int, rules: Rules = STANDARD) -> Position:
    """The start of a numbered deal: its cards dealt across the columns, row by row."""
    cards = dealing_order(number)
    columns = tuple(tuple(cards[column :: rules.columns]) for column in range(rules.columns))
    return Position(home=(0,) * len(SUITS), cells=(None,) * rules.cells, columns=columns)
