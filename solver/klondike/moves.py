"""The moves of a view of any kind, the most promising first."""

from typing import NamedTuple

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, lowest_bit, mixed
from surecell.kernels.jit import helper, inlined
from surecell.solver.klondike.fitting import (
    ANY_HOME,
    MARKED,
    MOVING,
    NONE_HOME,
    Automaton,
    columns_with,
    make_ready,
    read_ranks,
)
from surecell.solver.klondike.keys import (
    ALL_DEALT,
    CARD_AT,
    CHILD_SUITS,
    COLUMNS,
    COMES_BACK,
    DRAW_SIZE,
    HOME_SHIFT,
    KEEPS_HOME,
    LAST_DEALT,
    LEFT_SHIFT,
    PASS,
    PASSES,
    PLACES,
    PRUNED,
    TAKEN,
    USUAL,
    USUAL_BIT,
    cards_at,
    counted_in,
    height_of,
    last_of,
    pile_of,
    turned_up,
)

MOST_MOVES = 2 * 7 + 24 + 3 * 4
CLUBS = 0x1111111111111

# A move is two words: the key after it, and the reach after it + NEED * its need + SCORE * its score.
# Its need is the bit of the reach that it rests on, or LATER if it passes the reach on.
NEED, SCORE, LATER = 1 << 30, 1 << 35, 25

# Scores, before the noise is added.
DEALT_HOME, DEALT_BUILT, BUILT_HOME, TALON_HOME, TALON_BUILT, BACK_FROM_HOME = 150, 140, 55, 80, 40, 10
FOR_A_BASE, PASSED_OVER, FORCED = 35, 8, 1000


class Game(NamedTuple):
    deal: Words
    automaton: Automaton
    trace: Words  # Room for `read_ranks`.


@inlined
def add_move(moves: Words, count: int, key: int, rest: int, score: int, noise: int) -> int:
    """Keep them in order. The noise is its size, from 0 to 255, + 256 * a seed. Returns the new count."""
    rest += SCORE * (score + ((((mixed(noise, key) >> 20) & 255) * (noise & 255)) >> 8))
    at = 2 * count
    while at > 0 and moves[at - 1] // SCORE < rest // SCORE:
        moves[at], moves[at + 1] = moves[at - 2], moves[at - 1]
        at -= 2
    moves[at], moves[at + 1] = key, rest
    return count + 1


@inlined
def children_of(deal: Words, card: int) -> int:
    return int((deal[CHILD_SUITS + (card & 3)] << (card & ~3)) >> 4)


@inlined
def may_move(game: Game, card: int, columns: int) -> bool:
    """As the letter for a card that is placed says. One that is built is read as if it came from away."""
    letter, bit = game.trace[3 * (card >> 2)], 1 << (card & 3)
    letter = letter if letter & bit else letter & ~(bit * MARKED) | bit
    return columns_with(game.automaton, game.trace, card >> 2, letter + MOVING * (1 + (card & 3))) <= columns


@inlined
def may_bear_nothing(game: Game, base: int, columns: int) -> bool:
    letter = game.trace[3 * (base >> 2)] & ~(MARKED << (base & 3))
    return columns_with(game.automaton, game.trace, base >> 2, letter) <= columns


