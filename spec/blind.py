"""The suit-blind game: a slightly more generous FreeCell that has far fewer positions.

A class is a rank and a colour. A card of a blind class loses its suit when it moves to a cell or a
column. Every real move has its blind move, so if the blind game cannot be won, nor can the real one.
Building must not read the suit: under `Build.SUIT` no class may be blind.
"""

from collections.abc import Iterator, Set
from typing import NamedTuple

from surecell.spec.rules import (
    DECK,
    HOME,
    SOME_BLACK,
    SOME_RED,
    SUITS,
    Card,
    Move,
    Position,
    Rules,
    SequenceMove,
    apply_move,
    broken_rule,
    canonical,
    cards_at,
    cards_of,
    goes_home,
    is_red,
    places,
    with_card_home,
    with_cards,
)


class CardClass(NamedTuple):
    """The two cards of one rank and colour."""

    rank: int
    red: bool

    def __str__(self) -> str:
        return str(Card(self.rank, SOME_RED if self.red else SOME_BLACK))


def class_of(card: Card) -> CardClass:
    return CardClass(card.rank, is_red(card))


ALL_CLASSES = frozenset(class_of(card) for card in DECK)


def as_moved(blind: Set[CardClass], card: Card) -> Card:
    """The card as it lands in a cell or a column."""
    if class_of(card) in blind:
        return Card(card.rank, SOME_RED if is_red(card) else SOME_BLACK)
    return card


def foundations_for(position: Position, card: Card) -> list[int]:
    """The suits whose foundations take the card now.

    A suitless card may stand for either card of its class, but not for one whose suit is showing.
    """
    if card.suit in SUITS:
        return [card.suit] if goes_home(position, card) else []
    twins = [Card(card.rank, suit) for suit in SUITS if is_red(Card(card.rank, suit)) == is_red(card)]
    return [twin.suit for twin in twins if goes_home(position, twin) and twin not in cards_of(position)]


def only_reorders(position: Position, move: Move) -> bool:
    """Cell to cell, or a whole column to an empty one. These change nothing, and are not moves here."""
    return (
        move.source.kind == move.target.kind
        and move.count == len(cards_at(position, move.source))
        and not cards_at(position, move.target)
    )


def apply_blind_move(rules: Rules, blind: Set[CardClass], position: Position, move: Move) -> Position:
    """The position after a legal move to a cell or a column."""
    landed = tuple(as_moved(blind, card) for card in cards_at(position, move.source)[-move.count :])
    after = apply_move(rules, position, move)
    return with_cards(after, move.target, cards_at(position, move.target) + landed)


def blind_steps(rules: Rules, blind: Set[CardClass], position: Position) -> Iterator[Position]:
    """The position after each move of the blind game, with cells and columns left in their order."""
    cells_and_columns = [place for place in places(rules) if place != HOME]
    for source in cells_and_columns:
        cards = cards_at(position, source)
        if not cards:
            continue
        for suit in foundations_for(position, cards[-1]):
            yield with_card_home(with_cards(position, source, cards[:-1]), suit)
        longest = len(cards) if rules.sequence_move == SequenceMove.UNLIMITED else 1
        for count in range(1, longest + 1):
            for target in cells_and_columns:
                move = Move(source, target, count)
                if broken_rule(rules, position, move) is None and not only_reorders(position, move):
                    yield apply_blind_move(rules, blind, position, move)


def blind_successors(rules: Rules, blind: Set[CardClass], position: Position) -> set[Position]:
    """The positions, in canonical order, that one move of the blind game leads to."""
    return {canonical(after) for after in blind_steps(rules, blind, position)}
