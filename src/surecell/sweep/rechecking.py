"""Turn one deal's kept evidence into an ordinary file, and put that file before the checker."""

import io
from contextlib import ExitStack
from typing import BinaryIO

from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.certificates.views import BINARY_VIEWS
from surecell.certificates.writing import form_of, step_bytes
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.card_game import Question
from surecell.game.games import Game
from surecell.game.play import AnyRules
from surecell.game.settings import widened
from surecell.judging import checking
from surecell.judging.bare import certificate_file, solution_from, views_file
from surecell.judging.evidence import Certificate, Solution
from surecell.judging.repeats import minding_repeats
from surecell.spec.rules import IllegalMoveError
from surecell.sweep.blocks import DamagedError
from surecell.sweep.folder import Folder
from surecell.sweep.records import CLAIMS, CLOSED, SOLVED, VIEWS, Record, Variant


class FaultyEvidenceError(InputError):
    """What a sweep's folder keeps for a deal is missing or damaged, or the checker refuses it."""


def question_about(variant: Variant, record: Record) -> Question:
    question = Question(checking.checker_settings(variant.rules), claim=CLAIMS[record.kind])
    if not variant.listed and variant.checker_deals(record.deal):
        return question._replace(deal=record.deal)
    return question._replace(start=str(variant.game(record.deal).start))


def game_in(variant: Variant, deal: int) -> Game:
    try:
        return variant.game(deal)
    except ValueError as error:
        raise FaultyEvidenceError(f"its game is faulty: {error}") from None


def form_rules(rules: AnyRules, record: Record) -> AnyRules:
    """Those whose form a record's evidence has, which the size of its words tells. See `rules_of_part`."""
    words = record.size + (record.kind == CLOSED)
    return widened(rules) if len(record.evidence) > step_bytes(rules) * words else rules


def checked_evidence(
    folder: Folder, record: Record, plain: bool, progress: Progress | None
) -> Solution | Certificate:
    """The evidence of a decided deal. Raises FaultyEvidenceError unless the checker accepts it."""
    game, solution = game_in(folder.variant, record.deal), None
    noun = "solution" if record.kind == SOLVED else "certificate"
    spellings = game.rules, widened(game.rules)
    try:
        with ExitStack() as stack:
            stream: BinaryIO
            if record.kind == SOLVED:
                solution = solution_from(game, record.evidence, form_rules(game.rules, record))
                stream = io.BytesIO(str(solution).encode())
            elif record.kind == CLOSED:
                stream = io.BytesIO(certificate_file(game, record.evidence, form_rules(game.rules, record)))
            elif record.kind == VIEWS:
                stream = io.BytesIO(views_file(game, record.evidence))
            else:
                stream = stack.enter_context(folder.filed_certificate(record))
            engine = checking.engine_for(plain or record.kind == SOLVED, progress)
            said = verdict.judge(
                stream, question_about(folder.variant, record), minding_repeats(engine, stream)
            )
            stream.seek(0)
            data = stream.read() if said.valid else b""
    except DamagedError as error:
        raise FaultyEvidenceError(str(error)) from None
    except IllegalMoveError as error:
        raise FaultyEvidenceError(f"the solution has an illegal move: {error}") from None
    except reading.UnreadableError as error:
        raise FaultyEvidenceError(f"the {noun} cannot be read: {error}") from None
    forms = [form_of(each, noun, binary=record.kind != SOLVED) for each in spellings]
    if said.header.form not in (*forms, BINARY_VIEWS):
        raise FaultyEvidenceError(f"the file of its {noun} holds a {said.header.form}")
    if not said.valid:
        raise FaultyEvidenceError(f"the checker refuses the {noun}: {said.reason}")
    if said.size != record.size:
        raise FaultyEvidenceError(f"the {noun} is listed with size {record.size:,}, but has {said.size:,}")
    blind, forced = checking.blind_classes(said.header), said.header.forced
    return solution or Certificate(game, record.size, blind, data, forced)
