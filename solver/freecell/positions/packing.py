"""A board packed into a few words, five for a standard deal, from which it comes back just as it was.

The built cards of each column, the card in each cell and the cards at home are sets with no card in
common. So the first words are planes: word n joins the sets whose numbers lack bit n. A card that lies
as dealt is in no plane, as if its set had a number beyond the last. The anchors follow, ten to a word.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import highest_bit
from surecell.kernels.jit import inlined
from surecell.solver.freecell.positions.board import CARDS, Setup, anchor_of

ANCHORS_A_WORD = 10


@inlined
def planes(game: Setup) -> int:
    return highest_bit(game.places + 1) + 1


@inlined
def packed_size(game: Setup) -> int:
    return planes(game) + (game.columns + ANCHORS_A_WORD - 1) // ANCHORS_A_WORD


@inlined
def pack(game: Setup, board: Words, packed: Words) -> None:
    for plane in range(planes(game)):
        cards = 0
        for place in range(game.places + 1):
            cards |= 0 if (place >> plane) & 1 else board[place]
        packed[plane] = cards & CARDS
    anchors = 0
    for column in range(game.columns):
        at = column % ANCHORS_A_WORD
        anchors = (anchors if at else 0) | anchor_of(board[column]) << 6 * at
        packed[planes(game) + column // ANCHORS_A_WORD] = anchors


@inlined
def unpack(game: Setup, packed: Words, board: Words) -> None:
    """`board` needs room for 32 words: each plane splits every set in two."""
    board[0] = CARDS
    for plane in range(planes(game)):
        lacking = packed[plane]
        for place in range(1 << plane):
            board[place], board[place + (1 << plane)] = board[place] & lacking, board[place] & ~lacking
    for column in range(game.columns):
        anchors = packed[planes(game) + column // ANCHORS_A_WORD]
        board[column] |= ((anchors >> 6 * (column % ANCHORS_A_WORD)) & 63) << 52
