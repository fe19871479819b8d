"""The bound of spec/shortest.py on the single-card moves that a win still needs. No class may be blind.

It must be that bound exactly: were it ever higher, the checker would refuse a certificate. The spec pairs
cards in the deck's order, so the sets of cards in this file have their suits in the order C D H S.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Words, zeros
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import inlined, kernel
from surecell.solver.freecell.positions.board import (
    ANCHOR_CARD,
    CARDS,
    CLUBS,
    DEALT,
    Setup,
    anchor_of,
    top_of,
    without_top,
)
from surecell.solver.freecell.positions.moves import parts_of

# The waits of one game are tables of 64 words. By anchor: its dealt cards that do not wait for themselves;
# how many do; and the cards that one built on it waits for. By card: those that it waits for as it was
# dealt; those that it waits for where it is now built, which is scratch; and those dealt that wait for it.
# Last comes one word: the cards that were dealt so that they and a later card wait for each other.
UNHINDERED, HINDERED, HELD_UP, AS_DEALT, AS_BUILT, DEALT_WAITERS, DEALT_FIRSTS = range(0, 7 * 64, 64)


class Tally(NamedTuple):
    """A board's bound, and what went into it."""

    needed: int
    paired: int  # The cards of the waiting pairs.
    dealt: int  # The dealt cards that do not wait for themselves,
    built: int  # and the built ones.


@inlined
def in_deck_order(cards: int) -> int:
    return (cards & CLUBS) | ((cards & (CLUBS << 1)) << 2) | ((cards >> 1) & (6 * CLUBS))


@inlined
def and_higher(cards: int) -> int:
    """These cards and the higher ones of their suits."""
    cards |= cards << 4
    cards |= (cards & CARDS) << 8
    cards |= (cards & (CARDS >> 16)) << 16
    return (cards | ((cards & (CARDS >> 32)) << 32)) & CARDS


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
        held_up |= and_higher(1 << card)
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
def self_waiting_in(waits: Words, word: int) -> int:
    """How many cards of a place wait for themselves. Built cards descend, so only dealt ones cause that."""
    anchor = anchor_of(word)
    return int(waits[HINDERED + anchor] + count_bits(in_deck_order(word) & waits[HELD_UP + anchor]))


@inlined
def tally_of(game: Setup, waits: Words, board: Words) -> Tally:
    """Few cards have a partner, so `firsts` gathers those that may be the earlier card of a pair.

    The later one is no lower in rank, so it is a dealt card beneath it that makes it wait for the earlier.
    """
    needed, dealt, built, firsts = 52 - count_bits(board[game.places]), 0, 0, waits[DEALT_FIRSTS]
    for column in range(game.columns):
        anchor = anchor_of(board[column])
        held_up, cards = waits[HELD_UP + anchor], in_deck_order(board[column])
        needed += self_waiting_in(waits, board[column])
        dealt, built = dealt | waits[UNHINDERED + anchor], built | (cards & ~held_up)
        while cards:
            card = highest_bit(cards) & 63
            partners = held_up & waits[DEALT_WAITERS + card]
            firsts |= partners | (int(partners != 0) << card)
            waits[AS_BUILT + card] = held_up
            held_up, cards = held_up | ((CLUBS << card) & CARDS), cards ^ (1 << card)
    for column in range(game.columns):
        if in_deck_order(board[column]) & built:
            firsts |= waits[HELD_UP + anchor_of(board[column])] & built
    paired = paired_among(waits, dealt, built, firsts)
    return Tally(needed + (count_bits(paired) >> 1), paired, dealt, built)


@inlined
def paired_among(waits: Words, dealt: int, built: int, firsts: int) -> int:
    """Each card in turn takes the first partner that is left."""
    left, paired = dealt | built, 0
    firsts &= left
    while firsts:
        card = lowest_bit(firsts) & 63
        left &= -2 << card
        others = waits[AS_DEALT + card + 64 * ((built >> card) & 1)] & left
        others &= built | waits[DEALT_WAITERS + card]
        while others:
            other = lowest_bit(others) & 63
            if (waits[AS_DEALT + other + 64 * ((built >> other) & 1)] >> card) & 1:
                left, paired = left ^ (1 << other), paired | (1 << card) | (1 << other)
                break
            others &= others - 1
        firsts &= left
    return paired


@inlined
def needed_after(game: Setup, waits: Words, board: Words, tally: Tally, move: int) -> tuple[int, int]:
    """The least and the most that the bound can be after a single-card move, from the board's tally.

    Only the moved card's own waits change. Taking a card from the pairing, or adding one, sets off one
    chain of changed partners, so the first loses at most one pair and the second gains at most one.
    """
    source, target, _ = parts_of(move)
    word, card = board[source], in_deck_order(top_of(game, board[source]))
    needed = tally.needed - int(target >= game.places)
    needed += self_waiting_in(waits, without_top(game, word)) - self_waiting_in(waits, word)
    may_pair = False
    if target < game.columns:
        held_up = waits[HELD_UP + anchor_of(board[target])] | and_higher(in_deck_order(board[target]))
        waiters = (waits[DEALT_WAITERS + (lowest_bit(card) & 63)] & tally.dealt) | tally.built
        needed += held_up & card != 0
        may_pair = held_up & card == 0 and held_up & waiters & ~in_deck_order(board[target]) != 0
    return needed - int(card & tally.paired != 0), needed + int(may_pair)
