"""Putting our own evidence before the checker, which must accept it."""

import io

from surecell.base.errors import InternalError
from surecell.base.limits import too_many_positions
from surecell.base.watcher import Watcher
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.certificates import PLAIN, Engine
from surecell.checker.core.forms import Claim
from surecell.game.games import Game
from surecell.judging import checking
from surecell.judging.evidence import Solution
from surecell.spec.rules import IllegalMoveError, Move


class RefusedError(InternalError):
    """The checker read our own evidence, and refused it."""


def checked_solution(game: Game, moves: list[Move]) -> Solution:
    solution = Solution(game, tuple(moves))
    try:
        accepted(str(solution).encode(), game, Claim.WINNABLE, PLAIN)
    except IllegalMoveError as error:
        raise InternalError(f"the solver's solution for {game} is illegal: {error}") from error
    return solution


def engine_for_set(positions: int, memory: int, watch: Watcher, threads: int) -> Engine:
    """What checks a certificate of so many positions, in so many bytes. May raise LimitReachedError."""
    watch.report("checking", 0, positions)
    if positions > reading.MOST_MEMBERS:  # The solver can hold more than a certificate may.
        raise too_many_positions(reading.MOST_MEMBERS, "a certificate's")
    watch.reserve(memory)
    return checking.engine_for(
        False, lambda stage, done, total: watch.report(stage, done, total or positions), threads
    )


def accepted(
    data: bytes, game: Game, claim: Claim, engine: Engine, *, every_first_move: bool = False
) -> verdict.Verdict:
    """The checker's verdict on evidence of our own. Anything but "valid" is a fault of ours."""
    question, (noun, _) = checking.question_about(game, None)[0], checking.EVIDENCE[claim]
    question = question._replace(claim=claim, every_first_move=every_first_move)
    try:
        said = verdict.judge(io.BytesIO(data), question, engine)
    except reading.UnreadableError as error:
        raise InternalError(f"the checker cannot read the solver's {noun} for {game}: {error}") from error
    if not said.valid:
        raise RefusedError(f"the checker refused the solver's {noun} for {game}: {said.reason}")
    return said
