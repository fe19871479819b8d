"""A certificate's set of positions, and the test that no move leads out of it.

`members` holds positions end to end, each as a record. `table` finds a member by its hash, which only
says where to look: a position is a member only if its record equals one in every field. The loops over
members take a range, so that the caller can show progress and be interrupted in between.
"""

from typing import NamedTuple

from surecell.checker.rules import (
    BY_SUIT,
    EMPTY,
    KING,
    LEGAL,
    Codes,
    Ints,
    Rules,
    broken_rule,
    first_foundation,
    goes_home,
    is_safe,
    is_won,
    play,
    rank_of,
    rule_against_putting,
    rule_against_taking,
    top,
    width,
    without,
    zeros,
)

VACANT = -1


def copy(rules: Rules, source: Ints, row: int, target: Ints, target_row: int) -> None:
    size = width(rules)
    for place in range(size):
        target[target_row * size + place] = source[row * size + place]


# A record is a position in less room: a field for each column, and then the other places, four to a field.
# Those fit in 7 bits, since a cell's pile is a card's code and a foundation counts to 13.


def record_size(rules: Rules) -> int:
    return rules.columns + (rules.cells + 7) // 4


def record_of(rules: Rules, position: Ints) -> Ints:
    record = zeros(record_size(rules))
    write_record(rules, position, record, 0)
    return record


