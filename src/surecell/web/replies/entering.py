"""A position that is entered card by card. Unless it has blanks, the cards left out are those at home."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.plurals import counted
from surecell.display.table import DEEP, DEEPEST, SUIT_NAMES, id_of, open_table
from surecell.game.games import game_of, numbered_game
from surecell.game.piles import Pile, piles_of, places_of, position_of
from surecell.game.play import is_freecell
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import widened
from surecell.spec.patience import HOLES, STOCK, Foundations, PatienceRules, pack_of
from surecell.spec.patience_settings import suit_of_foundation
from surecell.spec.rules import DECK, HOME, UNSEEN, Card, Place
from surecell.web.replies.addresses import as_dealt_by, history_at
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.views import view_of

BY_NAME = {str(card): card for card in (*DECK, UNSEEN)}
MOST_NAMED = 3


class Draft(NamedTuple):
    rules: PatienceRules
    may_hide: bool
    piles: dict[Place, Pile]
    unused: Counter[Card]


def enter(request: Request) -> Reply:
    """The table after `cards`, each [place, card, face down]. It has a `view` once they make a position.

    The cards that cannot be put there are set `aside`, with the cause under their index.
    """
    preset = preset_named(request.need("game", str))
    rules = widened(GAMES[preset])
    draft, aside = Draft(rules, not is_freecell(GAMES[preset]), {}, Counter(pack_of(rules))), {}
    for index, entry in enumerate(request.need("cards", list)):
        match entry:
            case [str(where), str(name), bool(is_down)] if name in BY_NAME:
                if cause := put(draft, where, BY_NAME[name], is_down):
                    aside[index] = cause
            case _:
                raise InputError("an entered card is [place, card, face down]")
    passes = rules.passes if isinstance(rules.passes, int) else 1
    said: Reply = {
        "game": preset,
        "aside": aside,
        "left": [str(card) for card in +draft.unused],
        "may_hide": draft.may_hide,
        "passes": passes,
        "blanks": None if draft.piles else blanks_as_dealt(preset),
    }
    shown = draft.piles
    try:
        home, words = cards_at_home(draft)
        redeals = min(max(request.get("pass", int) or 1, 1), passes) - 1
        game = game_of(position_of(GAMES[preset], shown | home, redeals), GAMES[preset], unseen=True)
        said["view"] = view_of(history_at(as_dealt_by(preset, game), preset))
        shown = shown if rules.foundations in HOLES else shown | home
    except InputError as error:
        words = str(error)
    if aside:
        words = f"{words.removesuffix('.')}. Kept for another game: {counted(len(aside), 'card')}"
    return (
        said
        | open_table(rules, shown, depth=DEEPEST if STOCK in places_of(rules) else DEEP // 2)
        | {"words": words}
    )


def put(draft: Draft, where: str, card: Card, is_down: bool) -> str | None:
    """Adds a card to the draft, or says why not."""
    rules = draft.rules
    place = next((place for place in places_of(rules) if id_of(place) == where), None)
    if place is None:
        return f"this game has no {where[:40]}"
    cards, face_down = draft.piles.get(place, Pile())
    is_down = (is_down or card == UNSEEN) and place.kind == "column" and draft.may_hide
    suit = suit_of_foundation(rules.suits, place.number)
    holds_one = place.kind == "cell" or (place.kind == "reserve" and rules.reserve > 1)
    if card == UNSEEN and (holds_one or place.kind == "home" or not draft.may_hide):
        return "only a card that cannot be seen may be left blank"
    if card != UNSEEN and not draft.unused[card]:
        return f"{card} is not left to place"
    if place.kind == "home" and rules.foundations not in HOLES and card.suit != suit:
        return f"that foundation is for {SUIT_NAMES[suit]}"
    if holds_one and cards:
        return f"{place} is taken"
    if is_down and face_down < len(cards):
        return "a face-down card cannot lie on one that is face up"
    draft.unused[card] -= 1
    # A stock is entered next card first.
    draft.piles[place] = Pile((card, *cards) if place == STOCK else (*cards, card), face_down + is_down)
    return None


def blanks_as_dealt(preset: str) -> list[tuple[str, str, bool]] | None:
    piles = piles_of(numbered_game(1, None, preset).start).items()
    return [(id_of(place), str(UNSEEN), True) for place, pile in piles for _ in range(pile.face_down)] or None


def cards_at_home(draft: Draft) -> tuple[dict[Place, Pile], str]:
    """The piles at home, and words on them. Raises InputError, with what to do next, if cards are missing."""
    if not draft.piles:
        raise InputError("pick a pile, and then tap its cards from the most buried on")
    entered = {place: pile.cards for place, pile in draft.piles.items() if place.kind == "home"}
    blanks, left = -draft.unused[UNSEEN], +draft.unused
    stray = left + Counter(card for cards in entered.values() for card in cards)
    if draft.rules.foundations not in HOLES:
        home = foundations(draft.rules, entered, stray, are_stated=blanks > 0)
    elif HOME in entered:
        home = {HOME: (() if blanks else tuple(left.elements())) + entered[HOME]}
    else:
        raise InputError(f"{left.total() - blanks} to go, the top card of the hole among them")
    stray.subtract(card for cards in home.values() for card in cards)
    if twice := list(-stray):
        raise InputError(f"{twice[0]} cannot be both at home and on the table")
    if blanks and stray.total() < blanks:
        raise InputError(f"there are {counted(blanks, 'blank')}, but only {stray.total()} cards are left")
    if blanks and stray.total() > blanks:
        raise InputError(f"{stray.total() - blanks} to go. With blanks, enter the cards at home too")
    if not blanks and (missing := sorted(stray.elements())):
        names = f", as {' '.join(map(str, missing))} cannot be" if len(missing) <= MOST_NAMED else ""
        raise InputError(f"{left.total()} to go. Leave out only cards that are home{names}")
    count = 0 if blanks else left.total()
    words = f"The {count} left out {'is' if count == 1 else 'are'} taken to be home."
    return {place: Pile(cards) for place, cards in home.items()}, words if count else "That is every card."


def foundations(
    rules: PatienceRules, entered: dict[Place, tuple[Card, ...]], free: Counter[Card], *, are_stated: bool
) -> dict[Place, tuple[Card, ...]]:
    """Each up to the card that was entered last there; or unless they `are_stated`, as far as `free` goes."""
    base = rules.base if isinstance(rules.base, int) else next((up[0].rank for up in entered.values()), None)
    if base is None:
        raise InputError("enter the first card of a foundation too, to show which rank they begin with")
    home, free = {}, free.copy()
    for place in (place for place in places_of(rules) if place.kind == "home"):
        suit = suit_of_foundation(rules.suits, place.number)
        whole = tuple(Card((base + step - 1) % rules.ranks + 1, suit) for step in range(rules.ranks))
        if are_stated:
            cards = whole[: whole.index(entered[place][-1]) + 1] if place in entered else ()
        else:
            cards = tuple(takewhile(free.get, whole))
        home[place] = cards if cards == whole or rules.foundations != Foundations.WHOLE_SUITS else ()
        free.subtract(home[place])
    return home
