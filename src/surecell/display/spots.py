"""Where cards lie. With two decks a card's name does not say which is meant, so spots are highlighted."""

from collections.abc import Collection
from typing import NamedTuple

from surecell.game.piles import Pile, piles_of
from surecell.game.play import AnyPosition
from surecell.spec.patience import REDEAL, STOCK, TURNS
from surecell.spec.rules import Card, Move, Place


class Spot(NamedTuple):
    place: Place
    row: int
    """In the place's pile, counted from its most buried card."""


def last_spots(position: AnyPosition, place: Place, count: int) -> frozenset[Spot]:
    """Those of the cards on top of a place; none if there is no such place."""
    rows = range(len(piles_of(position).get(place, Pile()).cards))
    return frozenset(Spot(place, row) for row in rows[max(0, len(rows) - count) :])


def spots_taken(position: AnyPosition, move: Move) -> frozenset[Spot]:
    """Those of the cards that a move takes. A turn of the stock points at the next card."""
    if move == REDEAL:
        return frozenset()
    return last_spots(position, move.source, 1 if move in TURNS else move.count)


def spots_filled(before: AnyPosition, after: AnyPosition) -> frozenset[Spot]:
    """Those that play has brought a card to, but for the stock's."""
    earlier = piles_of(before)
    return frozenset(
        Spot(place, row)
        for place, pile in piles_of(after).items()
        for row, card in enumerate(pile.cards)
        if place != STOCK and earlier.get(place, Pile()).cards[row : row + 1] != (card,)
    )


def spots_of(position: AnyPosition, cards: Collection[Card]) -> frozenset[Spot]:
    """Those of every copy of the cards."""
    piles = piles_of(position).items()
    return frozenset(
        Spot(place, row) for place, pile in piles for row, card in enumerate(pile.cards) if card in cards
    )


def turned_up(before: AnyPosition, after: AnyPosition) -> dict[Place, tuple[Card, ...]]:
    """The cards of each pile that were face down and are no longer, from the top down."""
    later = piles_of(after)
    return {
        place: pile.cards[later.get(place, Pile()).face_down : pile.face_down][::-1]
        for place, pile in piles_of(before).items()
    }
