"""The rules of the patiences, as the checker knows them. Columns and cells are as in core/tableau.py.

A position is a row of integers, one for each place: the pile in each column, the pile in each cell, the
number of cards on each foundation, the stock and the waste. The foundations are C D H S, and with two
decks a second four, which are never the higher. The stock's top card is the next to be drawn.
"""

from typing import NamedTuple

from surecell.checker.core import tableau
from surecell.checker.core.cards import (
    BLACK,
    EMPTY,
    FACE_DOWN,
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
from surecell.checker.core.tableau import LEGAL, LIMITED

ONE_SUIT, FACE_UP = 2, 3  # After LIMITED and UNLIMITED.
NO_STOCK, DRAW_ONE, DRAW_THREE, DEAL = range(4)
STAY, WORRY_BACK, WHOLE_SUITS = range(3)


class Rules(NamedTuple):
    tableau: tableau.Rules  # Nothing is ever forced.
    decks: int
    stock: int
    foundations: int


# Places


def first_foundation(rules: Rules) -> int:
    return tableau.first_foundation(rules.tableau)


def stock(rules: Rules) -> int:
    return first_foundation(rules) + 4 * rules.decks


def waste(rules: Rules) -> int:
    return stock(rules) + 1


def width(rules: Rules) -> int:
    """As a move's target, this stands for every column."""
    return stock(rules) + 2


def is_foundation(rules: Rules, place: int) -> bool:
    return first_foundation(rules) <= place < stock(rules)


def suit_at(rules: Rules, foundation: int) -> int:
    return (foundation - first_foundation(rules)) % 4


def card_at(rules: Rules, piles: Ints, position: Ints, source: int, count: int) -> int:
    """The most buried of the last `count` cards of a place, which may be taken."""
    if is_foundation(rules, source):
        return 8 * position[source] + suit_at(rules, source)
    return top(piles, without(piles, position[source], count - 1))


# Moves, and the rules that they may break beside those of core/tableau.py

(
    NO_SUCH_TURN,
    NOTHING_TO_TURN,
    STOCK_NOT_EMPTY,
    ONE_AT_A_TIME,
    NOT_FACE_UP,
    NOT_ONE_SUIT,
    NOT_A_WHOLE_SUIT,
) = range(tableau.MAY_NOT_FILL + 1, tableau.MAY_NOT_FILL + 8)


def rule_against_turning(rules: Rules, position: Ints, source: int, target: int, count: int) -> int:
    """A draw is from the stock to the waste, a redeal is back, and a deal is to the columns."""
    is_drawn = rules.stock == DRAW_ONE or rules.stock == DRAW_THREE
    draw = is_drawn and source == stock(rules) and target == waste(rules)
    redeal = is_drawn and source == waste(rules) and target == stock(rules)
    deal = rules.stock == DEAL and source == stock(rules) and target == width(rules)
    if count != 1 or not (draw or redeal or deal):
        return NO_SUCH_TURN
    if redeal and position[target] != EMPTY:
        return STOCK_NOT_EMPTY
    return NOTHING_TO_TURN if position[source] == EMPTY else LEGAL


def rule_against_taking(rules: Rules, piles: Ints, position: Ints, source: int, count: int) -> int:
    if source == stock(rules):
        return NO_SUCH_TURN
    if is_foundation(rules, source) and rules.foundations != WORRY_BACK:
        return tableau.OFF_FOUNDATION
    if count < 1 or position[source] == EMPTY:
        return tableau.TOO_FEW_CARDS
    if count > 1 and source >= rules.tableau.columns:
        return ONE_AT_A_TIME
    pile = position[source]
    for _ in range(count - 1):
        pile = under(piles, pile)
        if pile == EMPTY:
            return tableau.TOO_FEW_CARDS
        if top(piles, pile) >= FACE_DOWN:
            return NOT_FACE_UP
    return LEGAL


def rule_against_run(rules: Rules, piles: Ints, pile: int, count: int) -> int:
    """The rule against moving the last `count` cards of a pile together, unless as a whole suit."""
    for _ in range(count - 1):
        card, parent = top(piles, pile), top(piles, under(piles, pile))
        if rules.tableau.sequence_move == LIMITED:
            return tableau.RUN_UNDER_LIMITED
        if rules.tableau.sequence_move != FACE_UP and not tableau.builds_on(rules.tableau, card, parent):
            return tableau.NOT_A_RUN
        if rules.tableau.sequence_move == ONE_SUIT and suit_of(card) != suit_of(parent):
            return NOT_ONE_SUIT
        pile = under(piles, pile)
    return LEGAL


def is_next_on(rules: Rules, position: Ints, rank: int, foundation: int) -> bool:
    """Is this the first foundation of its suit that waits for the rank?"""
    is_second = foundation >= first_foundation(rules) + 4
    return position[foundation] == rank - 1 and not (is_second and position[foundation - 4] == rank - 1)


def copies_shown(rules: Rules, piles: Ints, position: Ints, card: int) -> int:
    """How often this card has its suit, wherever it is and face down too."""
    copies = 0
    for place in range(width(rules)):
        if is_foundation(rules, place):
            copies += suit_at(rules, place) == suit_of(card) and position[place] >= rank_of(card)
        else:
            pile = position[place]
            while pile != EMPTY:
                copies += top(piles, pile) == card or top(piles, pile) == card + FACE_DOWN
                pile = under(piles, pile)
    return copies


def goes_home(rules: Rules, piles: Ints, position: Ints, card: int, foundation: int) -> bool:
    """A suitless card may stand for one of which the position does not show every copy."""
    if not is_next_on(rules, position, rank_of(card), foundation):
        return False
    awaited = 8 * rank_of(card) + suit_at(rules, foundation)
    if suit_of(card) < BLACK:
        return card == awaited
    return is_red(card) == is_red(awaited) and copies_shown(rules, piles, position, awaited) < rules.decks


def rule_against_putting(
    rules: Rules, piles: Ints, position: Ints, card: int, count: int, target: int
) -> int:
    """The rule against putting `count` cards, of which `card` lands first, on a place before the stock."""
    if target < first_foundation(rules):
        return tableau.rule_against_placing(rules.tableau, piles, position, card, count, target)
    if rules.foundations == WHOLE_SUITS:
        return NOT_A_WHOLE_SUIT
    if count > 1:
        return tableau.RUN_NOT_TO_COLUMN
    return LEGAL if goes_home(rules, piles, position, card, target) else tableau.NOT_NEXT_HOME


def is_whole_suit(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> bool:
    """Are these cards, which may be taken, a suit from king to ace on its way to its foundation?"""
    if rules.foundations != WHOLE_SUITS or count != KING or not is_foundation(rules, target):
        return False
    for rank in range(1, KING + 1):
        if card_at(rules, piles, position, source, rank) != 8 * rank + suit_at(rules, target):
            return False
    return is_next_on(rules, position, 1, target)


def is_same_place(rules: Rules, source: int, target: int) -> bool:
    return source == target or (is_foundation(rules, source) and is_foundation(rules, target))


def broken_rule(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> int:
    """The rule that a move breaks, or LEGAL. The three numbers may be anything."""
    if not (0 <= source < width(rules) and 0 <= target <= width(rules)):
        return tableau.NO_SUCH_PLACE
    if target >= stock(rules):
        return rule_against_turning(rules, position, source, target, count)
    if is_same_place(rules, source, target):
        return tableau.SAME_PLACE
    rule = rule_against_taking(rules, piles, position, source, count)
    if rule != LEGAL or is_whole_suit(rules, piles, position, source, target, count):
        return rule
    rule = rule_against_run(rules, piles, position[source], count)
    if rule != LEGAL and target < rules.tableau.columns:
        return rule
    card = card_at(rules, piles, position, source, count)
    return rule_against_putting(rules, piles, position, card, count, target)


def turn_one(piles: Ints, position: Ints, source: int, target: int) -> None:
    """Turn a card over from one pile to another, if there is one. It keeps its suit."""
    if position[source] != EMPTY:
        position[target] = with_card(piles, position[target], top(piles, position[source]))
        position[source] = under(piles, position[source])


def take(rules: Rules, piles: Ints, position: Ints, source: int, count: int) -> None:
    """Of two equal foundations the second gives up the card. A card that is uncovered turns face up."""
    if is_foundation(rules, source):
        has_equal = source + 4 < stock(rules) and position[source + 4] == position[source]
        position[source + 4 if has_equal else source] -= 1
        return
    left = without(piles, position[source], count)
    if top(piles, left) >= FACE_DOWN:
        left = with_card(piles, under(piles, left), top(piles, left) - FACE_DOWN)
    position[source] = left


def play(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> None:
    """Make a legal move. It adds at most a pile for each card of the game."""
    if target == width(rules):
        for column in range(rules.tableau.columns):
            turn_one(piles, position, source, column)
    elif target == waste(rules):
        for _ in range(3 if rules.stock == DRAW_THREE else 1):
            turn_one(piles, position, source, target)
    elif target == stock(rules):
        while position[source] != EMPTY:
            turn_one(piles, position, source, target)
    elif is_foundation(rules, target):
        position[target] += count
        take(rules, piles, position, source, count)
    else:
        for depth in range(count, 0, -1):
            card = tableau.as_moved(rules.tableau, card_at(rules, piles, position, source, depth))
            position[target] = with_card(piles, position[target], card)
        take(rules, piles, position, source, count)


def cards_home(rules: Rules, position: Ints) -> int:
    cards = 0
    for foundation in range(first_foundation(rules), stock(rules)):
        cards += position[foundation]
    return cards


def all_cards(rules: Rules) -> int:
    return 4 * KING * rules.decks


def is_won(rules: Rules, position: Ints) -> bool:
    return cards_home(rules, position) == all_cards(rules)
