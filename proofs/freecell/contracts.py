"""Obligations for CrossHair. It shares no code with our own symbolic runs, and needs no stand-ins."""

from typing import Any

from surecell.checker.core import cards, tableau
from surecell.checker.freecell import moves as closure, rules as checker
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.with_crosshair import Contract
from surecell.spec import rules as spec
from surecell.spec.rules import Build, Card, Position

BUILDS = {tableau.BY_COLOUR: Build.ALTERNATE_COLOUR, tableau.BY_SUIT: Build.SUIT, tableau.BY_RANK: Build.RANK}
SPEC_RULES = [spec.Rules(build=BUILDS[code]) for code in range(3)]


def checker_rules(columns: int = 1, cells: int = 0, build: int = tableau.BY_COLOUR) -> tableau.Rules:
    return tableau.Rules(columns, cells, build, tableau.ANY_CARD, tableau.LIMITED, 0)


def build_alike(build: int, rank: int, suit: int, parent_rank: int, parent_suit: int) -> bool:
    """
    pre: 0 <= build <= 2
    pre: 1 <= rank <= 13 and 0 <= suit <= 5 and 1 <= parent_rank <= 13 and 0 <= parent_suit <= 5
    post: __return__
    """
    by_spec = spec.builds_on(SPEC_RULES[build], Card(rank, suit), Card(parent_rank, parent_suit))
    return by_spec == tableau.builds_on(
        checker_rules(build=build), 8 * rank + suit, 8 * parent_rank + parent_suit
    )


def win_alike(home: tuple[int, int, int, int], column: int, cell: int) -> bool:
    """
    pre: all(0 <= count <= 13 for count in home)
    post: __return__
    """
    row: Any = [column, cell, *home]
    return checker.is_won(checker_rules(1, 1), row) == spec.is_won(Position(home, (), ()))


def only_sorts(
    columns: tuple[int, int, int], cells: tuple[int, int], home: tuple[int, int, int, int]
) -> bool:
    """
    post: __return__
    """
    row: Any = [*columns, *cells, *home]
    closure.put_in_order(checker_rules(len(columns), len(cells)), row)
    return bool(row == [*sorted(columns), *sorted(cells), *home])


OBLIGATIONS = (
    Obligation(
        name="cards-build-alike",
        claim="The checker and the spec agree on which card goes on which, suitless cards included.",
        bounds="none: any two cards, under each building rule",
        prover="CrossHair",
        attempt=Contract(build_alike),
        twins=(Twin(cards.is_red, "== RED", "== BLACK"),),
    ),
    Obligation(
        name="wins-alike",
        claim="The checker and the spec agree on what is won.",
        bounds="any foundations; 1 column and 1 cell",
        prover="CrossHair",
        attempt=Contract(win_alike),
        twins=(Twin(checker.is_won, "== 4 * KING", ">= 4 * KING - 1"),),
    ),
    Obligation(
        name="checker-orders",
        claim="The checker's ordering sorts the columns, sorts the cells, and changes nothing else.",
        bounds="3 columns and 2 cells, with any piles",
        prover="CrossHair",
        attempt=Contract(only_sorts),
        twins=(Twin(tableau.sort_between, "place > first and", "place > 0 and"),),
    ),
)
