"""FreeCell's rules. A position ends with its four foundations."""

from surecell.checker.core import tableau
from surecell.checker.core.cards import (
    BLACK,
    EMPTY,
    KING,
    Ints,
    is_red,
    rank_of,
    suit_of,
    top,
    under,
    with_card,
    without,
)
from surecell.checker.core.tableau import LEGAL, Rules, as_moved, builds_on, first_foundation


def width(rules: Rules) -> int:
    return rules.columns + rules.cells + 4


def is_showing(rules: Rules, piles: Ints, position: Ints, card: int) -> bool:
    """Is this card, with its suit, in a column or a cell?"""
    for place in range(first_foundation(rules)):
        pile = position[place]
        while pile != EMPTY:
            if top(piles, pile) == card:
                return True
            pile = under(piles, pile)
    return False


def goes_home(rules: Rules, piles: Ints, position: Ints, card: int, suit: int) -> bool:
    """May the card go to this suit's foundation? A suitless one may stand for a card that is not showing."""
    if rank_of(card) != position[first_foundation(rules) + suit] + 1:
        return False
    awaited = 8 * rank_of(card) + suit
    if suit_of(card) < BLACK:
        return card == awaited
    return is_red(card) == is_red(awaited) and not is_showing(rules, piles, position, awaited)


def is_safe(rules: Rules, piles: Ints, position: Ints, card: int) -> bool:
    """May the card go home, with no card out that could be built on it?

    A suitless card is not safe while a foundation of its colour waits for a lower rank.
    """
    may_go = False
    for suit in range(4):
        lower = 8 * (rank_of(card) - 1) + suit
        if position[first_foundation(rules) + suit] < rank_of(lower) and (
            builds_on(rules, lower, card) or (suit_of(card) >= BLACK and is_red(lower) == is_red(card))
        ):
            return False
        may_go = may_go or goes_home(rules, piles, position, card, suit)
    return may_go


def rule_against_taking(rules: Rules, piles: Ints, pile: int, count: int) -> int:
    if count < 1 or pile == EMPTY:
        return tableau.TOO_FEW_CARDS
    if count > 1 and rules.sequence_move != tableau.UNLIMITED:
        return tableau.RUN_UNDER_LIMITED
    for _ in range(count - 1):
        rest = under(piles, pile)
        if rest == EMPTY:
            return tableau.TOO_FEW_CARDS
        if not builds_on(rules, top(piles, pile), top(piles, rest)):
            return tableau.NOT_A_RUN
        pile = rest
    return LEGAL


def rule_against_putting(
    rules: Rules, piles: Ints, position: Ints, card: int, count: int, target: int
) -> int:
    """The rule against putting `count` cards, of which `card` lands first, on `target`."""
    if target < first_foundation(rules):
        return tableau.rule_against_placing(rules, piles, position, card, count, target)
    if count > 1:
        return tableau.RUN_NOT_TO_COLUMN
    suit = target - first_foundation(rules)
    return LEGAL if goes_home(rules, piles, position, card, suit) else tableau.NOT_NEXT_HOME


def broken_rule(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> int:
    """The rule that a move breaks, or LEGAL. The three numbers may be anything."""
    if not (0 <= source < width(rules) and 0 <= target < width(rules)):
        return tableau.NO_SUCH_PLACE
    if source >= first_foundation(rules):
        return tableau.OFF_FOUNDATION
    if source == target:
        return tableau.SAME_PLACE
    rule = rule_against_taking(rules, piles, position[source], count)
    if rule != LEGAL:
        return rule
    card = top(piles, without(piles, position[source], count - 1))
    return rule_against_putting(rules, piles, position, card, count, target)


def play(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> None:
    """Make a legal move. It adds at most 13 piles, since no run is longer."""
    if target >= first_foundation(rules):
        position[target] += 1
    else:
        for above in range(count - 1, -1, -1):
            card = top(piles, without(piles, position[source], above))
            position[target] = with_card(piles, position[target], as_moved(rules, card))
    position[source] = without(piles, position[source], count)


def is_won(rules: Rules, position: Ints) -> bool:
    home = first_foundation(rules)
    return position[home] + position[home + 1] + position[home + 2] + position[home + 3] == 4 * KING