def write_record(rules: Rules, position: Ints, records: Ints, number: int) -> None:
    first = number * record_size(rules)
    for field in range(record_size(rules)):
        records[first + field] = position[field] if field < rules.columns else 0
    for small in range(rules.cells + 4):
        records[first + rules.columns + small // 4] |= position[rules.columns + small] << 7 * (small % 4)


def read_record(rules: Rules, records: Ints, number: int, position: Ints) -> None:
    first = number * record_size(rules)
    for column in range(rules.columns):
        position[column] = records[first + column]
    for small in range(rules.cells + 4):
        position[rules.columns + small] = (
            records[first + rules.columns + small // 4] >> 7 * (small % 4)
        ) & 127


def sort_between(position: Ints, first: int, last: int) -> None:
    for place in range(first + 1, last):
        while place > first and position[place - 1] > position[place]:
            position[place - 1], position[place] = position[place], position[place - 1]
            place -= 1


def put_in_order(rules: Rules, position: Ints) -> None:
    """Sort the columns and the cells, so that positions that are equal up to their order become equal."""
    sort_between(position, 0, rules.columns)
    sort_between(position, rules.columns, first_foundation(rules))


def first_slot(rules: Rules, table: Ints, records: Ints, number: int) -> int:
    """Where the search for a record begins. The table has under 2^31 slots, and is never full."""
    mixed, size = 0, record_size(rules)
    for field in range(size):
        mixed = ((mixed + records[number * size + field]) * 0x2F0B4C47) & 0xFFFFFFFF
    return (mixed * len(table)) >> 32


def is_member_number(rules: Rules, members: Ints, member: int, records: Ints, number: int) -> bool:
    differences, size = 0, record_size(rules)
    for field in range(size):
        differences |= members[member * size + field] ^ records[number * size + field]
    return differences == 0


def slot_for(rules: Rules, members: Ints, table: Ints, records: Ints, number: int, slot: int) -> int:
    """From a record's first slot, the one that holds it, or else the vacant one where it belongs."""
    while table[slot] != VACANT and not is_member_number(rules, members, table[slot], records, number):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


def member_like(rules: Rules, members: Ints, table: Ints, records: Ints, number: int) -> int:
    """The member that equals a record, or VACANT."""
    return table[slot_for(rules, members, table, records, number, first_slot(rules, table, records, number))]


def index_members(
    rules: Rules, members: Ints, table: Ints, position: Ints, slots: Ints, first: int, last: int
) -> int:
    """Put members `first` up to `last` in order and in the table. Returns how many were not repeats."""
    for member in range(first, last):
        read_record(rules, members, member, position)
        put_in_order(rules, position)
        write_record(rules, position, members, member)
        slots[member - first] = first_slot(rules, table, members, member)
    # In a short loop of their own, look-ups wait for memory together and not in turn.
    distinct = 0
    for member in range(first, last):
        slot = slot_for(rules, members, table, members, member, slots[member - first])
        if table[slot] == VACANT:
            table[slot] = member
            distinct += 1
    return distinct


def only_reorders(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> bool:
    """Cell to cell, or a whole column to an empty one. These change nothing, and are not moves here."""
    if target >= first_foundation(rules) or (source < rules.columns) != (target < rules.columns):
        return False
    return position[target] == EMPTY and without(piles, position[source], count) == EMPTY


def ranks_taken(rules: Rules, piles: Ints, position: Ints, first: int, last: int) -> int:
    """Bit r is clear only if none of the places `first` up to `last` takes any card of rank r."""
    ranks = 0
    for place in range(first, last):
        if place >= first_foundation(rules):
            ranks |= 2 << position[place]
        elif position[place] == EMPTY:
            ranks |= (2 << KING) - 1
        elif place < rules.columns:
            ranks |= 1 << (rank_of(top(piles, position[place])) - 1)
    return ranks


def add_moves(
    rules: Rules, piles: Ints, position: Ints, first: int, last: int, moves: Ints, found: int
) -> int:
    """Add the moves to places `first` up to `last` to the `found` in `moves`. Returns how many that makes."""
    ranks = ranks_taken(rules, piles, position, first, last)
    for source in range(first_foundation(rules)):
        count = 1
        while ranks and rule_against_taking(rules, piles, position[source], count) == LEGAL:
            card = top(piles, without(piles, position[source], count - 1))
            if (ranks >> rank_of(card)) & 1:
                for target in range(first, last):
                    if (
                        rule_against_putting(rules, piles, position, card, count, target) == LEGAL
                        and target != source
                        and not only_reorders(rules, piles, position, source, target, count)
                    ):
                        moves[3 * found], moves[3 * found + 1], moves[3 * found + 2] = source, target, count
                        found += 1
            count += 1
    return found


def list_moves(rules: Rules, piles: Ints, position: Ints, moves: Ints) -> int:
    """Write each legal move to `moves` as source, target and count. Returns how many there are."""
    found = add_moves(rules, piles, position, 0, rules.columns, moves, 0)
    found = add_moves(rules, piles, position, rules.columns, first_foundation(rules), moves, found)
    return add_moves(rules, piles, position, first_foundation(rules), width(rules), moves, found)


NO_PLACE = -1


def next_safe(rules: Rules, piles: Ints, position: Ints, first: int) -> int:
    """If safe moves are forced, the first place from `first` on that has a safe card. Else NO_PLACE."""
    if rules.forced:
        for source in range(first, first_foundation(rules)):
            if position[source] != EMPTY and is_safe(rules, piles, position, top(piles, position[source])):
                return source
    return NO_PLACE


def list_needed(rules: Rules, piles: Ints, position: Ints, source: int, moves: Ints) -> int:
    """List the moves home of the safe card at `source`, two at most; or with NO_PLACE, every move."""
    if source == NO_PLACE:
        return list_moves(rules, piles, position, moves)
    found = 0
    for suit in range(4):
        if goes_home(rules, piles, position, top(piles, position[source]), suit):
            target = first_foundation(rules) + suit
            moves[3 * found], moves[3 * found + 1], moves[3 * found + 2] = source, target, 1
            found += 1
    return found


def most_moves(rules: Rules) -> int:
    """A bound on what `list_moves` finds, in any position."""
    return first_foundation(rules) * KING * width(rules)


def is_soundly_blind(rules: Rules) -> bool:
    """Building by suit reads the suit, so there no class may be blind."""
    return rules.blind == 0 or rules.build != BY_SUIT


CLOSED, WON = -1, -2


class Room(NamedTuple):
    """What `find_gap` writes to, beside the piles. The last three have room for every move of a position."""

    position: Ints
    after: Ints
    moves: Ints
    records: Ints
    slots: Ints


def new_room(rules: Rules) -> Room:
    most = most_moves(rules)
    return Room(*map(zeros, (width(rules), width(rules), 3 * most, record_size(rules) * most, most)))


def look_up_moves(rules: Rules, piles: Ints, members: Ints, table: Ints, room: Room, found: int) -> None:
    """For each move in the room, write the record that it leads to, and in `slots` its member or VACANT."""
    position, after, moves, records, slots = room
    for move in range(found):
        copy(rules, position, 0, after, 0)
        play(rules, piles, after, moves[3 * move], moves[3 * move + 1], moves[3 * move + 2])
        put_in_order(rules, after)
        write_record(rules, after, records, move)
        slots[move] = first_slot(rules, table, records, move)
    for move in range(found):
        slots[move] = table[slot_for(rules, members, table, records, move, slots[move])]


def first_move_out(rules: Rules, piles: Ints, members: Ints, table: Ints, room: Room, found: int) -> int:
    """The code of the first of the moves in the room that leads out of the set, or CLOSED."""
    look_up_moves(rules, piles, members, table, room, found)
    for move in range(found):
        if room.slots[move] == VACANT:
            return code_of(room.moves, move)
    return CLOSED


def find_gap(
    rules: Rules, piles: Ints, members: Ints, table: Ints, room: Room, first: int, last: int
) -> tuple[int, int]:
    """Look among members `first` up to `last` for one that is won or has a move out of the set.

    Returns that member, with WON or the move's code; or `last` and CLOSED. It only reads `members` and
    `table`. Only a move out of the set, and not home, adds piles, so room for one member's will do.
    """
    for member in range(first, last):
        read_record(rules, members, member, room.position)
        if is_won(rules, room.position):
            return member, WON
        safe = next_safe(rules, piles, room.position, 0)
        while True:
            found = list_needed(rules, piles, room.position, safe, room.moves)
            move = first_move_out(rules, piles, members, table, room, found)
            if move == CLOSED:
                break
            safe = next_safe(rules, piles, room.position, safe + 1)  # Any one safe card will do.
            if safe == NO_PLACE:
                return member, move
    return last, CLOSED


# The binary form lists each member after the start as one step from an earlier one, in 16 bits.
# It only names the members: nothing that is checked depends on how a set was written down.

STACK_DEPTH = 64
MOVE, POP, PUSH = (1 << 14) - 1, 1 << 14, 1 << 15


def move_of(code: int) -> tuple[int, int, int]:
    return code & 31, (code >> 5) & 31, code >> 10


def code_of(moves: Ints, move: int) -> int:
    return moves[3 * move] + (moves[3 * move + 1] << 5) + (moves[3 * move + 2] << 10)


def follow_steps(
    rules: Rules,
    piles: Ints,
    members: Ints,
    first: int,
    steps: Codes,
    stack: Ints,
    depth: int,
    position: Ints,
) -> tuple[int, int]:
    """Write one member for each step, from member `first` on. `stack` holds `depth` positions.

    A step is a legal move from the position on top of the stack. It may then pop that position, and
    may push the new one. Returns how many steps could be followed, and the stack's depth after them.
    """
    for done in range(len(steps)):
        step = steps[done]
        source, target, count = move_of(step & MOVE)
        if not 0 < depth < STACK_DEPTH:
            return done, depth
        copy(rules, stack, depth - 1, position, 0)
        if broken_rule(rules, piles, position, source, target, count) != LEGAL:
            return done, depth
        play(rules, piles, position, source, target, count)
        write_record(rules, position, members, first + done)
        if step & POP:
            depth -= 1
        if step & PUSH:
            copy(rules, position, 0, stack, depth)
            depth += 1
    return len(steps), depth
