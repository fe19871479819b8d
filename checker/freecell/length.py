"""A bound on the moves that a win still needs, and the test that no win is shorter than a file says.

Each member has a cost, in `costs`. If the test passes, a win from a member of cost g takes at least
`at_least` - g moves. Moves are single cards, and no class is blind.
"""

from array import array
from typing import NamedTuple

from surecell.checker.core import wording
from surecell.checker.core.card_game import Question
from surecell.checker.core.cards import (
    EMPTY,
    PILE_COUNT,
    Codes,
    Ints,
    Longs,
    forget_piles,
    rank_of,
    suit_of,
    top,
    under,
    zeros,
)
from surecell.checker.core.certificates import BadMoveError, Engine, indexed, require_no_gap
from surecell.checker.core.closure import NO_MORE, VACANT, Members, first_slot, loops_over, slot_for
from surecell.checker.core.forms import BINARY, Header
from surecell.checker.core.reading import MOST_COST, Lines, RejectedError
from surecell.checker.core.steps import STACK_DEPTH
from surecell.checker.core.tableau import LIMITED, Rules, first_foundation
from surecell.checker.freecell import moves as freecell
from surecell.checker.freecell.game import FreeCell
from surecell.checker.freecell.moves import POP, PUSH
from surecell.checker.freecell.rules import is_won

# Here a card is numbered 4 * rank + suit, which is the order AC AD AH AS 2C, and a set has a bit for each.
FIRST_CARD, PAST_CARDS = 4, 56
ALL_CLUBS = 0x11111111111110


class Sets(NamedTuple):
    """What `moves_needed` writes to."""

    column: Longs  # The cards of one column, the playable one first.
    awaited: Longs  # For each card, those that it waits for.
    waiting: Longs  # For each card, those that wait for it.


def new_sets() -> Sets:
    """A member that the start never leads to may have a suitless king, whose number is past the deck's."""
    return Sets(*(array("q", [0]) * (PAST_CARDS + 2) for _ in Sets._fields))


def number_of(card: int) -> int:
    return 4 * rank_of(card) + suit_of(card)


def find_waits(rules: Rules, piles: Ints, position: Ints, sets: Sets) -> tuple[int, int]:
    """A card waits for another if it lies above a card of that one's suit and of at most its rank.

    Fills the sets. Returns how many cards wait for themselves, and the set of the others in columns.
    """
    column, awaited, waiting = sets
    selves, others = 0, 0
    for card in range(PAST_CARDS):
        waiting[card] = 0
    for place in range(rules.columns):
        pile, depth, above, blocked = position[place], 0, 0, 0
        while pile != EMPTY and depth < len(column):  # No column that play can reach is cut short.
            card = number_of(top(piles, pile))
            column[depth], waiting[card] = card, above
            pile, depth, above = under(piles, pile), depth + 1, above | (1 << card)
        for at in range(depth - 1, -1, -1):
            card = column[at]
            awaited[card] = blocked
            selves += (blocked >> card) & 1
            others |= (1 << card) & ~blocked
            blocked |= (ALL_CLUBS << card % 4) >> card << card
    for card in range(FIRST_CARD, PAST_CARDS):
        waiting[card] |= waiting[card - 4]  # Until now, it had only those that lie above the card itself.
    return selves, others


def pair_off(sets: Sets, unpaired: int) -> tuple[int, int]:
    """Each card in turn takes the first that is left, waits for it and is waited for by it.

    Returns how many pairs that makes, and the cards that are in none.
    """
    pairs = 0
    for card in range(FIRST_CARD, PAST_CARDS):
        partners = sets.awaited[card] & sets.waiting[card] & unpaired & -((unpaired >> card) & 1)
        if partners:  # A card that is not left has none.
            unpaired -= (1 << card) + (partners & -partners)
            pairs += 1
    return pairs, unpaired


def moves_needed(rules: Rules, piles: Ints, position: Ints, sets: Sets) -> tuple[int, int]:
    """The cards not home, those that wait for themselves, and disjoint pairs that wait for each other.

    Also returns the set of the other cards in columns, which add nothing to the bound.
    """
    selves, others = find_waits(rules, piles, position, sets)
    pairs, unpaired = pair_off(sets, others)
    needed = 52 + selves + pairs
    for suit in range(4):
        needed -= position[first_foundation(rules) + suit]
    return needed, unpaired


def cost_steps(costs: Ints, first: int, steps: Codes, stack: Ints, depth: int) -> int:
    """Beside steps that `follow_steps` has followed: a member costs one more than the one it is made from.

    `stack` holds `depth` costs. Returns its depth after the steps.
    """
    for done in range(len(steps)):
        costs[first + done] = stack[depth - 1] + 1
        if steps[done] & POP:
            depth -= 1
        if steps[done] & PUSH:
            stack[depth] = costs[first + done]
            depth += 1
    return depth


def lower_costs(size: int, members: Members, costs: Ints) -> None:
    """Of a position that is listed twice, give the one in the table the lower cost."""
    records, table = members
    for member in range(len(costs)):
        found = table[slot_for(size, members, records, member, first_slot(size, table, records, member))]
        costs[found] = min(costs[found], costs[member])


