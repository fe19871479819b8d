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


class View(NamedTuple):
    """The last three have a bit for each place."""

    home: int  # Four bits for each foundation's height.
    dealt: int  # Three bits for each column's number of dealt cards.
    untracked: int
    left: int
    reachable: int


def height_of(view: View, suit: int) -> int:
    return (view.home >> 4 * suit) & 15


def dealt_in(dealt: int, column: int) -> int:
    return (dealt >> 3 * column) & 7


def may_fill(rules: Rules, rank: int) -> bool:
    return rules.empty_column == ANY_CARD or (rules.empty_column == KINGS_ONLY and rank == KING)


def dealt_count(rules: Rules, buried: int, count: int) -> int:
    """Of a column's first `count` cards, the last alone is face up. It is built if it could be put there."""
    return 0 if count == 1 and may_fill(rules, rank_of(buried)) else count


def within_reach(start: Start, untracked: int, left: int, first_in_stock: int) -> int:
    """The cards left that draws may make playable, if those before a place are in the waste."""
    if start.drawn == 1:
        return left
    reachable, in_waste, number, last = left, 0, 0, 0
    for place in range(first_in_stock):
        in_waste += (left >> place) & 1
    for place in range(len(start.talon)):
        if (untracked >> place) & 1:  # Those after it may be anywhere in their packets of three.
            break
        if (left >> place) & 1:
            number, last = number + 1, 1 << place
            if not (number % 3 == 0 or (number >= in_waste and (number - in_waste) % 3 == 0)):
                reachable -= last
    return reachable | last


def is_won(view: View) -> bool:
    return view.dealt == 0 and view.left == 0


def covers(member: View, view: View) -> bool:
    """Does the member stand for every position that the view stands for?"""
    return (
        view.untracked & ~member.untracked == 0
        and (member.home == FORGOTTEN or member.home == view.home)
        and member.dealt == view.dealt
        and member.left == view.left & ~member.untracked
        and view.reachable & ~member.untracked & ~member.reachable == 0
    )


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
    return View(first >> 45, first & 0x1FFFFF, marks & ~left, left, marks & left)


def store(view: View, records: Ints, number: int) -> None:
    first = view.dealt | view.left << 21 | view.home << 45
    records[FIELDS * number] = (first & 0x7FFFFFFF) - (first & 0x80000000)  # The array's are signed.
    records[FIELDS * number + 1] = first >> 32
    records[FIELDS * number + 2] = view.untracked | view.reachable
