"""A position as table.js takes it: named places, and the cards in each. Face-down cards have no names."""

from collections.abc import Iterable
from typing import Any

from surecell.display.spots import Spot
from surecell.game.games import Game
from surecell.game.piles import piles_of, places_of
from surecell.game.play import AnyPosition, AnyRules, taken_by
from surecell.game.settings import widened
from surecell.spec.patience import DEAL, DRAW, DRAWN, REDEAL, STOCK, WASTE
from surecell.spec.rules import SUITS, Move, Place

FACE_DOWN = "?"
KNOWING = "This verdict knows the face-down cards."
SHALLOWEST, DEEP, DEEPEST = 5, 13, 22
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
TURN_WORDS = {DRAW: "Draw from the stock", REDEAL: "Turn the waste over", DEAL: "Deal a card to each column"}


def id_of(place: Place) -> str:
    """Unlike `str`, this tells the foundations apart."""
    return f"home {place.number + 1}" if place.kind == "home" else str(place)


def layout_of(game: Game) -> dict[str, Any]:
    """The places, and how many cards a column should have space for."""
    places, longest = places_of(game.rules), max(map(len, game.start.columns))
    depth = DEEP if STOCK in places else max(min(2 * longest - 1, longest + 5, DEEPEST), SHALLOWEST)
    return {"places": [described(game.rules, place) for place in places], "depth": depth}


def described(rules: AnyRules, place: Place) -> dict[str, Any]:
    name = str(place).capitalize()
    label = str(place.number + 1) if place.kind == "column" else name
    words: dict[str, Any] = {"id": id_of(place), "kind": place.kind, "name": name, "label": label}
    if place.kind == "home":
        which = "Foundation" if place.number < len(SUITS) else "Second foundation"
        words.update(name=f"{which} of {SUIT_NAMES[place.number % 4]}", suit="CDHS"[place.number % 4])
    if place == WASTE:
        words.update(spread=DRAWN[widened(rules).stock])
    return words


def faces_of(position: AnyPosition) -> dict[str, str]:
    """The cards of each place that has any, the most buried first, with blanks between."""
    return {
        id_of(place): " ".join([FACE_DOWN] * face_down + list(map(str, cards[face_down:])))
        for place, (cards, face_down) in piles_of(position).items()
        if cards
    }


def highlights_of(position: AnyPosition, spots: Iterable[Spot], gap: Place | None = None) -> list[Any]:
    """As `Table.highlight` takes them: a place, how deep a card lies, and 1 for that card alone."""
    piles = piles_of(position)
    cards = [[id_of(place), len(piles[place].cards) - row, 1] for place, row in sorted(spots)]
    return [*cards, [id_of(gap), 0]] if gap else cards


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
