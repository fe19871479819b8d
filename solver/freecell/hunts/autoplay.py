"""The moves that a hunt makes without a choice, after each macro."""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined
from surecell.solver.freecell.hunts.summary import Summary, parents_of, place_of, summary_of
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
def autoplay(
    game: Setup, board: Words, greedy: bool, line: Words, length: int, noted: bool
) -> tuple[Summary, int]:
    """Play the safe foundation moves. If `greedy`, also put dealt runs and cards in cells on parents.

    If `noted`, the basic moves are added to `line`. Returns the board's summary and the line's length.
    """
    too_long = 0
    while True:
        summary = summary_of(game, board)
        playable = summary.tops | summary.in_cells
        safe = playable & safe_cards(game.build, board[game.places])
        runs = summary.heads & summary.dealt & summary.wanted & ~too_long
        movable = runs if runs else summary.in_cells & summary.wanted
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
        elif greedy and movable:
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
            return summary, length


@inlined
def play_forced(game: Setup, board: Words) -> None:
    autoplay(game, board, False, board, 0, False)