# The closure check, in which a member may be won, and a move may leave the set, if it is late enough.


class Settings(NamedTuple):
    """FreeCell's own, and more."""

    rules: Rules
    piles: Ints
    known_piles: int  # Those of the members. Moves out of the set add others.
    costs: Ints
    at_least: int
    cost: Ints  # One field, for that of the member in hand.
    after: Ints
    sets: Sets


def load_member(settings: Settings, records: Ints, member: int, position: Ints) -> None:
    forget_piles(settings.piles, settings.known_piles)
    settings.cost[0] = settings.costs[member]
    freecell.read_record(freecell.Settings(settings.rules, settings.piles), records, member, position)


def is_won_early(settings: Settings, position: Ints) -> bool:
    return is_won(settings.rules, position) and settings.cost[0] < settings.at_least


def list_doubtful(settings: Settings, position: Ints, choice: int, moves: Ints) -> int:
    """The needed moves, less those that are accounted for without being played."""
    rules, piles, kept = settings.rules, settings.piles, 0
    found = freecell.list_needed(freecell.Settings(rules, piles), position, choice, moves)
    if found == NO_MORE:
        return NO_MORE
    needed, unpaired = moves_needed(rules, piles, position, settings.sets)
    is_late = settings.cost[0] + 1 + needed >= settings.at_least
    for move in range(found):
        source, target, _ = freecell.move_of(moves[move])
        if target < first_foundation(rules):
            if target != 0 and target != rules.columns and position[target - 1] == position[target] == EMPTY:
                continue  # The move to the empty column or cell before this one gives the same position.
            if is_late and (unpaired >> number_of(top(piles, position[source]))) & 1:
                continue  # The bound cannot fall: the card added nothing to it, and no other card moves.
        moves[kept] = moves[move]
        kept += 1
    return kept


def is_accounted_for(settings: Settings, _: Members, reached: Ints, number: int, found: int) -> bool:
    """The move leads to a member that is cheap enough, or to a position whose bound is high enough."""
    rules, piles, cost = settings.rules, settings.piles, settings.cost[0] + 1
    if found != VACANT and settings.costs[found] <= cost:
        return True
    freecell.read_record(freecell.Settings(rules, piles), reached, number, settings.after)
    return cost + moves_needed(rules, piles, settings.after, settings.sets)[0] >= settings.at_least


FUNCTIONS = freecell.FUNCTIONS._replace(
    list_moves=list_doubtful,
    is_won=is_won_early,
    packing=freecell.PACKING._replace(load=load_member),
    is_covered=is_accounted_for,
)
find_shortcut = loops_over(FUNCTIONS).find_gap


class Length(FreeCell):
    """Its members are read and indexed as FreeCell's are."""

    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        super().__init__(lines, header, engine)
        self.costs = zeros(1 if header.form.startswith(BINARY) else 0)  # Steps do not name the start.
        self.stacked_costs, self.depth = zeros(STACK_DEPTH), 1

    def read_member(self, lines: Lines, line: str) -> Ints:
        cost, _, position = line.partition(":")
        self.costs.append(lines.integer(cost.strip(), "a cost", 0, MOST_COST))
        return self.read_position(lines, position)

    def note_steps(self, first: int, steps: Ints) -> None:
        self.costs += zeros(len(steps))
        self.depth = self.engine.faster(cost_steps)(self.costs, first, steps, self.stacked_costs, self.depth)

    def own_settings(self) -> Settings:
        rules, piles = super().own_settings()
        known, at_least = piles[PILE_COUNT], self.header.at_least
        return Settings(rules, piles, known, self.costs, at_least, zeros(1), self.start[:], new_sets())

    def require_sound_claim(self, question: Question) -> None:
        if self.tableau.sequence_move != LIMITED:
            raise RejectedError("the bound on length counts single cards, so run moves must be limited")
        if self.header.at_least < question.at_least:
            claimed = f"a win takes at least {self.header.at_least} moves"
            raise RejectedError(f"the file claims only that {claimed}, not {question.at_least}")

    def require_closed(self, records: Ints, question: Question) -> int:
        members, distinct, start = indexed(self, records)
        if distinct < len(self.costs):
            self.engine.faster(lower_costs)(self.size, members, self.costs)
        if self.costs[start] != 0:
            raise RejectedError(f"the start must cost 0, not {self.costs[start]}")
        self.loops = self.loops._replace(find_gap=self.engine.faster(find_shortcut))
        try:
            require_no_gap(self, members)
        except BadMoveError as fault:
            raise RejectedError(self.explained(fault)) from None
        return distinct

    def explained(self, fault: BadMoveError) -> str:
        cost = self.costs[fault.member]

        def outcome(after: Ints) -> str:
            length = cost + 1 + moves_needed(self.tableau, self.piles, after, new_sets())[0]
            line = wording.position_line(self, after)
            return (
                f"leads to {line}, which is no member of cost {cost + 1} or less,"
                f" and the bound allows a win that way in {length} moves"
            )

        return wording.explained(self, fault, f" of cost {cost}", outcome)
