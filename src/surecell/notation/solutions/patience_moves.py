"""What a written move leaves unsaid in the patiences: a foundation, or a run's way through empty columns."""

from collections.abc import Sequence
from itertools import groupby

from surecell.game.play import AnyPosition, AnyRules, cards_at
from surecell.spec.patience import Foundations, PatiencePosition, PatienceRules, Together, building
from surecell.spec.rules import KING, IllegalMoveError, Move, Place, is_run


def cards_going_home(rules: AnyRules) -> int:
    """How many a move from a column to the foundations takes."""
    return KING if isinstance(rules, PatienceRules) and rules.foundations == Foundations.WHOLE_SUITS else 1


def from_each_foundation(position: AnyPosition, move: Move) -> list[Move]:
    """A move from `home` as one from each foundation that has a top card of its own."""
    if move.source.kind != "home" or not isinstance(position, PatiencePosition):
        return [move]
    tops = {(number % 4, count): number for number, count in enumerate(position.home) if count}
    return [Move(Place("home", number), move.target, move.count) for number in tops.values()] or [move]


def in_suits(rules: AnyRules, position: AnyPosition, move: Move) -> list[Move]:
    """The moves that carry a run of mixed suits through empty columns, which fc-solve writes as one.

    Any other move is left as it is. Raises IllegalMoveError if too few columns are empty.
    """
    ends = (move.source, move.target)
    if not isinstance(rules, PatienceRules) or rules.sequence_move != Together.ONE_SUIT:
        return [move]
    if ends[0] == ends[1] or not all(
        end.kind == "column" and 0 <= end.number < rules.columns for end in ends
    ):
        return [move]
    cards = cards_at(position, move.source)[-move.count :]
    if move.count < 2 or len(cards) != move.count or not is_run(building(rules), cards):
        return [move]
    sizes = [len(list(group)) for _, group in groupby(cards, key=lambda card: card.suit)]
    empty = (Place("column", number) for number, column in enumerate(position.columns) if not column)
    spare = [place for place in empty if place != move.target]
    if len(sizes) > 2 ** len(spare):
        raise IllegalMoveError(
            f"the last {move.count} cards of {move.source} are {len(sizes)} runs of one suit,"
            f" and the empty columns carry {2 ** len(spare)}"
        )
    return carried(sizes, move.source, move.target, spare)


def carried(sizes: Sequence[int], source: Place, target: Place, spare: Sequence[Place]) -> list[Move]:
    """Park the runs that are on top in a spare column, carry the others, and fetch the first back."""
    if len(sizes) == 1:
        return [Move(source, target, sizes[0])]
    parking, *others = spare
    under = min(len(sizes) - 1, 2 ** len(others))
    return [
        *carried(sizes[under:], source, parking, others),
        *carried(sizes[:under], source, target, others),
        *carried(sizes[under:], parking, target, others),
    ]
