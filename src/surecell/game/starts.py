"""Fitting a start to its rules, and saying why it cannot be."""

from collections import Counter
from dataclasses import replace
from typing import overload

from surecell.base.errors import InputError
from surecell.game.piles import piles_of, places_of
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    as_patience,
    cards_of,
    is_freecell,
    is_plain,
    is_position,
)
from surecell.game.settings import widened
from surecell.spec.patience import Foundations, PatiencePosition, PatienceRules
from surecell.spec.rules import DECK, KING, Position, Rules


@overload
def fitted(start: AnyPosition, rules: Rules) -> Position: ...
@overload
def fitted(start: AnyPosition, rules: PatienceRules) -> PatiencePosition: ...
def fitted(start: AnyPosition, rules: AnyRules) -> AnyPosition:
    """The start, of the rules' kind and with as many cells. Raises InputError unless that is a position."""
    if any(start.cells[rules.cells :]):
        raise InputError(f"the start has a card beyond the {rules.cells} cells of the rules")
    cells = (*start.cells, *[None] * rules.cells)[: rules.cells]
    if not is_freecell(rules):
        start = replace(as_patience(start), cells=cells)
    elif is_plain(start):
        start = Position(start.home, cells, start.columns)
    else:
        raise InputError("the start is a patience's, so it needs the rules of one, such as PATIENCES has")
    require_position(rules, start)
    return start


def require_position(rules: AnyRules, start: AnyPosition) -> None:
    """Raises InputError, with the cause, unless the rules may start from it."""
    decks = widened(rules).decks
    if len(start.columns) != rules.columns:
        raise InputError(f"the start has {len(start.columns)} columns, but the rules have {rules.columns}")
    if len(start.home) != 4 * decks or not all(0 <= count <= 13 for count in start.home):
        many = "four" if decks == 1 else "eight"
        raise InputError(f"the start needs {many} foundations of 0 to 13 cards, not {start.home}")
    if is_position(rules, start):
        return
    counts = Counter(cards_of(start))
    if counts != Counter(DECK * decks):
        times = ["missing", "once", "twice", "more than twice" if decks > 1 else "twice"]
        faults = [f"{card} {times[min(counts[card], 3)]}" for card in DECK if counts[card] != decks]
        raise InputError(
            f"the start must hold each card {times[decks]}: {', '.join(faults) or 'it has others'}"
        )
    for place in piles_of(start):
        if place not in places_of(rules):
            raise InputError(f"the start has a {place.kind}, but the rules have none")
    if widened(rules).foundations == Foundations.WHOLE_SUITS and set(start.home) - {0, KING}:
        raise InputError("only whole suits go home, so each foundation has 0 or 13 cards")
    raise InputError("each column needs a count of its face-down cards, and its last card must be face up")
