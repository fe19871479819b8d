"""`verify` and `check` for any puzzle: put a file before the checker, and report what it says."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO, Literal

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.limits import LimitReachedError, Progress
from surecell.base.rereading import rereadable
from surecell.base.text import cause_in, read_text
from surecell.base.watcher import Watcher
from surecell.checker import puzzle as checker
from surecell.checker.core.reading import RejectedError, UnreadableError
from surecell.judging.repeats import minding_repeats
from surecell.puzzles.finding import PuzzleClass, SomePuzzle, find_puzzle, read_level
from surecell.puzzles.level import Level
from surecell.puzzles.pace import Pace

LARGEST_SOLUTION = 64 << 20
LARGEST_COPY = 256 << 20  # Of a certificate from a pipe or a gzip file. All its members are held at once.


@dataclass(frozen=True, kw_only=True)
class PuzzleReport:
    """What the checker says of a file. It is true only if the verdict is "valid"."""

    verdict: Literal["valid", "invalid", "unknown"]
    """It is "unknown" if memory ran out."""
    puzzle: str
    """The name of the puzzle that the file says it is about."""
    level: str
    """The text of the level that the file says it is about."""
    start: str | None = None
    """That level's start, encoded; None if it is not the puzzle or the level that was asked for."""
    length: int | None = None
    """The moves of a valid solution."""
    positions: int | None = None
    """The distinct members of a valid certificate."""
    move: int | None = None
    """The first bad move, counted from 1; None if no move is to blame."""
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def verify(puzzle: SomePuzzle, solution: Source, level: Source | None = None) -> PuzzleReport:
    """Replay a solution, which must be about `level` if given. Raises InputError if it cannot be parsed."""
    return judge(checker.SOLUTION, puzzle, solution, level, Watcher(None))


def check(
    puzzle: SomePuzzle,
    certificate: Source,
    level: Source | None = None,
    *,
    plain: bool = False,
    progress: Progress | None = None,
) -> PuzzleReport:
    """Check a certificate, which must be about `level` if given. Raises InputError if it cannot be parsed.

    With `plain` no compiled code is run, and the verdict rests on the puzzle's own rules, not its plug-in's.
    """
    return judge(checker.CERTIFICATE, puzzle, certificate, level, Watcher(None, progress), plain)


def in_utf8(solution: Source) -> bytes:
    """People edit solutions, and some shells redirect them as UTF-16."""
    return read_text(solution, LARGEST_SOLUTION, "a solution file").encode()


def judge(
    form: str, puzzle: SomePuzzle, file: Source, level: Source | None, watch: Watcher, plain: bool = False
) -> PuzzleReport:
    rules = find_puzzle(puzzle)
    wanted = None if level is None else read_level(rules.name, level)
    with rereadable(in_utf8(file) if form == checker.SOLUTION else file, LARGEST_COPY) as stream:
        try:
            claim = checker.read_file(stream, form)
            return report_on(
                claim, rules, wanted, name_of(file), watch, partial(plug_in_of, watch, plain, stream)
            )
        except UnreadableError as error:
            raise InputError(f"{name_of(file)}: {cause_in(stream, error)}") from None


def plug_in_of(watch: Watcher, plain: bool, stream: BinaryIO, level: Level) -> checker.PlugIn | None:
    if not level.has_plug_in:
        return None
    from surecell.puzzles.comparing import require_agreement
    from surecell.puzzles.plugged import Plugged

    plugged = Plugged(level)
    if not plain:
        require_agreement(plugged)
    plug_in = plugged.for_the_checker(watch, plain=plain)
    return plug_in._replace(engine=minding_repeats(plug_in.engine, stream))


def report_on(
    claim: checker.PuzzleFile,
    rules: PuzzleClass,
    wanted: str | None,
    name: str,
    watch: Watcher,
    plug_in_for: Callable[[Level], checker.PlugIn | None],
) -> PuzzleReport:
    report = PuzzleReport(verdict="invalid", puzzle=claim.name, level=claim.level)

    def level_of(text: str) -> Level:
        nonlocal report
        made = Level(rules, text, f"the level in {name}")
        report = replace(report, start=made.encode(made.start()))
        return made.paced(Pace(watch, "checking", len(claim.entries)))

    try:
        size = checker.judge(claim, rules.name, level_of, wanted, plug_in_for)
    except RejectedError as rejection:
        return replace(report, move=rejection.move, reason=str(rejection))
    except (LimitReachedError, MemoryError) as stop:
        return replace(report, verdict="unknown", reason=watch.explain(stop))
    if claim.form == checker.SOLUTION:
        return replace(report, verdict="valid", length=size)
    return replace(report, verdict="valid", positions=size)
