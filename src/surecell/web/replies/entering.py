"""A position that is entered card by card. The cards that are left out are those at home."""

from collections import Counter
from typing import TypeAlias

from surecell.base.errors import InputError
from surecell.display.table import DEEP, faces_of, layout_of
from surecell.game.games import Game, game_of
from surecell.game.play import AnyRules, cards_of
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import widened
from surecell.spec.patience import STOCK, WASTE, PatiencePosition, PatienceRules
from surecell.spec.rules import DECK, SUITS, Card, Place, Position
from surecell.web.replies.addresses import as_dealt_by, sitting_at
from surecell.web.replies.playing import place_called
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.views import view_of

Piles: TypeAlias = dict[Place, list[tuple[Card, bool]]]
"""The cards of each place in the order of entry, each with whether it is face down."""

BY_NAME = {str(card): card for card in DECK}
MOST_NAMED = 3


def enter(request: Request) -> Reply:
    """The table after `cards`, each [place, card, face down]. It has a `view` once they make a position."""
    preset = preset_named(request.need("game", str))
    rules = GAMES[preset]
    draft = draft_of(rules, piles_in(rules, request.need("cards", list)))
    left = Counter(DECK * widened(rules).decks) - Counter(cards_of(draft))
    said = {
        "layout": layout_of(Game(rules, draft)) | {"depth": DEEP // 2},
        "piles": faces_of(draft),
        "left": [str(card) for card in left],
        "may_hide": isinstance(rules, PatienceRules),
    }
    try:
        game = game_of(finished(rules, draft, left), rules)
    except InputError as error:
        return said | {"words": str(error)}
    count = left.total()
    words = (
        f"The {count} left out {'is' if count == 1 else 'are'} taken to be home."
        if left
        else "That is every card."
    )
    view = view_of(sitting_at(as_dealt_by(preset, game), preset))
    return said | {"words": words, "piles": view["piles"], "view": view}


def piles_in(rules: AnyRules, entries: list[object]) -> Piles:
    piles: Piles = {}
    unused = Counter(DECK * widened(rules).decks)
    for entry in entries:
        match entry:
            case [str(where), str(name), bool(is_down)] if name in BY_NAME:
                place, card = place_called(rules, where), BY_NAME[name]
            case _:
                raise InputError("an entered card is [place, card, face down]")
        pile = piles.setdefault(place, [])
        is_down = is_down and place.kind == "column" and isinstance(rules, PatienceRules)
        if place.kind == "home":
            raise InputError("leave out the cards that are home")
        if place.kind == "cell" and pile:
            raise InputError(f"{place} is taken")
        if not unused[card]:
            raise InputError(f"{card} is on the table already")
        if is_down and pile and not pile[-1][1]:
            raise InputError("a face-down card cannot lie on one that is face up")
        unused[card] -= 1
        pile.append((card, is_down))
    return piles


def draft_of(rules: AnyRules, piles: Piles) -> PatiencePosition:
    def cards(place: Place) -> tuple[Card, ...]:
        return tuple(card for card, _ in piles.get(place, ()))

    columns = [Place("column", number) for number in range(rules.columns)]
    return PatiencePosition(
        (0,) * len(SUITS) * widened(rules).decks,
        tuple(next(iter(cards(Place("cell", number))), None) for number in range(rules.cells)),
        tuple(map(cards, columns)),
        tuple(sum(is_down for _, is_down in piles.get(place, ())) for place in columns),
        cards(STOCK),
        cards(WASTE),
    )


def finished(rules: AnyRules, draft: PatiencePosition, left: Counter[Card]) -> Position | PatiencePosition:
    """The draft with the other cards at home. Raises InputError, with what to do next, unless they can be."""
    if not cards_of(draft):
        raise InputError("pick a pile, and then tap its cards from the most buried on")
    home = [0] * len(draft.home)
    stray = left.copy()
    for number in range(len(home)):
        while stray[card := Card(home[number] + 1, number % len(SUITS))]:
            stray[card] -= 1
            home[number] += 1
    if missing := sorted(stray.elements()):
        names = f", as {' '.join(map(str, missing))} cannot be" if len(missing) <= MOST_NAMED else ""
        raise InputError(f"{left.total()} to go. Leave out only cards that are home{names}")
    if isinstance(rules, PatienceRules):
        return PatiencePosition(
            tuple(home), draft.cells, draft.columns, draft.hidden, draft.stock, draft.waste
        )
    return Position(tuple(home), draft.cells, draft.columns)
