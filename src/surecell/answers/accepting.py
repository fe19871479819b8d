"""Putting our own evidence before the checker, which must accept it."""

import io

from surecell.base.errors import InternalError
from surecell.base.limits import too_many_positions
from surecell.base.processors import processor_count
from surecell.base.watcher import Watcher
from surecell.certificates import views
from surecell.certificates.writing import binary_form, step_bytes
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.certificates import PLAIN, Engine
from surecell.checker.core.forms import Claim
from surecell.checker.reasons import Reasons
from surecell.game.games import Game, header_deal
from surecell.game.play import as_patience
from surecell.game.settings import widened
from surecell.judging import checking
from surecell.judging.evidence import Certificate, Solution
from surecell.solver.findings import ClosedViews, Closure
from surecell.solver.options import Forcing, SearchOptions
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


def checked_certificate(
    game: Game, found: Closure | ClosedViews, watch: Watcher, options: SearchOptions
) -> Certificate:
    rules = game.rules
    forced, every_first_move = options.forcing != Forcing.NOWHERE, options.forcing == Forcing.AFTER_THE_START
    if isinstance(found, ClosedViews):
        size = len(found.members) // views.MEMBER.size
        engine = engine_for_set(size, checking.VIEW_BYTES * size, watch, options.threads)
        data = views.binary_form(widened(rules), as_patience(game.start), found.members)
    else:
        size = len(found.steps) // step_bytes(rules) + 1
        engine = engine_for_set(size, checking.memory_to_check(rules, size), watch, options.threads)
        data = binary_form(rules, game.start, header_deal(game), found.blind, found.steps, forced=forced)
    said = accepted(
        data, game, Claim.UNWINNABLE, engine, every_first_move=every_first_move, reasons=options.explains
    )
    return Certificate(game, said.size or 0, checking.blind_classes(said.header), data, forced, said.derived)


def reasons_of(certificate: Certificate) -> Reasons:
    """Unless they were derived as it was made, this checks the certificate again."""
    engine, game = checking.engine_for(False, None, processor_count()), certificate.game
    reasons: Reasons = (
        certificate.reasons
        or accepted(certificate.data, game, Claim.UNWINNABLE, engine, reasons=True).derived
    )
    return reasons


def accepted(
    data: bytes,
    game: Game,
    claim: Claim,
    engine: Engine,
    *,
    every_first_move: bool = False,
    reasons: bool = False,
) -> verdict.Verdict:
    """The checker's verdict on evidence of our own. Anything but "valid" is a fault of ours."""
    question, (noun, _) = checking.question_about(game, None, unseen=True)[0], checking.EVIDENCE[claim]
    question = question._replace(claim=claim, every_first_move=every_first_move)
    if reasons:
        from surecell.checker.reasons.deriving import reasons_from

        question = question._replace(derive=reasons_from)
    try:
        said = verdict.judge(io.BytesIO(data), question, engine)
    except reading.UnreadableError as error:
        raise InternalError(f"the checker cannot read the solver's {noun} for {game}: {error}") from error
    if not said.valid:
        raise RefusedError(f"the checker refused the solver's {noun} for {game}: {said.reason}")
    return said
