"""The rules of columns and cells, which every card game here has.

A position is a row of integers, one for each place. It begins with the pile in each column, the pile in each
cell, and the number of cards on each foundation, in the order C D H S. A move takes the last `count` cards
from the place `source` to the place `target`.
"""

from typing import NamedTuple

from surecell.checker.core.cards import (
    BLACK,
    EMPTY,
    KING,
    RED,
    Ints,
    class_of,
    is_red,
    rank_of,
    suit_of,
    top,
    without,
)
from surecell.checker.core.forms import FREECELL_SETTINGS, PATIENCE_SETTINGS

BY_COLOUR, BY_SUIT, BY_RANK = range(3)
ANY_CARD, KINGS_ONLY, NO_CARD = range(3)
LIMITED, UNLIMITED = range(2)

# What is said of a move: that it is legal, or the rule that it breaks.
LEGAL, NO_SUCH_PLACE, SAME_PLACE = range(3)
OFF_FOUNDATION, TOO_FEW_CARDS, RUN_UNDER_LIMITED, NOT_A_RUN = range(3, 7)  # Against taking cards.
RUN_NOT_TO_COLUMN, CELL_TAKEN, NOT_NEXT_HOME, DOES_NOT_BUILD, MAY_NOT_FILL = range(7, 12)  # And putting them.


class Rules(NamedTuple):
    columns: int
    cells: int
    build: int
    empty_column: int
    sequence_move: int
    blind: int  # Bit class_of(card) is set if that card loses its suit when it moves.
    forced: int = 0


def rules_from(settings: dict[str, str], blind: int = 0, forced: bool = False) -> Rules:
    numbers = (PATIENCE_SETTINGS[name].index(settings[name]) for name in FREECELL_SETTINGS)
    return Rules._make([*numbers, blind, int(forced)])


def first_foundation(rules: Rules) -> int:
    return rules.columns + rules.cells


def as_moved(rules: Rules, card: int) -> int:
    """The card as it lands in a cell or a column."""
    if (rules.blind >> class_of(card)) & 1:
        return 8 * rank_of(card) + (RED if is_red(card) else BLACK)
    return card


def builds_on(rules: Rules, card: int, parent: int) -> bool:
    if rank_of(card) + 1 != rank_of(parent):
        return False
    if rules.build == BY_COLOUR:
        return is_red(card) != is_red(parent)
    if rules.build == BY_SUIT:
        return suit_of(card) == suit_of(parent)
    return True


def rule_against_placing(
    rules: Rules, piles: Ints, position: Ints, card: int, count: int, target: int
) -> int:
    """The rule against putting `count` cards, of which `card` lands first, on a column or a cell."""
    if target >= rules.columns:
        if count > 1:
            return RUN_NOT_TO_COLUMN
        return LEGAL if position[target] == EMPTY else CELL_TAKEN
    if position[target] != EMPTY:
        return LEGAL if builds_on(rules, card, top(piles, position[target])) else DOES_NOT_BUILD
    if rules.empty_column == KINGS_ONLY:
        return LEGAL if rank_of(card) == KING else MAY_NOT_FILL
    return LEGAL if rules.empty_column == ANY_CARD else MAY_NOT_FILL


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


def only_reorders(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> bool:
    """Cell to cell, or a whole column to an empty one. These change nothing, and are not moves here."""
    if target >= first_foundation(rules) or (source < rules.columns) != (target < rules.columns):
        return False
    return position[target] == EMPTY and without(piles, position[source], count) == EMPTY


def sort_between(position: Ints, first: int, last: int) -> None:
    for place in range(first + 1, last):
        while place > first and position[place - 1] > position[place]:
            position[place - 1], position[place] = position[place], position[place - 1]
            place -= 1
