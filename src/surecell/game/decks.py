"""From a deck, which is only cards in order, to a start. How it is dealt must be said."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

from surecell.base.errors import InputError
from surecell.game.games import numbered_game
from surecell.game.layouts import LAYOUTS, with_kings_sunk
from surecell.game.piles import Pile, piles_of, position_of
from surecell.game.play import AnyPosition, AnyRules, cards_of
from surecell.game.presets import RULE_FILES
from surecell.game.settings import widened
from surecell.game.starts import fitted
from surecell.spec.patience import STOCK
from surecell.spec.rules import Card, Place

DealtBy = Literal["rows", "columns"]
DEALT_BY: tuple[DealtBy, ...] = get_args(DealtBy)
ASK_DEALT_BY = (
    "a deck does not say how it is dealt: give --dealt-by rows (a card to each column in turn) or"
    " --dealt-by columns (all of column 1, then column 2); the rest is the stock, next card first"
)
# The layouts in which the cards decide how long the columns get, so that there is one way to deal.
ONLY_WAY = {"citadel": "rows", "der_katzenschwanz": "columns", "die_schlange": "columns"}
SAMPLES = 8  # Deals enough that a card which starts in one place in all of them is put there by rule.
MOST_NAMED = 8


class Pattern(NamedTuple):
    """What all the deals of a game have in common."""

    layout: str | None
    cards: Counter[Card]
    placed: dict[Place, Pile]
    """The piles that are not dealt, such as aces that start at home."""
    shape: dict[Place, Pile]
    """The others, as one deal has them, in the order in which they are filled."""


@cache
def pattern_of(rules: AnyRules, layout: str) -> Pattern:
    games = [numbered_game(number, rules, layout) for number in range(1, SAMPLES + 1)]
    first, *others = (piles_of(game.start) for game in games)
    placed = {place: pile for place, pile in first.items() if all(each[place] == pile for each in others)}
    order = sorted(first, key=lambda place: (place.kind != "column", place == STOCK))
    shape = {place: first[place] for place in order if place not in placed}
    return Pattern(RULE_FILES[games[0].layout].layout, Counter(cards_of(games[0].start)), placed, shape)


def start_from_deck(
    cards: Sequence[Card], dealt_by: str | None, rules: AnyRules, layout: str = "freecell"
) -> AnyPosition:
    """The start with the shape that the preset `layout` deals, as in `numbered_game`.

    Cards that always start at home may be in the deck, and are passed over. Raises InputError if the cards
    are not the game's, or `dealt_by` is not one of DEALT_BY.
    """
    pattern = pattern_of(rules, layout)
    cards = to_be_dealt(cards, pattern)
    if dealt_by not in DEALT_BY:
        raise InputError(ASK_DEALT_BY)
    if pattern.layout in ONLY_WAY:
        if dealt_by != ONLY_WAY[pattern.layout]:
            raise InputError(f"this game is only ever dealt by {ONLY_WAY[pattern.layout]}")
        return fitted(LAYOUTS[pattern.layout](cards, widened(rules)), rules)
    dealt: dict[Place, list[Card]] = {place: [] for place in pattern.shape}
    for card, place in zip(cards, turns_of(rules, layout, dealt_by), strict=True):
        dealt[place].append(card)
    piles = dict(pattern.placed)
    for place, pile in dealt.items():
        sinks_kings = pattern.layout == "bakers_dozen" and place.kind == "column"
        laid = pile[::-1] if place == STOCK else with_kings_sunk(pile) if sinks_kings else pile
        piles[place] = Pile(tuple(laid), pattern.shape[place].face_down)
    return fitted(position_of(rules, piles), rules)


@cache
def turns_of(rules: AnyRules, layout: str, dealt_by: str) -> list[Place]:
    """Where each card goes."""
    shape = pattern_of(rules, layout).shape
    spots = [(place, row) for place, pile in shape.items() for row in range(len(pile.cards))]
    if dealt_by == "rows":
        spots.sort(key=lambda spot: spot[1] if spot[0].kind == "column" else math.inf)
    return [place for place, _ in spots]


def to_be_dealt(cards: Sequence[Card], pattern: Pattern) -> list[Card]:
    """Without those that are placed by rule. Raises InputError unless they are the game's cards."""
    placed = Counter(card for pile in pattern.placed.values() for card in pile.cards)
    counts = Counter(cards)
    if counts == pattern.cards - placed:
        return list(cards)
    if counts != pattern.cards:
        faults = [f"{card} too often" for card in counts - pattern.cards]
        faults += [f"{card} missing" for card in pattern.cards - counts]
        if len(faults) > MOST_NAMED:
            faults[MOST_NAMED:] = ["and more"]
        size = f"has {len(cards)} cards, but the game has {pattern.cards.total()}"
        what = size if len(cards) != pattern.cards.total() else "is not the game's"
        raise InputError(f"the deck {what}: {', '.join(faults)}")
    left = list(cards)
    for card in placed.elements():
        left.remove(card)
    return left
