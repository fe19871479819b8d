"""The moves of a view. A move is allowed if the cards fit while it is being made."""

from surecell.checker.core.cards import KING, Ints, rank_of, suit_of
from surecell.checker.views.fitting import BARE, BUILT, NEXT, Pass, has_role, may_be, pass_over, write_roles
from surecell.checker.views.view import (
    FORGOTTEN,
    LONGEST_TALON,
    MOST_COLUMNS,
    MOST_DEALT,
    Start,
    View,
    dealt_count,
    dealt_in,
    height_of,
    playable,
    store,
    with_talon,
)

MOST_MOVES = 2 * MOST_COLUMNS + 2 * LONGEST_TALON + 1 + 3 * 4


def with_home(view: View, card: int, change: int) -> View:
    """After a card goes home, or with a change of -1 comes back."""
    home = FORGOTTEN if view.home == FORGOTTEN else view.home + (change << 4 * suit_of(card))
    return View(home, view.dealt, view.untracked, view.left, view.reachable, view.passes)


def without_last_dealt(start: Start, view: View, column: int) -> View:
    count = dealt_in(view.dealt, column)
    gone = count - dealt_count(start.rules, start.columns[MOST_DEALT * column], count - 1)
    dealt = view.dealt - (gone << 3 * column)
    return View(view.home, dealt, view.untracked, view.left, view.reachable, view.passes)


def added(view: View, afters: Ints, count: int) -> int:
    store(view, afters, count)
    return count + 1


def list_successors(start: Start, view: View, state: Pass, afters: Ints) -> int:
    """Write a record of the view after each move, and return how many there are."""
    rules, count, empty = start.rules, 0, 0
    write_roles(start, view, state.fours)
    pass_over(rules, state)
    for column in range(rules.columns):
        empty += dealt_in(view.dealt, column) == 0

    # A column's last dealt card is built, with all that lies on it, or goes home.
    for column in range(rules.columns):
        if dealt_in(view.dealt, column):
            card = start.columns[MOST_DEALT * column + dealt_in(view.dealt, column) - 1]
            if may_be(rules, state, empty, card, BUILT):
                count = added(without_last_dealt(start, view, column), afters, count)
            if may_be(rules, state, empty, card, NEXT):
                count = added(with_home(without_last_dealt(start, view, column), card, 1), afters, count)

    # A card of the talon is built or goes home, after a redeal if need be. Those before it are the waste.
    places = playable(start, view)
    for place in range(len(start.talon)):
        if (places >> place) & 1:
            card, left = start.talon[place], view.left - (1 << place)
            passes = view.passes if (view.reachable >> place) & 1 else view.passes - 1
            if may_be(rules, state, empty, card, BARE):
                count = added(with_talon(start, view, left, place, passes), afters, count)
            if may_be(rules, state, empty, card, NEXT):
                count = added(with_home(with_talon(start, view, left, place, passes), card, 1), afters, count)

    # An untracked card leaves the talon, which shifts the cards after it; or there is a redeal.
    # A view that counts passes has allowed for both.
    shifted = with_talon(start, view, view.left, 0, 0) if view.passes == 0 else view
    count = added(shifted, afters, count)
    if view.home == FORGOTTEN:
        return count

    # An untracked or a built card goes home, or a card comes back. Only the foundations show that.
    for place in range(len(start.talon)):
        card = start.talon[place]
        if (view.untracked >> place) & 1 and rank_of(card) == height_of(view, suit_of(card)) + 1:
            count = added(with_home(shifted, card, 1), afters, count)
    for suit in range(4):
        height = height_of(view, suit)
        card = 8 * (height + 1) + suit
        if height < KING and has_role(state, card, BUILT) and may_be(rules, state, empty, card, BARE):
            count = added(with_home(view, card, 1), afters, count)
        card = 8 * height + suit
        if height > 0 and start.worry_back and may_be(rules, state, empty, card, BARE):
            count = added(with_home(view, card, -1), afters, count)
    return count
