"""The loops over many numbered deals, each of which the checker deals itself. numbered.py calls them.

`codes` is the evidence of all the deals end to end, in 16-bit words. Both loops return the first
deal whose evidence fails, or else the number of deals.
"""

from surecell.checker import closure, rules as game
from surecell.checker.rules import Codes, Ints, Longs, Rules

FORCED = 1 << 28  # Beside the bits of the blind classes, it says that safe moves are forced.


def deal_afresh(rules: Rules, fresh: Ints, piles: Ints, position: Ints, number: int, deck: Ints) -> None:
    for field in range(len(fresh)):
        piles[field] = fresh[field]
    game.deal(rules, piles, position, number, deck)


def first_unwon(
    rules: Rules,
    deals: Longs,
    sizes: Longs,
    codes: Codes,
    fresh: Ints,
    piles: Ints,
    position: Ints,
    deck: Ints,
    moves: Ints,
) -> int:
    """A deal's evidence is a word for each of its `size` moves."""
    first = 0
    for entry in range(len(deals)):
        deal_afresh(rules, fresh, piles, position, deals[entry], deck)
        for move in range(sizes[entry]):
            moves[3 * move], moves[3 * move + 1], moves[3 * move + 2] = closure.move_of(codes[first + move])
        if game.replay(rules, piles, position, moves, 0, sizes[entry])[1] != game.LEGAL:
            return entry
        first += sizes[entry]
    return len(deals)


def first_unclosed(
    exact: Rules,
    deals: Longs,
    sizes: Longs,
    codes: Codes,
    fresh: Ints,
    piles: Ints,
    position: Ints,
    deck: Ints,
    room: closure.Room,
    members: Ints,
    slots: Ints,
    largest_table: Ints,
    stack: Ints,
) -> int:
    """A deal's evidence is two words of bits, and a step to each of `size` members but one."""
    first = 0
    for entry in range(len(deals)):
        size, bits = sizes[entry], (codes[first] & 0xFFFF) | (codes[first + 1] << 16)
        columns, cells, build, empty_column, sequence_move, _, _ = exact
        forced = 1 if bits & FORCED else 0
        rules = Rules(columns, cells, build, empty_column, sequence_move, bits & ~FORCED, forced)
        steps, table = codes[first + 2 : first + size + 1], largest_table[: 2 * size + 1]
        for slot in range(len(table)):
            table[slot] = closure.VACANT
        deal_afresh(rules, fresh, piles, position, deals[entry], deck)
        closure.write_record(rules, position, members, 0)  # So the start is a member.
        closure.copy(rules, position, 0, stack, 0)
        if not (
            closure.is_soundly_blind(rules)
            and closure.follow_steps(rules, piles, members, 1, steps, stack, 1, position)[0] == size - 1
            and closure.index_members(rules, members, table, position, slots, 0, size) == size
            and closure.find_gap(rules, piles, members, table, room, 0, size)[1] == closure.CLOSED
        ):
            return entry
        first += size + 1
    return len(deals)
