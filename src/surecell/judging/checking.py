"""Put a file before the checker, and report what it says."""

import dataclasses
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, BinaryIO, Literal

from surecell.base import memory
from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.limits import Progress
from surecell.base.processors import processor_count
from surecell.base.rereading import rereadable
from surecell.base.text import cause_in
from surecell.certificates.writing import form_of
from surecell.checker import verdict
from surecell.checker.core import card_game
from surecell.checker.core.card_game import Question
from surecell.checker.core.cards import CLASSES
from surecell.checker.core.certificates import PLAIN, Engine
from surecell.checker.core.forms import Claim, Header, read_header
from surecell.checker.core.reading import Lines, UnreadableError
from surecell.game.games import Game, game_of
from surecell.game.naming import flags_to_ask
from surecell.game.piles import Pile, position_of
from surecell.game.play import AnyPosition, AnyRules, is_freecell, read_position
from surecell.game.settings import SETTINGS, all_settings, in_words, rules_from, widened, with_settings
from surecell.judging.repeats import minding_repeats
from surecell.spec.patience import HOLES, Foundations
from surecell.spec.rules import DECK, HOME, STANDARD

TABLE_BYTES = 8  # For each member, which the checker takes once it has read them all.
PILE_FIELDS = 4  # A pile for each member of a patience, which is more than real sets have.
VIEW_BYTES = 20 + TABLE_BYTES  # For each member of a certificate of views.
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
    """What the file says it is about; once a solution's moves are played, under the rules asked about."""
    claim: Claim = Claim.WINNABLE
    """What it says of that game: "winnable", "unwinnable" or "no-shorter-win"."""
    length: int | None = None
    """The moves of a valid solution, as its file counts them."""
    positions: int | None = None
    """The distinct members of a valid certificate."""
    views: bool = False
    """Whether a certificate's members are views of Klondike, each of which stands for many positions."""
    blind: tuple[str, ...] = ()
    """A certificate's blind classes, such as "7r"."""
    forced: bool = False
    """Whether a certificate forces safe moves."""
    at_least: int | None = None
    """The moves that a valid certificate about length shows that a win takes, if there is a win."""
    move: int | None = None
    """The first bad move, counted from 1; None if no move is to blame."""
    reason: str | None = None
    differing: Mapping[str, str] = dataclasses.field(default_factory=dict, compare=False)
    """If the file may be invalid for stating other rules than were asked about, its values of those."""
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
    game: int | str | AnyPosition | Game | None = None,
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
    game: int | str | AnyPosition | Game | None = None,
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

    def report(stage: str, done: int, total: int) -> None:
        if stage == "reading" and done >= FEW_MEMBERS and TABLE_BYTES * done + SPARE_BYTES > memory.free():
            raise MemoryError
        if progress:
            progress(stage, done, total)

    return report


def question_about(
    game: int | str | AnyPosition | Game | None, rules: SomeRules, *, unseen: bool = False
) -> tuple[Question, Game | None]:
    given = None
    if isinstance(rules, Mapping):
        given = {name.replace("_", "-") for name in rules}
        try:
            rules = with_settings(game.rules if isinstance(game, Game) else STANDARD, rules)
        except (TypeError, ValueError) as error:
            raise InputError(f"bad rules: {error}") from None
    if game is not None:
        game = game_of(game, rules, unseen=unseen)
        return Question(checker_settings(game.rules), str(game.start)), game
    settings = checker_settings(rules) if rules else {}
    return Question({key: settings[key] for key in settings if given is None or key in given}), None


def checker_settings(rules: AnyRules) -> dict[str, str]:
    return {key: str(value) for key, value in all_settings(rules).items()}


def engine_for(plain: bool, progress: Progress | None = None, threads: int = 1) -> Engine:
    engine = PLAIN
    if not plain:
        from surecell.kernels.compiled.card_games import on_threads

        engine = on_threads(threads)
    return engine._replace(progress=progress) if progress else engine


def header_of(stream: BinaryIO) -> Header:
    """The stream is left where it was."""
    begin = stream.tell()
    header = read_header(Lines(stream))
    stream.seek(begin)
    return header


