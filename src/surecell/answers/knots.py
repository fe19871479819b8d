"""A knot: a few cards that lie on all that any of them needs in order to move, so that none moves first.

It is the one cause of a loss that can be read off the start. A card leaves its column for a cell, an empty
column, a card that it builds on or a foundation, or else is carried by the card beneath it.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from itertools import combinations

from surecell.display.spots import Spot
from surecell.spec.patience import (
    WASTE,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Together,
    fills_empty_column,
    goes_on,
    height_of,
    pack_of,
)
from surecell.spec.rules import Card

LARGEST = 3  # A sentence about more cards explains nothing.


class Knots:
    """Among some `cards` of the columns."""

    def __init__(self, rules: PatienceRules, start: PatiencePosition, cards: Mapping[Spot, Card]) -> None:
        self.rules, self.start, self.cards = rules, start, cards
        self.pack = Counter(pack_of(rules))
        self.parents = cache(
            lambda card: [each for each in self.pack.elements() if goes_on(rules, start, card, each)]
        )

    def may_fill(self, card: Card) -> bool:
        """From the waste, which no rule treats worse than a column."""
        return fills_empty_column(self.rules, self.start, card, WASTE)

    def may_be_carried(self, spot: Spot) -> bool:
        column, row = self.start.columns[spot.place.number], spot.row
        return row > self.start.hidden[spot.place.number] and (
            self.rules.sequence_move == Together.FACE_UP or column[row - 1] in self.parents(column[row])
        )

    def beneath(self, spots: Collection[Spot]) -> Counter[Card]:
        depths = {spot.place: spot.row for spot in sorted(spots)}
        return Counter(card for spot, card in self.cards.items() if spot.row < depths.get(spot.place, 0))

    def lower_among(self, card: Card, buried: Counter[Card]) -> list[Card]:
        """The cards that it must follow home, and of which every copy is buried."""
        if self.rules.foundations == Foundations.WHOLE_SUITS:
            return []
        gone = (each for each in buried if each.suit == card.suit and buried[each] == self.pack[each])
        return [each for each in gone if height_of(self.start, each) < height_of(self.start, card)]

    def is_held(self, card: Card, buried: Counter[Card]) -> bool:
        parents = self.parents(card)
        # A whole suit goes home only once each of its cards but the king is built.
        is_whole = self.rules.foundations == Foundations.WHOLE_SUITS
        stays_out = parents if is_whole else self.lower_among(card, buried)
        return bool(stays_out) and all(buried[parent] == self.pack[parent] for parent in parents)

    def held_among(self, spots: Collection[Spot]) -> list[Spot]:
        buried = self.beneath(spots)
        return [spot for spot in spots if self.is_held(self.cards[spot], buried)]

    def smallest(self) -> tuple[Spot, ...]:
        """Or none."""
        if self.rules.cells or self.start.hole:
            return ()
        spots = [
            spot
            for spot, card in self.cards.items()
            if not (self.may_be_carried(spot) or self.may_fill(card))
        ]
        while (held := self.held_among(spots)) != spots:  # What all together do not hold is in no knot.
            spots = held
        knots = (knot for size in range(1, LARGEST + 1) for knot in combinations(spots, size))
        return next((knot for knot in knots if len(self.held_among(knot)) == len(knot)), ())
