"""Lines of moves, as numbers: from a hunt's shorthand to basic moves, and from blind to real."""

from collections.abc import Iterator
from typing import NamedTuple

from surecell.solver.patience.macros import WASTE_SIZE
from surecell.solver.patience.moves import play
from surecell.solver.patience.rows import (
    COUNT,
    TARGET,
    parts_of,
    places_of,
    position_of,
    row_of,
    settings_of,
    spec_move,
)
from surecell.spec import patience
from surecell.spec.blind import CardClass, class_of
from surecell.spec.patience import (
    DRAW,
    DRAWN,
    REDEAL,
    WASTE,
    PatiencePosition,
    PatienceRules,
    Refill,
    Together,
)
from surecell.spec.patience_blind import may_be_blind
from surecell.spec.rules import HOME, Move, Place, expand


def number_of(places: list[Place], move: Move) -> int:
    """For a move that does not go home."""
    return places.index(move.source) + TARGET * places.index(move.target) + COUNT * move.count


def with_fewest_turns(rules: PatienceRules, start: PatiencePosition, line: list[int]) -> list[int]:
    """Draw and redeal only just before a card is played from the waste, and only as far as that card.

    The line may have turns of its own, or say with each such play how many cards the waste has. Where
    the waste fills spaces, other moves depend on it, and the line is left as it is.
    """
    if rules.stock not in DRAWN or rules.refill == Refill.WASTE_THEN_STOCK:
        return line
    places, size, fewest = places_of(rules), len(start.stock + start.waste), []
    draw, redeal = number_of(places, DRAW), number_of(places, REDEAL)
    theirs = ours = len(start.waste)

    def turned(waste: int) -> int:
        return 0 if waste == size else min(waste + DRAWN[rules.stock], size)

    for move in line:
        if move in (draw, redeal):
            theirs = turned(theirs)
            continue
        if places[move % TARGET] == WASTE:
            wanted = move // WASTE_SIZE or theirs
            while ours != wanted:
                fewest.append(redeal if ours == size else draw)
                ours = turned(ours)
            theirs, ours, size = wanted - 1, wanted - 1, size - 1
        fewest.append(move % WASTE_SIZE)
    return fewest


def spelt_out(rules: PatienceRules, start: PatiencePosition, line: list[int]) -> list[int]:
    """The basic moves of a hunt's line."""
    line, places, basic = with_fewest_turns(rules, start, line), places_of(rules), []
    if rules.sequence_move != Together.LIMITED:
        return line
    settings, row, after = settings_of(rules), row_of(rules, start), row_of(rules, start)
    for number in line:
        if patience.is_shorthand(rules, move := spec_move(places, number)):
            steps = expand(patience.building(rules), patience.without_stock(position_of(rules, row)), move)
            basic += [number_of(places, each) for each in steps]
        else:
            basic.append(number)
        play(settings, row, number, after)
        row, after = after, row
    return basic


def positions_along(
    rules: PatienceRules, start: PatiencePosition, line: list[int]
) -> Iterator[PatiencePosition]:
    """The start, and the position after each move."""
    places = places_of(rules)
    yield start
    for move in line:
        yield (start := patience.apply_move(rules, start, spec_move(places, move)))


class Cheat(NamedTuple):
    """Where a win of the blind game first sends a card home as its twin."""

    step: int
    by: CardClass


def first_cheat(rules: PatienceRules, start: PatiencePosition, line: list[int]) -> Cheat | None:
    """Until then, the real game can follow the line move for move."""
    places = places_of(rules)
    for step, (number, position) in enumerate(zip(line, positions_along(rules, start, line), strict=False)):
        if (move := spec_move(places, number)).target == HOME and may_be_blind(rules) and not position.hole:
            card = patience.cards_at(position, move.source)[-1]
            if card.suit != places[parts_of(number)[1]].number % 4:
                return Cheat(step, class_of(card))
    return None
