"""A position as table.js takes it: named places, and the cards in each. Face-down cards have no names."""

from collections.abc import Iterable, Mapping
from typing import Any

from surecell.display.spots import Spot
from surecell.game.games import Game
from surecell.game.piles import Pile, piles_of, places_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, taken_by
from surecell.game.settings import widened
from surecell.spec.patience import DEAL, DRAW, DRAWN, HOLES, REDEAL, STOCK, TO_HOLE, WASTE
from surecell.spec.patience_settings import NO_BUILDING, suit_of_foundation
from surecell.spec.rules import HOME, Move, Place

FACE_DOWN = "?"
KNOWING = "This verdict knows the face-down cards."
SHALLOWEST, DEEP, DEEPEST = 5, 13, 22
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ")
MOST_SPREAD = 3
TURN_WORDS = {
    DRAW: "Draw from the stock",
    REDEAL: "Turn the waste over",
    DEAL: "Deal a card to each column",
    TO_HOLE: "Turn a card from the stock",
}


def id_of(place: Place) -> str:
    """Unlike `str`, this tells the foundations apart."""
    return f"home {place.number + 1}" if place.kind == "home" else str(place)


def layout_of(game: Game) -> dict[str, Any]:
    """The places, and how many cards a column should have space for."""
    places, longest = places_of(game.rules), max(map(len, game.start.columns))
    depth = DEEP if STOCK in places else max(min(2 * longest - 1, longest + 5, DEEPEST), SHALLOWEST)
    depth = max(longest, 1) if game.rules.build == NO_BUILDING else depth
    return {"places": [described(game.rules, place) for place in places], "depth": depth}


def described(rules: AnyRules, place: Place) -> dict[str, Any]:
    """A pile that is `counted` has its number of cards in its label."""
    wide, name = widened(rules), str(place).capitalize()
    label = {"column": str(place.number + 1), "reserve": "Reserve"}.get(place.kind, name)
    words: dict[str, Any] = {"id": id_of(place), "kind": place.kind, "name": name, "label": label}
    if place == HOME and wide.foundations in HOLES:
        words.update(name="Hole", label="Hole")
    elif place.kind == "home":
        suit, which = suit_of_foundation(wide.suits, place.number), ORDINALS[place.number // wide.suits]
        words.update(name=f"{which}foundation of {SUIT_NAMES[suit]}".capitalize(), suit="CDHS"[suit])
    elif place == WASTE:
        words.update(spread=min(DRAWN[wide.stock], MOST_SPREAD))
    elif place == STOCK or (place.kind == "reserve" and wide.reserve == 1):
        words.update(name=label, counted=True)
    elif place.kind == "reserve" and place.number:
        words.update(label="")  # The first one's stands for all.
    return words


def labels_of(rules: AnyRules, position: AnyPosition) -> dict[str, str]:
    """Those that change as the game goes on."""
    passes = widened(rules).passes
    if not isinstance(passes, int):
        return {}
    left = passes - as_patience(position).redeals - 1
    return {"waste": f"{left + 1} passes" if left else "Last pass"}


def open_table(rules: AnyRules, piles: Mapping[Place, Pile], *, depth: int) -> dict[str, Any]:
    """For someone who gives the cards: every one shows, the stock's next first. `down` marks the hidden."""
    places = [described(rules, place) for place in places_of(rules)]
    stacks = {id_of(place) for place, pile in piles.items() if place.kind == "reserve" and pile.cards[1:]}
    for each in places:
        is_stacked = each.pop("counted", None) or each.pop("spread", None)
        if is_stacked or each["name"] == "Hole" or each["id"] in stacks:
            each["fans"] = True
    return {
        "layout": {"places": places, "depth": min(depth, DEEPEST + 2), "open": True},
        "piles": {
            id_of(place): " ".join(map(str, cards[::-1] if place == STOCK else cards))
            for place, (cards, _) in piles.items()
            if cards
        },
        "down": [
            [id_of(place), len(cards), face_down]
            for place, (cards, face_down) in piles.items()
            if face_down and place.kind == "column"
        ],
    }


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
    target = "the hole" if move.target == HOME and as_patience(position).hole else move.target
    return f"{what} from {move.source} to {target}"
