"""The rules of the patiences, as the checker knows them. Columns and cells are as in core/tableau.py.

A position is a row of integers, one for each place: the pile in each column, the pile in each cell, the
number of cards on each foundation, each pile of the reserve, the stock and the waste. Then comes the hole, or
the number of redeals so far, if the game has one or limits the other. The foundations take the suits in turn,
and a later one of a suit is never the higher. The stock's top card is the next to be drawn.

No rule here knows of a base rank: positions.py renames the ranks so that it is the ace.
"""

from typing import NamedTuple

from surecell.checker.core import tableau
from surecell.checker.core.cards import (
    BLACK,
    EMPTY,
    FACE_DOWN,
    Ints,
    class_of,
    is_red,
    rank_of,
    suit_of,
    top,
    under,
    with_card,
    without,
)
from surecell.checker.core.tableau import ANY_CARD, BY_COLOUR, KINGS_ONLY, LEGAL, LIMITED

NO_BUILDING = 3  # After the ways of building in core/tableau.py.
ONE_SUIT, FACE_UP, WHOLE_COLUMN = 2, 3, 4  # After LIMITED and UNLIMITED.
NO_STOCK, DEALT, TO_HOLE, DRAWN = range(4)
STAY, WORRY_BACK, WHOLE_SUITS, HOLE, HOLE_NO_WRAP = range(5)
ALWAYS, NO_EMPTY_COLUMN = range(2)
NO_REFILL, RESERVE, RESERVE_THEN_WASTE, WASTE_THEN_STOCK = range(4)
NO_PLACE = -1


class Rules(NamedTuple):
    tableau: tableau.Rules  # Nothing is ever forced.
    decks: int
    stock: int
    drawn: int  # Cards at once.
    foundations: int
    passes: int  # 0 if there is no limit.
    deal_when: int
    reserve: int
    refill: int
    ranks: int
    suits: int


def has_hole(rules: Rules) -> bool:
    return rules.foundations == HOLE or rules.foundations == HOLE_NO_WRAP


# Places


def first_foundation(rules: Rules) -> int:
    """As a move's target, this stands for the hole, if there is one."""
    return tableau.first_foundation(rules.tableau)


def first_reserve(rules: Rules) -> int:
    return first_foundation(rules) + 4 * rules.decks


def stock(rules: Rules) -> int:
    return first_reserve(rules) + rules.reserve


def waste(rules: Rules) -> int:
    return stock(rules) + 1


def extra(rules: Rules) -> int:
    """Where a row has the hole or the redeals. As a move's target, this stands for every column."""
    return stock(rules) + 2


def width(rules: Rules) -> int:
    return extra(rules) + (1 if has_hole(rules) or rules.passes > 0 else 0)


def is_foundation(rules: Rules, place: int) -> bool:
    return first_foundation(rules) <= place < first_reserve(rules)


def suit_at(rules: Rules, foundation: int) -> int:
    """The suits in play are the last of C D H S, and there are 1, 2 or 4."""
    return 4 - rules.suits + ((foundation - first_foundation(rules)) & (rules.suits - 1))


def has_empty_column(rules: Rules, position: Ints) -> bool:
    empty = 0
    for column in range(rules.tableau.columns):
        empty += position[column] == EMPTY
    return empty > 0


def refiller(rules: Rules, position: Ints) -> int:
    """The place whose top card would fill an empty column at once, or NO_PLACE."""
    if rules.refill == NO_REFILL:
        return NO_PLACE
    place = first_reserve(rules)
    if rules.refill == WASTE_THEN_STOCK:
        place = stock(rules) if position[waste(rules)] == EMPTY else waste(rules)
    return NO_PLACE if position[place] == EMPTY else place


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
    NO_PASS_LEFT,
    COLUMN_EMPTY,
    TO_RESERVE,
    TO_COLUMN,
    PART_OF_COLUMN,
    NOT_FROM_WASTE,
    NOT_NEXT_IN_HOLE,
) = range(tableau.MAY_NOT_FILL + 1, tableau.MAY_NOT_FILL + 15)


