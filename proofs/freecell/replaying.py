"""The obligation that the checker's replay, which judges a sweep's solutions, accepts only wins."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from surecell.checker.core import tableau
from surecell.checker.freecell import batches
from surecell.checker.freecell.moves import code_of
from surecell.proofs.freecell import layouts, piles
from surecell.proofs.freecell.agreement import PREDICATES, checker_rules, numbers_of, row_of
from surecell.proofs.freecell.layouts import Layout, any_position, rules_for
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.terms import Value
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import rules as spec
from surecell.spec.rules import HOME, SUITS, Move

LAYOUTS = (Layout((0,), (0,)), Layout((1,), (1,)), Layout((2,), (0,)))
MOST_MOVES = 2
NO_MOVE = (31, 31, 0)

Line = tuple[tuple[Move, int], ...]
"""Moves, each with the suit of the foundation that it names if it goes home."""


def lines() -> Iterator[tuple[Layout, Line]]:
    for layout in LAYOUTS:
        places = spec.places(rules_for(layout))
        moves = [
            (Move(source, target), suit)
            for source, target in product(places, repeat=2)
            for suit in (SUITS if target == HOME else [0])
            if source not in (target, HOME)
        ]
        for length in range(MOST_MOVES + 1):
            yield from ((layout, line) for line in product(moves, repeat=length))


def replays_alike(layout: Layout, line: Line) -> Value:
    rules, position = checker_rules(layout, blind_bits=False), any_position(layout)
    numbered = [
        (*numbers_of(layout, move.source), numbers_of(layout, move.target)[suit], 1) for move, suit in line
    ]
    # The line lies between two that it must not read, as in a batch.
    batch: Any = [code_of(*move) for move in (NO_MOVE, *numbered, NO_MOVE)]
    played, outcome = batches.replay(rules, piles.NO_STORE, row_of(position), batch, 1, 1 + len(line))
    for done, (move, suit) in enumerate(line):
        after = layouts.after_move(rules_for(layout), position, move)
        if after is None or (move.target == HOME and spec.cards_at(position, move.source)[-1].suit != suit):
            return played == done and outcome not in (tableau.LEGAL, batches.UNFINISHED)
        position = after
    return played == len(line) and outcome == (tableau.LEGAL if spec.is_won(position) else batches.UNFINISHED)


OBLIGATIONS = (
    Obligation(
        name="checker-replays",
        claim="The checker's replay stops at the first illegal move, and accepts only a line that wins.",
        bounds=f"1 column, 1 cell, up to 2 cards and any foundations; up to {MOST_MOVES} single-card moves",
        models=(piles.MODEL,),
        attempt=ForAll(replays_alike, lines, PREDICATES, piles.STAND_INS),
        twins=(
            Twin(batches.replay, "LEGAL if is_won(rules, position) else UNFINISHED", "LEGAL"),
            Twin(batches.replay, "if rule != LEGAL:", f"if rule == {tableau.CELL_TAKEN}:"),
        ),
    ),
)
