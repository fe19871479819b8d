"""`verify` and `check`: put a file before the checker, and report what it says."""

import dataclasses
import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

from surecell.checker import reading, verdict
from surecell.errors import InputError
from surecell.files import Source, name_of, opened
from surecell.games import Game, game_of
from surecell.limits import Progress
from surecell.spec.lines import position_line, read_position_line, settings_of
from surecell.spec.rules import STANDARD, Position, Rules

if TYPE_CHECKING:
    from surecell.notation.conventions import Conventions

# Up to these sizes in bytes, checking a certificate plainly takes less time than loading Numba.
SMALL_BINARY, SMALL_TEXT = 6_000, 400_000

SomeRules = Rules | Mapping[str, Any] | None
"""All the rules, or only some as a mapping from the field names of `Rules`."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """What the checker says of a file. It is true only if the verdict is "valid"."""

    verdict: Literal["valid", "invalid", "unknown"]
    game: Game
    """What the file says it is about."""
    length: int | None = None
    """The moves of a valid solution, as its file counts them."""
    positions: int | None = None
    """The distinct members of a valid certificate."""
    blind: tuple[str, ...] = ()
    """A certificate's blind classes, such as "7r"."""
    move: int | None = None
    """The first bad move, counted from 1; None if no move is to blame."""
    reason: str | None = None
    reading: str | None = None
    """The notation of a solution that is not in our own form, and the conventions that it was read by."""
    position: Position | None = dataclasses.field(default=None, compare=False, repr=False)
    """Where a rejected solution got to: before its first bad move, or at its end."""

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def verify(
    solution: Source,
    game: int | Position | Game | None = None,
    rules: SomeRules = None,
    *,
    conventions: "Conventions | None" = None,
) -> Report:
    """Replay a solution in any notation. Raises InputError if it cannot be parsed.

    With a `game`, the file must be about it, under `rules` or else standard ones. With `rules` alone,
    it must be about those. Of several solutions, the report is on the first that is not valid, if any.
    """
    if isinstance(solution, bytes) and solution.startswith(reading.SOLUTION.encode()):
        # The solver's own solutions come this way, and should not wait for the readers.
        with suppress(InputError):
            if report := judge(io.BytesIO(solution), name_of(solution), game, rules, is_solution=True):
                return report
    reports = list(verify_all(solution, game, rules, conventions=conventions))
    return min(reports, key=lambda report: ("invalid", "unknown", "valid").index(report.verdict))


def verify_all(
    solutions: Source,
    game: int | Position | Game | None = None,
    rules: SomeRules = None,
    *,
    layout: str = "freecell",
    conventions: "Conventions | None" = None,
) -> Iterator[Report]:
    """A report on each solution of a file, or with a `game` on those that are about it.

    `layout` is the preset that deals the numbers in the file's headers, unless `game` has its own.
    """
    from surecell.playthrough import playthroughs

    for each in playthroughs(solutions, game, rules, layout=layout, conventions=conventions):
        yield each.report


def check(
    certificate: Source,
    game: int | Position | Game | None = None,
    rules: SomeRules = None,
    *,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Check a certificate, bound to `game` and `rules` as in `verify`. `plain` never uses Numba."""
    with opened(certificate) as stream:
        return judge(
            stream, name_of(certificate), game, rules, is_solution=False, plain=plain, progress=progress
        )


def question_about(
    game: int | Position | Game | None, rules: SomeRules
) -> tuple[verdict.Question, Game | None]:
    given = None
    if isinstance(rules, Mapping):
        given = {name.replace("_", "-") for name in rules}
        try:
            rules = dataclasses.replace(game.rules if isinstance(game, Game) else STANDARD, **rules)
        except (TypeError, ValueError) as error:
            raise InputError(f"bad rules: {error}") from None
    if game is not None:
        game = game_of(game, rules)
        return verdict.Question(checker_settings(game.rules), position_line(game.start)), game
    settings = checker_settings(rules) if rules else {}
    return verdict.Question({key: settings[key] for key in settings if given is None or key in given}), None


def checker_settings(rules: Rules) -> dict[str, str]:
    return {key: str(value) for key, value in settings_of(rules).items()}


def engine_for(form: str, size: int, plain: bool, progress: Progress | None) -> verdict.Engine:
    engine = verdict.PLAIN
    is_large = size > (SMALL_TEXT if form == reading.TEXT else SMALL_BINARY)
    if not plain and form != reading.SOLUTION and (is_large or "surecell.compiled_checker" in sys.modules):
        from surecell.compiled_checker import ENGINE

        engine = ENGINE
    return engine._replace(pulse=progress) if progress else engine


def judge(
    stream: BinaryIO,
    name: str,
    game: int | Position | Game | None,
    rules: SomeRules,
    *,
    is_solution: bool,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    question, asked = question_about(game, rules)
    begin = stream.tell()
    try:
        form = reading.read_header(reading.Lines(stream)).form
        if (form == reading.SOLUTION) != is_solution:
            found, command = ("certificate", "check") if is_solution else ("solution", "verify")
            raise InputError(f"{name}: this is a {found}; give it to '{command}'")
        engine = engine_for(form, stream.seek(0, 2) - begin, plain, progress)
        stream.seek(begin)
        said = verdict.judge(stream, question, engine)
    except reading.UnreadableError as error:
        raise InputError(f"{name}: {error}") from None

    header = said.header
    settings: dict[str, Any] = {key.replace("-", "_"): value for key, value in header.settings.items()}
    settings.update(columns=header.rules.columns, cells=header.rules.cells)
    stated = Rules(**settings)
    about = Game(stated, read_position_line(header.start, stated.cells), header.deal)
    if asked and said.valid and header.deal is None:
        about = dataclasses.replace(about, deal=asked.deal, layout=asked.layout)
    return Report(
        verdict="valid" if said.valid else "invalid",
        game=about,
        length=said.size if is_solution else None,
        positions=None if is_solution else said.size,
        blind=blind_classes(header),
        move=said.move,
        reason=said.reason,
    )


def blind_classes(header: reading.Header) -> tuple[str, ...]:
    return tuple(name for name, bit in reading.CLASSES.items() if header.rules.blind & bit)


def memory_to_check(rules: Rules, positions: int) -> int:
    """The bytes that the checker takes for a certificate: its rows, with room to grow, and its table."""
    return positions * (4 * (rules.columns + rules.cells + 4) * 17 // 16 + 16)
