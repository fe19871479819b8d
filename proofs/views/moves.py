"""A real move is a move of each view, or changes nothing in it. talon.py has the draws and redeals.

`fits` is replaced by the reason that it must hold, which is the places where the cards really lie. The
obligations of fitting.py say that it finds those. Allowing less than `fits` can only make a claim here false.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, product
from typing import Any
from unittest import mock

from surecell.proofs.freecell.layouts import SPEC_PREDICATES, AnyCard, any_card, any_home, count_home, is_home
from surecell.proofs.patience.layouts import STAND_INS, Layout, rules_for
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Function, Twin, standing_in
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, every, implies, negated, same
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.proofs.views.fitting import LIES_SOMEWHERE, MAY_BE_LAIN_ON
from surecell.spec import patience, rules as freecell, views
from surecell.spec.patience import WASTE, Foundations, PatiencePosition, PatienceRules, Stock
from surecell.spec.rules import DIAMONDS, HOME, Card, Move, Place
from surecell.spec.views import Role, View

Roles = Mapping[Card, Set[Role]]


class Hashable(AnyCard):
    """A symbolic card for sets, which then compare it with every other."""

    def __hash__(self) -> int:
        return 0

    def __eq__(self, other: object) -> Value:
        return (
            self is other if isinstance(self, Distinct) and isinstance(other, Distinct) else same(self, other)
        )


class Distinct(Hashable):
    """One that a premise keeps apart from the others of its class."""


@cache
def distinct(name: str) -> Card:
    return Distinct(*any_card(name))


RESTING, RETURNING = distinct("another card"), distinct("the card that comes back")


class Heights(tuple[Value, ...]):
    """Foundations that can be indexed without a path for each suit."""

    def __getitem__(self, suit: Any) -> Value:
        return count_home(tuple(self), suit)


def lies_as(rules: PatienceRules, real: PatiencePosition, roles: Roles, columns: int) -> Value:
    """Does this position give each card one of its roles, with no more than so many columns?"""
    building, claims = (
        patience.building(rules),
        [implies(is_home(real.home, RESTING), Role.HOME in roles[RESTING])],
    )

    def role_of(card: Card, *choices: Role) -> Role | None:
        role = next((role for role in choices if role in roles[card]), None)
        claims.append(
            role is not None and (role != Role.NEXT or card.rank == count_home(real.home, card.suit) + 1)
        )
        return role

    for card in views.talon(real):
        role_of(card, Role.AWAY, Role.NEXT)
    for column, hidden in zip(real.columns, real.hidden, strict=True):
        lying = [role_of(card, Role.AWAY) for card in column[:hidden]]
        lying += [
            role_of(card, Role.BASE, Role.BUILT, Role.BARE, Role.NEXT, Role.AWAY) for card in column[hidden:]
        ]
        for row, card in enumerate(column):
            if lying[row] in LIES_SOMEWHERE and row == 0:
                columns -= 1
                claims.append(freecell.fills_empty_column(building, card))
            elif lying[row] in LIES_SOMEWHERE:
                claims += [
                    lying[row - 1] in MAY_BE_LAIN_ON,
                    freecell.builds_on(building, card, column[row - 1]),
                ]
    return every([*claims, columns >= 0])


def is_allowed(rules: PatienceRules, start: PatiencePosition, view: View, after: View) -> bool:
    return any(
        views.covers(rules, start, each, after)
        for each in chain([view], views.successors(rules, start, view))
    )


def simulates(layout: Layout, move: Move, tracks: bool, keeps_home: bool) -> Value:
    rules = rules_for(layout)
    building = patience.building(rules)
    columns = [
        [distinct(f"card {row} of {n}") for row in range(len(rows))] for n, rows in enumerate(layout.columns)
    ]
    hidden, waste = [rows.count("-") for rows in layout.columns], (distinct("waste card"),) * layout.waste
    before = PatiencePosition(any_home(), (), tuple(map(tuple, columns)), tuple(hidden), (), waste)
    out, returning = [*chain(*columns), *waste], [RETURNING] if move.source.kind == "home" else []
    deck = [*out, *returning, RESTING]
    assume(
        rules.sequence_move == patience.Together.UNLIMITED,
        rules.foundations != Foundations.WHOLE_SUITS,
        *(negated(same(one, other)) for one, other in combinations(deck, 2)),
        *(negated(is_home(before.home, card)) for card in out),
        *(same(card, (before.home[move.source.number], move.source.number)) for card in returning),
        *(freecell.is_run(building, tuple(column[n:])) for column, n in zip(columns, hidden, strict=True)),
    )
    if move.target == HOME:  # Each suit before the card's own multiplies the paths.
        assume(patience.cards_at(before, move.source)[-1].suit <= DIAMONDS)
    assume(patience.broken_rule(rules, before, move) is None)
    after = patience.apply_move(rules, before, move)

    # In the start, each card that is no longer dealt was in the talon.
    dealt = tuple(tuple(column[: n + 1]) for column, n in zip(columns, hidden, strict=True))
    start = replace(
        before, columns=dealt, stock=tuple(card for card in deck if card not in [*chain(*dealt), *waste])
    )
    kind = frozenset(() if tracks else views.talon(start)), keeps_home
    shipped_roles = views.roles_in

    def roles_in(start: PatiencePosition, view: View) -> Roles:
        with mock.patch.object(views, "DECK", deck):
            return defaultdict(
                set, shipped_roles(start, replace(view, home=view.home and Heights(view.home)))
            )

    def fits(rules: PatienceRules, roles: Roles, columns: int) -> Value:
        """While a card is built, the places are those after the move; while it goes home, those before."""
        real = before if move.target == HOME else after
        (mover, *_) = patience.cards_at(before, move.source)[-move.count :]
        is_about_another = any(
            card is not mover and each & {Role.BARE, Role.NEXT} for card, each in roles.items()
        )
        return not is_about_another and lies_as(rules, real, roles, columns)

    with standing_in({views.roles_in: roles_in, views.fits: fits}):
        first, second = (views.view_of(rules, start, position, *kind) for position in (before, after))
        return is_allowed(rules, start, first, second)


def moves_of_each_sort() -> Iterator[tuple[Layout, Move, bool, bool]]:
    first, second = Place("column", 0), Place("column", 1)
    sources, targets = ("o", "oo", "-o", "--o", "-oo"), ("", "o", "-o", "-oo")
    cases = [
        *(
            (Layout((source, target), kind=Stock.DRAW_ONE), Move(first, second, count))
            for source, target in product(sources, targets)
            for count in range(1, source.count("o") + 1)
        ),
        *((Layout((source, "-o"), kind=Stock.DRAW_ONE), Move(first, HOME)) for source in sources),
        *(
            (Layout((target,), kind=Stock.DRAW_ONE, waste=1), Move(source, first))
            for source, target in product((WASTE, Place("home", 0), Place("home", 1)), targets)
        ),
        (Layout(("-o",), kind=Stock.DRAW_ONE, waste=1), Move(WASTE, HOME)),
    ]
    for (layout, move), tracks, keeps_home in product(cases, (True, False), (True, False)):
        yield layout, move, tracks, keeps_home


HASHING: dict[Function, Function] = {
    patience.building: STAND_INS[patience.building],
    patience.foundation_cards: lambda position, foundation: (RETURNING,),
    Card: Hashable,
}

OBLIGATIONS = (
    Obligation(
        name="views-simulate",
        claim="A real move of a card is a move of each view, or changes nothing in it.",
        bounds=(
            "every move from a column of up to 3 cards to another, or home; a card from the waste or a"
            " foundation to a column of up to 3, or from the waste home; only a club or a diamond to or from"
            " home; all cards tracked or none, with and without the foundations; draws by ones"
        ),
        models=(
            "spec.views's fits as the real places of the cards, and its deck as the cards of the layout",
        ),
        attempt=ForAll(simulates, moves_of_each_sort, SPEC_PREDICATES, HASHING),
        twins=(
            Twin(views.dealt_count, "count == 1 and", "False and"),
            Twin(views.successors, "view.dealt.count(0)", "0"),
            Twin(views.successors, "may_be(card, Role.BUILT)", "may_be(card, Role.BARE)"),
            Twin(views.successors, "card not in view.tracked", "False"),
            Twin(views.successors, "height >= ACE", "height > ACE"),
            Twin(views.roles_in, "roles[card].add(Role.AWAY)", "pass"),
            Twin(views.roles_in, "{Role.BUILT, Role.HOME} for", "{Role.BUILT} for"),
        ),
    ),
)
