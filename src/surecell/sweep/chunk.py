"""Decide one chunk of deals: hunt them all in compiled code, then take those that are left one by one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from surecell import compiled_checker, solving
from surecell.checking import checker_settings
from surecell.errors import InternalError
from surecell.limits import Limits, Progress
from surecell.solver import plans
from surecell.solver.batch import deal_layouts, hunt_all
from surecell.solver.board import LAYOUT_SIZE, new_game
from surecell.solver.hunt import FAILED, LINE_MARGIN, LONGEST_LINE, PLAN_NODES, new_ground
from surecell.solver.jit import Words
from surecell.spec.rules import Rules


class Tally(NamedTuple):
    solved: int
    unwinnable: list[int]
    unknown: list[int]


def hunt_and_check(rules: Rules, numbers: Words, limits: Limits) -> Iterator[int]:
    """The deals that the quick hunts do not win. The checker has dealt and replayed all the others."""
    game, plan = new_game(rules), plans.quick_plan(min(limits.max_positions or 2**62, 2**62))
    ground, board = new_ground(game, int(plan[:, PLAN_NODES].max())), np.zeros(game.places + 1, np.int64)
    layouts = np.empty((len(numbers), LAYOUT_SIZE), np.int64)
    deal_layouts(game, numbers, np.empty(104, np.int64), layouts)
    lines = np.empty(200 * len(numbers) + LONGEST_LINE + LINE_MARGIN, np.int64)
    results = np.empty((len(numbers), 2), np.int64)
    while len(numbers):
        done = hunt_all(game, ground, plan, 0, layouts, board, lines, results)
        won = results[:done, 0] != FAILED
        lengths = results[:done, 0][won]
        codes = lines[: lengths.sum()].astype(np.int32)
        moves = np.stack([codes & 31, (codes >> 5) & 31, codes >> 10], axis=1)
        refused = compiled_checker.first_refused(checker_settings(rules), numbers[:done][won], moves, lengths)
        if refused is not None:
            raise InternalError(f"the checker refused the solver's solution for deal {refused}")
        yield from numbers[:done][~won].tolist()
        numbers, layouts = numbers[done:], layouts[done:]


def decide_chunk(rules: Rules, deals: Sequence[int], limits: Limits, pulse: Progress) -> Tally:
    """`pulse` is called throughout, and may raise to abandon the chunk."""
    numbers = np.array(deals, np.int64)
    hard = [*numbers[numbers < 0].tolist(), *hunt_and_check(rules, numbers[numbers > 0], limits)]
    not_solved: dict[str, list[int]] = {"unwinnable": [], "unknown": []}
    for number in hard:
        pulse("hunting", 0, 0)
        verdict = solving.solve(number, rules, fast=True, limits=limits, progress=pulse).verdict
        if verdict != "solved":
            not_solved[verdict].append(number)
    return Tally(
        len(deals) - sum(map(len, not_solved.values())), not_solved["unwinnable"], not_solved["unknown"]
    )
