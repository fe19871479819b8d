"""FreeCell as the closure check wants it: every move of a position, or the safe ones, and its record."""

from typing import NamedTuple

from surecell.checker.core.cards import EMPTY, KING, Ints, rank_of, top, without
from surecell.checker.core.closure import NO_MORE, Functions, Packing, copy, loops_over
from surecell.checker.core.tableau import (
    BY_SUIT,
    LEGAL,
    Rules,
    first_foundation,
    only_reorders,
    ranks_taken,
    sort_between,
)
from surecell.checker.freecell.rules import (
    broken_rule,
    goes_home,
    is_safe,
    is_won,
    play,
    rule_against_putting,
    rule_against_taking,
    width,
)

NO_PLACE = -1
POP, PUSH = 1 << 14, 1 << 15


def code_of(source: int, target: int, count: int) -> int:
    return source + (target << 5) + (count << 10)


def move_of(code: int) -> tuple[int, int, int]:
    return code & 31, (code >> 5) & 31, code >> 10


def is_soundly_blind(rules: Rules) -> bool:
    """Building by suit reads the suit, so there no class may be blind."""
    return rules.blind == 0 or rules.build != BY_SUIT


def put_in_order(rules: Rules, position: Ints) -> None:
    """Sort the columns and the cells, so that positions that are equal up to their order become equal."""
    sort_between(position, 0, rules.columns)
    sort_between(position, rules.columns, first_foundation(rules))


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
                        moves[found] = code_of(source, target, count)
                        found += 1
            count += 1
    return found


def list_moves(rules: Rules, piles: Ints, position: Ints, moves: Ints) -> int:
    """Write the code of each legal move to `moves`. Returns how many there are."""
    found = add_moves(rules, piles, position, 0, rules.columns, moves, 0)
    found = add_moves(rules, piles, position, rules.columns, first_foundation(rules), moves, found)
    return add_moves(rules, piles, position, first_foundation(rules), width(rules), moves, found)


def most_moves(rules: Rules) -> int:
    """A bound on what `list_moves` finds, in any position."""
    return first_foundation(rules) * KING * width(rules)


def safe_place(rules: Rules, piles: Ints, position: Ints, skipped: int) -> int:
    """If safe moves are forced, the first place with a safe card after so many such. Else NO_PLACE."""
    if rules.forced:
        for source in range(first_foundation(rules)):
            if position[source] != EMPTY and is_safe(rules, piles, position, top(piles, position[source])):
                if skipped == 0:
                    return source
                skipped -= 1
    return NO_PLACE


class Settings(NamedTuple):
    rules: Rules
    piles: Ints  # Of the moves from a member, only one that leads out of the set, and not home, adds any.


def list_needed(settings: Settings, position: Ints, choice: int, moves: Ints) -> int:
    """The moves home of any one safe card will do, and a suitless one may have two. Else all are needed."""
    rules, piles, found = settings.rules, settings.piles, 0
    source = safe_place(rules, piles, position, choice)
    if source == NO_PLACE:
        return list_moves(rules, piles, position, moves) if choice == 0 else NO_MORE
    for suit in range(4):
        if goes_home(rules, piles, position, top(piles, position[source]), suit):
            moves[found] = code_of(source, first_foundation(rules) + suit, 1)
            found += 1
    return found


def is_legal(settings: Settings, position: Ints, move: int, _: Ints) -> bool:
    source, target, count = move_of(move)
    return broken_rule(settings.rules, settings.piles, position, source, target, count) == LEGAL


def play_code(settings: Settings, position: Ints, move: int, after: Ints) -> None:
    source, target, count = move_of(move)
    copy(width(settings.rules), position, 0, after, 0)
    play(settings.rules, settings.piles, after, source, target, count)


def canonical(settings: Settings, position: Ints, _: Ints) -> Ints:
    put_in_order(settings.rules, position)
    return position


def has_won(settings: Settings, position: Ints) -> bool:
    return is_won(settings.rules, position)


# A record has a field for each column, and then the other places, four to a field.
# Those fit in 7 bits, since a cell's pile is a card's code and a foundation counts to 13.


def record_size(settings: Settings, _: Ints) -> int:
    return settings.rules.columns + (settings.rules.cells + 7) // 4


def write_record(settings: Settings, position: Ints, records: Ints, number: int) -> None:
    columns, size = settings.rules.columns, record_size(settings, position)
    for field in range(size):
        records[number * size + field] = position[field] if field < columns else 0
    for small in range(settings.rules.cells + 4):
        records[number * size + columns + small // 4] |= position[columns + small] << 7 * (small % 4)


def read_record(settings: Settings, records: Ints, number: int, position: Ints) -> None:
    columns, first = settings.rules.columns, number * record_size(settings, position)
    for column in range(columns):
        position[column] = records[first + column]
    for small in range(settings.rules.cells + 4):
        position[columns + small] = (records[first + columns + small // 4] >> 7 * (small % 4)) & 127


PACKING = Packing(record_size, write_record, read_record)
FUNCTIONS = Functions(list_needed, is_legal, play_code, canonical, has_won, PACKING, pop=POP)
LOOPS = loops_over(FUNCTIONS)
