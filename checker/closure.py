"""A certificate's set of positions, and the test that no move leads out of it.

`members` holds positions end to end. `table` finds a member by its hash, which only says where to
look: a position is a member only if it equals one in every place. The loops over members take a
range, so that the caller can show progress and be interrupted in between.
"""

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
    is_won,
    play,
    rule_against_putting,
    rule_against_taking,
    top,
    width,
    without,
)

VACANT = -1


def copy(rules: Rules, source: Ints, row: int, target: Ints, target_row: int) -> None:
    size = width(rules)
    for place in range(size):
        target[target_row * size + place] = source[row * size + place]


def sort_between(position: Ints, first: int, last: int) -> None:
    for place in range(first + 1, last):
        while place > first and position[place - 1] > position[place]:
            position[place - 1], position[place] = position[place], position[place - 1]
            place -= 1


def put_in_order(rules: Rules, position: Ints) -> None:
    """Sort the columns and the cells, so that positions that are equal up to their order become equal."""
    sort_between(position, 0, rules.columns)
    sort_between(position, rules.columns, first_foundation(rules))


def is_member_number(rules: Rules, members: Ints, member: int, position: Ints) -> bool:
    size = width(rules)
    differences = 0
    for place in range(size):
        differences |= members[member * size + place] ^ position[place]
    return differences == 0


def slot_for(rules: Rules, members: Ints, table: Ints, position: Ints) -> int:
    """The slot that holds an ordered position, or else the vacant one where it belongs.

    The table has under 2^31 slots, and is never full.
    """
    mixed = 0
    for place in range(width(rules)):
        mixed = ((mixed + position[place]) * 0x2F0B4C47) & 0xFFFFFFFF
    slot = (mixed * len(table)) >> 32
    while table[slot] != VACANT and not is_member_number(rules, members, table[slot], position):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


def index_members(rules: Rules, members: Ints, table: Ints, position: Ints, first: int, last: int) -> int:
    """Put members `first` up to `last` in order and in the table. Returns how many were not repeats."""
    distinct = 0
    for member in range(first, last):
        copy(rules, members, member, position, 0)
        put_in_order(rules, position)
        copy(rules, position, 0, members, member)
        slot = slot_for(rules, members, table, position)
        if table[slot] == VACANT:
            table[slot] = member
            distinct += 1
    return distinct


def only_reorders(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> bool:
    """Cell to cell, or a whole column to an empty one. These change nothing, and are not moves here."""
    if target >= first_foundation(rules) or (source < rules.columns) != (target < rules.columns):
        return False
    return position[target] == EMPTY and without(piles, position[source], count) == EMPTY


def list_moves(rules: Rules, piles: Ints, position: Ints, moves: Ints) -> int:
    """Write each legal move to `moves` as source, target and count. Returns how many there are."""
    found = 0
    for source in range(first_foundation(rules)):
        count = 1
        while rule_against_taking(rules, piles, position[source], count) == LEGAL:
            card = top(piles, without(piles, position[source], count - 1))
            for target in range(width(rules)):
                if (
                    rule_against_putting(rules, piles, position, card, count, target) == LEGAL
                    and target != source
                    and not only_reorders(rules, piles, position, source, target, count)
                ):
                    moves[3 * found], moves[3 * found + 1], moves[3 * found + 2] = source, target, count
                    found += 1
            count += 1
    return found


def most_moves(rules: Rules) -> int:
    """A bound on what `list_moves` finds, in any position."""
    return first_foundation(rules) * KING * width(rules)


def is_soundly_blind(rules: Rules) -> bool:
    """Building by suit reads the suit, so there no class may be blind."""
    return rules.blind == 0 or rules.build != BY_SUIT


CLOSED, WON = -1, -2


def find_gap(
    rules: Rules,
    piles: Ints,
    members: Ints,
    table: Ints,
    position: Ints,
    after: Ints,
    moves: Ints,
    first: int,
    last: int,
) -> tuple[int, int]:
    """Look among members `first` up to `last` for one that is won or has a move out of the set.

    Returns that member, which is left in `position`, with WON or the move's number in `moves`;
    or `last` and CLOSED. Only a move out of the set adds piles, so room for one move is enough.
    """
    for member in range(first, last):
        copy(rules, members, member, position, 0)
        if is_won(rules, position):
            return member, WON
        for move in range(list_moves(rules, piles, position, moves)):
            copy(rules, position, 0, after, 0)
            play(rules, piles, after, moves[3 * move], moves[3 * move + 1], moves[3 * move + 2])
            put_in_order(rules, after)
            if table[slot_for(rules, members, table, after)] == VACANT:
                return member, move
    return last, CLOSED


# The binary form lists each member after the start as one step from an earlier one, in 16 bits.
# It only names the members: nothing that is checked depends on how a set was written down.

STACK_DEPTH = 64
MOVE, POP, PUSH = (1 << 14) - 1, 1 << 14, 1 << 15


def move_of(code: int) -> tuple[int, int, int]:
    return code & 31, (code >> 5) & 31, code >> 10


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
        copy(rules, position, 0, members, first + done)
        if step & POP:
            depth -= 1
        if step & PUSH:
            copy(rules, position, 0, stack, depth)
            depth += 1
    return len(steps), depth
