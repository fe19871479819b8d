"""Solve a board, and put the verdict in fc-solve's words."""

import time
from collections.abc import Callable

from surecell.answers import solving
from surecell.base.clock import clock
from surecell.base.limits import LimitReachedError
from surecell.game.autoplay import safe_autoplay
from surecell.game.games import Game
from surecell.notation.writing.fc_solve import SOLVED, counts_text, solution_text
from surecell.standin.arguments import Request

UNWINNABLE, EXCEEDED = "I could not solve this game.\n", "Iterations count exceeded.\n"

# Processor time, so that a busy machine does not turn a verdict into "exceeded".
FREE_SECONDS = 2.0


class Allowance:
    """Counts the positions searched, and stops a search that is past both its free time and its limit."""

    def __init__(self, max_positions: int | None, show: Callable[[int], None]) -> None:
        self.max_positions, self.show = max_positions, show
        self.searched = 0
        self.began: float | None = None

    def hear(self, stage: str, done: int, total: int) -> None:
        # Work with a known total is writing or checking a verdict that is already found.
        if total:
            return
        self.searched = done
        self.show(self.searched)
        now = clock(time.process_time)
        self.began = now if self.began is None else self.began
        if self.max_positions and self.searched > self.max_positions and now - self.began >= FREE_SECONDS:
            raise LimitReachedError("positions", "iterations")


def answer(game: Game, request: Request, log: Callable[[str], None]) -> str:
    """What fc-solve would print. `log` hears the iteration output as the search goes."""

    def show(searched: int) -> None:
        if request.shows_iterations:
            log(f"Iteration: {searched}\nDepth: 0\nStored-States: {searched}\nScan: \n\n")

    show(0)
    allowance = Allowance(request.max_positions, show)
    result = solving.solve(game, progress=allowance.hear)
    if result.solution:
        moves = result.solution.moves
        searched = max(allowance.searched, len(moves) + 1)
        return (
            solution_text(game.rules, game.start, moves, request.style)
            + SOLVED
            + counts_text(searched, searched)
        )
    if result.certificate:
        return UNWINNABLE + counts_text(result.certificate.positions, result.certificate.positions)
    return hint(game, request) + EXCEEDED + counts_text(allowance.searched, allowance.searched)


def hint(game: Game, request: Request) -> str:
    """An unfinished search has no line that it can vouch for, so the hint is the safe moves home."""
    moves = [move for move, _ in safe_autoplay(game.rules, game.start)] if request.wants_hint else []
    return solution_text(game.rules, game.start, moves, request.style) if moves else ""
