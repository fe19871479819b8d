"""Judge a card game's file: is it about the game that was asked about, and does it prove what it says?"""

from collections.abc import Mapping
from importlib import import_module
from typing import BinaryIO, NamedTuple

from surecell.checker.core import solutions, wording
from surecell.checker.core.card_game import CardGame, Question
from surecell.checker.core.certificates import PLAIN, BadMoveError, Engine
from surecell.checker.core.forms import DEFAULTS, FORMS, Claim, Header, read_header
from surecell.checker.core.reading import Lines, RejectedError

ANY_GAME = Question()


class Verdict(NamedTuple):
    """If it is valid, the header's claim holds of the header's game."""

    header: Header  # Once a solution's moves are played, it has the settings that they were played under.
    valid: bool
    size: int | None = None  # A valid solution's moves, or a valid certificate's distinct members.
    reason: str | None = None
    move: int | None = None
    rule: str | None = None  # The one that this move breaks.
    moves: list[solutions.Move] | None = None  # A solution's, if the check came as far as playing them.
    differing: Mapping[str, str] = {}  # The file's settings that were not asked for, if they may be to blame.


def game_of(lines: Lines, header: Header, engine: Engine) -> CardGame:
    module, _, name = FORMS[header.form].game.rpartition(".")
    game: CardGame = getattr(import_module(f"surecell.checker.{module}"), name)(lines, header, engine)
    return game


def unmet_settings(header: Header, question: Question) -> dict[str, str]:
    """Those of the question that the file does not have."""
    stated, is_whole = DEFAULTS | header.settings, (question.start, question.deal) != (None, None)
    asked = {**(DEFAULTS if is_whole else {}), **question.settings}
    if (header.claim, stated["foundations"], asked.get("foundations")) == (
        Claim.UNWINNABLE,
        "worry-back",
        "stay",
    ):
        del asked["foundations"]  # Worrying back only adds moves, so what is lost with it is lost without.
    return {name: value for name, value in asked.items() if value != stated[name]}


def judge(stream: BinaryIO, question: Question = ANY_GAME, engine: Engine = PLAIN) -> Verdict:
    """Check a solution or a certificate. Raises UnreadableError if it cannot be parsed."""
    lines = Lines(stream)
    header, moves = read_header(lines), None
    unmet = unmet_settings(header, question)
    differing = {name: (DEFAULTS | header.settings)[name] for name in unmet}
    mismatch = RejectedError(f"the file is about {in_words(differing)}, not {in_words(unmet)}")
    try:
        game = game_of(lines, header, engine)
        game.require_true_start()
        if question.claim not in (None, header.claim):
            raise RejectedError(f"the file's claim is {header.claim}, not {question.claim}")
        if unmet and header.claim != Claim.WINNABLE:
            raise mismatch
        if unmet:  # A win under the rules that were asked about is one, whatever its header says.
            try:
                game = game_of(lines, solutions.under_other_rules(header, unmet), engine)
            except RejectedError:
                raise mismatch from None
        is_deal = question.deal is None or game.is_deal(question.deal)
        if not (is_deal and (question.start is None or game.starts_from(question.start))):
            raise (
                mismatch
                if unmet
                else RejectedError("the file starts from another position than the one asked about")
            )
        if header.claim != Claim.WINNABLE:
            return Verdict(header, True, game.require_certificate(lines, question))
        header, moves = (
            game.header,
            solutions.read_moves(lines, "stock" in header.settings, question.most_moves),
        )
        return Verdict(header, True, solutions.require_win(game, moves), moves=moves)
    except RejectedError as fault:
        reason = wording.explained(game, fault) if isinstance(fault, BadMoveError) else str(fault)
        to_blame = differing if fault is mismatch or moves is not None else {}
        return Verdict(header, False, None, reason, fault.move, fault.rule, moves, to_blame)


def in_words(settings: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())
