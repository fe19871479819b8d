"""Hunt many games in one call, since a call from Python costs as much as a hunt."""

from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words, zeros
from surecell.kernels.jit import inlined, kernel
from surecell.solver.freecell.hunts.hunt import FAILED, LINE_MARGIN, LONGEST_LINE, HuntArena, follow_plan
from surecell.solver.freecell.positions.board import (
    END,
    Setup,
    as_standard,
    card_of,
    is_standard,
    lay_out,
)


@kernel
def deal_layouts(game: Setup, numbers: Words, deck: Words, layouts: Rows) -> None:
    """Write the layout of each numbered deal, 1 to 2^33-1, dealt row by row. `deck` is room for 104 cards."""
    for row in range(len(numbers)):
        number = state = numbers[row]
        for index in range(52):
            deck[index] = card_of(index // 4 + 1, index % 4)
        for left in range(52, 0, -1):
            state = (214013 * state + 2531011) & 0xFFFFFFFF
            draw = (state >> 16) + 1 if number >> 32 else ((state >> 16) & 0x7FFF) | ((number >> 31) << 15)
            deck[104 - left], deck[draw % left] = deck[draw % left], deck[left - 1]
        at = 0
        for place in range(game.places):
            for index in range(place if place < game.columns else 52, 52, game.columns):
                layouts[row, at] = deck[52 + index]
                at += 1
            layouts[row, at] = END
            at += 1


class Hunts(NamedTuple):
    """The arguments of `hunt_all`, and room for a board and for the results."""

    plan: Rows
    seed: int
    layouts: Rows
    lines: Words
    board: Words
    results: Rows


@inlined
def hunt_each(game: Setup, arena: HuntArena, hunts: Hunts) -> int:
    plan, seed, layouts, lines, board, results = hunts
    used = 0
    for row in range(len(layouts)):
        if used + LONGEST_LINE + LINE_MARGIN > len(lines):
            return row
        lay_out(game, layouts[row], board)
        length, results[row, 1], results[row, 2] = follow_plan(game, arena, board, plan, seed)
        results[row, 0] = length
        if length != FAILED:
            for move in range(length):
                lines[used + move] = arena.line[move]
            used += length
    return len(layouts)


@kernel
def hunt_any(game: Setup, arena: HuntArena, hunts: Hunts) -> int:
    return hunt_each(game, arena, hunts)


@kernel
def hunt_standard(game: Setup, arena: HuntArena, hunts: Hunts) -> int:
    return hunt_each(as_standard(game), arena, hunts)


def hunt_all(game: Setup, arena: HuntArena, plan: Rows, seed: int, layouts: Rows, lines: Words) -> Rows:
    """Follow the plan for each layout in turn, while `lines` has room for the wins, which go end to end.

    Returns a row for each that was done: its line's length or FAILED, the effort, and the positions searched.
    """
    hunts = Hunts(plan, seed, layouts, lines, zeros(Words, game.places + 1), zeros(Rows, len(layouts), 3))
    chosen = hunt_standard if is_standard(game) else hunt_any
    return hunts.results[: chosen(game, arena, hunts)]