def rule_against_turning(rules: Rules, position: Ints, source: int, target: int, count: int) -> int:
    """A draw is from the stock to the waste, a redeal is back, a deal is to the columns, and a turn home."""
    draw = rules.stock == DRAWN and source == stock(rules) and target == waste(rules)
    redeal = rules.stock == DRAWN and source == waste(rules) and target == stock(rules)
    deal = rules.stock == DEALT and source == stock(rules) and target == extra(rules)
    turn = rules.stock == TO_HOLE and source == stock(rules) and target == first_foundation(rules)
    if count != 1 or not (draw or redeal or deal or turn):
        return NO_SUCH_TURN
    if redeal and position[target] != EMPTY:
        return STOCK_NOT_EMPTY
    if position[source] == EMPTY:
        return NOTHING_TO_TURN
    if redeal and rules.passes > 0 and position[extra(rules)] + 1 >= rules.passes:
        return NO_PASS_LEFT
    if deal and rules.deal_when == NO_EMPTY_COLUMN and has_empty_column(rules, position):
        return COLUMN_EMPTY
    return LEGAL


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
    earlier = foundation - rules.suits
    has_earlier = earlier >= first_foundation(rules)
    return position[foundation] == rank - 1 and not (has_earlier and position[earlier] == rank - 1)


def copies_shown(rules: Rules, piles: Ints, position: Ints, card: int) -> int:
    """How often this card has its suit, wherever it is and face down too."""
    copies = 0
    for place in range(extra(rules)):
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


def goes_in_hole(rules: Rules, piles: Ints, position: Ints, card: int) -> bool:
    apart = abs(rank_of(card) - rank_of(top(piles, position[extra(rules)])))
    return apart == 1 or (rules.foundations == HOLE and apart == rules.ranks - 1)


def rule_against_building(
    rules: Rules, piles: Ints, position: Ints, source: int, card: int, count: int, column: int
) -> int:
    if rules.tableau.build == NO_BUILDING:
        return TO_COLUMN
    needs_all = rules.tableau.sequence_move == WHOLE_COLUMN and source < rules.tableau.columns
    if needs_all and without(piles, position[source], count) != EMPTY:
        return PART_OF_COLUMN
    if position[column] != EMPTY:
        builds = tableau.builds_on(rules.tableau, card, top(piles, position[column]))
        return LEGAL if builds else tableau.DOES_NOT_BUILD
    if rules.refill == RESERVE_THEN_WASTE and source != waste(rules):
        return NOT_FROM_WASTE
    if rules.tableau.empty_column == KINGS_ONLY:  # A short deck's highest rank counts as the king.
        return LEGAL if rank_of(card) == rules.ranks else tableau.MAY_NOT_FILL
    return LEGAL if rules.tableau.empty_column == ANY_CARD else tableau.MAY_NOT_FILL


def rule_against_putting(
    rules: Rules, piles: Ints, position: Ints, source: int, card: int, count: int, target: int
) -> int:
    """The rule against putting `count` cards, of which `card` lands first, on a place before the reserve."""
    if target < rules.tableau.columns:
        return rule_against_building(rules, piles, position, source, card, count, target)
    if target < first_foundation(rules):
        return tableau.rule_against_placing(rules.tableau, piles, position, card, count, target)
    if rules.foundations == WHOLE_SUITS:
        return NOT_A_WHOLE_SUIT
    if count > 1:
        return tableau.RUN_NOT_TO_COLUMN
    if has_hole(rules):
        is_next = target == first_foundation(rules) and goes_in_hole(rules, piles, position, card)
        return LEGAL if is_next else NOT_NEXT_IN_HOLE
    return LEGAL if goes_home(rules, piles, position, card, target) else tableau.NOT_NEXT_HOME


