"""Judge a card game's file: is it about the game that was asked about, and does it prove what it says?"""

from collections.abc import Mapping
from typing import Any, BinaryIO, NamedTuple

from surecell.checker.core import members, solutions, wording
from surecell.checker.core.card_game import CardGame, Question, game_of
from surecell.checker.core.certificates import PLAIN, BadMoveError, Engine
from surecell.checker.core.forms import DEFAULTS, Claim, Header, read_header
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
    proviso: str = ""  # The game's, if the file is valid.
    derived: Any = None  # By the question's `derive`.


def unmet_settings(header: Header, question: Question) -> dict[str, str]:
    """Those of the question that the file does not have."""
    stated, is_whole = DEFAULTS | header.settings, (question.start, question.deal) != (None, None)
    asked = {**(DEFAULTS if is_whole else {}), **question.settings}
    homes = stated["foundations"], asked.get("foundations")
    if header.claim == Claim.UNWINNABLE and homes == ("worry-back", "stay"):
        del asked["foundations"]  # Worrying back only adds moves, so what is lost with it is lost without.
    return {name: value for name, value in asked.items() if value != stated[name]}


def game_asked_about(lines: Lines, header: Header, question: Question, engine: Engine) -> CardGame | None:
    """The game to judge the file in, or None if it is about other rules."""
    game, unmet = game_of(lines, header, engine), unmet_settings(header, question)
    game.require_true_start()
    if question.claim not in (None, header.claim):
        raise RejectedError(f"the file's claim is {header.claim}, not {question.claim}")
    if unmet:
        return solutions.under_other_rules(game, unmet, question) if header.claim == Claim.WINNABLE else None
    game.require_start(question)
    return game


def judge(stream: BinaryIO, question: Question = ANY_GAME, engine: Engine = PLAIN) -> Verdict:
    """Check a solution or a certificate. Raises UnreadableError if it cannot be parsed."""
    lines = Lines(stream)
    header, game, moves = read_header(lines), None, None
    unmet = unmet_settings(header, question)
    differing = {name: (DEFAULTS | header.settings)[name] for name in unmet}
    try:
        game = game_asked_about(lines, header, question, engine)
        if game is None:
            reason = f"the file is about {in_words(differing)}, not {in_words(unmet)}"
            return Verdict(header, False, reason=reason, differing=differing)
        if header.claim == Claim.WINNABLE:
            moves = solutions.read_moves(lines, "stock" in header.settings, question.most_moves)
            size = solutions.require_win(game, moves)
            return Verdict(game.header, True, size, moves=moves, proviso=game.proviso)
        game.require_sound_claim(question)
        size = game.require_closed(records := members.read_records(game, lines), question)
        return Verdict(header, True, size, proviso=game.proviso, derived=question.derive(game, records))
    except RejectedError as fault:
        if game is None:
            return Verdict(header, False, reason=str(fault))
        reason = wording.explained(game, fault) if isinstance(fault, BadMoveError) else str(fault)
        return Verdict(game.header, False, None, reason, fault.move, fault.rule, moves, differing)


def in_words(settings: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())
