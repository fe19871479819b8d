"""The bound of spec/shortest.py on the single-card moves that a win still needs. No class may be blind.

It must be that bound exactly: were it ever higher, the checker would refuse a certificate. The spec pairs
cards in the deck's order, so the sets of cards in this file have their suits in the order C D H S.
"""

from surecell.kernels.arrays import Words, zeros
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined, kernel
from surecell.solver.board import ANCHOR_CARD, CARDS, CLUBS, DEALT, Setup, anchor_of

# The waits of one game are tables of 64 words. By anchor: its dealt cards that do not wait for themselves;
# how many do; and the cards that one built on it waits for. By card: those that it waits for as it was
# dealt; those that it waits for where it is now built, which is scratch; and those dealt that wait for it.
# Last comes one word: the cards that were dealt so that they and a later card wait for each other.
UNHINDERED, HINDERED, HELD_UP, AS_DEALT, AS_BUILT, DEALT_WAITERS, DEALT_FIRSTS = range(0, 7 * 64, 64)


@inlined
def in_deck_order(cards: int) -> int:
    return (cards & CLUBS) | ((cards & (CLUBS << 1)) << 2) | ((cards >> 1) & (6 * CLUBS))


@inlined
def from_here_up(card: int) -> int:
    """A card and the higher ones of its suit."""
    return (CLUBS << card) & CARDS


@kernel
def note_waits(game: Setup, waits: Words) -> None:
    anchor, unhindered, hindered, held_up = 1, 0, 0, 0
    while game.tables[DEALT + anchor]:
        if game.tables[DEALT + anchor] == game.tables[ANCHOR_CARD + anchor]:
            unhindered, hindered, held_up = 0, 0, 0
        card = lowest_bit(in_deck_order(game.tables[ANCHOR_CARD + anchor]))
        if (held_up >> card) & 1:
            hindered += 1
        else:
            unhindered, waits[AS_DEALT + card] = unhindered | (1 << card), held_up
            for other in range(52):
                waits[DEALT_WAITERS + other] |= ((held_up >> other) & 1) << card
        held_up |= from_here_up(card)
        waits[UNHINDERED + anchor], waits[HINDERED + anchor] = unhindered, hindered
        waits[HELD_UP + anchor], anchor = held_up, anchor + 1
    for card in range(52):
        if (waits[AS_DEALT + card] & waits[DEALT_WAITERS + card]) >> card:
            waits[DEALT_FIRSTS] |= 1 << card


def waits_of(game: Setup) -> Words:
    """The waits of a game that is laid out."""
    waits = zeros(Words, DEALT_FIRSTS + 1)
    note_waits(game, waits)
    return waits


@inlined
def self_waiting(game: Setup, waits: Words, board: Words) -> int:
    """How many cards wait for themselves. Built cards descend, so only dealt ones can cause that."""
    count = 0
    for column in range(game.columns):
        anchor, built = anchor_of(board[column]), in_deck_order(board[column])
        count += waits[HINDERED + anchor] + count_bits(built & waits[HELD_UP + anchor])
    return count


@inlined
def waiting_pairs(game: Setup, waits: Words, board: Words) -> int:
    """How many pairs of the other cards wait for each other.

    Few cards have a partner, so `firsts` gathers those that may be the earlier card of a pair. The later
    one is no lower in rank, so it is a dealt card beneath it that makes it wait for the earlier.
    """
    dealt, built, firsts, held_up_by_built = 0, 0, waits[DEALT_FIRSTS], 0
    for column in range(game.columns):
        anchor = anchor_of(board[column])
        held_up, cards = waits[HELD_UP + anchor], in_deck_order(board[column])
        dealt, built = dealt | waits[UNHINDERED + anchor], built | (cards & ~held_up)
        held_up_by_built |= held_up if cards & ~held_up else 0
        while cards:
            card = highest_bit(cards) & 63
            partners = held_up & waits[DEALT_WAITERS + card]
            firsts |= partners | (int(partners != 0) << card)
            waits[AS_BUILT + card] = held_up
            held_up, cards = held_up | from_here_up(card), cards ^ (1 << card)
    left, pairs = dealt | built, 0
    firsts = (firsts | held_up_by_built) & left
    while firsts:
        card = lowest_bit(firsts) & 63
        left &= -2 << card
        others = waits[AS_DEALT + card + 64 * ((built >> card) & 1)] & left
        others &= built | waits[DEALT_WAITERS + card]
        while others:
            other = lowest_bit(others) & 63
            if (waits[AS_DEALT + other + 64 * ((built >> other) & 1)] >> card) & 1:
                left, pairs = left ^ (1 << other), pairs + 1
                break
            others &= others - 1
        firsts &= left
    return pairs


@inlined
def needs_fewer(game: Setup, waits: Words, board: Words, moves: int) -> bool:
    """Is the board's bound under `moves`? The pairs take longest, so they are counted only if they matter."""
    spare = moves - (52 - count_bits(board[game.places])) - self_waiting(game, waits, board)
    return spare > 0 and spare > waiting_pairs(game, waits, board)
