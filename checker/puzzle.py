"""Solutions and certificates of any puzzle. docs/puzzles.md defines the files.

The caller supplies the puzzle: a file only names it. Its `start`, `moves`, `won` and `canonical` are
trusted, and the equality of its positions. Its `encode` is not, and nor is anything in the file.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from surecell.checker.reading import Lines, RejectedError

SOLUTION, CERTIFICATE = "surecell puzzle-solution", "surecell puzzle-certificate"


class PuzzleFile(NamedTuple):
    form: str
    name: str
    level: str
    entries: list[str]
    """A solution's moves, or a certificate's members."""


def read_file(stream: BinaryIO, form: str) -> PuzzleFile:
    lines, level, entries = Lines(stream), [], list[str]()
    if (line := lines.next()).split() != [*form.split(), "1"]:
        raise lines.unexpected(f"'{form} 1'", line)
    name = lines.value(lines.next(), "puzzle")
    while (line := lines.next()).startswith("level"):
        level.append(unquoted(lines, lines.value(line, "level")) + "\n")
    while line:
        entries.append(
            lines.value(line, f"{len(entries) + 1}.") if form == SOLUTION else unquoted(lines, line)
        )
        line = lines.next()
    return PuzzleFile(form, name, "".join(level), entries)


def unquoted(lines: Lines, text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    raise lines.unexpected("a string in double quotes", text)


def judge(file: PuzzleFile, name: str, puzzle_of: Callable[[str], Any], level: str | None = None) -> int:
    """The number of moves or of positions in a file that is right. Raises RejectedError for any other."""
    if file.name != name:
        raise RejectedError(f"the file is about the puzzle {file.name!r}, not {name!r}")
    if level not in (None, file.level):
        raise RejectedError("the file is about another level")
    return (replay if file.form == SOLUTION else walk)(puzzle_of(file.level), file.entries)


def replay(puzzle: Any, moves: list[str]) -> int:
    position = puzzle.start()
    for number, move in enumerate(moves, 1):
        reached = {after for name, after in puzzle.moves(position) if name == move}
        if len(reached) != 1:
            cause = "names several moves" if reached else "is not a legal move"
            raise RejectedError(f"move {number}: {move!r} {cause}", number)
        position = reached.pop()
    if not puzzle.won(position):
        raise RejectedError("the moves end before the puzzle is won")
    return len(moves)


def walk(puzzle: Any, members: list[str]) -> int:
    """No reachable position is won, and they match the members one to one.

    Positions are told apart by equality alone, so a bad encoding can cause a rejection and nothing worse.
    """
    canonical = getattr(puzzle, "canonical", lambda position: position)
    queue, unmatched = [puzzle.start()], set(members)
    reached = {canonical(each) for each in queue}
    for position in queue:
        member = puzzle.encode(canonical(position))
        if puzzle.won(position):
            raise RejectedError(f"the position {member!r} can be reached, and is won")
        if member not in unmatched:
            cause = "encodes two different positions" if member in members else "is reached, but is no member"
            raise RejectedError(f"{member!r} {cause}")
        unmatched.remove(member)
        for _, after in puzzle.moves(position):
            if (standard := canonical(after)) not in reached:
                reached.add(standard)
                queue.append(after)
    if unmatched:
        raise RejectedError(f"the member {min(unmatched)!r} cannot be reached")
    return len(reached)