def judge(
    stream: BinaryIO,
    name: str,
    game: int | str | AnyPosition | Game | None,
    rules: SomeRules,
    *,
    claim: Claim,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    question, asked = question_about(game, rules, unseen=claim == Claim.UNWINNABLE)
    return report_on(ask(stream, name, question._replace(claim=claim), plain, progress), asked)


def ask(
    stream: BinaryIO,
    name: str,
    question: Question,
    plain: bool = False,
    progress: Progress | None = None,
) -> verdict.Verdict:
    """The checker's verdict on a user's file. Raises InputError if it is unreadable, or of another kind."""
    try:
        header = header_of(stream)
        if (found := header.claim) != question.claim:
            raise InputError("{}: this is a {}; give it to '{}'".format(name, *EVIDENCE[found]))
        question = allowing_whole_suits(question, header)
        # Replaying a solution takes no compiled loop.
        engine = engine_for(plain or found == Claim.WINNABLE, progress, processor_count())
        return verdict.judge(stream, question, minding_repeats(engine, stream))
    except UnreadableError as error:
        raise InputError(f"{name}: {cause_in(stream, error)}") from None


def allowing_whole_suits(question: Question, header: Header) -> Question:
    """Asked for with no game, "stay" means only that no card comes back, which is so of whole suits too."""
    is_partial = question.start is None and question.settings.keys() != SETTINGS.keys()
    homes = question.settings.get("foundations"), header.settings.get("foundations")
    if is_partial and homes == (Foundations.STAY, Foundations.WHOLE_SUITS):
        return question._replace(settings={**question.settings, "foundations": Foundations.WHOLE_SUITS})
    return question


def rules_in(header: Header) -> AnyRules:
    return rules_from(header.settings)


def game_in(header: Header) -> Game:
    rules = widened(rules_in(header))
    return Game(rules, read_position(rules, header.start), header.deal)


def reason_in(said: verdict.Verdict, asked: Game | None) -> str | None:
    """With the flags that ask about the file's own rules, if others are to blame."""
    if not said.differing:
        return said.reason
    own = game_in(said.header._replace(settings=said.header.settings | dict(said.differing)))
    flags = flags_to_ask(own, asked)
    stated = f"; the file states {in_words(said.differing)}" if said.moves is not None else ""
    return f"{said.reason}{stated}" + (f"; for its rules, give {flags}" if flags else "")


def report_on(said: verdict.Verdict, asked: Game | None) -> Report:
    header = said.header
    about = game_in(header)
    if asked and said.valid and header.deal is None and not header.has_unseen:
        about = dataclasses.replace(about, deal=asked.deal, layout=asked.layout, source=asked.source)
    return Report(
        verdict="valid" if said.valid else "invalid",
        game=about,
        claim=header.claim,
        length=said.size if header.claim == Claim.WINNABLE else None,
        positions=None if header.claim == Claim.WINNABLE else said.size,
        views=header.has_views,
        blind=blind_classes(header),
        forced=header.forced,
        at_least=header.at_least if said.valid and header.claim == Claim.NO_SHORTER else None,
        move=said.move,
        reason=reason_in(said, asked),
        differing=said.differing,
    )


def blind_classes(header: Header) -> tuple[str, ...]:
    return tuple(name for name, bit in CLASSES.items() if header.blind & bit)


def memory_to_check(rules: AnyRules, positions: int, *, costs: bool = False) -> int:
    """The bytes that the checker takes for a certificate: its records, its table and any costs."""
    piles = {HOME: Pile(DECK[:1])} if widened(rules).foundations in HOLES else {}  # A hole is never empty.
    form, empty = form_of(rules, "certificate"), str(position_of(rules, piles))
    header = Header(form, 1, Claim.UNWINNABLE, checker_settings(rules), None, 0, False, 0, empty)
    fields = card_game.game_of(Lines(io.BytesIO()), header, PLAIN).size
    fields += 0 if is_freecell(rules) else PILE_FIELDS
    return positions * (4 * (fields + costs) + TABLE_BYTES)
