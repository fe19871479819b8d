"""What to point at on the board when a solution is rejected."""

from dataclasses import dataclass

from surecell.display.spots import Spot, last_spots, spots_of
from surecell.game.piles import piles_of
from surecell.game.play import AnyPosition, AnyRules
from surecell.game.settings import widened
from surecell.notation.solutions.following import Misstep
from surecell.spec.patience import STOCK, TURNS, Foundations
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
    piles = piles_of(position, rules)
    ends = [(place, count) for place, count in ends_of(rules, move) if place in piles]
    spots = spots_of(position, named).union(*(last_spots(position, *end) for end in ends))
    cards = frozenset([*named, *(piles[place].cards[row] for place, row in spots)])
    gap = next((place for place, _ in ends if not piles[place].cards), None)
    return BadMove(number, written, rule, cards, gap, spots)


def ends_of(rules: AnyRules, move: Move | None) -> list[tuple[Place, int]]:
    """The places that a move is about, each with how many of its cards."""
    if move is None:
        return []
    if move in TURNS:
        return [(STOCK, 1)]
    # A card that goes home picks its own foundation; and where none comes back, HOME stands for all of them.
    is_named = move.source != HOME or widened(rules).foundations == Foundations.WORRY_BACK
    return [(move.source, max(1, move.count))] * is_named + [(move.target, 1)] * (move.target != HOME)
