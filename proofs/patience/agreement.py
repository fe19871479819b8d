"""Obligations that the checker plays the spec's patiences, real or blind."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import permutations, product
from typing import Any

from surecell.checker.core import tableau
from surecell.checker.core.cards import EMPTY, is_red
from surecell.checker.patience import moves as closure, rules as checker
from surecell.checker.patience.settings import rules_from
from surecell.proofs.freecell import layouts, piles
from surecell.proofs.freecell.agreement import any_nonsense, pile_of
from surecell.proofs.freecell.blind import BLIND, BLIND_PREDICATES
from surecell.proofs.freecell.piles import NO_STORE, Pile
from surecell.proofs.patience import layouts as given
from surecell.proofs.patience.layouts import Layout, any_blind_position, any_position, number_of, rules_for
from surecell.proofs.patience.moves import BLIND_BOUNDS, ORDERED, assume_blind, blind_moves, blind_results
from surecell.proofs.symbolic.obligation import Attempt, Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume, merged
from surecell.proofs.symbolic.terms import Value, every, number, same, some
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import patience as spec, patience_blind as blind
from surecell.spec.patience import Foundations, PatiencePosition, Stock
from surecell.spec.rules import ACE, CLUBS, DIAMONDS, HEARTS, HOME, KING, SPADES, Card, Move


@cache
def checker_rules(layout: Layout, is_blind: bool = False) -> checker.Rules:
    stated = {name.replace("_", "-"): str(value) for name, value in vars(given.plain_rules(layout)).items()}
    rules = rules_from(stated, BLIND.bits if is_blind else 0)
    codes = {name: setting.code for name, setting in given.open_in(layout).items()}
    home = codes.pop("foundations", rules.foundations)
    return rules._replace(tableau=rules.tableau._replace(**codes), foundations=home)


def renamed(position: PatiencePosition, card: Card) -> Card:
    """The model of the checker's `rotation`."""
    if position.base is ACE:
        return card
    return Card((card.rank - position.base) % position.ranks + 1, card.suit)


def row_of(position: PatiencePosition) -> Any:
    """A position as the checker holds it once it has played to the hole. The last field may be unused."""
    *held, stock, waste, hole = ([renamed(position, c) for c in pile] for pile in layouts.piles_of(position))
    table = len(position.columns) + len(position.cells)
    on_table = map(pile_of, held[:table], [*position.hidden, *[0] * len(position.cells)])
    extra = pile_of(hole[-1:]) if hole else position.redeals
    return [*on_table, *position.home, *map(pile_of, [*held[table:], stock[::-1], waste]), extra]


def played(rules: checker.Rules, row: Any, move: tuple[int, ...]) -> Any:
    after = row[:]
    checker.play(rules, NO_STORE, after, *move)
    if isinstance(row[-1], Pile) and after[-1] is not row[-1]:  # A card's code is the pile of that card.
        after[-1] = Pile(after[-1:])
    return after


def results(rules: checker.Rules, position: PatiencePosition, move: Move) -> list[Any]:
    """The rows after each move that the checker accepts for this one. Home has a number a foundation."""
    row, source, first = row_of(position), number_of(rules, move.source), number_of(rules, move.target)
    moves = [(source, first + n, move.count) for n in range(4 * rules.decks if move.target == HOME else 1)]
    legal = [each for each in moves if checker.broken_rule(rules, NO_STORE, row, *each) == tableau.LEGAL]
    return [played(rules, row, each) for each in legal]


def alike(rows: list[Any], positions: list[PatiencePosition]) -> Value:
    """The same positions, in any order."""
    matches = [[same(row, other) for other in map(row_of, positions)] for row in rows]
    return len(rows) == len(positions) and every(map(some, [*matches, *zip(*matches, strict=True)]))


def accepts_alike(layout: Layout, move: Move) -> Value:
    position = any_position(layout)
    after = given.after_basic_move(rules_for(layout), position, move)
    return alike(results(checker_rules(layout), position, move), [] if after is None else [after])


def accepts_alike_blind(layout: Layout, move: Move) -> Value:
    rules, position = rules_for(layout), any_blind_position(layout)
    assume_blind(rules, position, move)
    return alike(
        results(checker_rules(layout, True), position, move), [*blind_results(rules, position, move)]
    )


