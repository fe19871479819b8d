"""Finding the puzzle, the level or the function that the user names."""

import os
import pkgutil
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.text import lines_of, read_text
from surecell.harness.loading import load, one_line
from surecell.puzzles.protocol import Puzzle

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

PuzzleClass = type[Puzzle[Any]]
SomePuzzle = str | PuzzleClass
"""A puzzle's class, its name, or FILE.py:NAME."""

GROUP = "surecell.puzzles"
SHIPPED = {
    "freecell": "surecell.puzzles.freecell:FreeCell",
    "sliding-tiles": "surecell.puzzles.sliding_tiles:SlidingTiles",
    "theseus": "surecell.puzzles.theseus:Theseus",
}
LEVELS = Path(__file__).parent / "levels"
LARGEST_LEVEL = 100_000


def known_puzzles() -> dict[str, "EntryPoint"]:
    """No other package can take the name of a shipped puzzle."""
    from importlib.metadata import EntryPoint, entry_points

    installed = {entry.name: entry for entry in entry_points(group=GROUP)}
    return installed | {name: EntryPoint(name, place, GROUP) for name, place in SHIPPED.items()}


def find_puzzle(puzzle: SomePuzzle) -> PuzzleClass:
    """The class of a shipped or installed puzzle, or of FILE.py:NAME. Raises InputError if there is none."""
    found = imported(puzzle) if isinstance(puzzle, str) else puzzle
    called = puzzle if isinstance(puzzle, str) else getattr(puzzle, "__name__", "the puzzle")
    if not isinstance(found, type):
        raise InputError(f"{called} is not a class; a puzzle is a class that is made from a level's text")
    for method in ("start", "moves", "won", "encode"):
        # A class that inherits from the protocol inherits its empty methods too.
        if not callable(own := getattr(found, method, None)) or own is getattr(Puzzle, method):
            raise InputError(f"{called} is not a puzzle: it has no method {method!r}")
    if not isinstance(name := getattr(found, "name", None), str) or not re.fullmatch(r"[\w.-]{1,100}", name):
        raise InputError(f"{called} is not a puzzle: it needs a `name` of one word, such as 'peg-solitaire'")
    return cast(PuzzleClass, found)


def imported(name: str) -> Any:
    if ":" in name or name.endswith(".py"):
        return load(name)
    if name in SHIPPED:  # Looking through the installed packages takes longer than many a search.
        return pkgutil.resolve_name(SHIPPED[name])
    known = known_puzzles()
    if name not in known:
        raise InputError(f"there is no puzzle {name!r}: give {', '.join(sorted(known))}, or FILE.py:NAME")
    try:
        return known[name].load()
    except (Exception, SystemExit) as error:
        raise InputError(f"{name}: loading {known[name].value} raised {one_line(error)}") from None


def find_function(target: str | Callable[..., Any], puzzle: PuzzleClass) -> Callable[..., Any]:
    """The puzzle's own file is not run again, which would give its positions a second class."""
    function: Any = target
    if isinstance(target, str):
        file, _, name = target.rpartition(":")
        module = sys.modules.get(puzzle.__module__)
        is_there = getattr(module, "__file__", None) == os.path.realpath(file) and hasattr(module, name)
        function = getattr(module, name) if is_there else load(target)
    if not callable(function):
        raise InputError(f"{target} is not a function")
    return cast(Callable[..., Any], function)


def shipped_levels(name: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((LEVELS / name).glob("*.txt"))} if name in SHIPPED else {}


def read_level(name: str, source: Source) -> str:
    """The text of a level file, or failing that of a shipped level, with plain line ends."""
    if isinstance(source, str) and not os.path.lexists(source) and (levels := shipped_levels(name)):
        if source not in levels:
            raise InputError(f"{source}: no such file, and {name} comes with only {', '.join(levels)}")
        source = levels[source]
    text = read_text(source, LARGEST_LEVEL, "a level").rstrip()
    # Our puzzles refuse a sign that they do not know. Another might take two lost signs for the same one.
    if "\ufffd" in text and name not in SHIPPED:
        number = text.partition("\ufffd")[0].count("\n") + 1
        raise InputError(f"{name_of(source)}: line {number}: this is not UTF-8; save the level as UTF-8")
    return "".join(f"{line.rstrip()}\n" for _, line in lines_of(text))
