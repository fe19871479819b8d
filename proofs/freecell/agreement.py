"""Obligations that the checker plays the spec's game, real or blind."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import Any

from surecell.checker.core import tableau
from surecell.checker.core.cards import FACE_DOWN, is_red
from surecell.checker.freecell import moves as closure, rules as checker
from surecell.proofs.freecell import layouts, piles
from surecell.proofs.freecell.blind import (
    ALL_CARDS_MODEL,
    BLIND,
    BLIND_BOUNDS,
    BLIND_PREDICATES,
    any_blind_position,
    blind_moves,
    blind_results,
)
from surecell.proofs.freecell.layouts import AllCards, Layout, any_position, rules_for
from surecell.proofs.freecell.piles import NO_STORE, Pile
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, number, same, some
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import blind, rules as spec
from surecell.spec.rules import HOME, SUITS, Card, Move, Place, Position


@cache
def checker_rules(layout: Layout, blind_bits: bool = True) -> tableau.Rules:
    settings = (layouts.BUILD.code, layouts.EMPTY_COLUMN.code, layouts.SEQUENCE_MOVE.code)
    return tableau.Rules(len(layout.columns), len(layout.cells), *settings, BLIND.bits if blind_bits else 0)


def pile_of(cards: Iterable[Card], face_down: int = 0) -> Pile:
    return Pile(8 * card.rank + card.suit + FACE_DOWN * (row < face_down) for row, card in enumerate(cards))


def row_of(position: Position) -> Any:
    """A position as the checker holds it."""
    return [*map(pile_of, layouts.piles_of(position)), *position.home]


def numbers_of(layout: Layout, place: Place) -> list[int]:
    """The checker's numbers for a place. Home has four."""
    if place == HOME:
        return [len(layout.columns) + len(layout.cells) + suit for suit in SUITS]
    return [place.number + (len(layout.columns) if place.kind == "cell" else 0)]


def played(rules: tableau.Rules, row: Any, move: tuple[int, ...]) -> Any:
    after = row[:]
    checker.play(rules, NO_STORE, after, *move)
    return after


def results(rules: tableau.Rules, layout: Layout, position: Position, move: Move) -> list[Any]:
    """The rows after each move that the checker accepts for this one."""
    row = row_of(position)
    moves = product(numbers_of(layout, move.source), numbers_of(layout, move.target), [move.count])
    legal = [each for each in moves if checker.broken_rule(rules, NO_STORE, row, *each) == tableau.LEGAL]
    return [played(rules, row, each) for each in legal]


def accepts_alike(layout: Layout, move: Move) -> Value:
    rules, position = checker_rules(layout, blind_bits=False), any_position(layout)
    after = layouts.after_basic_move(rules_for(layout), position, move)
    return same(results(rules, layout, position, move), [] if after is None else [row_of(after)])


def accepts_alike_blind(layout: Layout, move: Move) -> Value:
    position = any_blind_position(layout)
    expected = [row_of(after) for after in blind_results(rules_for(layout), position, move)]
    return same(results(checker_rules(layout), layout, position, move), expected)


def any_nonsense(sources: int, targets: int) -> tuple[Value, Value, Value]:
    """The numbers that no move of the spec has."""
    source, target, count = (number(name, -(2**31), 2**31 - 1) for name in ("source", "target", "count"))
    assume(some([source < 0, source >= sources, target < 0, target >= targets, count < 1]))
    return source, target, count


def refuses_nonsense(layout: Layout) -> Value:
    rules, row = checker_rules(layout), row_of(any_blind_position(layout))
    return checker.broken_rule(rules, NO_STORE, row, *any_nonsense(len(row), len(row))) != tableau.LEGAL


def listed(rules: tableau.Rules, row: Any) -> list[tuple[int, ...]]:
    moves: Any = [0] * closure.most_moves(rules)
    found = closure.list_moves(rules, NO_STORE, row, moves)
    return [closure.move_of(code) for code in moves[:found]]


def awaited_ranks(position: Position) -> Value:
    """How many playable cards are of a rank that some foundation takes next."""
    playable = [column[-1] for column in position.columns if column] + list(filter(None, position.cells))
    return sum(some(card.rank == count + 1 for count in position.home) for card in playable)


