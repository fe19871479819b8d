"""Moves from a finished complete search: the line to its win, or the steps to every position."""

from typing import NamedTuple

from surecell.kernels.arrays import Codes, Numbers, Words, array_of, copy_words, zeros
from surecell.kernels.jit import kernel
from surecell.solver.branches import moves_to, place_branches, steps_of
from surecell.solver.freecell.complete.exhaust import Exhaustion, Scratch
from surecell.solver.freecell.positions.board import Setup
from surecell.solver.freecell.positions.keys import key_after, key_of
from surecell.solver.freecell.positions.moves import list_moves, play
from surecell.solver.stored import SALT


class Line(NamedTuple):
    """Moves that win the searched game. They win the real one if no twin stood for another."""

    moves: list[int]
    real: int  # How many of the moves come before the first such cheat.
    stood_for: int  # The card that its twin then stood for, as a set of one; or 0.


@kernel
def follow(game: Setup, salt: int, scratch: Scratch, start: Words, line: Words, stand_ins: Words) -> None:
    """Rewrite a line to pass through the same positions, without a stand-in wherever that is possible."""
    searched, board, size = scratch.boards[0], scratch.boards[1], game.places + 1
    copy_words(start, searched, size)
    copy_words(start, board, size)
    for step in range(len(line)):
        play(game, searched, line[step])
        wanted, found = key_of(game, salt, searched, scratch.terms), False
        key = key_of(game, salt, board, scratch.terms)
        for listed in range(list_moves(game, board, scratch.moves)):
            move = scratch.moves[listed]
            if key_after(game, salt, board, scratch.terms, key, move) == wanted and (
                not found or stand_ins[step]
            ):
                copy_words(board, scratch.child, size)
                line[step], stand_ins[step], found = move, play(game, scratch.child, move), True
        play(game, board, line[step])


def winning_line(search: Exhaustion) -> Line:
    line = array_of(Words, moves_to(search, search.count - 1))
    stand_ins = zeros(Words, len(line))
    follow(search.game, search.store.counters[SALT], search.scratch, search.start, line, stand_ins)
    cheats = ((step, card) for step, card in enumerate(stand_ins.tolist()) if card)
    return Line(line.tolist(), *next(cheats, (len(line), 0)))


@kernel
def place_steps(parents: Numbers, moves: Codes, below: Numbers, steps: Codes, first: int, last: int) -> int:
    return place_branches(parents, moves, below, steps, first, last, 14)


def spanning_steps(search: Exhaustion) -> Codes:
    """The steps of a closed search, as `steps_of` gives them, in 16 bits each."""
    return steps_of(search, Codes, place_steps)
