"""Obligations that a run move is only shorthand, as the spec expands it and as the solver does."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from surecell.proofs import layouts
from surecell.proofs.layouts import Layout, after_move, any_position, rules_for
from surecell.proofs.obligation import Obligation
from surecell.proofs.patching import Twin
from surecell.proofs.paths import assume
from surecell.proofs.terms import Value
from surecell.proofs.with_z3 import ForAll
from surecell.solver import board, moves
from surecell.spec import rules as spec
from surecell.spec.rules import KING, EmptyColumn, Move, Place, SequenceMove

SOURCE, TARGET = Place("column", 1), Place("column", 0)
MOST_CELLS, MOST_SPARES = 4, 4
LINE_ROOM = 256


def cases() -> Iterator[tuple[Layout, Move]]:
    """A run that lies on one more card, with a full cell before the empty ones."""
    space = product(range(MOST_CELLS + 1), range(MOST_SPARES + 1), (0, 1))
    for count, (cells, spares, target) in product(range(2, KING + 1), space):
        yield Layout((target, count + 1, *[0] * spares), (1, *[0] * cells)), Move(SOURCE, TARGET, count)


def by_the_spec(layout: Layout, move: Move) -> list[Move]:
    return spec.expand(rules_for(layout), any_position(layout), move)


def by_the_solver(layout: Layout, move: Move) -> list[Move]:
    """`spell_out` asks of a board only which places are empty."""
    rules = rules_for(layout)
    filling = next(option for option in EmptyColumn if rules.empty_column == option)
    game = board.new_game(spec.Rules(rules.columns, rules.cells, empty_column=filling))
    words: Any = [*layout.columns, *layout.cells, 0]
    line: Any = [0] * LINE_ROOM
    length = moves.spell_out(game, words, moves.move_of(SOURCE.number, TARGET.number, move.count), line, 0)
    return [moves.spec_move(rules, each) for each in line[:length]]


def expands(expansion: Callable[[Layout, Move], list[Move]], layout: Layout, move: Move) -> Value:
    rules, position = rules_for(layout), any_position(layout)
    cards = position.columns[SOURCE.number][-move.count :]
    assume(
        rules.sequence_move == SequenceMove.LIMITED, *map(partial(spec.builds_on, rules), cards[1:], cards)
    )
    expected = after_move(rules, position, move)
    if expected is None:
        return True
    for single in expansion(layout, move):
        after = after_move(rules, position, single)
        if after is None or single.count != 1:
            return False
        position = after
    return layouts.same_position(position, expected)


BOUNDS = (
    f"runs of 2 to 13 cards, up to {MOST_CELLS} empty cells and {MOST_SPARES} spare columns,"
    " from a column of one card more, to an empty column or onto a card"
)

OBLIGATIONS = (
    Obligation(
        name="runs-expand",
        claim="A run move within the limit expands to legal single moves with the same result.",
        bounds=BOUNDS,
        prover="Z3",
        attempt=ForAll(partial(expands, by_the_spec), cases, layouts.SPEC_PREDICATES),
        twins=(
            Twin(spec.carry, "reversed(used)", "used"),
            Twin(spec.spare_columns, "if place != target", "if True"),
        ),
    ),
    Obligation(
        name="solver-runs-expand",
        claim="The solver spells out such a move as legal single moves with the same result.",
        bounds=BOUNDS,
        prover="Z3",
        attempt=ForAll(partial(expands, by_the_solver), cases, layouts.SPEC_PREDICATES),
        twins=(Twin(moves.spell_out, "move_of(spare, target, aside)", "move_of(spare, source, aside)"),),
    ),
)
