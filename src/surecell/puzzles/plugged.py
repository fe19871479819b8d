"""Calling an author's plug-in, so that a mistake in it is a one-line error and never a verdict."""

from array import array
from collections.abc import Callable, Hashable
from functools import partial
from inspect import unwrap
from types import FunctionType
from typing import Any, NamedTuple

from surecell.base.watcher import Watcher
from surecell.checker import puzzle as checker
from surecell.checker.core.certificates import Engine
from surecell.checker.core.closure import Loops, loops_over
from surecell.checker.core.steps import STEPS_AT_ONCE
from surecell.checker.puzzle.plug_ins import functions_of
from surecell.kernels.compiled.puzzles import looker_of, loops_of
from surecell.kernels.loading.reach import changed_since_seen
from surecell.kernels.plug_ins import Functions, UncompilableError, no_score, no_symmetry
from surecell.puzzles.level import Level
from surecell.puzzles.plug_in import PlugIn

MOST_MOVES = 10_000


class Outlook(NamedTuple):
    """What the compiled functions say of a row."""

    standard: bytes
    won: bool
    moves: dict[int, tuple[bytes, bytes]]  # The row after each, and its canonical form.


class Plugged:
    """The plug-in of one level."""

    def __init__(self, level: Level) -> None:
        self.level, self.plug_in = level, usable_plug_in(level)
        self.functions, self.most_moves = self.plug_in.functions, self.plug_in.most_moves
        self.settings = level.call("the plug-in's settings", lambda: array("q", list(self.plug_in.settings)))
        self.start = self.bytes_of(level.start())
        if not 1 <= len(self.start) <= checker.WIDEST_ROW:
            raise level.wrong("row_of", self.start, f"rows of 1 to {checker.WIDEST_ROW:,} bytes")
        size = len(self.start) * (self.most_moves + 1)
        self.scratch = array("i", [0]) * self.most_moves, bytearray(size), bytearray(size)

    def bytes_of(self, position: Hashable) -> bytes:
        return bytes(self.level.call("row_of", lambda: bytes(iter(self.plug_in.row_of(position)))))

    def row_of(self, position: Hashable) -> bytes:
        if len(row := self.bytes_of(position)) != len(self.start):
            raise self.level.wrong("row_of", row, f"rows of one length, {len(self.start)} bytes")
        return row

    def look(self, row: bytes) -> Outlook:
        look, width, (moves, standards, afters) = looker_of(self.functions), len(row), self.scratch
        settings, lent = self.settings[:], bytearray(row)
        count, won = self.run(look, settings, lent, *self.scratch)
        if settings != self.settings or lent != row:
            raise self.level.fault(
                "the plug-in must change neither its settings nor the row that it is given"
            )

        def cut(block: bytearray, number: int) -> bytes:
            return bytes(block[number * width : (number + 1) * width])

        reached = {moves[at]: (cut(afters, at), cut(standards, at + 1)) for at in range(count)}
        return Outlook(cut(standards, 0), won, reached)

    def run(self, kernel: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return kernel(*arguments)
        except UncompilableError as error:
            raise self.level.fault(f"Numba cannot compile the plug-in: {error}") from error
        except Exception as error:
            if kernel is looker_of(self.functions):  # Compiled code cannot say what went wrong; Python can.
                self.level.call("the plug-in", unwrap(kernel), *[memoryview(each) for each in arguments])
            raise self.level.fault(
                "the compiled plug-in went out of bounds or raised an exception"
            ) from error

    def for_the_checker(self, watch: Watcher, total: int = 0, *, plain: bool = False) -> checker.PlugIn:
        def report(stage: str, done: int, _: int) -> None:
            watch.report("checking", done, total)
            if stage == "reading":  # The table comes all at once, when the rows are in.
                watch.reserve(8 * done + STEPS_AT_ONCE * (len(self.start) + 8))

        functions = functions_of(*self.functions[:4])
        if plain:
            each = (partial(self.level.call, "the plug-in", loop) for loop in loops_over(functions))
        else:
            each = (partial(self.run, loop) for loop in loops_of(self.functions))
        game = functions, Loops._make(each), self.settings[:], self.most_moves
        return checker.PlugIn(*game, self.row_of, not plain, Engine(progress=report))


def usable_plug_in(level: Level) -> PlugIn:
    plug_in = level.call("plug_in", level.puzzle.plug_in)
    if not isinstance(plug_in, PlugIn):
        raise level.wrong("plug_in", plug_in, "a surecell.puzzles.PlugIn")
    if type(plug_in.most_moves) is not int or not 1 <= plug_in.most_moves <= MOST_MOVES:
        raise level.wrong("plug_in", plug_in.most_moves, f"a `most_moves` from 1 to {MOST_MOVES:,}")
    for name in Functions._fields:
        if not isinstance(function := getattr(plug_in, name), FunctionType):
            raise level.wrong(
                "plug_in", function, f"as `{name}` a plain function, with no decorator of Numba's"
            )
        if changed := changed_since_seen(function):
            raise level.fault(
                f"{changed[0].__name__} reads a global that has changed; put it in the settings"
            )
    for name, missing in ("canonical", no_symmetry), ("score", no_score):
        if hasattr(level.puzzle, name) and getattr(plug_in, name) is missing:
            raise level.fault(f"the puzzle has `{name}`, so its plug-in needs one too")
    return plug_in
