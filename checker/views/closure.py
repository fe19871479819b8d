"""The long loops over a certificate's views.

A hash only says where to look for a member: a view is covered only if `covers` says so of one.
"""

from typing import NamedTuple

from surecell.checker.core.cards import KING, Ints, Longs
from surecell.checker.core.closure import CLOSED, VACANT, WON, Span
from surecell.checker.views.fitting import Pass
from surecell.checker.views.moves import list_successors
from surecell.checker.views.view import (
    FIELDS,
    FORGOTTEN,
    LONGEST_TALON,
    MOST_DEALT,
    Start,
    View,
    covers,
    dealt_in,
    height_of,
    is_home,
    is_won,
    view_at,
)

# These bound the search for a cover. Members are alike if they differ only in reachable cards and passes.
MOST_KINDS = MOST_ALIKE = 32
FORGETS_HOME = 1 << LONGEST_TALON  # In a kind, above its untracked cards.

# What may be wrong with a member.
SOUND, SPARE_BIT, OVER_A_KING, TOO_MANY_PASSES, TOO_MANY_KINDS, TOO_MANY_ALIKE = range(6)
TOO_MANY_DEALT, HOME_AND_NOT = range(6, 8)


class Members(NamedTuple):
    records: Ints
    table: Ints  # It has under 2^31 slots, and is never full.
    kinds: Longs  # MOST_KINDS of them, or fewer and then VACANT.


def kind_of(view: View) -> int:
    return view.untracked | (FORGETS_HOME if view.home == FORGOTTEN else 0)


def first_slot(table: Ints, view: View, kind: int) -> int:
    """Where the search begins for the members of a kind that may cover a view."""
    home = FORGOTTEN if kind & FORGETS_HOME else view.home
    mixed = 0
    for field in (kind, home, view.left & ~kind, view.dealt):
        mixed = ((mixed ^ (mixed >> 15) ^ field) * 0x61C88647) & 0xFFFFFFFF
    return (mixed * len(table)) >> 32


def next_slot(table: Ints, slot: int) -> int:
    return slot + 1 if slot + 1 < len(table) else 0


def fault_in(start: Start, records: Ints, member: int) -> int:
    """Has it the shape of a view of this game? It need not be one that play leads to."""
    if records[FIELDS * member + 1] >> 29 or records[FIELDS * member + 2] < 0:
        return SPARE_BIT
    view = view_at(records, member)
    if view.dealt >> 3 * start.rules.columns or (view.untracked | view.left) >> len(start.talon):
        return SPARE_BIT
    if view.passes > start.passes:
        return TOO_MANY_PASSES
    for suit in range(4):
        if view.home != FORGOTTEN and height_of(view, suit) > KING:
            return OVER_A_KING
    for column in range(start.rules.columns):
        if dealt_in(view.dealt, column) > dealt_in(start.dealt, column):
            return TOO_MANY_DEALT
    if view.home != FORGOTTEN:
        for column in range(start.rules.columns):
            for row in range(dealt_in(view.dealt, column)):
                if is_home(view, start.columns[MOST_DEALT * column + row]):
                    return HOME_AND_NOT
        for place in range(len(start.talon)):
            if (view.left >> place) & 1 and is_home(view, start.talon[place]):
                return HOME_AND_NOT
    return SOUND


def enter_kind(kinds: Longs, kind: int) -> bool:
    """Is there room for it?"""
    for number in range(MOST_KINDS):
        if kinds[number] == VACANT or kinds[number] == kind:
            kinds[number] = kind
            return True
    return False


def index_members(start: Start, members: Members, batch: Span) -> tuple[int, int, int]:
    """Enter these members in the table, up to the first with a fault.

    Returns that member and its fault, or else `last` and SOUND; and how many were not repeats.
    """
    (records, table, kinds), (first, last), distinct = members, batch, 0
    for member in range(first, last):
        fault = fault_in(start, records, member)
        if fault != SOUND:
            return member, fault, distinct
        view, alike = view_at(records, member), 0
        if not enter_kind(kinds, kind_of(view)):
            return member, TOO_MANY_KINDS, distinct
        slot = first_slot(table, view, kind_of(view))
        while table[slot] != VACANT and view_at(records, table[slot]) != view:
            alike += view_at(records, table[slot])[:4] == view[:4]
            slot = next_slot(table, slot)
        if alike == MOST_ALIKE:
            return member, TOO_MANY_ALIKE, distinct
        if table[slot] == VACANT:
            table[slot] = member
            distinct += 1
    return last, SOUND, distinct


def is_covered_in(start: Start, members: Members, view: View, kind: int) -> bool:
    records, table, _ = members
    slot = first_slot(table, view, kind)
    while table[slot] != VACANT and not covers(start, view_at(records, table[slot]), view):
        slot = next_slot(table, slot)
    return table[slot] != VACANT


def is_covered(start: Start, members: Members, view: View) -> bool:
    own = kind_of(view)
    if is_covered_in(start, members, view, own):  # The likeliest.
        return True
    for kind in members.kinds:
        if kind == VACANT:
            break
        if kind != own and own & ~kind == 0 and is_covered_in(start, members, view, kind):
            return True
    return False


def find_gap(start: Start, members: Members, state: Pass, afters: Ints, batch: Span) -> tuple[int, int]:
    """Look among these members, which it only reads, for one that is won or has a move out of the set.

    Returns that member, with WON or the number of a record in `afters`; or else `last` and CLOSED.
    """
    first, last = batch
    for member in range(first, last):
        view = view_at(members.records, member)
        if is_won(view):
            return member, WON
        for move in range(list_successors(start, view, state, afters)):
            after = view_at(afters, move)
            if not (covers(start, view, after) or is_covered(start, members, after)):
                return member, move
    return last, CLOSED
