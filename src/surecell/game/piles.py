"""A position as its piles. A new kind of pile is a row in KINDS, and a line in each function here."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell
from surecell.game.settings import widened
from surecell.spec.patience import (
    DRAWN,
    HOLES,
    STOCK,
    WASTE,
    PatiencePosition,
    PatienceRules,
    Stock,
    foundation_cards,
)
from surecell.spec.rules import ACE, HOME, SUITS, Card, Place, Position


class Pile(NamedTuple):
    cards: tuple[Card, ...] = ()
    """The most buried first. The one on top is last, in the stock too."""
    face_down: int = 0
    """How many of the most buried a player cannot see."""


class Kind(NamedTuple):
    count_in: Callable[[PatienceRules], int]
    """How many such piles the rules have."""
    shows_top_only: bool = False
    """Its top card tells all of it."""


# By `Place.kind`, in reading order.
KINDS: Mapping[Any, Kind] = {
    "stock": Kind(lambda rules: rules.stock != Stock.NONE),
    "waste": Kind(lambda rules: rules.stock in DRAWN),
    "reserve": Kind(lambda rules: rules.reserve),
    "cell": Kind(lambda rules: rules.cells, shows_top_only=True),
    "home": Kind(lambda rules: 1 if rules.foundations in HOLES else len(SUITS) * rules.decks, True),
    "column": Kind(lambda rules: rules.columns),
}


def places_of(rules: AnyRules) -> list[Place]:
    """Of every pile that the rules have, in reading order."""
    wide = widened(rules)
    return [Place(name, number) for name, kind in KINDS.items() for number in range(kind.count_in(wide))]


def piles_of(position: AnyPosition, rules: AnyRules | None = None) -> dict[Place, Pile]:
    """In reading order. An empty stock or waste is among them only if `rules` are given, and have one."""
    wide = as_patience(position)
    single = {STOCK: Pile(wide.stock[::-1], len(wide.stock)), WASTE: Pile(wide.waste)}
    kept = places_of(rules) if rules else ()
    piles = {place: pile for place, pile in single.items() if pile.cards or place in kept}
    piles |= {Place("reserve", n): Pile(cards, len(cards[1:])) for n, cards in enumerate(wide.reserve)}
    piles |= {Place("cell", n): Pile((card,) if card else ()) for n, card in enumerate(wide.cells)}
    home = [wide.hole] if wide.hole else [foundation_cards(wide, n) for n in range(len(wide.home))]
    piles |= {Place("home", n): Pile(cards) for n, cards in enumerate(home)}
    columns = map(Pile, wide.columns, wide.hidden)
    return piles | {Place("column", n): pile for n, pile in enumerate(columns)}


def position_of(rules: AnyRules, piles: Mapping[Place, Pile], redeals: int = 0) -> AnyPosition:
    """The inverse of `piles_of`, where a pile that is left out is empty. It may still fail `is_position`.

    Where the deal picks the base rank, the foundations' first card shows it.
    """

    def all_of(kind: str) -> list[Pile]:
        return [piles.get(place, Pile()) for place in places_of(rules) if place.kind == kind]

    home = tuple(len(pile.cards) for pile in all_of("home"))
    cells = tuple(pile.cards[-1] if pile.cards else None for pile in all_of("cell"))
    columns, hidden = zip(*all_of("column"), strict=True)
    stock, waste = piles.get(STOCK, Pile()).cards[::-1], piles.get(WASTE, Pile()).cards
    if is_freecell(rules) and not (any(hidden) or stock or waste):
        return Position(home, cells, columns)
    wide, reserve = widened(rules), tuple(pile.cards for pile in all_of("reserve"))
    hole = piles.get(HOME, Pile()).cards if wide.foundations in HOLES else ()
    home = (0,) * len(SUITS) * wide.decks if wide.foundations in HOLES else home
    shown = next((pile.cards[0].rank for pile in all_of("home") if pile.cards), ACE)
    base = wide.base if isinstance(wide.base, int) else shown
    return PatiencePosition(
        home, cells, columns, hidden, stock, waste, reserve, hole, redeals, base, wide.ranks, wide.suits
    )


def hides_cards(position: AnyPosition) -> bool:
    """Has it cards that a player cannot see: face down, or in the stock?"""
    return any(pile.face_down for pile in piles_of(position).values())
