"""Calling an author's code, so that a mistake in it is a one-line error and never a verdict."""

import copy
import reprlib
import traceback
from collections.abc import Callable, Hashable
from enum import Enum
from pathlib import Path
from typing import Any, Self

from surecell.base.errors import InputError, InternalError
from surecell.base.files import Source, name_of
from surecell.harness.loading import one_line
from surecell.puzzles.finding import SHIPPED, PuzzleClass, SomePuzzle, find_puzzle, read_level
from surecell.puzzles.pace import Pace

MOST_MOVES = 100_000
LONGEST_MOVE = 200
END = object()
Moves = list[tuple[str, Hashable]]


class Level:
    """One level of a puzzle. Each of the rules' answers is passed on as it is, or is an error."""

    def __init__(self, rules: PuzzleClass, text: str, source: str) -> None:
        self.rules, self.name, self.text = rules, rules.name, text
        try:
            self.puzzle: Any = rules(text)
        except ValueError as error:
            raise InputError(f"{source}: {' '.join(str(error).split()) or 'not a level'}") from None
        except (Exception, SystemExit) as error:
            raise self.raised(f"reading {source}", error) from error
        self.first: Hashable = self.call("start", self.puzzle.start)
        self.hash_of("start", self.first)
        self.is_symmetric = hasattr(self.puzzle, "canonical")
        # A subclass may have other rules than the plug-in that it would inherit.
        self.has_plug_in = callable(vars(rules).get("plug_in"))
        self.pace: Pace | None = None

    def paced(self, pace: Pace) -> Self:
        level = copy.copy(self)
        level.pace = pace
        pace.look()
        return level

    def starting_at(self, position: Hashable) -> Self:
        level = copy.copy(self)
        level.first = position
        return level

    def start(self) -> Hashable:
        return self.first

    def moves(self, position: Hashable) -> Moves:
        if self.pace:
            self.pace.look()
        moves: Moves = []
        hashes = [hash(position)]
        offers = self.call("moves", lambda: iter(self.puzzle.moves(position)))
        while (move := self.call("moves", next, offers, END)) is not END:
            if not isinstance(move, tuple) or len(move) != 2 or not isinstance(move[0], str):
                raise self.wrong("moves", move, "pairs of a move's name and a position")
            name, after = move
            if not (0 < len(name) <= LONGEST_MOVE and name.isprintable() and name == name.strip()):
                raise self.wrong("moves", name, "names of one short line, with no space at either end")
            if len(moves) == MOST_MOVES:
                raise self.fault(f"moves gave more than {MOST_MOVES:,} moves from one position")
            moves.append(move)
            hashes.append(self.hash_of("moves", after))
        # A move that is made in place and then taken back would seem to lead nowhere.
        if hashes != [hash(position), *[hash(after) for _, after in moves]]:
            raise self.fault("moves must make new positions, not change old ones")
        return moves

    def won(self, position: Hashable) -> bool:
        if self.pace:
            self.pace.done += 1
        won = self.call("won", self.puzzle.won, position)
        # A forgotten `return` would make every level unwinnable.
        if won is not False and not self.call("won", (True, False).__contains__, won):
            raise self.wrong("won", won, "True or False")
        return bool(won)

    def canonical(self, position: Hashable) -> Hashable:
        if not self.is_symmetric:
            return position
        standard: Hashable = self.call("canonical", self.puzzle.canonical, position)
        self.hash_of("canonical", standard)
        return standard

    def encode(self, position: Hashable) -> str:
        text = self.call("encode", self.puzzle.encode, position)
        if not isinstance(text, str):
            raise self.wrong("encode", text, "a string")
        return text

    def key(self, position: Hashable) -> str:
        return self.encode(self.canonical(position))

    def show(self, position: Hashable) -> str:
        return str(self.call("show", getattr(self.puzzle, "show", self.puzzle.encode), position))

    def call(self, what: str, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            raise self.raised(what, error) from error

    def hash_of(self, what: str, position: Hashable) -> int:
        if position is None or (type(position).__eq__ is object.__eq__ and not isinstance(position, Enum)):
            raise self.wrong(what, position, "positions that compare by value, such as tuples")
        try:
            return hash(position)
        except Exception:
            raise self.wrong(what, position, "immutable positions, such as tuples") from None

    def raised(self, what: str, error: BaseException) -> Exception:
        last = traceback.extract_tb(error.__traceback__)[-1]
        place = "" if last.filename == __file__ else f" ({Path(last.filename).name}, line {last.lineno})"
        return self.fault(f"{what} raised {one_line(error)}{place}")

    def wrong(self, what: str, found: object, wanted: str) -> Exception:
        return self.fault(f"{what} must give {wanted}, not {reprlib.repr(found)}")

    def fault(self, cause: str) -> Exception:
        is_ours = f"{self.rules.__module__}:{self.rules.__name__}" in SHIPPED.values()
        return (InternalError if is_ours else InputError)(f"{self.name}: {cause}")


def open_level(puzzle: SomePuzzle, source: Source) -> Level:
    rules = find_puzzle(puzzle)
    return Level(rules, read_level(rules.name, source), name_of(source))
