"""A puzzle's plug-in functions, as both the search and the checker are given them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Numbers, Words

MOVE_BITS = 29


class UncompilableError(Exception):
    """Numba cannot compile a function. The message has the cause and the place."""


class Functions(NamedTuple):
    list_moves: Callable[[Words, Bytes, Numbers], int]
    play: Callable[[Words, Bytes, int, Bytes], None]
    canonical: Callable[[Words, Bytes, Bytes], None]
    won: Callable[[Words, Bytes], bool]
    score: Callable[[Words, Bytes], int]


def no_symmetry(settings: Words, row: Bytes, standard: Bytes) -> None:
    """`standard` is a copy of the row already."""


def no_score(settings: Words, row: Bytes) -> int:
    return 0


@cache
def guarded(functions: Functions) -> Functions:
    """The same, held to their contract, and each result begun as a copy so that no byte is left to chance."""
    its_moves, its_play, its_canonical, won, score = functions

    def list_moves(settings: Words, row: Bytes, moves: Numbers) -> int:
        count = its_moves(settings, row, moves)
        if not 0 <= count <= len(moves):
            raise IndexError("list_moves must return a count from 0 to most_moves")
        for listed in range(count):
            if moves[listed] >> MOVE_BITS:
                raise IndexError("a move must be from 0 to 2**29 - 1")
        return count

    def play(settings: Words, row: Bytes, move: int, after: Bytes) -> None:
        for at in range(len(row)):
            after[at] = row[at]
        its_play(settings, row, move + 0, after)  # The sum has 64 bits, whatever array the move is from.

    def canonical(settings: Words, row: Bytes, standard: Bytes) -> None:
        for at in range(len(row)):
            standard[at] = row[at]
        its_canonical(settings, row, standard)

    return Functions(list_moves, play, canonical, won, score)
