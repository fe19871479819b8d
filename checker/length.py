"""A bound on the moves that a win still needs, and the test that no win is shorter than a file says.

Each member has a cost, in `costs`. If the test passes, a win from a member of cost g takes at least
`at_least` - g moves. Moves are single cards, and no class is blind.
"""

from array import array
from typing import NamedTuple

from surecell.checker import closure, rules as game
from surecell.checker.closure import CLOSED, NO_PLACE, POP, PUSH, VACANT, WON, Room
from surecell.checker.rules import EMPTY, Codes, Ints, Longs, Rules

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
    return 4 * game.rank_of(card) + game.suit_of(card)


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
            card = number_of(game.top(piles, pile))
            column[depth], waiting[card] = card, above
            pile, depth, above = game.under(piles, pile), depth + 1, above | (1 << card)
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
        needed -= position[game.first_foundation(rules) + suit]
    return needed, unpaired


def cost_steps(costs: Ints, first: int, steps: Codes, stack: Ints, depth: int) -> None:
    """Beside steps that `follow_steps` has followed: a member costs one more than the one it is made from."""
    for done in range(len(steps)):
        costs[first + done] = stack[depth - 1] + 1
        if steps[done] & POP:
            depth -= 1
        if steps[done] & PUSH:
            stack[depth] = costs[first + done]
            depth += 1


def lower_costs(rules: Rules, members: Ints, table: Ints, costs: Ints, first: int, last: int) -> None:
    """Of a position that is listed twice, give the one in the table the lower cost."""
    for member in range(first, last):
        found = closure.member_like(rules, members, table, members, member)
        costs[found] = min(costs[found], costs[member])


def first_cheap_move(
    rules: Rules,
    piles: Ints,
    members: Ints,
    table: Ints,
    costs: Ints,
    at_least: int,
    room: Room,
    sets: Sets,
    found: int,
    cost: int,
) -> int:
    """The first of the moves in the room that is not accounted for. Each brings the cost to `cost`."""
    position, after, moves, records, slots = room
    needed, unpaired = moves_needed(rules, piles, position, sets)
    kept = 0
    for move in range(found):
        source, target = moves[3 * move], moves[3 * move + 1]
        if target < game.first_foundation(rules):
            if target != 0 and target != rules.columns and position[target - 1] == position[target] == EMPTY:
                continue  # The move to the empty column or cell before this one gives the same position.
            if (unpaired >> number_of(game.top(piles, position[source]))) & 1 and cost + needed >= at_least:
                continue  # The bound cannot fall: the card added nothing to it, and no other card moves.
        moves[3 * kept], moves[3 * kept + 1], kept = source, target, kept + 1
    closure.look_up_moves(rules, piles, members, table, room, kept)
    for move in range(kept):
        if slots[move] == VACANT or costs[slots[move]] > cost:
            closure.read_record(rules, records, move, after)
            if cost + moves_needed(rules, piles, after, sets)[0] < at_least:
                return closure.code_of(moves, move)
    return CLOSED


def find_shortcut(
    rules: Rules,
    piles: Ints,
    members: Ints,
    table: Ints,
    costs: Ints,
    at_least: int,
    room: Room,
    sets: Sets,
    first: int,
    last: int,
) -> tuple[int, int]:
    """Like `find_gap`, for a member that is won too soon or has a move that is not accounted for.

    Moves out of the set add piles, which are forgotten again, so room for one member's will do.
    """
    known = piles[game.PILE_COUNT]
    for member in range(first, last):
        closure.read_record(rules, members, member, room.position)
        if game.is_won(rules, room.position) and costs[member] < at_least:
            return member, WON
        safe, cost = closure.next_safe(rules, piles, room.position, 0), costs[member] + 1
        while True:
            found = closure.list_needed(rules, piles, room.position, safe, room.moves)
            move = first_cheap_move(rules, piles, members, table, costs, at_least, room, sets, found, cost)
            game.forget_piles(piles, known)
            if move == CLOSED:
                break
            safe = closure.next_safe(rules, piles, room.position, safe + 1)
            if safe == NO_PLACE:
                return member, move
    return last, CLOSED
