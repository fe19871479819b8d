"""A position as table.js takes it: named places, and the cards in each. Face-down cards have no names."""

from typing import Any

from surecell.game.play import AnyPosition, AnyRules, taken_by
from surecell.spec.patience import (
    DEAL,
    DRAW,
    DRAWN,
    REDEAL,
    STOCK,
    WASTE,
    PatiencePosition,
    PatienceRules,
    Stock,
)
from surecell.spec.rules import SUITS, Card, Move, Place

FACE_DOWN = "?"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
TURN_WORDS = {DRAW: "Draw from the stock", REDEAL: "Turn the waste over", DEAL: "Deal a card to each column"}


def id_of(place: Place) -> str:
    """Unlike `str`, this tells the foundations apart."""
    return f"home {place.number + 1}" if place.kind == "home" else str(place)


def table_places(rules: AnyRules) -> list[Place]:
    """In reading order."""
    decks, stock = (rules.decks, rules.stock) if isinstance(rules, PatienceRules) else (1, Stock.NONE)
    return [
        *([] if stock == Stock.NONE else [STOCK]),
        *([WASTE] if stock in DRAWN else []),
        *(Place("cell", number) for number in range(rules.cells)),
        *(Place("home", number) for number in range(len(SUITS) * decks)),
        *(Place("column", number) for number in range(rules.columns)),
    ]


def places_of(rules: AnyRules) -> list[dict[str, Any]]:
    def described(place: Place) -> dict[str, Any]:
        words: dict[str, Any] = {"id": id_of(place), "kind": place.kind, "name": str(place).capitalize()}
        if place.kind == "home":
            which = "Foundation" if place.number < len(SUITS) else "Second foundation"
            words.update(name=f"{which} of {SUIT_NAMES[place.number % 4]}", suit="CDHS"[place.number % 4])
        if place == WASTE and isinstance(rules, PatienceRules):
            words.update(spread=DRAWN[rules.stock])
        return words

    return list(map(described, table_places(rules)))


def piles_of(position: AnyPosition) -> dict[str, str]:
    """The cards of each place that has any, the most buried first, with blanks between."""
    piles = {Place("cell", number): [str(card)] for number, card in enumerate(position.cells) if card}
    for number, height in enumerate(position.home):
        piles[Place("home", number)] = [str(Card(rank + 1, number % 4)) for rank in range(height)]
    for number, column in enumerate(position.columns):
        down = position.hidden[number] if isinstance(position, PatiencePosition) else 0
        piles[Place("column", number)] = [FACE_DOWN] * down + list(map(str, column[down:]))
    if isinstance(position, PatiencePosition):
        piles[STOCK] = [FACE_DOWN] * len(position.stock)
        piles[WASTE] = list(map(str, position.waste))
    return {id_of(place): " ".join(cards) for place, cards in piles.items() if cards}


def words_for(position: AnyPosition, move: Move, *, naming_cards: bool = True) -> str:
    """Such as "9H from column 2 to cell 1"."""
    if move in TURN_WORDS:
        return TURN_WORDS[move]
    cards = taken_by(position, move)
    if not naming_cards:
        what = "A card" if move.count == 1 else f"{move.count} cards"
    else:
        what = " ".join(map(str, cards)) if len(cards) < 3 else f"{cards[0]} and {len(cards) - 1} more"
    return f"{what} from {move.source} to {move.target}"
