"""Where cards lie. With two decks a card's name does not say which is meant, so marks go on spots."""

from collections.abc import Collection
from typing import NamedTuple

from surecell.game.play import AnyPosition
from surecell.spec.patience import DEAL, DRAW, REDEAL, STOCK, WASTE, PatiencePosition
from surecell.spec.rules import SUITS, Card, Move, Place


class Spot(NamedTuple):
    place: Place
    row: int
    """In the place's pile, counted from its most buried card."""


def piles_of(position: AnyPosition) -> dict[Place, tuple[Card, ...]]:
    """Every card of each place, face down or not. The one on top is last, in the stock too."""
    piles = {Place("column", number): column for number, column in enumerate(position.columns)}
    piles |= {Place("cell", number): (card,) if card else () for number, card in enumerate(position.cells)}
    for number, count in enumerate(position.home):
        piles[Place("home", number)] = tuple(Card(rank + 1, number % len(SUITS)) for rank in range(count))
    if isinstance(position, PatiencePosition):
        piles |= {STOCK: position.stock[::-1], WASTE: position.waste}
    return piles


def last_spots(position: AnyPosition, place: Place, count: int) -> frozenset[Spot]:
    """Those of the cards on top of a place; none if there is no such place."""
    rows = range(len(piles_of(position).get(place, ())))
    return frozenset(Spot(place, row) for row in rows[max(0, len(rows) - count) :])


def spots_taken(position: AnyPosition, move: Move) -> frozenset[Spot]:
    """Those of the cards that a move takes. A turn of the stock points at the next card."""
    if move == REDEAL:
        return frozenset()
    return last_spots(position, move.source, 1 if move in (DRAW, DEAL) else move.count)


def spots_filled(before: AnyPosition, after: AnyPosition) -> frozenset[Spot]:
    """Those that play has brought a card to, but for the stock's."""
    earlier = piles_of(before)
    return frozenset(
        Spot(place, row)
        for place, pile in piles_of(after).items()
        for row, card in enumerate(pile)
        if place != STOCK and earlier[place][row : row + 1] != (card,)
    )


def spots_of(position: AnyPosition, cards: Collection[Card]) -> frozenset[Spot]:
    """Those of every copy of the cards."""
    piles = piles_of(position).items()
    return frozenset(
        Spot(place, row) for place, pile in piles for row, card in enumerate(pile) if card in cards
    )
