"""What to point at on the board when a solution is rejected."""

from dataclasses import dataclass

from surecell.display.spots import Spot, last_spots, piles_of, spots_of
from surecell.game.play import AnyPosition, AnyRules
from surecell.notation.solutions.following import Misstep
from surecell.spec.patience import DRAWN, STOCK, TURNS, WASTE, PatienceRules, Stock
from surecell.spec.rules import HOME, Card, Move, Place


@dataclass(frozen=True)
class BadMove:
    """The first move that breaks a rule."""

    number: int
    written: str
    """As the file has it."""
    rule: str
    cards: frozenset[Card]
    """The cards that it would take or cover, and those that the broken rule names."""
    gap: Place | None
    """The empty cell, column or other pile that it names, if any."""
    spots: frozenset[Spot] = frozenset()
    """Where those cards lie."""


def bad_move_at(rules: AnyRules, position: AnyPosition, number: int, misstep: Misstep) -> BadMove:
    written, rule, move, named = misstep
    piles = piles_of(position)
    ends = [(place, count) for place, count in ends_of(rules, move) if place in piles]
    spots = spots_of(position, named).union(*(last_spots(position, *end) for end in ends))
    cards = frozenset([*named, *(piles[place][row] for place, row in spots)])
    gap = next((place for place, _ in ends if not piles[place]), None)
    return BadMove(number, written, rule, cards, gap, spots)


def ends_of(rules: AnyRules, move: Move | None) -> list[tuple[Place, int]]:
    """The places that a move is about, each with how many of its cards."""
    if move is None:
        return []
    if move in TURNS:
        return [(STOCK, 1)] if isinstance(rules, PatienceRules) and rules.stock != Stock.NONE else []
    # A card that goes home picks its own foundation.
    ends = [(move.source, max(1, move.count)), *([] if move.target == HOME else [(move.target, 1)])]
    if isinstance(rules, PatienceRules):
        return [(place, count) for place, count in ends if place != WASTE or rules.stock in DRAWN]
    return [(place, count) for place, count in ends if place.kind != "home"]
