"""A puzzle's kernels, other than its search: the checker's loops, and a look at one row."""

from collections.abc import Callable
from functools import cache

from surecell.checker.core.closure import Loops, loops_over
from surecell.checker.puzzle.plug_ins import functions_of
from surecell.kernels import tiles
from surecell.kernels.arrays import Bytes, Numbers, Words
from surecell.kernels.compiled.loops import all_compiled
from surecell.kernels.jit import kernel
from surecell.kernels.plug_ins import Functions


@cache
def loops_of(functions: Functions) -> Loops:
    return all_compiled(loops_over(functions_of(*functions[:4])), Words, Bytes)


@cache
def looker_of(functions: Functions) -> Callable[..., tuple[int, bool]]:
    list_moves, play, canonical, won, _ = functions

    def look(
        settings: Words, row: Bytes, moves: Numbers, standards: Bytes, afters: Bytes
    ) -> tuple[int, bool]:
        """The count of the row's moves, and whether it is won. A won row is not asked for its moves.

        `afters` gets the row after each move. `standards` gets their canonical forms, after the row's own.
        """
        width = len(row)
        canonical(settings, row, standards[:width])
        if won(settings, row):
            return 0, True
        count = list_moves(settings, row, moves)
        for listed in range(count):
            at, end = listed * width, (listed + 1) * width
            play(settings, row, moves[listed], afters[at:end])
            canonical(settings, afters[at:end], standards[end : end + width])
        return count, False

    return kernel(look)


# The builder imports this, and so makes those of each shipped puzzle ahead of time.
loops_of(tiles.FUNCTIONS)
looker_of(tiles.FUNCTIONS)