def is_whole_suit(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> bool:
    """Are these cards, which may be taken, a suit from king to ace on its way to its foundation?"""
    if rules.foundations != WHOLE_SUITS or count != rules.ranks or not is_foundation(rules, target):
        return False
    for rank in range(1, rules.ranks + 1):
        if card_at(rules, piles, position, source, rank) != 8 * rank + suit_at(rules, target):
            return False
    return is_next_on(rules, position, 1, target)


def is_same_place(rules: Rules, source: int, target: int) -> bool:
    return source == target or (is_foundation(rules, source) and is_foundation(rules, target))


def broken_rule(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> int:
    """The rule that a move breaks, or LEGAL. The three numbers may be anything."""
    if not (0 <= source < extra(rules) and 0 <= target <= extra(rules)):
        return tableau.NO_SUCH_PLACE
    if source == stock(rules) or target >= stock(rules):
        return rule_against_turning(rules, position, source, target, count)
    if target >= first_reserve(rules):
        return TO_RESERVE
    if is_same_place(rules, source, target):
        return tableau.SAME_PLACE
    rule = rule_against_taking(rules, piles, position, source, count)
    if rule != LEGAL or is_whole_suit(rules, piles, position, source, target, count):
        return rule
    rule = rule_against_run(rules, piles, position[source], count)
    if rule != LEGAL and target < rules.tableau.columns:
        return rule
    card = card_at(rules, piles, position, source, count)
    return rule_against_putting(rules, piles, position, source, card, count, target)


def turn_one(piles: Ints, position: Ints, source: int, target: int) -> None:
    """Turn a card over from one pile to another, if there is one. It keeps its suit."""
    if position[source] != EMPTY:
        position[target] = with_card(piles, position[target], top(piles, position[source]))
        position[source] = under(piles, position[source])


def take(rules: Rules, piles: Ints, position: Ints, source: int, count: int) -> None:
    """Of two equal foundations the second gives up the card. Cards come back only where there are 4 suits.

    A card that is uncovered turns face up, and a column that is emptied is refilled if the rules say so.
    """
    if is_foundation(rules, source):
        has_equal = source + 4 < first_reserve(rules) and position[source + 4] == position[source]
        position[source + 4 if has_equal else source] -= 1
        return
    left = without(piles, position[source], count)
    if top(piles, left) >= FACE_DOWN:
        left = with_card(piles, under(piles, left), top(piles, left) - FACE_DOWN)
    position[source] = left
    if source < rules.tableau.columns and left == EMPTY and refiller(rules, position) != NO_PLACE:
        turn_one(piles, position, refiller(rules, position), source)


def as_landed(rules: Rules, card: int) -> int:
    """With a hole, only building could read a colour. Where it does not, all suitless cards are black."""
    if has_hole(rules) and rules.tableau.build != BY_COLOUR and (rules.tableau.blind >> class_of(card)) & 1:
        return 8 * rank_of(card) + BLACK
    return tableau.as_moved(rules.tableau, card)


def play(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> None:
    """Make a legal move. It adds at most a pile for each card of the game. A hole keeps only its top card."""
    if target == extra(rules):
        for column in range(rules.tableau.columns):
            turn_one(piles, position, source, column)
    elif target == waste(rules):
        for _ in range(rules.drawn):
            turn_one(piles, position, source, target)
    elif target == stock(rules):
        while position[source] != EMPTY:
            turn_one(piles, position, source, target)
        if rules.passes > 0:
            position[extra(rules)] += 1
    elif is_foundation(rules, target) and has_hole(rules):
        position[extra(rules)] = card_at(rules, piles, position, source, 1)
        take(rules, piles, position, source, 1)
    elif is_foundation(rules, target):
        position[target] += count
        take(rules, piles, position, source, count)
    else:
        for depth in range(count, 0, -1):
            card = as_landed(rules, card_at(rules, piles, position, source, depth))
            position[target] = with_card(piles, position[target], card)
        take(rules, piles, position, source, count)


def all_cards(rules: Rules) -> int:
    return 4 * rules.ranks * rules.decks


def is_won(rules: Rules, position: Ints) -> bool:
    """With a hole, cards may be left in the stock."""
    cards = 0
    if has_hole(rules):  # Its foundations stay at 0.
        for place in range(stock(rules)):
            cards += position[place] != EMPTY
        return cards == 0
    for foundation in range(first_foundation(rules), first_reserve(rules)):
        cards += position[foundation]
    return cards == all_cards(rules)
