"""The closure check, for every game: the long loops over a certificate's members.

A position is a row of integers, and a move one integer. A member is kept as a record, which is its row or a
packing of it, and `records` holds them end to end. `table` finds one by its hash, which only says where to
look: a position is a member only if its record equals one in every field.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from surecell.checker.core.cards import Ints
from surecell.checker.core.steps import follower_of

VACANT = -1  # In the table.
NO_MORE = -1  # From `list_moves`.
CLOSED, WON = -1, -2  # From `find_gap`, in place of a move.


def copy(size: int, source: Ints, number: int, target: Ints, target_number: int) -> None:
    for field in range(size):
        target[target_number * size + field] = source[number * size + field]


def row_size(settings: Any, row: Ints) -> int:
    return len(row)


def store_row(settings: Any, row: Ints, records: Ints, number: int) -> None:
    copy(len(row), row, 0, records, number)


def load_row(settings: Any, records: Ints, number: int, row: Ints) -> None:
    copy(len(row), records, number, row, 0)


class Packing(NamedTuple):
    """Between rows and records. Equal records must be equal rows."""

    size: Callable[..., int] = row_size
    store: Callable[..., None] = store_row
    load: Callable[..., None] = load_row


class Members(NamedTuple):
    records: Ints
    table: Ints


def is_member(settings: Any, members: Members, reached: Ints, number: int, found: int) -> bool:
    """May a move lead to this record of `reached`? `found` is the member that equals it, or VACANT."""
    return found != VACANT


class Functions(NamedTuple):
    """A game's rules, which are trusted. Each takes first the game's `settings`, which are only handed on.

    `list_moves` writes the moves that must not lead out of the set, and returns how many there are. A game
    may offer several such lists, of which any one will do: `choice` counts them, up to NO_MORE.
    """

    list_moves: Callable[..., int]  # (row, choice, moves)
    is_legal: Callable[..., bool]  # (row, any number, spare moves)
    play: Callable[..., None]  # (row, legal move, after)
    canonical: Callable[..., Ints]  # (row, spare row): in either, the form that all its reorderings share.
    is_won: Callable[..., bool]  # (row)
    packing: Packing = Packing()
    is_covered: Callable[..., bool] = is_member
    pop: int = 1 << 29  # A step's lowest bit above its move. The next one is for a push.


class Scratch(NamedTuple):
    """What the loops write to. The last three have space for every move of a position."""

    row: Ints
    after: Ints
    spare: Ints
    reached: Ints
    moves: Ints
    slots: Ints


def first_slot(size: int, table: Ints, records: Ints, number: int) -> int:
    """Where the search for a record begins. The table has under 2^31 slots, and is never full."""
    mixed = 0
    for field in range(size):
        mixed = ((mixed + records[number * size + field]) * 0x2F0B4C47) & 0xFFFFFFFF
    return (mixed * len(table)) >> 32


def are_equal(size: int, records: Ints, number: int, others: Ints, other: int) -> bool:
    differences = 0
    for field in range(size):
        differences |= records[number * size + field] ^ others[other * size + field]
    return differences == 0


def slot_for(size: int, members: Members, others: Ints, other: int, slot: int) -> int:
    """From a record's first slot, the one that holds it, or else the vacant one where it belongs."""
    records, table = members
    while table[slot] != VACANT and not are_equal(size, records, table[slot], others, other):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


Span = tuple[int, int]  # A first member, and the one after the last.


class Loops(NamedTuple):
    """Each takes (settings, members, scratch, batch), and does little enough for progress to be shown."""

    follow_steps: Callable[..., tuple[int, int]]
    index_members: Callable[..., int]
    find_gap: Callable[..., tuple[int, int]]


def loops_over(functions: Functions) -> Loops:
    list_moves, _, play, canonical, is_won, (size_of, store, load), is_covered, _ = functions

    def index_members(settings: Any, members: Members, scratch: Scratch, batch: Span) -> int:
        """Make these members canonical, and enter them in the table. Returns how many were not repeats."""
        (records, table), (row, _, spare, _, _, slots), (first, last) = members, scratch, batch
        size, distinct = size_of(settings, row), 0
        for member in range(first, last):
            load(settings, records, member, row)
            store(settings, canonical(settings, row, spare), records, member)
            slots[member - first] = first_slot(size, table, records, member)
        # In a short loop of their own, look-ups wait for memory together and not in turn.
        for member in range(first, last):
            slots[member - first] = slot = slot_for(size, members, records, member, slots[member - first])
            if table[slot] == VACANT:
                table[slot] = member
                distinct += 1
        return distinct

    def first_move_out(settings: Any, members: Members, scratch: Scratch, count: int) -> int:
        """The first of the listed moves that leads out of the set, or CLOSED."""
        (_, table), (row, after, spare, reached, moves, slots) = members, scratch
        size = size_of(settings, row)
        for move in range(count):
            play(settings, row, moves[move], after)
            store(settings, canonical(settings, after, spare), reached, move)
            slots[move] = first_slot(size, table, reached, move)
        for move in range(count):
            found = table[slot_for(size, members, reached, move, slots[move])]
            if not is_covered(settings, members, reached, move, found):
                return moves[move]
        return CLOSED

    def find_gap(settings: Any, members: Members, scratch: Scratch, batch: Span) -> tuple[int, int]:
        """Look among these members, which it only reads, for one that is won or has a move out of the set.

        Returns that member, which is then in `row`, with WON or the move; or else `last` and CLOSED.
        """
        (records, _), (row, _, _, _, moves, _), (first, last) = members, scratch, batch
        for member in range(first, last):
            load(settings, records, member, row)
            if is_won(settings, row):
                return member, WON
            choice, gap = 0, WON  # Anything but CLOSED, until a list of moves has passed.
            while gap != CLOSED:
                count = list_moves(settings, row, choice, moves)
                if count == NO_MORE:
                    return member, gap
                choice, gap = choice + 1, first_move_out(settings, members, scratch, count)
        return last, CLOSED

    return Loops(follower_of(functions), index_members, find_gap)
