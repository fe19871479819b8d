"""Put a file before the checker, and report what it says."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, BinaryIO, Literal

from surecell.base import memory
from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.limits import Progress
from surecell.base.processors import processor_count
from surecell.base.rereading import rereadable
from surecell.checker import closure, either, patience_reading, patience_rules, reading, verdict
from surecell.checker.reading import Claim
from surecell.game.games import Game, game_of
from surecell.game.play import AnyPosition, AnyRules, read_position
from surecell.game.settings import settings_of, widened, with_settings
from surecell.judging.repeats import minding_repeats
from surecell.spec.patience import PatienceRules
from surecell.spec.rules import STANDARD, Rules

TABLE_BYTES = 8  # For each member, which the checker takes once it has read them all.
PILE_FIELDS = 4  # A pile for each member of a patience, which is more than real sets have.
FEW_MEMBERS, SPARE_BYTES = 1 << 15, 32 << 20

# The evidence for each claim, and the command that takes it.
EVIDENCE = {
    Claim.WINNABLE: ("solution", "verify"),
    Claim.UNWINNABLE: ("certificate", "check"),
    Claim.NO_SHORTER: ("certificate about length", "verify SOLUTION --shortest FILE"),
}

SomeRules = AnyRules | Mapping[str, Any] | None
"""All the rules, or only some as a mapping from the field names of `PatienceRules`."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """What the checker says of a file. It is true only if the verdict is "valid"."""

    verdict: Literal["valid", "invalid", "unknown"]
    game: Game
    """What the file says it is about."""
    claim: Claim = Claim.WINNABLE
    """What it says of that game: "winnable", "unwinnable" or "no-shorter-win"."""
    length: int | None = None
    """The moves of a valid solution, as its file counts them."""
    positions: int | None = None
    """The distinct members of a valid certificate."""
    blind: tuple[str, ...] = ()
    """A certificate's blind classes, such as "7r"."""
    forced: bool = False
    """Whether a certificate forces safe moves."""
    at_least: int | None = None
    """The moves that a valid certificate about length shows that a win takes, if there is a win."""
    move: int | None = None
    """The first bad move, counted from 1; None if no move is to blame."""
    reason: str | None = None
    reading: str | None = None
    """The notation of a solution that is not in our own form, and the conventions that it was read by."""
    wins_under: str | None = None
    """A preset under which the checker accepts a solution that FreeCell's rules refuse."""
    position: AnyPosition | None = dataclasses.field(default=None, compare=False, repr=False)
    """Where a rejected solution got to: before its first bad move, or at its end."""

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def check(
    certificate: Source,
    game: int | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Check a certificate, bound to `game` and `rules` as in `verify`. `plain` runs no compiled code.

    Raises MemoryError if the certificate does not fit in what the machine, or the container, has free.
    """
    progress = minding_memory(progress)
    with rereadable(certificate) as stream:
        return judge(
            stream, name_of(certificate), game, rules, claim=Claim.UNWINNABLE, plain=plain, progress=progress
        )


def check_length(
    certificate: Source,
    game: int | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    at_least: int = 0,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Like `check`, for a certificate that a win takes `at_least` single-card moves, or more."""
    question, asked = question_about(game, rules)
    question = question._replace(claim=Claim.NO_SHORTER, at_least=at_least)
    with rereadable(certificate) as stream:
        return report_on(ask(stream, name_of(certificate), question, plain, minding_memory(progress)), asked)


def minding_memory(progress: Progress | None) -> Progress:
    """A container would kill the process, and say nothing, where Python would raise MemoryError."""

    def pulse(stage: str, done: int, total: int) -> None:
        if stage == "reading" and done >= FEW_MEMBERS and TABLE_BYTES * done + SPARE_BYTES > memory.free():
            raise MemoryError
        if progress:
            progress(stage, done, total)

    return pulse


def question_about(
    game: int | AnyPosition | Game | None, rules: SomeRules
) -> tuple[verdict.Question, Game | None]:
    given = None
    if isinstance(rules, Mapping):
        given = {name.replace("_", "-") for name in rules}
        try:
            rules = with_settings(game.rules if isinstance(game, Game) else STANDARD, rules)
        except (TypeError, ValueError) as error:
            raise InputError(f"bad rules: {error}") from None
    if game is not None:
        game = game_of(game, rules)
        return verdict.Question(checker_settings(game.rules), str(game.start)), game
    settings = checker_settings(rules if given is None else widened(rules)) if rules else {}
    return verdict.Question({key: settings[key] for key in settings if given is None or key in given}), None


def checker_settings(rules: AnyRules) -> dict[str, str]:
    return {key: str(value) for key, value in settings_of(rules).items()}


def engine_for(plain: bool, progress: Progress | None = None, threads: int = 1) -> verdict.Engine:
    engine = verdict.PLAIN
    if not plain:
        from surecell.kernels.compiled_checker import on_threads
        from surecell.kernels.compiled_patience import LOOPS

        engine = on_threads(threads)._replace(patience=LOOPS)
    return engine._replace(pulse=progress) if progress else engine


def header_of(stream: BinaryIO) -> reading.Header:
    """The stream is left where it was."""
    begin = stream.tell()
    header = either.read_header(reading.Lines(stream))
    stream.seek(begin)
    return header


def judge(
    stream: BinaryIO,
    name: str,
    game: int | AnyPosition | Game | None,
    rules: SomeRules,
    *,
    claim: Claim,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    question, asked = question_about(game, rules)
    return report_on(ask(stream, name, question._replace(claim=claim), plain, progress), asked)


def ask(
    stream: BinaryIO,
    name: str,
    question: verdict.Question,
    plain: bool = False,
    progress: Progress | None = None,
) -> verdict.Verdict:
    """The checker's verdict on a user's file. Raises InputError if it is unreadable, or of another kind."""
    try:
        if (found := header_of(stream).claim) != question.claim:
            raise InputError("{}: this is a {}; give it to '{}'".format(name, *EVIDENCE[found]))
        # Replaying a solution takes no compiled loop.
        engine = engine_for(plain or found == Claim.WINNABLE, progress, processor_count())
        return either.judge(stream, question, minding_repeats(engine, stream))
    except reading.UnreadableError as error:
        raise InputError(f"{name}: {error}") from None


def rules_in(header: reading.Header) -> AnyRules:
    settings: dict[str, Any] = {key.replace("-", "_"): value for key, value in header.settings.items()}
    settings.update(columns=header.rules.columns, cells=header.rules.cells)
    if header.form in patience_reading.CLAIMS:
        settings.update(decks=int(settings["decks"]))
        return PatienceRules(**settings)
    return Rules(**settings)


def report_on(said: verdict.Verdict, asked: Game | None) -> Report:
    header = said.header
    stated = rules_in(header)
    about = Game(stated, read_position(stated, header.start), header.deal)
    if asked and said.valid and header.deal is None:
        about = dataclasses.replace(about, deal=asked.deal, layout=asked.layout)
    return Report(
        verdict="valid" if said.valid else "invalid",
        game=about,
        claim=header.claim,
        length=said.size if header.claim == Claim.WINNABLE else None,
        positions=None if header.claim == Claim.WINNABLE else said.size,
        blind=blind_classes(header),
        forced=bool(header.rules.forced),
        at_least=header.at_least if said.valid and header.claim == Claim.NO_SHORTER else None,
        move=said.move,
        reason=said.reason,
    )


def blind_classes(header: reading.Header) -> tuple[str, ...]:
    return tuple(name for name, bit in reading.CLASSES.items() if header.rules.blind & bit)


def memory_to_check(rules: AnyRules, positions: int, *, costs: bool = False) -> int:
    """The bytes that the checker takes for a certificate: its records, its table and any costs."""
    if isinstance(rules, PatienceRules):
        fields = patience_rules.width(patience_reading.rules_from(checker_settings(rules), 0)) + PILE_FIELDS
    else:
        fields = closure.record_size(reading.rules_from(checker_settings(rules), 0)) + costs
    return positions * (4 * fields + TABLE_BYTES)
