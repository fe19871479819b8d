"""A board summed up as a few sets of cards, so that most questions about it take no loop and no branch."""

from typing import NamedTuple

from surecell.kernels.arrays import Words
from surecell.kernels.bits import highest_bit
from surecell.kernels.jit import inlined
from surecell.solver.freecell.positions.board import DEALT, Setup, anchor_of, kin_of, run_of, top_of


class Summary(NamedTuple):
    dealt: int  # The anchors and the cards beneath them.
    tops: int  # The playable cards of the columns.
    heads: int  # The highest card of each column's run.
    in_cells: int
    wanted: int  # The cards that go on some column that is not empty.


@inlined
def head_of(run: int) -> int:
    """The highest card of a run, as a set, which is empty if the run is."""
    return (1 << highest_bit(run | 1)) & run


@inlined
def summary_of(game: Setup, board: Words) -> Summary:
    dealt, tops, heads, in_cells = 0, 0, 0, 0
    for column in range(game.columns):
        run = run_of(game, board[column])
        dealt |= game.tables[DEALT + anchor_of(board[column])]
        tops, heads = tops | (run & -run), heads | head_of(run)
    for cell in range(game.columns, game.places):
        in_cells |= board[cell]
    return Summary(dealt, tops, heads, in_cells, kin_of(game.build, tops) >> 4)


@inlined
def parents_of(game: Setup, board: Words, card: int) -> int:
    """The columns that are not empty and take the card, as a set of places."""
    found, parents = 0, kin_of(game.build, card) << 4
    for column in range(game.columns):
        found |= int(top_of(game, board[column]) & parents != 0) << column
    return found


@inlined
def place_of(game: Setup, board: Words, card: int) -> int:
    """Where a card lies that is in a run or a cell."""
    found = 0
    for column in range(game.columns):
        found = column if run_of(game, board[column]) & card else found
    for cell in range(game.columns, game.places):
        found = cell if board[cell] == card else found
    return found
