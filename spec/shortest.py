"""A bound on the moves that a win still needs, and what a certificate that no win is shorter must satisfy.

Moves are counted one card at a time, so this is about `SequenceMove.LIMITED` alone. No class is blind.
proofs/coq has the same definitions, and proves them sound.
"""

from collections.abc import Mapping

from surecell.spec.rules import DECK, Card, Position, Rules, SequenceMove, canonical, is_position, is_won
from surecell.spec.safe import choices


def waits_for(position: Position, card: Card, other: Card) -> bool:
    """Does `card` lie, at any depth of its column, above a card of `other`'s suit and of at most its rank?

    Then `other` cannot go home until `card` has moved.
    """
    return any(
        under.suit == other.suit and under.rank <= other.rank
        for column in position.columns
        if card in column
        for under in column[: column.index(card)]
    )


def self_waiting(position: Position) -> list[Card]:
    """The cards that wait for themselves. The first move of each cannot be home."""
    return [card for card in DECK if waits_for(position, card, card)]


def waiting_pairs(position: Position) -> list[tuple[Card, Card]]:
    """Disjoint pairs of the other cards that wait for each other. In each, one first move cannot be home.

    Each card in turn takes the first partner that is left. The order is the deck's, AC AD AH AS 2C and
    so on, so that the order of the columns does not matter.
    """
    in_columns = [card for card in DECK if any(card in column for column in position.columns)]
    left, pairs = [card for card in in_columns if not waits_for(position, card, card)], []
    while left:
        card = left.pop(0)
        for other in left:
            if waits_for(position, card, other) and waits_for(position, other, card):
                pairs.append((card, other))
                left.remove(other)
                break
    return pairs


def moves_needed(position: Position) -> int:
    """No win has fewer single-card moves: one home for each card that is out, and those that cannot be.

    One move changes it by at most one. Only the moved card's waits change, and beside the others a card
    adds nothing or one: it waits for itself, or sets off one chain of changed partners. No card waits for
    one that can go home. The solver relies on this; `shows_no_shorter_win` does not.
    """
    return len(DECK) - sum(position.home) + len(self_waiting(position)) + len(waiting_pairs(position))


def shows_no_shorter_win(
    rules: Rules, start: Position, costs: Mapping[Position, int], at_least: int, *, forced: bool
) -> bool:
    """Do these members, each in canonical order and with its cost, show that a win takes `at_least` moves?

    If so, a win from a member of cost g takes at least `at_least` - g. It may be that there is no win at all.
    """

    def is_accounted_for(after: Position, cost: int) -> bool:
        return (after in costs and costs[after] <= cost) or cost + moves_needed(after) >= at_least

    return (
        is_position(rules, start)
        and rules.sequence_move == SequenceMove.LIMITED
        and costs.get(canonical(start)) == 0
        and not any(is_won(member) and cost < at_least for member, cost in costs.items())
        and all(
            any(
                all(is_accounted_for(after, cost + 1) for after in choice)
                for choice in choices(rules, frozenset(), member, forced=forced)
            )
            for member, cost in costs.items()
        )
    )
