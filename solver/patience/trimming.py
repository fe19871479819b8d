"""Taking the detours out of a win: loops, several moves where one would do, cards moved to and fro."""

from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Numbers, Words, array_of, zeros
from surecell.kernels.bits import mixed
from surecell.kernels.jit import helper, inlined, kernel
from surecell.solver.engine.explorer import ByteRows
from surecell.solver.patience.lines import with_fewest_turns
from surecell.solver.patience.moves import MOST_MOVES, canonical, lift, list_basic, play
from surecell.solver.patience.rows import (
    COUNT,
    TARGET,
    byte_at,
    copy_bytes,
    parts_of,
    row_of,
    settings_of,
    stock_place,
)
from surecell.spec.patience import PatiencePosition, PatienceRules

DROPPED = 0  # In place of a move.
LOOK_AHEAD = 2000  # In moves. It keeps the work in proportion to the length of a very long line.


class Scratch(NamedTuple):
    line: Numbers
    rows: ByteRows  # The position before each move, and after the last.
    keys: Words  # A hash of each, the same for any order of places.
    moves: Numbers
    here: Bytes
    there: Bytes
    standard: Bytes


@helper
def key_of(settings: Words, row: Bytes, standard: Bytes) -> int:
    canonical(settings, row, standard)
    key = 1
    for index in range(len(standard)):
        key = mixed(key, byte_at(standard, index))
    return key


@helper
def replay(settings: Words, scratch: Scratch, first: int, end: int) -> None:
    """Write the rows that some steps lead to."""
    for step in range(first, end):
        before, after = scratch.rows[step], scratch.rows[step + 1]
        if scratch.line[step] == DROPPED:
            copy_bytes(before, 0, after, 0, len(after))
        else:
            play(settings, before, scratch.line[step] + 0, after)


@helper
def list_every(settings: Words, row: Bytes, moves: Numbers) -> int:
    return list_basic(settings, row, True, moves)


@inlined
def take_short_cuts(settings: Words, scratch: Scratch) -> int:
    """From each position, make the move that leads furthest along the line. Returns the new length."""
    end = len(scratch.line)
    replay(settings, scratch, 0, end)
    for step in range(end + 1):
        scratch.keys[step] = key_of(settings, scratch.rows[step], scratch.standard)
    reached = length = 0
    while reached < end:
        row, horizon = scratch.rows[length], min(reached + LOOK_AHEAD, end)
        for listed in range(list_every(settings, row, scratch.moves)):
            play(settings, row, scratch.moves[listed] + 0, scratch.here)
            key = key_of(settings, scratch.here, scratch.standard)
            for step in range(horizon, reached, -1):
                if scratch.keys[step] == key:
                    scratch.line[length], reached = scratch.moves[listed], step
                    break
        replay(settings, scratch, length, length + 1)
        length += 1
    return length


@helper
def rewrite(settings: Words, scratch: Scratch, first: int, last: int, early: int, late: int) -> bool:
    """Put other moves at two steps, if all from the one to the other are then legal and end as before."""
    here = scratch.here
    copy_bytes(scratch.rows[first], 0, here, 0, len(here))
    for step in range(first, last + 1):
        move = early if step == first else late if step == last else scratch.line[step] + 0
        if move != DROPPED:
            matches = 0
            for listed in range(list_every(settings, here, scratch.moves)):
                matches += scratch.moves[listed] == move
            if matches == 0:
                return False
            play(settings, here, move, scratch.there)
            copy_bytes(scratch.there, 0, here, 0, len(here))
    wanted = scratch.rows[last + 1]
    for index in range(len(here)):
        if here[index] != wanted[index]:
            return False
    scratch.line[first], scratch.line[last] = early, late
    replay(settings, scratch, first, last)
    return True


@helper
def cards_moved(settings: Words, scratch: Scratch, step: int) -> int:
    """The most buried card and the count, as one number. 0 if the step is dropped or turns the stock."""
    source, target, count = parts_of(scratch.line[step] + 0)
    if count == 0 or target >= stock_place(settings):
        return 0
    return lift(settings, scratch.rows[step], source, count, scratch.here)[2] + 256 * count


@inlined
def join_moves(settings: Words, scratch: Scratch, length: int) -> None:
    """Where the same cards move twice, try one move at either time, or none if they only come back."""
    for first in range(length):
        cards, (source, stop, count) = (
            cards_moved(settings, scratch, first),
            parts_of(scratch.line[first] + 0),
        )
        for last in range(first + 1, min(first + LOOK_AHEAD, length) if cards else 0):
            origin, target, _ = parts_of(scratch.line[last] + 0)
            if origin == stop and cards_moved(settings, scratch, last) == cards:
                joined = DROPPED if source == target else source + TARGET * target + COUNT * count
                if not rewrite(settings, scratch, first, last, DROPPED, joined):
                    rewrite(settings, scratch, first, last, joined, DROPPED)
                break


@kernel
def trim(settings: Words, scratch: Scratch) -> int:
    """The first row must be the start. Returns the new length, which counts the moves that are DROPPED."""
    length = take_short_cuts(settings, scratch)
    join_moves(settings, scratch, length)
    return length


def trimmed(rules: PatienceRules, start: PatiencePosition, line: list[int]) -> list[int]:
    """A win of basic moves, none of which only reorders, cut until nothing here cuts it further."""
    settings, row = settings_of(rules), row_of(rules, start)
    size, steps = len(row), len(line) + 1
    rows, keys, moves = zeros(ByteRows, steps, size), zeros(Words, steps), zeros(Numbers, MOST_MOVES)
    rows.cast("B")[:size] = row
    while line:
        scratch = Scratch(array_of(Numbers, line), rows, keys, moves, *(zeros(Bytes, size) for _ in range(3)))
        kept = [move for move in scratch.line[: trim(settings, scratch)] if move != DROPPED]
        line, before = with_fewest_turns(rules, start, kept), len(line)
        if len(line) == before:
            break
    return line
