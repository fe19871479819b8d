"""A view reaches all that a position can play from its talon, however the stock is drawn.

Which cards they are does not matter here, so `fits` is always true. Each talon is a path of its own.
"""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import lru_cache
from itertools import chain, product

from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.terms import Value, number
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import patience, views
from surecell.spec.patience import DRAW, REDEAL, WASTE, PatiencePosition, PatienceRules
from surecell.spec.rules import DECK, Card
from surecell.spec.views import View

PASSES = 3


def any_talon(drawn: int, length: int) -> tuple[PatienceRules, PatiencePosition, PatiencePosition, Set[Card]]:
    """Rules, a start, a position after its first card has left the talon, and one untracked card or none."""
    rules = PatienceRules(1, 0, stock=f"draw-{drawn}", passes=PASSES)
    start = PatiencePosition((0,) * 4, (), ((),), (), DECK[: length + 1])
    place = int(number("place of the untracked card", 1, length + 1))
    untracked = frozenset(start.stock[place : place + 1])
    is_gone = bool(untracked and number("it has left", 0, 1))
    cards = tuple(card for card in start.stock[1:] if not (is_gone and card in untracked))
    in_waste = int(number("cards in the waste", 0, len(cards)))
    return rules, start, replace(start, waste=cards[:in_waste], stock=cards[in_waste:], redeals=1), untracked


@lru_cache(maxsize=1000)
def in_this_pass(
    rules: PatienceRules, position: PatiencePosition, may_leave: frozenset[Card]
) -> frozenset[Card]:
    """The cards that really become playable by draws, and by playing those that may leave."""
    cards = frozenset(position.waste[-1:])
    if cards & may_leave:
        cards |= in_this_pass(rules, patience.taken(position, WASTE, 1), may_leave)
    if position.stock:
        cards |= in_this_pass(rules, patience.turned(rules, position, DRAW), may_leave)
    return cards


def tightest(rules: PatienceRules, start: PatiencePosition, position: PatiencePosition, like: View) -> View:
    """Of the views of one kind and so many passes that stand for the position, the one that reaches least.

    This is the meaning that docs/klondike.md gives to "stands for".
    """
    untracked = frozenset(start.stock) - like.tracked
    view = replace(like, left=like.tracked & set(views.talon(position)))
    cards = view.left & in_this_pass(rules, position, untracked if view.passes else frozenset())
    if view.passes and view.passes > PASSES - position.redeals:
        cards -= views.within_reach(rules, start, view, 0)
    return replace(view, reachable=cards)


def stands_for(rules: PatienceRules, start: PatiencePosition, view: View, position: PatiencePosition) -> bool:
    if view.passes is not None and view.passes < PASSES - position.redeals:
        return False
    least = tightest(rules, start, position, view)
    return view.left == least.left and view.reachable >= least.reachable


def keeps_within_reach(drawn: int, length: int, passes: int | None) -> Value:
    rules, start, before, untracked = any_talon(drawn, length)
    granted = views.view_of(rules, start, before, untracked, False, passes is not None)
    view = tightest(rules, start, before, replace(granted, passes=passes))
    allowed = {view, *views.successors(rules, start, view)}
    afters = [patience.turned(rules, before, DRAW if before.stock else REDEAL)]
    afters += [patience.taken(before, WASTE, 1)] if before.waste else []
    return stands_for(rules, start, granted, before) and all(
        any(stands_for(rules, start, each, after) for each in allowed) for after in afters
    )


def covering_keeps_within_reach(drawn: int, length: int) -> Value:
    """It is enough to try the view that reaches least, and the members that reach all cards but one."""
    rules, start, position, untracked = any_talon(drawn, length)
    coarse = views.view_of(rules, start, position, untracked, keeps_home=False)

    def of_each_count(view: View, fewest: int) -> Iterator[View]:
        return (replace(view, passes=passes) for passes in (None, *range(fewest, PASSES + 1)))

    finer = [
        tightest(rules, start, position, view)
        for tracked in {coarse.tracked, frozenset(start.stock)}
        for view in of_each_count(replace(coarse, tracked=tracked), PASSES - position.redeals)
    ]
    members = [
        replace(member, reachable=member.left - {card})
        for member, card in product(of_each_count(coarse, 1), (start.stock[0], *coarse.left))
    ]
    false = [member for member in members if not stands_for(rules, start, member, position)]
    return not any(views.covers(rules, start, member, view) for member, view in product(false, finer))


def talons(longest: dict[int, int]) -> Iterator[tuple[int, int]]:
    return ((drawn, length) for drawn, most in longest.items() for length in range(1, most + 1))


OBLIGATIONS = (
    Obligation(
        name="views-reach",
        claim="After a draw, a redeal or a card from the waste, a view reaches all that draws really do.",
        bounds=(
            "up to 3 cards by ones, 5 by twos, 7 by threes and 5 by fours, with two passes left, and a view"
            " that counts two, three or none; up to 12 by threes with none counted; any number in the waste;"
            " one untracked or none"
        ),
        models=("spec.views's fits as always true",),
        attempt=ForAll(
            keeps_within_reach,
            lambda: chain(
                ((*each, passes) for each in talons({1: 3, 2: 5, 3: 7, 4: 5}) for passes in (None, 2, 3)),
                ((3, length, None) for length in range(8, 13)),
            ),
            stand_ins={views.fits: lambda rules, roles, columns: True},
        ),
        twins=(
            Twin(
                views.within_reach,
                "view.tracked >= set(cards[: cards.index(card)])",
                "view.tracked >= set(cards[:0])",
            ),
            Twin(views.within_reach, "number >= in_waste", "number > in_waste"),
            Twin(views.within_reach, "number >= counted", "number > counted"),
            Twin(views.within_reach, "(number - in_waste) %", "number %"),
            Twin(views.playable, "view.passes == 1", "view.passes <= 3"),
            Twin(views.successors, "yield shifted", "pass"),
            Twin(views.successors, "view.passes - 1", "view.passes - 2"),
            Twin(views.successors, "or card in view.reachable", ""),
        ),
    ),
    Obligation(
        name="views-cover",
        claim="A member that covers a view reaches all that draws really do where that view does.",
        bounds=(
            "up to 4 cards by ones, 5 by twos and 7 by threes, with two passes left; any number in the waste;"
            " one card that the member does not track, or none; either counts up to three passes, or none"
        ),
        attempt=ForAll(covering_keeps_within_reach, lambda: talons({1: 4, 2: 5, 3: 7})),
        twins=(
            Twin(views.covers, "playable(rules, start, view)", "view.reachable"),
            Twin(views.covers, "view.passes > member.passes", "False"),
            Twin(views.covers, "view.reachable - member.tracked", "()"),
            Twin(views.covers, "member.passes > view.passes", "True"),
        ),
    ),
)