def blind_moves_home_first() -> list[given.Case]:
    """Where its twin fails."""
    return sorted(blind_moves(), key=lambda case: case[1].target != HOME)


def refuses_nonsense(layout: Layout) -> Value:
    rules, row = checker_rules(layout), row_of(any_position(layout))
    return checker.broken_rule(rules, NO_STORE, row, *any_nonsense(len(row) - 1, len(row))) != tableau.LEGAL


def listed(rules: checker.Rules, position: PatiencePosition) -> list[Any]:
    """The row after each move that the checker lists."""
    row = row_of(position)
    codes: Any = [0] * closure.most_moves(rules)
    found = closure.list_moves(rules, NO_STORE, row, codes)
    return [played(rules, row, closure.move_of(code)) for code in codes[:found]]


def with_few_moves(position: PatiencePosition, suit: int) -> PatiencePosition:
    """Every combination of moves is a path of its own. So only one suit may have cards at home."""
    cards = layouts.cards_out(position)
    if len(cards) < KING:
        assume(*(card.rank > ACE for card in cards))
    else:
        assume(position.home[suit] == 0, given.FOUNDATIONS == Foundations.WHOLE_SUITS)
    return replace(position, home=tuple(n if at % 4 == suit else 0 for at, n in enumerate(position.home)))


def lists_alike(layout: Layout, suit: int) -> Value:
    rules, position = rules_for(layout), with_few_moves(any_position(layout), suit)
    moves = [it for it in spec.basic_moves(rules, position) if not blind.only_reorders(rules, position, it)]
    afters = [spec.apply_move(rules, position, move) for move in moves]
    return alike(listed(checker_rules(layout), position), afters)


def lists_alike_blind(layout: Layout, suit: int) -> Value:
    rules, position = rules_for(layout), with_few_moves(any_blind_position(layout), suit)
    assume(blind.may_be_blind(rules), *(card.rank == KING for card in layouts.cards_out(position)))
    return alike(listed(checker_rules(layout, True), position), [*blind.blind_steps(rules, BLIND, position)])


def blind_listings() -> Iterator[tuple[Layout, int]]:
    yield Layout(("",), (0,), 1, Stock.DRAW_THREE, 0, 1), DIAMONDS
    yield Layout(("o",), (), 1, Stock.DEAL, 1), CLUBS


def listings() -> Iterator[tuple[Layout, int]]:
    yield Layout(("",), (0,), 1, Stock.DRAW_THREE, 0, 1), DIAMONDS
    yield Layout(("o", ""), (), 1, Stock.DEAL, 1), CLUBS
    yield Layout(("-o",), (), 2, Stock.DRAW_ONE, 1), SPADES
    yield from [(Layout(("oo", "")), HEARTS), (Layout(("",), (1, 0)), CLUBS), (Layout(("s" * KING,)), SPADES)]


def over_listings(claim: Callable[..., Value], cases: Callable[[], Iterator[tuple[Layout, int]]]) -> Attempt:
    """Each move then costs two paths, legal or not, and none for each way of breaking a rule."""
    broken_rule = spec.broken_rule
    is_broken = merged(lambda *move: broken_rule(*move) is not None)
    stand_ins = {**STAND_INS, broken_rule: lambda *move: "some rule" if is_broken(*move) else None}
    rules = (checker.rule_against_taking, checker.rule_against_run, checker.rule_against_putting)
    return ForAll(claim, cases, (*PREDICATES, *rules, spec.foundation_for), stand_ins)()


def orders_alike(layout: Layout) -> Value:
    """On any numbers for the piles. Sorting may move them only as the spec allows."""
    rules, position = checker_rules(layout), any_position(layout)
    row: Any = [number(f"place {place}", 0, 255) for place in range(checker.width(rules))]
    assume((row[checker.stock(rules)] != EMPTY) == bool(position.stock))
    after, columns, home = row[:], rules.tableau.columns, checker.first_foundation(rules)
    closure.put_in_order(rules, after)
    orders = (
        [row[:columns]] if spec.order_matters(rules_for(layout), position) else permutations(row[:columns])
    )
    cells = list(permutations(row[columns:home]))
    return some(same(after, [*order, *held, *row[home:]]) for order in orders for held in cells)