@helper
def list_moves(
    game: Game, view: tuple[int, int, int], latest: int, noise: int, moves: Words
) -> tuple[int, int]:
    """Returns their number, and the view's reach, with all that USUAL stands for unless it counts passes.

    `latest` has the place last taken, if any. The cards that follow it come first, since they save draws.
    Taking an untracked card is not listed, since it leads to this view with no more than the usual reach.
    """
    kind, key, reach = view
    deal, left = game.deal, (key >> LEFT_SHIFT) & PLACES
    placed, bases, empty = cards_at(deal, left), 0, 0
    for column in range(deal[COLUMNS]):
        pile = pile_of(key, column)
        placed, bases = placed | deal[pile + ALL_DEALT], bases | deal[pile + LAST_DEALT]
        empty += deal[pile + LAST_DEALT] == 0

    # Without the foundations these sets are empty, and one question covers both building and going home.
    home = nexts = forced = 0
    for suit in range(4 if kind & KEEPS_HOME else 0):
        home |= (CLUBS << suit) & ((1 << 4 * height_of(key, suit)) - 1)
        nexts |= (CLUBS << suit) & (15 << 4 * height_of(key, suit))
    for suit in range(4 if kind & PRUNED else 0):  # A card of no use in the columns goes home, and stays.
        for card in range(max(4 * height_of(key, suit) - 4, 0) + suit, 52, 4):
            if children_of(deal, card) & ~home:
                break
            forced |= 1 << card
    untracked = cards_at(deal, PLACES & ~kind) & ~home
    make_ready(game.automaton)
    first_state = NONE_HOME if kind & KEEPS_HOME else ANY_HOME
    read_ranks(game.automaton, first_state, placed | home, bases | untracked, game.trace)

    counted, passes = counted_in(kind, left), reach & PASSES
    usual = 0 if passes == PASS else turned_up(deal, left, counted)
    free = 0 if passes else usual  # These cost no pass.
    reach |= free | USUAL
    passed_on, count = reach + NEED * LATER, 0

    for column in range(deal[COLUMNS]):
        pile = pile_of(key, column)
        if deal[pile + LAST_DEALT]:
            card, after = lowest_bit(deal[pile + LAST_DEALT]), key - deal[pile + TAKEN]
            depth = (key >> 3 * column) & 7
            if (nexts >> card) & 1 and may_bear_nothing(game, card, empty):
                score = FORCED if (forced >> card) & 1 else DEALT_HOME + depth
                count = add_move(moves, count, after + one_more(card), passed_on, score, noise)
            if may_move(game, card, empty):
                count = add_move(moves, count, after, passed_on, DEALT_BUILT + depth, noise)

    places, waste = (reach | usual) & PLACES, count_bits(left & (latest - 1)) if latest else 0
    while places:
        place, bit = lowest_bit(places), places & -places
        card, after, places = deal[CARD_AT + place], key - (bit << LEFT_SHIFT), places - bit
        is_next, is_built = (nexts >> card) & 1, may_move(game, card, empty)
        if not (is_next or is_built):
            continue
        rest = last_of(left & (bit - 1)) | turned_up(deal, left & -(2 * bit), counted) | USUAL
        rest += passes if reach & bit else passes - PASS
        rest += NEED * (place if reach & ~free & bit else USUAL_BIT)
        ahead = count_bits(left & (bit - 1)) + 1 - waste
        nearness = 27 - (ahead if ahead >= 0 else ahead + count_bits(left) + 3)
        if passes:  # The cards that it passes over cost a redeal, or are buried for good.
            ahead = count_bits(left & (bit - 1) & (-(reach & -reach) if reach & bit else PLACES))
            nearness = 27 - PASSED_OVER * (ahead + (0 if reach & bit else count_bits(left)))
        if is_next:
            is_harmless = deal[DRAW_SIZE] == 1 and (not passes or bit == reach & -reach)
            score = FORCED if (forced >> card) & 1 and is_harmless else TALON_HOME + nearness
            count = add_move(moves, count, after + one_more(card), rest, score, noise)
        if is_built:
            score = TALON_BUILT + nearness + (FOR_A_BASE if children_of(deal, card) & bases else 0)
            count = add_move(moves, count, after, rest, score, noise)

    for suit in range(4 if kind & KEEPS_HOME else 0):
        card = 4 * height_of(key, suit) + suit
        if ((nexts & ~placed) >> card) & 1:
            if may_move(game, card, empty):
                score = FORCED if (forced >> card) & 1 else BUILT_HOME
                count = add_move(moves, count, key + one_more(card), passed_on, score, noise)
            elif (untracked >> card) & 1:
                rest = passed_on if passes else USUAL + NEED * USUAL_BIT
                count = add_move(moves, count, key + one_more(card), rest, BUILT_HOME, noise)
        card -= 4
        if deal[COMES_BACK] and card >= 0 and not (forced >> card) & 1 and may_move(game, card, empty):
            count = add_move(moves, count, key - one_more(card), passed_on, BACK_FROM_HOME, noise)

    return 1 if count and moves[1] // SCORE >= FORCED else count, reach


@inlined
def one_more(card: int) -> int:
    """What a key gains when the card goes home."""
    return 1 << (HOME_SHIFT + 4 * (card & 3))
