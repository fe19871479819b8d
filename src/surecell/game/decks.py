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
from surecell.spec.patience_settings import AS_DEALT, HOLES
from surecell.spec.rules import SUITS, Card, Place

DealtBy = Literal["rows", "columns"]
DEALT_BY: tuple[DealtBy, ...] = get_args(DealtBy)
ASK_DEALT_BY = (
    "a deck does not say how it is dealt: give --dealt-by rows (a card to each column in turn) or"
    " --dealt-by columns (all of column 1, then column 2); the rest is the stock, next card first"
)
# The layouts in which the cards decide where each one goes, so that there is one way to deal.
ONLY_WAY = {
    "citadel": "rows",
    "good_measure": "rows",
    "der_katzenschwanz": "columns",
    "die_schlange": "columns",
}
SAMPLES = 8  # Deals enough that a card which starts in one place in all of them is put there by rule.
FILLED_IN_TURN = ("column", "cell", "reserve", "home", "waste", "stock")
MOST_NAMED = 8


class Shape(NamedTuple):
    """What all the deals of a game have in common."""

    layout: str
    pack: Counter[Card]
    placed: dict[Place, Pile]
    """The piles that are the same in every deal, such as aces that start at home."""
    dealt: dict[Place, Pile]
    """The others but the foundations, as one deal has them, in the order in which they are filled."""
    founding: int
    """How many more cards begin a foundation: the first of the base rank that the deck has."""


@cache
def shape_of(rules: AnyRules, layout: str) -> Shape:
    games = [numbered_game(number, rules, layout) for number in range(1, SAMPLES + 1)]
    first, *others = (piles_of(game.start) for game in games)
    placed = {place: pile for place, pile in first.items() if all(each[place] == pile for each in others)}
    order = sorted(first.keys() - placed, key=lambda place: (FILLED_IN_TURN.index(place.kind), place.number))
    homes = [place for place in order if place.kind == "home" and widened(rules).foundations not in HOLES]
    dealt = {place: first[place] for place in order if place not in homes}
    pack, founding = Counter(cards_of(games[0].start)), sum(len(first[place].cards) for place in homes)
    return Shape(RULE_FILES[games[0].layout].layout, pack, placed, dealt, founding)


def start_from_deck(
    cards: Sequence[Card], dealt_by: str | None, rules: AnyRules, layout: str = "freecell"
) -> AnyPosition:
    """The start with the shape that the preset `layout` deals, as in `numbered_game`.

    Cards that always start at home may be in the deck, and are passed over. Where the deal picks the base
    rank, the first card has it. Raises InputError if the cards are not the game's, or `dealt_by` is not
    one of DEALT_BY.
    """
    shape, wide = shape_of(rules, layout), widened(rules)
    left = to_be_dealt(cards, shape)
    if dealt_by not in DEALT_BY:
        raise InputError(ASK_DEALT_BY)
    if shape.layout in ONLY_WAY:
        if dealt_by != ONLY_WAY[shape.layout]:
            raise InputError(f"this game is only ever dealt by {ONLY_WAY[shape.layout]}")
        return fitted(LAYOUTS[shape.layout](left, wide), rules)
    piles, base = dict(shape.placed), left[0].rank if wide.base == AS_DEALT else wide.base
    for card in [card for card in left if card.rank == base][: shape.founding] if shape.founding else ():
        first = Place("home", card.suit)
        piles[Place("home", card.suit + len(SUITS)) if piles.get(first, Pile()).cards else first] = Pile(
            (card,)
        )
        left.remove(card)
    dealt: dict[Place, list[Card]] = {place: [] for place in shape.dealt}
    for card, place in zip(left, turns_of(rules, layout, dealt_by), strict=True):
        dealt[place].append(card)
    for place, pile in dealt.items():
        sinks_kings = shape.layout == "bakers_dozen" and place.kind == "column"
        laid = pile[::-1] if place == STOCK else with_kings_sunk(pile) if sinks_kings else pile
        piles[place] = Pile(tuple(laid), shape.dealt[place].face_down)
    return fitted(position_of(rules, piles), rules)


@cache
def turns_of(rules: AnyRules, layout: str, dealt_by: str) -> list[Place]:
    """Where each card goes."""
    dealt = shape_of(rules, layout).dealt
    spots = [(place, row) for place, pile in dealt.items() for row in range(len(pile.cards))]
    if dealt_by == "rows":
        spots.sort(key=lambda spot: spot[1] if spot[0].kind == "column" else math.inf)
    return [place for place, _ in spots]


def to_be_dealt(cards: Sequence[Card], shape: Shape) -> list[Card]:
    """Without those that are placed by rule. Raises InputError unless they are the game's cards."""
    placed = Counter(card for pile in shape.placed.values() for card in pile.cards)
    counts, left = Counter(cards), list(cards)
    if counts == shape.pack:
        for card in placed.elements():
            left.remove(card)
    elif counts != shape.pack - placed:
        faults = [f"{card} too often" for card in counts - shape.pack]
        faults += [f"{card} missing" for card in shape.pack - counts]
        if len(faults) > MOST_NAMED:
            faults[MOST_NAMED:] = ["and more"]
        size = f"has {len(cards)} cards, but the game has {shape.pack.total()}"
        what = size if len(cards) != shape.pack.total() else "is not the game's"
        raise InputError(f"the deck {what}: {', '.join(faults)}")
    return left
