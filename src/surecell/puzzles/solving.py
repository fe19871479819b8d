"""`solve` for any puzzle: search, and report nothing until the checker has accepted the file."""

import io
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

from surecell.base.errors import InputError
from surecell.base.files import PathLike, Source, writing
from surecell.base.limits import LimitReachedError, Limits, Progress, too_many_positions
from surecell.base.watcher import Watcher
from surecell.checker import puzzle as checker
from surecell.checker.core.reading import MOST_MEMBERS, RejectedError, UnreadableError
from surecell.puzzles.finding import SomePuzzle
from surecell.puzzles.level import Level, open_level
from surecell.puzzles.pace import GROWTH_BYTES, Pace, SearchPace
from surecell.puzzles.search import ORDERS, Order, Priority, moves_to, priority_of, search

VERSION = 1
LIKELY_CAUSES = "`encode` must tell positions apart, and the rules must answer alike each time"


@dataclass(frozen=True, kw_only=True)
class PuzzleResult:
    """A verdict with its evidence: a solution, a certificate, or the limit that was reached."""

    verdict: Literal["solved", "unwinnable", "unknown"]
    puzzle: str
    level: str
    """The level's text."""
    start: str
    """Its start, encoded."""
    moves: tuple[str, ...] | None = None
    positions: int | None = None
    """The members of the certificate."""
    reason: str | None = None
    data: bytes | None = field(default=None, repr=False)
    """The solution file or the certificate file that the checker accepted."""

    def save(self, path: PathLike) -> None:
        if self.data is None:
            raise InputError("there is nothing to save, as the verdict is unknown")
        with writing(path) as file:
            file.write(self.data)


def solve(
    puzzle: SomePuzzle,
    level: Source,
    *,
    order: Order = None,
    seed: int = 0,
    text: bool = False,
    plain: bool = False,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> PuzzleResult:
    """Decide a level. The default order is the puzzle's score, or breadth first if it has none.

    A puzzle with a plug-in runs compiled, and its certificate is binary. With `text`, the puzzle's own rules
    make and check a certificate in the text form. With `plain`, or a function as the order, they do it all.
    """
    opened, watch = open_level(puzzle, level), Watcher(limits, progress)
    return answer(opened, watch, order, seed, text=text, plain=plain)


def answer(
    level: Level,
    watch: Watcher,
    order: Order = None,
    seed: int = 0,
    *,
    text: bool = False,
    plain: bool = False,
) -> PuzzleResult:
    priority = priority_of(level, order, seed)
    try:
        if level.has_plug_in and not plain and (order is None or order in ORDERS):
            result = compiled_answer(level, watch, order, seed)
            if result.verdict == "solved" or not text:
                return result
        return plain_answer(level, priority, watch)
    except (LimitReachedError, MemoryError) as stop:
        return result_for(level, verdict="unknown", reason=watch.explain(stop))


def compiled_answer(level: Level, watch: Watcher, order: str | None, seed: int) -> PuzzleResult:
    from surecell.puzzles.comparing import require_agreement
    from surecell.puzzles.compiled_search import compiled_search
    from surecell.puzzles.plugged import Plugged

    plugged = Plugged(level.paced(Pace(watch, "comparing")))
    require_agreement(plugged)
    plugged.level = level
    for salt in range(2):  # Once in a long while two positions share a hash, so that a set lacks one.
        found = compiled_search(plugged, order, seed, watch, salt)
        if isinstance(found, tuple):
            return checked_solution(level, found)
        count = len(found) // 4 + 1
        if count > MOST_MEMBERS:
            raise too_many_positions(MOST_MEMBERS, "a certificate's")
        watch.reserve(count * (len(plugged.start) + 16))
        data = file_of(checker.BINARY, level, [f"width {len(plugged.start)}", f"positions {count}"]) + found
        data += zlib.crc32(data).to_bytes(4, "little")
        try:
            positions = judged(checker.CERTIFICATE, level, data, plugged.for_the_checker(watch, count))
            return result_for(level, verdict="unwinnable", positions=positions, data=data)
        except RejectedError as rejection:
            reason = str(rejection)
    raise level.fault(
        f"the checker refused the answer: {reason}; the plug-in's `canonical` may be no symmetry"
    )


def plain_answer(level: Level, priority: Priority, watch: Watcher) -> PuzzleResult:
    searched = SearchPace(watch)
    try:
        parents, goal = search(level.paced(searched), priority, watch.max_positions)
    finally:
        searched.count()
    if goal is not None:
        return checked_solution(level, moves_to(parents, goal))
    count = len(parents)
    # The file, and the checker's own copy of the members.
    watch.reserve(3 * sum(map(len, parents)) + GROWTH_BYTES * count)
    data = file_of(checker.CERTIFICATE, level, map(json.dumps, parents))
    del parents
    positions = accepted(checker.CERTIFICATE, level.paced(Pace(watch, "checking", count)), data)
    return result_for(level, verdict="unwinnable", positions=positions, data=data)


def result_for(level: Level, **outcome: Any) -> PuzzleResult:
    return PuzzleResult(puzzle=level.name, level=level.text, start=level.encode(level.start()), **outcome)


def checked_solution(level: Level, moves: tuple[str, ...]) -> PuzzleResult:
    data = file_of(checker.SOLUTION, level, (f"{number}. {move}" for number, move in enumerate(moves, 1)))
    accepted(checker.SOLUTION, level, data)
    return result_for(level, verdict="solved", moves=moves, data=data)


def file_of(form: str, level: Level, entries: Iterable[str]) -> bytes:
    rows = [f"level {json.dumps(row)}" for row in level.text.split("\n")[:-1]]
    file = io.BytesIO()
    file.writelines(
        f"{line}\n".encode() for line in chain([f"{form} {VERSION}", f"puzzle {level.name}"], rows, entries)
    )
    return file.getvalue()


def accepted(form: str, level: Level, data: bytes) -> int:
    try:
        return judged(form, level, data)
    except RejectedError as rejection:
        raise level.fault(f"the checker refused the answer: {rejection}; {LIKELY_CAUSES}") from None


def judged(form: str, level: Level, data: bytes, plug_in: checker.PlugIn | None = None) -> int:
    try:
        file = checker.read_file(io.BytesIO(data), form)
        return checker.judge(file, level.name, lambda _: level, level.text, lambda _: plug_in)
    except UnreadableError as error:
        raise InputError(
            f"{level.name}: a row of the level or an encoding does not fit the file: {error}"
        ) from None
