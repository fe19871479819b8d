"""The cards that go home unasked: those that can, and on which no card that is still out could be built."""

from collections.abc import Iterator

from surecell.game.play import AnyPosition, AnyRules, apply_move, broken_rule, building, cards_at
from surecell.spec.patience import Foundations, PatienceRules
from surecell.spec.rules import DECK, HOME, KING, Card, Move, builds_on, places

# Where cards come back, a card is home too early if it might carry one that has come back to carry a third.
MOST_AHEAD = 3


def unasked_moves(rules: AnyRules, position: AnyPosition) -> Iterator[tuple[Move, AnyPosition]]:
    """Each move of autoplay, with the position after it."""
    while move := unasked_move(rules, position):
        position = apply_move(rules, position, move)
        yield move, position


def unasked_move(rules: AnyRules, position: AnyPosition) -> Move | None:
    """Never from the waste, where taking a card changes what the stock will show."""
    whole_suits = isinstance(rules, PatienceRules) and rules.foundations == Foundations.WHOLE_SUITS
    tops = [
        (cards[-1], Move(place, HOME, KING if whole_suits else 1))
        for place in places(building(rules))
        if place != HOME and (cards := cards_at(position, place))
    ]
    for card, move in sorted(tops, key=lambda top: top[0]):
        is_next = card.rank - 1 in position.home[card.suit :: 4]
        if (
            is_next
            and (whole_suits or is_spare(rules, position, card))
            and not broken_rule(rules, position, move)
        ):
            return move
    return None


def is_spare(rules: AnyRules, position: AnyPosition, card: Card) -> bool:
    lowest, plain = [min(position.home[suit::4]) for suit in range(4)], building(rules)
    may_come_back = isinstance(rules, PatienceRules) and rules.foundations == Foundations.WORRY_BACK
    if may_come_back and card.rank > min(lowest) + MOST_AHEAD:
        return False
    return not any(builds_on(plain, each, card) and each.rank > lowest[each.suit] for each in DECK)
