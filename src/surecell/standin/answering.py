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


def answer(game: Game, request: Request, log: Callable[[str], None]) -> str:
    """What fc-solve would print. `log` hears the iteration output as the search goes."""
    searched, began = 0, None

    def show() -> None:
        if request.shows_iterations:
            log(f"Iteration: {searched}\nDepth: 0\nStored-States: {searched}\nScan: \n\n")

    def hear(stage: str, done: int, total: int) -> None:
        """Stops a search that is past both its free time and its limit."""
        nonlocal searched, began
        if total:  # Such work is writing or checking a verdict that is already found.
            return
        searched, now = done, clock(time.process_time)
        began = now if began is None else began
        show()
        if request.max_positions and searched > request.max_positions and now - began >= FREE_SECONDS:
            raise LimitReachedError("positions", "iterations")

    show()
    result = solving.solve(game, progress=hear)
    if result.solution:
        text = solution_text(game.rules, game.start, result.solution.moves, request.style)
        searched = max(searched, len(result.solution.moves) + 1)
        return text + SOLVED + counts_text(searched)
    if result.certificate:
        return UNWINNABLE + counts_text(result.certificate.positions)
    return hint(game, request) + EXCEEDED + counts_text(searched)


def hint(game: Game, request: Request) -> str:
    """An unfinished search has no line that it can vouch for, so the hint is the safe moves home."""
    moves = [move for move, _ in safe_autoplay(game.rules, game.start)] if request.wants_hint else []
    return solution_text(game.rules, game.start, moves, request.style) if moves else ""
