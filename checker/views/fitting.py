"""Whether the cards can lie as a view says, by one pass over the ranks from the aces up.

A `four` has the roles that the cards of one rank may take: bit `role + suit` for each.
A `way` is one choice of roles up to some rank, less all that the higher ranks cannot notice. It has a bit for
each card of that rank that is not home, a bit for each that needs a place, and the columns used so far.
The ways that remain after a rank are a pile, as in core/cards.py, so that one number names them.
"""

from array import array
from typing import NamedTuple

from surecell.checker.core.cards import (
    KING,
    PILE_COUNT,
    Ints,
    Longs,
    allocate,
    forget_piles,
    new_piles,
    rank_of,
    suit_of,
    top,
    under,
    with_card,
    zeros,
)
from surecell.checker.core.tableau import Rules, builds_on
from surecell.checker.views.view import (
    FORGOTTEN,
    MOST_COLUMNS,
    MOST_DEALT,
    Start,
    View,
    dealt_in,
    height_of,
    may_fill,
)

AWAY, HOME, BASE, BUILT, BARE, NEXT = range(0, 24, 4)  # A card with BASE, BARE or NEXT has no other role.
EVERY_ROLE = 0x111111  # Of a club.
BELOW_MAY_FILL = 1 << 24  # In a four: the cards of the rank below may fill empty columns.
TABLE = KING + 1  # A last rank, whose cards are all away: the kings must find their places too.

TOO_MANY = MOST_COLUMNS + 1
NO_WAY, BEFORE_THE_ACES = 1, 2  # Two piles. All the others lie on the first.

PILES_A_PASS = (
    TABLE * 3**4
)  # A rank adds at most one for each way that four cards are home, built or neither.
PILES_KEPT = 2 * PILES_A_PASS  # With more, all are forgotten before the next pass.
STEPS_KEPT = 1 << 12


class Pass(NamedTuple):
    """The pass over the latest view, and the steps that earlier passes have worked out."""

    fours: Ints  # By rank.
    ways: Ints  # Those that remain after each rank.
    piles: Ints
    questions: Longs
    answers: Ints


def new_pass() -> Pass:
    piles, ways = new_piles(NO_WAY + 1), zeros(TABLE + 1)
    allocate(piles, PILES_KEPT + PILES_A_PASS)
    ways[0] = with_card(piles, NO_WAY, 0)
    return Pass(zeros(TABLE + 1), ways, piles, array("q", [0]) * STEPS_KEPT, zeros(STEPS_KEPT))


# One rank


def suits_with(four: int, role: int) -> int:
    return (four >> role) & 15


def without_a_parent(rules: Rules, needy: int, bearers: int) -> int:
    """How many cards of the suits `needy` find none to lie on among the suits `bearers`, a rank higher."""
    lacking = 0
    for suit in range(4):
        if (needy >> suit) & 1:
            lacking += 1
            # Two cards build on the same cards or on none in common, so any choice is as good as another.
            for parent in range(4):
                if (bearers >> parent) & 1 and builds_on(rules, 8 + suit, 16 + parent):
                    bearers, lacking = bearers - (1 << parent), lacking - 1
                    break
    return lacking


def fewest_columns(rules: Rules, piles: Ints, ways: int, four: int, home: int, built: int) -> int:
    """What the lower ranks need if these suits of a four are home and these are built; or TOO_MANY."""
    fewest, followers, bearers = TOO_MANY, home | suits_with(four, NEXT), built | suits_with(four, BASE)
    while ways != NO_WAY:
        way = top(piles, ways)
        if followers & way == 0:
            lacking = without_a_parent(rules, (way >> 4) & 15, bearers)
            if lacking == 0 or four & BELOW_MAY_FILL:
                fewest = min(fewest, (way >> 8) + lacking)
        ways = under(piles, ways)
    return fewest


def is_needless(piles: Ints, ways: int, way: int) -> bool:
    """Has one of the ways all its cards home, no other that needs a place, and no more columns?"""
    while ways != NO_WAY:
        if top(piles, ways) & ~way & 255 == 0 and top(piles, ways) >> 8 <= way >> 8:
            return True
        ways = under(piles, ways)
    return False


