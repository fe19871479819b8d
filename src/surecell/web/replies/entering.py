"""A position that is entered card by card. The cards that are left out are those at home."""

from collections import Counter
from itertools import takewhile

from surecell.base.errors import InputError
from surecell.display.table import DEEP, faces_of, layout_of
from surecell.game.games import Game, game_of
from surecell.game.piles import Pile, position_of
from surecell.game.play import AnyPosition, AnyRules, cards_of, is_freecell
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import widened
from surecell.spec.patience import STOCK
from surecell.spec.rules import DECK, SUITS, Card, Place
from surecell.web.replies.addresses import as_dealt_by, history_at
from surecell.web.replies.playing import place_called
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.views import view_of

BY_NAME = {str(card): card for card in DECK}
MOST_NAMED = 3


def enter(request: Request) -> Reply:
    """The table after `cards`, each [place, card, face down]. It has a `view` once they make a position."""
    preset = preset_named(request.need("game", str))
    rules = GAMES[preset]
    piles = piles_in(rules, request.need("cards", list))
    draft = position_of(rules, piles)
    left = Counter(DECK * widened(rules).decks) - Counter(cards_of(draft))
    said = {
        "layout": layout_of(Game(rules, draft)) | {"depth": DEEP // 2},
        "piles": faces_of(draft),
        "left": [str(card) for card in left],
        "may_hide": not is_freecell(rules),
    }
    try:
        game = game_of(finished(rules, piles, left), rules)
    except InputError as error:
        return said | {"words": str(error)}
    count = left.total()
    words = (
        f"The {count} left out {'is' if count == 1 else 'are'} taken to be home."
        if left
        else "That is every card."
    )
    view = view_of(history_at(as_dealt_by(preset, game), preset))
    return said | {"words": words, "piles": view["piles"], "view": view}


def piles_in(rules: AnyRules, entries: list[object]) -> dict[Place, Pile]:
    piles: dict[Place, Pile] = {}
    unused = Counter(DECK * widened(rules).decks)
    for entry in entries:
        match entry:
            case [str(where), str(name), bool(is_down)] if name in BY_NAME:
                place, card = place_called(rules, where), BY_NAME[name]
            case _:
                raise InputError("an entered card is [place, card, face down]")
        cards, face_down = piles.get(place, Pile())
        is_down = is_down and place.kind == "column" and not is_freecell(rules)
        if place.kind == "home":
            raise InputError("leave out the cards that are home")
        if place.kind == "cell" and cards:
            raise InputError(f"{place} is taken")
        if not unused[card]:
            raise InputError(f"{card} is on the table already")
        if is_down and face_down < len(cards):
            raise InputError("a face-down card cannot lie on one that is face up")
        unused[card] -= 1
        # A stock is entered next card first.
        piles[place] = Pile((card, *cards) if place == STOCK else (*cards, card), face_down + is_down)
    return piles


def finished(rules: AnyRules, piles: dict[Place, Pile], left: Counter[Card]) -> AnyPosition:
    """The piles with the other cards at home. Raises InputError, with what to do next, unless they can be."""
    if not piles:
        raise InputError("pick a pile, and then tap its cards from the most buried on")
    stray, foundations = left.copy(), {}
    for number in range(len(SUITS) * widened(rules).decks):
        suit = (card for card in DECK if card.suit == number % len(SUITS))
        foundations[Place("home", number)] = pile = Pile(tuple(takewhile(stray.get, suit)))
        stray.subtract(pile.cards)
    if missing := sorted(stray.elements()):
        names = f", as {' '.join(map(str, missing))} cannot be" if len(missing) <= MOST_NAMED else ""
        raise InputError(f"{left.total()} to go. Leave out only cards that are home{names}")
    return position_of(rules, piles | foundations)