NEARLY_IN_THE_HOLE = [
    Layout(("o" * column,), (cell,), 1, Stock.HOLE, stock, 0, (reserve,)).under(foundations="hole")
    for column, cell, stock, reserve in product((0, 1), repeat=4)
]


def wins_alike(layout: Layout) -> Value:
    position = any_position(layout)
    return checker.is_won(checker_rules(layout), row_of(position)) == spec.is_won(position)


PREDICATES = (*BLIND_PREDICATES, is_red, tableau.builds_on, tableau.as_moved, checker.goes_home)
STAND_INS = {**piles.STAND_INS, **given.STAND_INS}
MODELS = (piles.MODEL, given.MODEL)
FEW_MOVES = "up to 3 cards, none an ace, and only one suit at home"

OBLIGATIONS = (
    Obligation(
        name="patience-accepts",
        claim="The checker accepts exactly a patience's basic moves, and plays them to the same position.",
        bounds=given.BOUNDS,
        models=MODELS,
        attempt=ForAll(accepts_alike, given.every_move, PREDICATES, STAND_INS),
        twins=(
            Twin(checker.play, "range(rules.drawn)", "range(2)"),
            Twin(checker.rule_against_turning, "redeal and position[target] != EMPTY", "False"),
            Twin(checker.take, "source + 4 if has_equal else source", "source"),
        ),
    ),
    Obligation(
        name="patience-accepts-blind",
        claim="The checker accepts exactly a blind patience's moves, and plays them to the same position.",
        bounds=BLIND_BOUNDS,
        models=MODELS,
        attempt=ForAll(accepts_alike_blind, blind_moves_home_first, PREDICATES, STAND_INS),
        twins=(Twin(checker.copies_shown, " or top(piles, pile) == card + FACE_DOWN", ""),),
    ),
    Obligation(
        name="patience-refuses",
        claim="The checker refuses a patience's move with no such place, or of less than one card.",
        bounds="one layout of 2 columns, 2 cells, a stock and a waste; any 32-bit source, target and count",
        models=(piles.MODEL,),
        attempt=ForAll(refuses_nonsense, lambda: zip(given.MIXED[:1]), PREDICATES, piles.STAND_INS),
        twins=(Twin(checker.rule_against_turning, "count != 1", "count > 1"),),
    ),
    Obligation(
        name="patience-generates",
        claim="The moves that the checker lists lead where a patience's do, but for those that only reorder.",
        bounds=f"five layouts, with every kind of stock: {FEW_MOVES}; and the spades in one column",
        models=MODELS,
        attempt=partial(over_listings, lists_alike, listings),
        twins=(
            Twin(closure.list_moves, "(waste(rules), turned), ", ""),
            Twin(closure.only_reorders, "order_matters(rules, position)", "False"),
        ),
    ),
    Obligation(
        name="patience-generates-blind",
        claim="The moves that the checker lists lead to exactly a blind patience's next positions.",
        bounds="kings in the waste, or in a column and a stock that deals; one suit home; any blind classes",
        models=MODELS,
        attempt=partial(over_listings, lists_alike_blind, blind_listings),
        twins=(
            Twin(closure.add_plays, "for source in range(extra(rules))", "for source in range(stock(rules))"),
        ),
    ),
    Obligation(
        name="patience-orders-alike",
        claim="The checker only reorders a patience's cells, and its columns where the spec allows that.",
        bounds="3 columns and 2 cells with any piles, and a stock that draws or deals, empty or not",
        attempt=ForAll(orders_alike, lambda: zip(ORDERED)),
        twins=(Twin(closure.order_matters, "!= EMPTY", "== EMPTY"),),
    ),
    Obligation(
        name="patience-wins-alike",
        claim="The checker and the spec agree on when a patience is won.",
        bounds="any foundations of one deck or two; a hole, with a card in each kind of place or none",
        attempt=ForAll(wins_alike, lambda: zip([*given.MIXED, *NEARLY_IN_THE_HOLE])),
        twins=(
            Twin(checker.all_cards, " * rules.decks", ""),
            Twin(checker.is_won, "range(stock(", "range(first_reserve("),
        ),
    ),
)
