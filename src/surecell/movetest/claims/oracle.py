"""Which positions are winnable: by cheap signs where there are any, and otherwise by the solver."""

from functools import partial
from itertools import accumulate

from surecell.answers.solving import Result, solve
from surecell.base.limits import Limits
from surecell.game.play import apply_move
from surecell.judging.evidence import Solution
from surecell.movetest.boards.board import Board, board_of, position_of
from surecell.movetest.boards.tables import Tables
from surecell.movetest.budget import SOLVE, Budget

# No timeout, so that a seed repeats a run.
LIMITS = Limits(max_positions=20_000)
VERDICTS = {"solved": True, "unwinnable": False, "unknown": None}


class Oracle:
    def __init__(self, tables: Tables, budget: Budget) -> None:
        self.tables, self.rules, self.budget = tables, tables.game, budget
        self.known: dict[Board, bool | None] = {}

    def solve(self, board: Board) -> Result:
        result = solve(position_of(self.rules, board), self.rules, fast=True, limits=LIMITS)
        size = result.certificate.positions if result.certificate else 0 if result.solution else 20_000
        self.budget.spend(SOLVE + size // 4)
        return result

    def plainly_winnable(self, key: Board) -> bool:
        return self.known.get(key) or self.tables.is_plainly_won(key)

    def winnable(self, key: Board, learns_line: bool = False) -> bool | None:
        """False only by a checked certificate, and None if the solver reached its limit."""
        if key not in self.known:
            result = None if self.plainly_winnable(key) else self.solve(key)
            self.known[key] = VERDICTS[result.verdict] if result else True
            if learns_line and result and result.solution:
                self.known |= dict.fromkeys(self.keys_along(result.solution), True)
        return self.known[key]

    def keys_along(self, solution: Solution) -> list[Board]:
        play = partial(apply_move, solution.game.rules)
        positions = accumulate(solution.moves, play, initial=solution.game.start)
        return [self.tables.key_of(board_of(position)) for position in positions]
