"""The rules, as the checker knows them: cards, positions, moves, deals, and replaying a solution.

A card is 8 * rank + suit. Ranks are 1 to 13 and suits C D H S are 0 to 3. A card that has lost
its suit has BLACK or RED instead.

A position is a row of integers, one for each place: the pile in each column, the pile in each
cell, and then the number of cards on each foundation, in the order C D H S.
"""

from array import array
from typing import Annotated, NamedTuple, TypeAlias

# Each alias gives its typecode, for the loops that are compiled.
Ints: TypeAlias = Annotated["array[int]", "i"]
Longs: TypeAlias = Annotated["array[int]", "q"]
Codes: TypeAlias = Annotated["array[int]", "h"]

KING = 13
CLUBS, DIAMONDS, HEARTS, SPADES, BLACK, RED = range(6)
CARD_CODES = 8 * (KING + 1)

BY_COLOUR, BY_SUIT, BY_RANK = range(3)
ANY_CARD, KINGS_ONLY, NO_CARD = range(3)
LIMITED, UNLIMITED = range(2)


class Rules(NamedTuple):
    columns: int
    cells: int
    build: int
    empty_column: int
    sequence_move: int
    blind: int  # Bit class_of(card) is set if that card loses its suit when it moves.
    forced: int = 0  # 1 if a certificate need only follow a safe move, where there is one.


def zeros(count: int) -> Ints:
    return array("i", [0]) * count


def first_foundation(rules: Rules) -> int:
    return rules.columns + rules.cells


def width(rules: Rules) -> int:
    return rules.columns + rules.cells + 4


# Cards


def rank_of(card: int) -> int:
    return card >> 3


def suit_of(card: int) -> int:
    return card & 7


def is_red(card: int) -> bool:
    return suit_of(card) == DIAMONDS or suit_of(card) == HEARTS or suit_of(card) == RED


def class_of(card: int) -> int:
    return 2 * rank_of(card) + (1 if is_red(card) else 0)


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


# Piles. A pile is a list of cards, known by its number, and equal lists have equal numbers.
# Pile 0 is empty, and the pile of one card has that card's code. The array `piles` has four fields
# for each: its top card, the pile under that card, the latest pile made on top of it, and the one
# made before it on the same pile. Pile 0 has no use for the last field, which counts the piles.

EMPTY = 0
TOP, UNDER, LATEST, EARLIER = range(4)
PILE_COUNT = EARLIER


def new_piles() -> Ints:
    piles = array("i", [field for card in range(CARD_CODES) for field in (card, EMPTY, EMPTY, EMPTY)])
    piles[PILE_COUNT] = CARD_CODES
    return piles


def make_room(piles: Ints, cards: int) -> None:
    """Make room to call `with_card` so many times."""
    if piles[PILE_COUNT] + cards >= 2**31:  # Compiled, the next pile's number would wrap.
        raise MemoryError
    piles.extend(array("i", [0]) * (4 * (piles[PILE_COUNT] + cards) - len(piles)))


def top(piles: Ints, pile: int) -> int:
    return piles[4 * pile + TOP]


def under(piles: Ints, pile: int) -> int:
    return piles[4 * pile + UNDER]


def without(piles: Ints, pile: int, count: int) -> int:
    """What is left of a pile without its last `count` cards."""
    for _ in range(count):
        pile = under(piles, pile)
    return pile


def with_card(piles: Ints, pile: int, card: int) -> int:
    """The pile that putting `card` on `pile` makes."""
    if pile == EMPTY:
        return card
    known = piles[4 * pile + LATEST]
    while known != EMPTY:
        if top(piles, known) == card:
            return known
        known = piles[4 * known + EARLIER]
    new = piles[PILE_COUNT]
    piles[PILE_COUNT] = new + 1
    piles[4 * new + TOP] = card
    piles[4 * new + UNDER] = pile
    piles[4 * new + LATEST] = EMPTY
    piles[4 * new + EARLIER] = piles[4 * pile + LATEST]
    piles[4 * pile + LATEST] = new
    return new


