"""Run the compiled checker over many deals' evidence at once. It deals each of them itself.

Calling it once a deal would cost ten times the checking. This file is trusted unless `plain` is asked for.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from surecell import compiled_checker
from surecell.checker import closure, reading
from surecell.checker import rules as game
from surecell.checking import checker_settings
from surecell.solver import jit
from surecell.spec.rules import Rules
from surecell.sweep.outcomes import Outcome

kernel = jit.kernels_from(
    *(Path(str(module.__file__)) for module in (game, closure, jit, compiled_checker)), Path(__file__)
)


def first_refused_line(rules: Rules, deals: Any, codes: Any, lengths: Any) -> int | None:
    """The first deal that its line does not win. `codes` holds the lines end to end, 16 bits a move."""
    moves = np.empty((len(codes), 3), np.int32)
    moves[:, 0], moves[:, 1], moves[:, 2] = codes & 31, (codes >> 5) & 31, codes >> 10
    return compiled_checker.first_refused(checker_settings(rules), deals, moves, lengths)


def first_refused_solution(rules: Rules, outcomes: Sequence[Outcome]) -> int | None:
    codes = np.frombuffer(b"".join(outcome.evidence for outcome in outcomes), "<u2")
    deals, lengths = [outcome.deal for outcome in outcomes], [outcome.size for outcome in outcomes]
    return first_refused_line(rules, deals, codes, lengths)


@kernel
def first_open(
    exact: game.Rules,
    claims: Any,
    steps: Any,
    fresh: Any,
    piles: Any,
    members: Any,
    slots: Any,
    stack: Any,
    rows: Any,
    moves: Any,
) -> int:
    """The first claim that does not hold, or else their number.

    A claim is a row of a deal, its blind classes and its positions. Each takes the next of `steps`, one
    for every position but the start.
    """
    position, after, deck, first = rows[0], rows[1], rows[2], 0
    for claim in range(len(claims)):
        deal, blind, total = claims[claim, 0], claims[claim, 1], claims[claim, 2]
        if blind != 0 and exact.build == game.BY_SUIT:
            return claim
        rules = game.Rules(
            exact.columns, exact.cells, exact.build, exact.empty_column, exact.sequence_move, blind
        )
        for field in range(len(fresh)):
            piles[field] = fresh[field]
        game.deal(rules, piles, position, deal, deck)
        closure.copy(rules, position, 0, members, 0)  # So the start is a member.
        closure.copy(rules, position, 0, stack, 0)
        own_steps, table = steps[first : first + total - 1], slots[: 2 * total + 1]
        first += total - 1
        if closure.follow_steps(rules, piles, members, 1, own_steps, stack, 1, position)[0] != total - 1:
            return claim
        for slot in range(len(table)):
            table[slot] = closure.VACANT
        if closure.index_members(rules, members, table, position, 0, total) != total:
            return claim
        gap = closure.find_gap(rules, piles, members, table, position, after, moves, 0, total)
        if gap[1] != closure.CLOSED:
            return claim
    return len(claims)


def first_refused_certificate(rules: Rules, outcomes: Sequence[Outcome]) -> int | None:
    """The first deal whose steps do not list a closed set of as many distinct positions as is claimed."""
    for deal, _, size, _, evidence in outcomes:
        if not 1 <= deal <= game.LAST_DEAL or size < 1 or len(evidence) != 4 + 2 * (size - 1):
            return deal
    claims = [(each.deal, int.from_bytes(each.evidence[:4], "little"), each.size) for each in outcomes]
    steps = np.frombuffer(b"".join(each.evidence[4:] for each in outcomes), "<i2").astype(np.int16)
    exact = reading.rules_from(checker_settings(rules), blind=0)
    fresh, width, most = game.new_piles(), game.width(exact), max(each.size for each in outcomes)
    # Piles are made by the deal, by each step, and by the one move that may lead out of the set.
    piles = np.empty(len(fresh) + 4 * (52 + game.KING * most), np.int32)
    members, slots = np.empty(most * width, np.int32), np.empty(2 * most + 1, np.int32)
    stack, rows = np.empty(closure.STACK_DEPTH * width, np.int32), np.empty((3, 52), np.int32)
    moves = np.empty(3 * closure.most_moves(exact), np.int32)
    claim = first_open(
        exact, np.array(claims, np.int64), steps, fresh, piles, members, slots, stack, rows, moves
    )
    return outcomes[claim].deal if claim < len(outcomes) else None
