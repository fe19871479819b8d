"""A board packed into a key: 16 bytes for a standard deal, and the same for any order of places.

The first word has 26 bits of suits, one for each class, and four counts of cards at home. Then
comes the shape of each column: how many dealt cards it keeps, or else the class at its foot, and
how many cards are built on that. The rules fix the ranks of built cards and, unless building by
rank adds a word for them, their colours. Their suits take one bit a class, that of the first twin
to appear. The cells hold whatever is left.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined
from surecell.solver.board import (
    ANCHOR_CARD,
    BY_COLOUR,
    BY_RANK,
    CARDS,
    CLUBS,
    DEALT,
    FIRST_ANCHOR,
    FIRST_TWINS,
    Setup,
    blinded,
)

CLASSES = 26
SHAPES_BEGIN = CLASSES + 16
WORD_BITS = 63


class Packing(NamedTuple):
    shape_bits: int
    words: int


def packing_for(game: Setup, longest_column: int) -> Packing:
    shape_bits = (14 * (CLASSES + longest_column) + 13).bit_length()
    later = max(0, game.columns - (WORD_BITS - SHAPES_BEGIN) // shape_bits)
    return Packing(shape_bits, 1 + -(-later // (WORD_BITS // shape_bits)) + (game.build == BY_RANK))


@inlined
def pack(game: Setup, packing: Packing, board: Words, spare: Words, key: Words) -> None:
    """Write the board's key. `spare` is room for a word a column."""
    # A column with an anchor stays where it was dealt. The others, sorted, take the remaining places.
    loose = 0
    for column in range(game.columns):
        if board[column] >> 52 == 0:
            word, at = blinded(board[column], game.blind), loose
            while at > 0 and spare[at - 1] > word:
                spare[at] = spare[at - 1]
                at -= 1
            spare[at] = word
            loose += 1

    packed, shift, filled = 0, CLASSES, 0
    for suit in range(4):
        packed |= count_bits(board[game.places] & (CLUBS << suit)) << shift
        shift += 4
    suits, seen, colours, loose = 0, 0, 0, 0
    for column in range(game.columns):
        anchor = board[column] >> 52
        if anchor:
            built = board[column] & CARDS
            foot = CLASSES - 1 + anchor - game.tables[FIRST_ANCHOR + column]
        else:
            built = spare[loose]
            foot = highest_bit(built | 1) >> 1
            loose += 1
        if shift + packing.shape_bits > WORD_BITS:
            key[filled] = packed
            packed, shift, filled = 0, 0, filled + 1
        packed |= (14 * foot + count_bits(built)) << shift
        shift += packing.shape_bits
        suits |= (built >> 1) & FIRST_TWINS & ~seen
        seen |= built | (built >> 1)
        while game.build == BY_RANK and built:
            card = highest_bit(built)
            colours = 2 * colours + ((card >> 1) & 1)
            built ^= 1 << card
    key[filled] = packed
    suits &= ~game.blind
    # The suits lie on the even bits of 52; the upper half folds onto the odd bits of the lower.
    key[0] |= (suits & ((1 << CLASSES) - 1)) | ((suits >> CLASSES) << 1)
    if game.build == BY_RANK:
        key[filled + 1] = colours


@inlined
def unpack(game: Setup, packing: Packing, key: Words, board: Words) -> None:
    """Write a board that has this key. Cards that have lost their suits get any that are free."""
    home = 0
    for suit in range(4):
        count = (key[0] >> (CLASSES + 4 * suit)) & 15
        home |= (CLUBS << suit) & ((1 << 4 * count) - 1)
    board[game.places] = home
    folded = key[0] & ((1 << CLASSES) - 1)
    suits = (folded & FIRST_TWINS) | (((folded >> 1) & FIRST_TWINS) << CLASSES)

    # All dealt cards must be known before a built one can be told from its twin.
    free, built, shift, filled = CARDS & ~home, 0, SHAPES_BEGIN, 0
    for column in range(game.columns):
        if shift + packing.shape_bits > WORD_BITS:
            shift, filled = 0, filled + 1
        shape = (key[filled] >> shift) & ((1 << packing.shape_bits) - 1)
        shift += packing.shape_bits
        board[column] = shape
        built += shape % 14
        if shape // 14 >= CLASSES:
            free &= ~game.tables[DEALT + game.tables[FIRST_ANCHOR + column] + shape // 14 - CLASSES + 1]

    for column in range(game.columns):
        foot, length = board[column] // 14, board[column] % 14
        turn = 2 if game.build == BY_COLOUR else 0
        if foot >= CLASSES:
            anchor = game.tables[FIRST_ANCHOR + column] + foot - CLASSES + 1
            word, card = anchor << 52, lowest_bit(game.tables[ANCHOR_CARD + anchor])
        else:
            word, card = 0, (2 * foot + 4) ^ turn  # As if built on a card that takes the foot.
        for _ in range(length):
            card = ((card - 4) ^ turn) & ~1
            if game.build == BY_RANK:
                built -= 1
                card = (card & ~3) | (((key[filled + 1] >> built) & 1) << 1)
            card |= (suits >> card) & 1
            card ^= (~free >> card) & 1
            word, free = word | (1 << card), free ^ (1 << card)
        board[column] = word

    for cell in range(game.columns, game.places):
        board[cell] = free & -free
        free &= free - 1
