"""What to point at on the board when a solution is rejected."""

from dataclasses import dataclass

from surecell.game.play import AnyPosition, AnyRules, building, cards_at
from surecell.notation.following import Misstep
from surecell.spec.rules import HOME, Card, Place, places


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
    """The empty cell or column that it names, if any."""


def bad_move_at(rules: AnyRules, position: AnyPosition, number: int, misstep: Misstep) -> BadMove:
    written, rule, move, named = misstep
    ends = [(move.source, max(1, move.count)), (move.target, 1)] if move else []
    piles = [(place, count) for place, count in ends if place != HOME and place in places(building(rules))]
    cards = [card for place, count in piles for card in cards_at(position, place)[-count:]]
    gaps = (place for place, _ in piles if not cards_at(position, place))
    return BadMove(number, written, rule, frozenset([*named, *cards]), next(gaps, None))