def forget_piles(piles: Ints, count: int) -> None:
    """Undo `with_card` until there are `count` piles again."""
    for pile in range(piles[PILE_COUNT] - 1, count - 1, -1):
        piles[4 * under(piles, pile) + LATEST] = piles[4 * pile + EARLIER]
    piles[PILE_COUNT] = count


# Moves. A move takes the last `count` cards from the place `source` to the place `target`.
# It is legal if they may be taken and may be put there.

(
    LEGAL,
    NO_SUCH_PLACE,
    OFF_FOUNDATION,
    TOO_FEW_CARDS,
    RUN_UNDER_LIMITED,
    NOT_A_RUN,
    SAME_PLACE,
    RUN_NOT_TO_COLUMN,
    CELL_TAKEN,
    NOT_NEXT_HOME,
    DOES_NOT_BUILD,
    MAY_NOT_FILL,
    UNFINISHED,
) = range(13)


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
        return TOO_FEW_CARDS
    if count > 1 and rules.sequence_move != UNLIMITED:
        return RUN_UNDER_LIMITED
    for _ in range(count - 1):
        rest = under(piles, pile)
        if rest == EMPTY:
            return TOO_FEW_CARDS
        if not builds_on(rules, top(piles, pile), top(piles, rest)):
            return NOT_A_RUN
        pile = rest
    return LEGAL


def rule_against_putting(
    rules: Rules, piles: Ints, position: Ints, card: int, count: int, target: int
) -> int:
    """The rule against putting `count` cards, of which `card` lands first, on `target`."""
    if target < rules.columns:
        if position[target] != EMPTY:
            return LEGAL if builds_on(rules, card, top(piles, position[target])) else DOES_NOT_BUILD
        if rules.empty_column == KINGS_ONLY:
            return LEGAL if rank_of(card) == KING else MAY_NOT_FILL
        return LEGAL if rules.empty_column == ANY_CARD else MAY_NOT_FILL
    if count > 1:
        return RUN_NOT_TO_COLUMN
    if target < first_foundation(rules):
        return LEGAL if position[target] == EMPTY else CELL_TAKEN
    suit = target - first_foundation(rules)
    return LEGAL if goes_home(rules, piles, position, card, suit) else NOT_NEXT_HOME


def broken_rule(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> int:
    """The rule that a move breaks, or LEGAL. The three numbers may be anything."""
    if not (0 <= source < width(rules) and 0 <= target < width(rules)):
        return NO_SUCH_PLACE
    if source >= first_foundation(rules):
        return OFF_FOUNDATION
    if source == target:
        return SAME_PLACE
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


def replay(rules: Rules, piles: Ints, position: Ints, moves: Ints, first: int, last: int) -> tuple[int, int]:
    """Play moves `first` up to `last`, each three integers: source, target and count.

    Returns how many were played, and LEGAL if they win, UNFINISHED, or the rule that the next one breaks.
    """
    for move in range(first, last):
        source, target, count = moves[3 * move], moves[3 * move + 1], moves[3 * move + 2]
        rule = broken_rule(rules, piles, position, source, target, count)
        if rule != LEGAL:
            return move - first, rule
        play(rules, piles, position, source, target, count)
    return last - first, LEGAL if is_won(rules, position) else UNFINISHED


# Deals

LAST_DEAL = 2**33 - 1


def deal(rules: Rules, piles: Ints, position: Ints, number: int, deck: Ints) -> None:
    """Lay out a Microsoft or FreeCell Pro deal, 1 to LAST_DEAL. `deck` is room for 52 cards."""
    for place in range(width(rules)):
        position[place] = EMPTY
    for i in range(52):
        deck[i] = 8 * (i // 4 + 1) + i % 4
    state = number
    for i in range(52):
        state = (214013 * state + 2531011) % 2**32
        draw = state >> 16
        if number < 2**31:
            draw &= 0x7FFF
        elif number < 2**32:
            draw |= 0x8000
        else:
            draw += 1
        left = 52 - i
        column = i % rules.columns
        position[column] = with_card(piles, position[column], deck[draw % left])
        deck[draw % left] = deck[left - 1]