def lists_alike(layout: Layout, most_awaited: int) -> Value:
    rules, position = checker_rules(layout, blind_bits=False), any_position(layout)
    assume(awaited_ranks(position) <= most_awaited)
    expected = []
    for move in spec.basic_moves(rules_for(layout), position):
        if move.target == HOME or not blind.only_reorders(position, move):
            suit = spec.cards_at(position, move.source)[-1].suit if move.target == HOME else 0
            expected.append(
                (*numbers_of(layout, move.source), numbers_of(layout, move.target)[suit], move.count)
            )
    return sorted(listed(rules, row_of(position))) == sorted(expected)


def lists_alike_blind(layout: Layout, most_awaited: int) -> Value:
    rules, position = checker_rules(layout), any_blind_position(layout)
    assume(awaited_ranks(position) <= most_awaited)
    row, home = row_of(position), tableau.first_foundation(rules)
    # The spec takes each source in turn, and first sends its card home.
    moves = sorted(listed(rules, row), key=lambda move: (move[0], move[1] < home, move[2], move[1]))
    steps = blind.blind_steps(rules_for(layout), BLIND, position)
    return same([played(rules, row, move) for move in moves], [row_of(after) for after in steps])


def listing_cases() -> Iterator[tuple[Layout, int]]:
    """Every combination of moves is a path of its own, so these are few."""
    yield from [(Layout((1, 0), (0, 0)), 1), (Layout((0,), (1, 0)), 1), (Layout((1,), (1,)), 1)]
    yield from [(Layout((3, 0), (0,)), 1), (Layout((2, 1, 0), (0,)), 0), (Layout((1, 1), (1, 0)), 0)]


LISTING_BOUNDS = (
    "six layouts of up to 4 places and 3 cards; at most one playable card (in two layouts, none)"
    " is of a rank that a foundation takes next"
)
PREDICATES = (*BLIND_PREDICATES, is_red, tableau.builds_on, tableau.as_moved, checker.goes_home)
STAND_INS = {**piles.STAND_INS, spec.cards_of: AllCards}
MODELS = (piles.MODEL, ALL_CARDS_MODEL)

OBLIGATIONS = (
    Obligation(
        name="checker-accepts",
        claim="The checker accepts exactly the spec's basic moves, and plays them to the same position.",
        bounds=layouts.BOUNDS,
        models=(piles.MODEL,),
        attempt=ForAll(accepts_alike, layouts.every_move, PREDICATES, piles.STAND_INS),
        twins=(
            Twin(tableau.rule_against_placing, "rank_of(card) == KING", "rank_of(card) >= KING - 1"),
            Twin(checker.play, "range(count - 1, -1, -1)", "range(count)"),
        ),
    ),
    Obligation(
        name="checker-accepts-blind",
        claim="The checker accepts exactly the blind game's moves, and plays them to the same position.",
        bounds=BLIND_BOUNDS,
        models=MODELS,
        attempt=ForAll(accepts_alike_blind, blind_moves, PREDICATES, STAND_INS),
        twins=(Twin(checker.is_showing, "pile = under(piles, pile)", "break"),),
    ),
    Obligation(
        name="checker-refuses",
        claim="The checker refuses a move from or to a place that does not exist, or of less than one card.",
        bounds="one layout of 8 columns and 4 cells; any 32-bit source, target and count",
        models=(piles.MODEL,),
        # Merged, `goes_home` would be run on every number for a foundation, not only on those that reach it.
        attempt=ForAll(refuses_nonsense, lambda: zip(layouts.FULL_SIZE), stand_ins=piles.STAND_INS),
        twins=(Twin(checker.rule_against_taking, "count < 1", "count < 0"),),
    ),
    Obligation(
        name="checker-generates",
        claim="The checker lists exactly the spec's basic moves, but for those that only reorder.",
        bounds=LISTING_BOUNDS,
        models=(piles.MODEL,),
        attempt=ForAll(lists_alike, listing_cases, (*PREDICATES, spec.goes_home), piles.STAND_INS),
        twins=(
            Twin(closure.add_moves, "count += 1", "count += 2"),
            Twin(tableau.ranks_taken, "2 << position[place]", "1 << position[place]"),
        ),
    ),
    Obligation(
        name="checker-generates-blind",
        claim="The moves that the checker lists lead to exactly the blind game's next positions.",
        bounds=f"{LISTING_BOUNDS}; any blind classes",
        models=MODELS,
        attempt=ForAll(lists_alike_blind, listing_cases, (*PREDICATES, blind.foundations_for), STAND_INS),
        twins=(Twin(closure.list_moves, "width(rules)", "width(rules) - 1"),),
    ),
)
