"""Turn one deal's kept evidence into an ordinary file, and put that file before the checker."""

import io
from array import array

from surecell import checking
from surecell.checker import reading, verdict
from surecell.checker import rules as checker_rules
from surecell.errors import InputError
from surecell.evidence import Certificate, Solution
from surecell.limits import Progress
from surecell.spec.lines import position_line
from surecell.spec.rules import IllegalMoveError
from surecell.sweep.blocks import DamagedError
from surecell.sweep.folder import Folder
from surecell.sweep.outcomes import CLOSED, SOLVED, Outcome, Variant, certificate_file, solution_from


class FaultyEvidenceError(InputError):
    """What a sweep's folder keeps for a deal is missing or damaged, or the checker refuses it."""


def question_about(variant: Variant, deal: int) -> verdict.Question:
    settings = checking.checker_settings(variant.rules)
    if not variant.checker_deals(deal):
        return verdict.Question(settings, position_line(variant.game(deal).start))
    rules, piles = reading.rules_from(settings, blind=0), checker_rules.new_piles()
    checker_rules.make_room(piles, 52)
    start = array("i", [0]) * checker_rules.width(rules)
    checker_rules.deal(rules, piles, start, deal, array("i", [0]) * 52)
    return verdict.Question(settings, reading.position_line(rules, piles, start))


def checked_evidence(
    folder: Folder, outcome: Outcome, plain: bool, progress: Progress | None
) -> Solution | Certificate:
    """The evidence of a decided deal. Raises FaultyEvidenceError unless the checker accepts it."""
    game, solution = folder.variant.game(outcome.deal), None
    form, noun = (reading.SOLUTION, "solution") if outcome.kind == SOLVED else (reading.BINARY, "certificate")
    try:
        if outcome.kind == SOLVED:
            solution = solution_from(game, outcome.evidence)
            data = str(solution).encode()
        elif outcome.kind == CLOSED:
            data = certificate_file(game, outcome.evidence)
        else:
            data = folder.filed_certificate(outcome)
        engine = checking.engine_for(form, len(data), plain, progress)
        said = verdict.judge(io.BytesIO(data), question_about(folder.variant, outcome.deal), engine)
    except DamagedError as error:
        raise FaultyEvidenceError(str(error)) from None
    except IllegalMoveError as error:
        raise FaultyEvidenceError(f"the solution has an illegal move: {error}") from None
    except reading.UnreadableError as error:
        raise FaultyEvidenceError(f"the {noun} cannot be read: {error}") from None
    if said.header.form != form:  # A valid solution must not pass for a certificate.
        raise FaultyEvidenceError(f"the file of its {noun} holds a {said.header.form}")
    if not said.valid:
        raise FaultyEvidenceError(f"the checker refuses the {noun}: {said.reason}")
    if said.size != outcome.size:
        raise FaultyEvidenceError(f"the {noun} is listed with size {outcome.size:,}, but has {said.size:,}")
    return solution or Certificate(game, outcome.size, checking.blind_classes(said.header), data)
