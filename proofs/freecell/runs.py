"""Obligations that a run move is shorthand for single moves: no more than they can do, and no less."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

from surecell.proofs.freecell import layouts
from surecell.proofs.freecell.layouts import Layout, after_move, any_position, rules_for
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.solver.freecell.positions import board, moves
from surecell.spec import rules as spec
from surecell.spec.rules import KING, EmptyColumn, Move, Place, Position, SequenceMove

SOURCE, TARGET = Place("column", 1), Place("column", 0)
MOST_CELLS, MOST_SPARES = 4, 4
LONGEST_LINE = 256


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
    line: Any = [0] * LONGEST_LINE
    length = moves.spell_out(game, words, moves.move_of(SOURCE.number, TARGET.number, move.count), line, 0)
    return [moves.spec_move(rules, each) for each in line[:length]]


def assume_limited_run(layout: Layout, move: Move) -> None:
    rules, cards = rules_for(layout), any_position(layout).columns[SOURCE.number][-move.count :]
    assume(
        rules.sequence_move == SequenceMove.LIMITED, *map(partial(spec.builds_on, rules), cards[1:], cards)
    )


def after_singles(layout: Layout, singles: list[Move]) -> Position | None:
    """None unless each is a legal move of one card."""
    position = any_position(layout)
    for single in singles:
        after = after_move(rules_for(layout), position, single)
        if after is None or single.count != 1:
            return None
        position = after
    return position


def expands(expansion: Callable[[Layout, Move], list[Move]], layout: Layout, move: Move) -> Value:
    assume_limited_run(layout, move)
    expected = after_move(rules_for(layout), any_position(layout), move)
    if expected is None:
        return True
    after = after_singles(layout, expansion(layout, move))
    return after is not None and layouts.same_position(after, expected)


def carried(layout: Layout, move: Move) -> list[Move] | None:
    """The single moves of `carry`, which never asks for the limit; None if it runs out of spare columns."""
    cells = [Place("cell", number) for number, full in enumerate(layout.cells) if not full]
    try:
        return spec.carry(move, cells, [Place("column", number) for number in range(2, len(layout.columns))])
    except IndexError:
        return None


def longest_carried() -> Iterable[tuple[Layout, Move]]:
    """For each amount of space, the last of the cases that can be carried. No king goes on a card."""
    return {
        (layout.cells, len(layout.columns), layout.cards_at(TARGET)): (layout, move)
        for layout, move in cases()
        if move.count + layout.cards_at(TARGET) <= KING and carried(layout, move)
    }.values()


def is_allowed(layout: Layout, move: Move) -> Value:
    assume_limited_run(layout, move)
    assume(after_singles(layout, carried(layout, move) or []) is not None)
    return after_move(rules_for(layout), any_position(layout), move) is not None


BOUNDS = (
    f"runs of 2 to 13 cards, up to {MOST_CELLS} empty cells and {MOST_SPARES} spare columns,"
    " from a column of one card more, to an empty column or onto a card"
)

OBLIGATIONS = (
    Obligation(
        name="runs-expand",
        claim="A run move within the limit expands to legal single moves with the same result.",
        bounds=BOUNDS,
        attempt=ForAll(partial(expands, by_the_spec), cases, layouts.SPEC_PREDICATES),
        twins=(
            Twin(spec.carry, "reversed(used)", "used"),
            Twin(spec.spare_columns, "if place != target", "if True"),
        ),
    ),
    Obligation(
        name="runs-reach-limit",
        claim="A run that single moves can carry through empty cells and spare columns may move as one.",
        bounds=f"{BOUNDS}; for each amount of space, the longest run that it carries",
        attempt=ForAll(is_allowed, longest_carried, layouts.SPEC_PREDICATES),
        twins=(
            Twin(
                spec.run_limit,
                "<< len(spare_columns(rules, position, target))",
                "* (len(spare_columns(rules, position, target)) + 1)",
            ),
            Twin(spec.broken_rule, "count > run_limit(", "1 < count >= run_limit("),
        ),
    ),
    Obligation(
        name="solver-runs-expand",
        claim="The solver spells out such a move as legal single moves with the same result.",
        bounds=BOUNDS,
        attempt=ForAll(partial(expands, by_the_solver), cases, layouts.SPEC_PREDICATES),
        twins=(Twin(moves.spell_out, "move_of(spare, target, aside)", "move_of(spare, source, aside)"),),
    ),
)