def ways_after(rules: Rules, piles: Ints, ways: int, four: int) -> int:
    """The ways that remain after one more rank."""
    after = NO_WAY
    neither = (
        suits_with(four, AWAY) | suits_with(four, BASE) | suits_with(four, BARE) | suits_with(four, NEXT)
    )
    for out in range(16):
        home = 15 - out
        if home & ~suits_with(four, HOME):
            continue
        for built in range(16):
            if built & ~(out & suits_with(four, BUILT)) or out & ~built & ~neither:
                continue
            columns = fewest_columns(rules, piles, ways, four, home, built)
            way = out | (built | suits_with(four, BARE)) << 4 | columns << 8
            if columns < TOO_MANY and not is_needless(piles, after, way):
                after = with_card(piles, after, way)
    return after


def step(rules: Rules, state: Pass, ways: int, four: int) -> int:
    """`ways_after`, remembered: few of its questions are new. The hash only says where to look."""
    question, slot = ways << 25 | four, ((ways * 0x2F0B4C47 + four * 0x61C88647) >> 22) & (STEPS_KEPT - 1)
    if state.questions[slot] != question:
        state.questions[slot], state.answers[slot] = question, ways_after(rules, state.piles, ways, four)
    return state.answers[slot]


# All the ranks. In a set of cards, each has the bit 4 * rank + suit.

CLUBS = 0x11111111111110
DECK = 15 * CLUBS


def bit_of(card: int) -> int:
    return 1 << (4 * rank_of(card) + suit_of(card))


def write_roles(start: Start, view: View, fours: Ints) -> None:
    untracked = placed = base = 0  # A card that is dealt or left is placed.
    for place in range(len(start.talon)):
        untracked |= ((view.untracked >> place) & 1) * bit_of(start.talon[place])
        placed |= ((view.left >> place) & 1) * bit_of(start.talon[place])
    for column in range(start.rules.columns):
        card = 0
        for row in range(dealt_in(view.dealt, column)):
            card = bit_of(start.columns[MOST_DEALT * column + row])
            placed |= card
        base |= card
    home = built = DECK & ~placed
    if view.home != FORGOTTEN:
        home = 0
        for suit in range(4):
            home |= (CLUBS & ((16 << 4 * height_of(view, suit)) - 1)) << suit
        built &= ~home
    away = (placed & ~base) | (untracked & built) | 15 << 4 * TABLE
    for rank in range(1, TABLE + 1):
        fours[rank] = (
            suits_with(away, 4 * rank) << AWAY
            | suits_with(home, 4 * rank) << HOME
            | suits_with(base, 4 * rank) << BASE
            | suits_with(built, 4 * rank) << BUILT
            | (BELOW_MAY_FILL if may_fill(start.rules, rank - 1) else 0)
        )


def pass_over(rules: Rules, state: Pass) -> None:
    """Get ready to answer `may_be` about the roles in `state.fours`."""
    if state.piles[PILE_COUNT] > PILES_KEPT:
        forget_piles(state.piles, BEFORE_THE_ACES + 1)
        for slot in range(STEPS_KEPT):
            state.questions[slot] = 0
    for rank in range(1, TABLE + 1):
        state.ways[rank] = step(rules, state, state.ways[rank - 1], state.fours[rank])


def has_role(state: Pass, card: int, role: int) -> bool:
    return (state.fours[rank_of(card)] >> (role + suit_of(card))) & 1 == 1


def may_be(rules: Rules, state: Pass, columns: int, card: int, role: int) -> bool:
    """Do the cards fit if this one has only this role, and so many columns have no dealt card?"""
    if state.piles[PILE_COUNT] > PILES_KEPT:
        pass_over(rules, state)
    rank, suit = rank_of(card), suit_of(card)
    four = state.fours[rank] & ~(EVERY_ROLE << suit) | 1 << (role + suit)
    ways = step(rules, state, state.ways[rank - 1], four)
    while ways != NO_WAY and rank < TABLE:
        if ways == state.ways[rank]:  # The rest of this pass would repeat the view's own.
            ways, rank = state.ways[TABLE], TABLE
        else:
            ways, rank = step(rules, state, ways, state.fours[rank + 1]), rank + 1
    return ways != NO_WAY and top(state.piles, ways) >> 8 <= columns  # The last rank leaves at most one way.
