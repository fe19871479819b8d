"""The moves that a hunt makes without a choice, after each leap."""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined
from surecell.solver.freecell.hunts.summary import Outline, outline_of, parents_of, place_of
from surecell.solver.freecell.positions.board import Setup, anchor_of, carry, run_of, top_of, without_top
from surecell.solver.freecell.positions.moves import (
    free_space,
    home_move,
    move_of,
    run_limit,
    safe_cards,
    spell_out,
)


@inlined
def tidy(
    game: Setup, board: Words, hasty: bool, line: Words, length: int, noted: bool
) -> tuple[Outline, int]:
    """Play the safe foundation moves. If `hasty`, also put dealt runs and cards in cells on parents.

    If `noted`, the basic moves are added to `line`. Returns the board's outline and the line's length.
    """
    too_long = 0
    while True:
        outline = outline_of(game, board)
        playable = outline.tops | outline.in_cells
        safe = playable & safe_cards(game.build, board[game.places])
        runs = outline.heads & outline.dealt & outline.wanted & ~too_long
        movable = runs if runs else outline.in_cells & outline.wanted
        if safe:
            while safe:
                card = safe & -safe
                source = place_of(game, board, card)
                word = without_top(game, board[source])
                board[source], board[game.places] = word, board[game.places] | card
                playable ^= card | top_of(game, word)
                safe = playable & safe_cards(game.build, board[game.places])
                if noted:
                    line[length], length = home_move(game, source, card), length + 1
        elif hasty and movable:
            card = 1 << highest_bit(movable)
            source, parents = place_of(game, board, card), parents_of(game, board, card)
            run = run_of(game, board[source])
            if run != card:
                cells, columns = free_space(game, board)
                if count_bits(run) > run_limit(game, cells, columns):
                    too_long |= card
                    continue
            # An ordered column is the better choice: there the run covers nothing that is needed sooner.
            target = highest_bit(parents) if anchor_of(board[lowest_bit(parents)]) else lowest_bit(parents)
            if noted:
                length = spell_out(game, board, move_of(source, target, count_bits(run)), line, length)
            carry(game, board, source, target, run)
        else:
            return outline, length


@inlined
def play_forced(game: Setup, board: Words) -> None:
    tidy(game, board, False, board, 0, False)
