"""Obligations on the patiences' spec: what moves conserve, where order does not matter, and blindness.

The argument about blindness is that of freecell/blind.py, with no Coq proof of whole games behind it.
"""

from collections.abc import Iterator
from functools import partial

from surecell.proofs.freecell.blind import BLIND, BLIND_PREDICATES, stands_for
from surecell.proofs.freecell.layouts import SPEC_PREDICATES, AllCards
from surecell.proofs.freecell.moves import is_reordering, reorders, same_cards
from surecell.proofs.patience import layouts as given
from surecell.proofs.patience.layouts import (
    Layout,
    after_basic_move,
    after_move,
    any_blind_position,
    any_position,
    has_whole_suits,
    rules_for,
)
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, every, implies, same, some
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import patience as spec, patience_blind as blind
from surecell.spec.patience import DRAWN, UNLIMITED, Foundations, PatiencePosition, PatienceRules, Stock
from surecell.spec.rules import ACE, HOME, KING, Move, Place


def is_filled(rules: PatienceRules, position: PatiencePosition) -> bool:
    return all(position.columns) or spec.refilling(rules, position) is None


def conserves(layout: Layout, move: Move) -> Value:
    rules, before = rules_for(layout), any_position(layout)
    after = after_move(rules, before, move)
    if after is None:
        return True
    is_whole = every([rules.foundations == Foundations.WHOLE_SUITS, has_whole_suits(before)])
    return every(
        [
            same_cards(before, after),
            *(every([count >= 0, count <= rules.ranks]) for count in after.home),
            implies(is_whole, has_whole_suits(after)),
            len(after.columns) == rules.columns and len(after.cells) == rules.cells,
            all(0 <= n < max(len(column), 1) for n, column in zip(after.hidden, after.columns, strict=True)),
            (rules.stock != Stock.NONE or not after.stock) and (rules.stock in DRAWN or not after.waste),
            every([after.redeals >= 0, after.redeals < (1 if rules.passes == UNLIMITED else rules.passes)]),
            is_filled(rules, after) or not is_filled(rules, before),
            bool(after.hole) == bool(before.hole) and same(after.base, before.base),
        ]
    )


def commutes(layout: Layout, move: Move) -> Value:
    rules, before = rules_for(layout), any_position(layout)
    after, is_fixed = after_move(rules, before, move), spec.order_matters(rules, before)
    stays_free = after is None or is_fixed or not spec.order_matters(rules, after)
    places = [place for place in spec.targets(rules) if not (is_fixed and place.kind == "column")]
    return every([stays_free, reorders(partial(after_move, rules), before, move, places)])


def only_orders(layout: Layout) -> Value:
    rules, before = rules_for(layout), any_position(layout)
    return is_reordering(before, spec.canonical(rules, before), spec.order_matters(rules, before))


ORDERED = [
    Layout(("-o", "oo", ""), (1, 0), 1, kind, n) for kind in (Stock.DRAW_ONE, Stock.DEAL) for n in (0, 1)
]


def blind_results(rules: PatienceRules, position: PatiencePosition, move: Move) -> Iterator[PatiencePosition]:
    """What one move may lead to in the blind game. `patience-generates-blind` ties this to `blind_steps`."""
    if not spec.is_shorthand(rules, move) and not spec.broken_rule(rules, position, move):
        yield blind.apply_blind_move(rules, BLIND, position, move)
    if move.target == HOME and move.count == 1 and move.source in spec.sources(rules):
        yield from blind.suitless_moves_home(rules, position, move.source)


def assume_blind(rules: PatienceRules, position: PatiencePosition, move: Move) -> None:
    """A suitless card takes paths of its own for each class, so only the lowest and the highest go home."""
    assume(blind.may_be_blind(rules))
    if move.target == HOME and move.source.kind in ("column", "cell"):
        rank = spec.cards_at(position, move.source)[-1].rank
        assume(some([rank == ACE, rank == KING]))


def simulates(layout: Layout, move: Move) -> Value:
    rules, real, blinded = rules_for(layout), any_position(layout), any_blind_position(layout)
    assume_blind(rules, blinded, move)
    after = after_basic_move(rules, real, move)
    if after is None:
        return True
    if move.target == HOME:  # A real position holds a card no more often than there are decks.
        assume(AllCards(real).count(spec.cards_at(real, move.source)[-1]) <= rules.decks)
    elif blind.only_reorders(rules, blinded, move):
        return is_reordering(real, after, spec.order_matters(rules, real))  # The blind game stays put.
    return some([stands_for(result, after) for result in blind_results(rules, blinded, move)])


def blind_moves() -> Iterator[given.Case]:
    yield from given.moves_in(given.MIXED[:1], lambda move: move.target != HOME)
    yield from given.moves_in(
        given.MIXED[1:2], lambda move: move.target != HOME and move.source.number in (0, 4)
    )
    yield Layout(("-o",), (), 2), Move(Place("column"), HOME)
    yield Layout(("",), (1,), 1, Stock.DRAW_ONE, 1), Move(Place("cell"), HOME)
    yield given.MIXED[0], Move(spec.WASTE, HOME)
    yield from given.turns_in(given.TALONS)


BLIND_BOUNDS = (
    "moves to columns and cells in two layouts of up to 5 cards, one of two decks; every turn of a stock of"
    " up to 4; any card home from the waste; an ace or a king home from a cell beside a stock of 1, and with"
    " two decks from a column of 2; any blind classes"
)

OBLIGATIONS = (
    Obligation(
        name="patience-conserves",
        claim="Every move of a patience conserves the cards, and leaves each column's last card face up.",
        bounds=given.BOUNDS,
        models=(given.MODEL,),
        attempt=ForAll(conserves, given.every_move, SPEC_PREDICATES, given.STAND_INS),
        twins=(
            Twin(spec.turned, "stock=stock[count:]", "stock=stock[1:]"),
            Twin(spec.taken, "max(len(left) - 1, 0)", "len(left)"),
            Twin(spec.foundation_for, "== height_of(position", "<= height_of(position"),
        ),
    ),
    Obligation(
        name="patience-commutes",
        claim="The order of cells never matters, and that of columns only while a stock deals to them.",
        bounds=given.SMALL_BOUNDS,
        models=(given.MODEL,),
        attempt=ForAll(commutes, given.small_moves, SPEC_PREDICATES, given.STAND_INS),
        twins=(Twin(spec.order_matters, "bool(position.stock)", "len(position.stock) > 1"),),
    ),
    Obligation(
        name="patience-orders",
        claim="A patience's canonical form reorders only cells, and columns whose order does not matter.",
        bounds="3 columns and 2 cells with 5 cards, with a stock that draws or deals, of 0 or 1",
        attempt=ForAll(only_orders, lambda: zip(ORDERED)),
        twins=(
            Twin(spec.canonical, "if order_matters(rules, position)", "if False"),
            Twin(spec.canonical, ", hidden=hidden", ""),
        ),
    ),
    Obligation(
        name="patience-blind-simulates",
        claim="Where a patience may be blind, each real move has its blind move, with equal foundations.",
        bounds=BLIND_BOUNDS,
        models=(given.MODEL,),
        attempt=ForAll(simulates, blind_moves, BLIND_PREDICATES, given.STAND_INS),
        twins=(
            Twin(blind.only_reorders, " and not order_matters(rules, position)", ""),
            Twin(blind.may_be_blind, "rules.sequence_move == Together.ONE_SUIT", "False"),
            Twin(blind.stands_for, "< rules.decks", "< 1"),
        ),
    ),
)
