"""What an author adds to a puzzle to have it compiled. docs/puzzles.md describes it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from surecell.kernels.plug_ins import Functions, guarded, no_score, no_symmetry


@dataclass(frozen=True, kw_only=True)
class PlugIn:
    """A level's rules again, over rows of bytes, as plain functions that Numba can compile."""

    row_of: Callable[[Any], Iterable[int]]
    """A position's row. All of a level's have one length. This is never compiled."""
    list_moves: Callable[[Any, Any, Any], int]
    """(settings, row, moves): write the legal moves, each from 0 to 2**29 - 1, and return how many."""
    most_moves: int
    """The room in `moves`."""
    play: Callable[[Any, Any, int, Any], None]
    """(settings, row, move, after): make the move in `after`, which begins as a copy of the row."""
    won: Callable[[Any, Any], bool]
    """(settings, row)"""
    settings: Sequence[int] = ()
    """All that the functions need to know of the level, as integers of 64 bits."""
    canonical: Callable[[Any, Any, Any], None] = no_symmetry
    """(settings, row, standard): make the copy in `standard` the row that stands for all its symmetries."""
    score: Callable[[Any, Any], int] = no_score
    """(settings, row): the lowest are tried first."""

    @property
    def functions(self) -> Functions:
        return guarded(Functions(self.list_moves, self.play, self.canonical, self.won, self.score))
