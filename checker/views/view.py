"""A view, the start that it is told from, and when one view covers another."""

from typing import NamedTuple

from surecell.checker.core.cards import KING, Ints, rank_of, suit_of
from surecell.checker.core.tableau import ANY_CARD, KINGS_ONLY, Rules

MOST_COLUMNS, MOST_DEALT, LONGEST_TALON = 7, 7, 24
FORGOTTEN = 0xFFFF  # In place of the foundations.


class Start(NamedTuple):
    """The rules, and where the cards lay. A card's place is its number in `talon`."""

    rules: Rules
    drawn: int  # The cards that a draw turns.
    worry_back: bool
    columns: Ints  # The dealt cards, at MOST_DEALT * column + row. The buried one is in row 0.
    dealt: int  # How many those are, as in a view.
    talon: Ints  # The waste, and then the stock.
    passes: int  # As in a view.


class View(NamedTuple):
    """`untracked`, `left` and `reachable` have a bit for each place."""

    home: int  # Four bits for each foundation's height.
    dealt: int  # Three bits for each column's number of dealt cards.
    untracked: int
    left: int
    reachable: int
    passes: int  # How many are left, this one included; or 0 if they are forgotten.


def height_of(view: View, suit: int) -> int:
    return (view.home >> 4 * suit) & 15


def dealt_in(dealt: int, column: int) -> int:
    return (dealt >> 3 * column) & 7


def may_fill(rules: Rules, rank: int) -> bool:
    return rules.empty_column == ANY_CARD or (rules.empty_column == KINGS_ONLY and rank == KING)


def dealt_count(rules: Rules, buried: int, count: int) -> int:
    """Of a column's first `count` cards, the last alone is face up. It is built if it could be put there."""
    return 0 if count == 1 and may_fill(rules, rank_of(buried)) else count


def in_this_pass(start: Start, untracked: int, left: int, first_in_stock: int) -> int:
    """The cards left that may become playable with no redeal, if those before a place are in the waste."""
    counted = (untracked & -untracked) - 1  # Those after an untracked one may be anywhere in their packets.
    stock, waste = left & -(1 << first_in_stock), left & ((1 << first_in_stock) - 1)
    while waste & (waste - 1):
        waste &= waste - 1
    reachable, packets, turned = waste | stock & ~counted, stock & counted, 0
    while packets:
        card, packets, turned = packets & -packets, packets & (packets - 1), turned + 1
        if turned == start.drawn or not packets:
            reachable, turned = reachable | card, 0
    return reachable


def with_talon(start: Start, view: View, left: int, first_in_stock: int, passes: int) -> View:
    """With all that is within reach, which takes in the later passes if they are forgotten."""
    reachable = in_this_pass(start, view.untracked, left, first_in_stock)
    if passes == 0 and first_in_stock > 0:
        reachable |= in_this_pass(start, view.untracked, left, 0)
    return View(view.home, view.dealt, view.untracked, left, reachable, passes)


def playable(start: Start, view: View) -> int:
    """The cards that the view may take from the talon, after a redeal if need be."""
    return view.reachable | (in_this_pass(start, view.untracked, view.left, 0) if view.passes > 1 else 0)


def is_won(view: View) -> bool:
    return view.dealt == 0 and view.left == 0


def covers(start: Start, member: View, view: View) -> bool:
    """Does the member stand for every position that the view stands for?"""
    if not (
        view.untracked & ~member.untracked == 0
        and (member.home == FORGOTTEN or member.home == view.home)
        and member.dealt == view.dealt
        and member.left == view.left & ~member.untracked
        and (member.passes == 0 or 0 < view.passes <= member.passes)
    ):
        return False
    if member.passes == 0:
        return playable(start, view) & ~member.untracked & ~member.reachable == 0
    needed, unnoticed = view.reachable & ~member.untracked, view.reachable & member.untracked
    for place in range(len(start.talon) if unnoticed else 0):
        if (unnoticed >> place) & 1:  # The member has no move for this card's leaving the talon.
            needed |= in_this_pass(start, member.untracked, member.left, place)
            break  # A later one brings no more within reach.
    return needed & ~(playable(start, member) if member.passes > view.passes else member.reachable) == 0


def is_home(view: View, card: int) -> bool:
    return view.home != FORGOTTEN and rank_of(card) <= height_of(view, suit_of(card))


# A record is a view as the binary form has it: three integers of 32 bits.

FIELDS = 3
PLACES = (1 << LONGEST_TALON) - 1


def view_at(records: Ints, number: int) -> View:
    """No spare bit may be set."""
    low, high, marks = records[FIELDS * number], records[FIELDS * number + 1], records[FIELDS * number + 2]
    first = (high << 32) | (low & 0xFFFFFFFF)
    left = (first >> 21) & PLACES
    return View(first >> 45, first & 0x1FFFFF, marks & PLACES & ~left, left, marks & left, marks >> 24)


def store(view: View, records: Ints, number: int) -> None:
    first = view.dealt | view.left << 21 | view.home << 45
    records[FIELDS * number] = (first & 0x7FFFFFFF) - (first & 0x80000000)  # The array's are signed.
    records[FIELDS * number + 1] = first >> 32
    records[FIELDS * number + 2] = view.untracked | view.reachable | view.passes << 24
