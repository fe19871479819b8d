"""Solutions and certificates of any puzzle. docs/puzzles.md defines the files.

The caller supplies the puzzle: a file only names it. Its `start`, `moves`, `won` and `canonical` are
trusted, and the equality of its positions. Its `encode` is not, and nor is anything in the file.
A binary certificate is checked through the puzzle's plug-in, which is then trusted in their place, unless
the caller says that it is not.
"""

import json
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from surecell.checker.core.cards import Ints
from surecell.checker.core.certificates import Engine, RowGame
from surecell.checker.core.closure import VACANT, Functions, Loops, Members
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.core.steps import read_steps
from surecell.checker.puzzle.plug_ins import closed_set, row_words

SOLUTION, CERTIFICATE = "surecell puzzle-solution", "surecell puzzle-certificate"
BINARY, WIDEST_ROW = "surecell binary-puzzle-certificate", 1024


class PuzzleFile(NamedTuple):
    form: str
    name: str
    level: str
    entries: list[str]
    """A solution's moves, or a certificate's members."""
    width: int = 0
    steps: Iterable[Ints] = ()
    """A binary certificate's, which are read from the stream as they are needed."""


class PlugIn(NamedTuple):
    """A level's rules over rows of bytes."""

    functions: Functions
    loops: Loops
    settings: Any
    most_moves: int
    row_of: Callable[[Any], bytes]
    is_trusted: bool
    engine: Engine


def read_file(stream: BinaryIO, form: str) -> PuzzleFile:
    """`form` is SOLUTION or CERTIFICATE, which may be BINARY."""
    lines, level, entries = Lines(stream), [], list[str]()
    line = lines.next()
    if form == CERTIFICATE and line.split()[:2] == BINARY.split():
        form = BINARY
    if line.split() != [*form.split(), "1"]:
        raise lines.unexpected(f"'{form} 1'", line)
    name = lines.value(lines.next(), "puzzle")
    while (line := lines.next()).startswith("level"):
        level.append(unquoted(lines, lines.value(line, "level")) + "\n")
    if form == BINARY:
        width = lines.integer(lines.value(line, "width"), "a width", 1, WIDEST_ROW)
        return PuzzleFile(form, name, "".join(level), [], width, read_steps(lines, 4))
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


def judge(
    file: PuzzleFile,
    name: str,
    puzzle_of: Callable[[str], Any],
    level: str | None = None,
    plug_in_of: Callable[[Any], PlugIn | None] = lambda puzzle: None,
) -> int:
    """The number of moves or of positions in a file that is right. Raises RejectedError for any other."""
    if file.name != name:
        raise RejectedError(f"the file is about the puzzle {file.name!r}, not {name!r}")
    if level not in (None, file.level):
        raise RejectedError("the file is about another level")
    puzzle = puzzle_of(file.level)
    if file.form == BINARY:
        return follow(puzzle, plug_in_of(puzzle), file)
    return (
        replay(puzzle, file.entries) if file.form == SOLUTION else walk(puzzle, file.entries, puzzle.encode)
    )


def follow(puzzle: Any, plug_in: PlugIn | None, file: PuzzleFile) -> int:
    """The steps name a closed set of rows. Unless the plug-in is trusted, those only serve as an encoding."""
    if plug_in is None:
        raise RejectedError("a binary certificate needs the puzzle's plug-in, and it has none")
    functions, loops, settings, most_moves, row_of, is_trusted, engine = plug_in
    game = RowGame(functions, loops, settings, array("B", row_of(puzzle.start())), most_moves, engine)
    if file.width != game.size:
        raise RejectedError(f"the file's rows have {file.width} bytes, and the plug-in's {game.size}")
    rows, distinct = closed_set(game, file.steps)
    if is_trusted:
        return distinct

    def encode(position: Any) -> str:
        row = array("B", row_of(position))
        game.loops.index_members(settings, Members(row, array("i", [VACANT] * 2)), scratch, (0, 1))
        return row_words(row)  # Indexing has made it canonical, as it has the members.

    scratch, starts = game.new_scratch(), range(0, len(rows), file.width)
    return walk(puzzle, [row_words(rows[at : at + file.width]) for at in starts], encode)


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


def walk(puzzle: Any, members: list[str], encode: Callable[[Any], str]) -> int:
    """No reachable position is won, and they match the members one to one.

    Positions are told apart by equality alone, so a bad encoding can cause a rejection and nothing worse.
    """
    canonical = getattr(puzzle, "canonical", lambda position: position)
    queue, unmatched = [puzzle.start()], set(members)
    reached = {canonical(each) for each in queue}
    for position in queue:
        member = encode(canonical(position))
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
