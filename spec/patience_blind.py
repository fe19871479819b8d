"""The suit-blind form of a patience, and what a certificate that it cannot be won must satisfy.

As in blind.py, a card of a blind class loses its suit when it is played to a cell or a column, and every
real move has its blind move. A card that the stock deals, or that refills a column, keeps its suit. No rule
reads more of a hole than its top rank, so a member keeps no more. No move is ever forced: safe moves fail
where cards come back from the foundations, and where taking a card changes what the stock will show.
"""

from collections.abc import Iterator, Set
from dataclasses import replace

from surecell.spec.blind import CardClass, as_moved, class_of
from surecell.spec.patience import (
    HOLES,
    TURNS,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Together,
    apply_move,
    basic_moves,
    canonical,
    cards_at,
    cards_of,
    foundation_for,
    is_position,
    is_won,
    order_matters,
    put,
    refilled,
    sources,
    taken,
)
from surecell.spec.rules import DECK, HOME, SOME_BLACK, SUITS, Build, Card, Move, Place


def may_be_blind(rules: PatienceRules) -> bool:
    """No class may be blind where a rule reads the suit of a card that is not going home alone."""
    return not (
        rules.build == Build.SUIT
        or rules.sequence_move == Together.ONE_SUIT
        or rules.foundations == Foundations.WHOLE_SUITS
    )


def as_landed(rules: PatienceRules, blind: Set[CardClass], card: Card) -> Card:
    """With a hole, only building could read a colour. Where it does not, all suitless cards are black."""
    if rules.foundations in HOLES and rules.build != Build.ALTERNATE_COLOUR and class_of(card) in blind:
        return Card(card.rank, SOME_BLACK)
    return as_moved(blind, card)


def as_member(rules: PatienceRules, position: PatiencePosition) -> PatiencePosition:
    """In canonical order, and with a hole of one suitless black card, whichever classes are blind."""
    hole = tuple(Card(card.rank, SOME_BLACK) for card in position.hole[-1:])
    return canonical(rules, replace(position, hole=hole))


def stands_for(rules: PatienceRules, position: PatiencePosition, card: Card) -> list[Card]:
    """What a suitless card may be: any card of its class of which the position does not show every copy."""
    twins = [twin for twin in DECK if class_of(twin) == class_of(card)]
    return [twin for twin in twins if cards_of(position).count(twin) < rules.decks]


def only_reorders(rules: PatienceRules, position: PatiencePosition, move: Move) -> bool:
    """Cell to cell, or a whole column to an empty one while their order does not matter: not moves here."""
    if move.source.kind != move.target.kind or cards_at(position, move.target):
        return False
    if move.source.kind == "cell":
        return True
    return move.count == len(position.columns[move.source.number]) and not order_matters(rules, position)


def apply_blind_move(
    rules: PatienceRules, blind: Set[CardClass], position: PatiencePosition, move: Move
) -> PatiencePosition:
    """The position after a legal move."""
    if move in TURNS or move.target == HOME:
        return apply_move(rules, position, move)
    landed = tuple(as_landed(rules, blind, card) for card in cards_at(position, move.source)[-move.count :])
    return refilled(rules, put(taken(position, move.source, move.count), move.target, landed), move.source)


def suitless_moves_home(
    rules: PatienceRules, position: PatiencePosition, source: Place
) -> Iterator[PatiencePosition]:
    """The position after a source's playable card, if it is suitless, goes home as each that it may be.

    To a hole it goes by its rank, like any other card.
    """
    cards = cards_at(position, source)
    if cards and cards[-1].suit not in SUITS and not position.hole:
        for twin in stands_for(rules, position, cards[-1]):
            if foundation_for(position, twin) is not None:
                yield refilled(rules, put(taken(position, source, 1), HOME, (twin,)), source)


def blind_steps(
    rules: PatienceRules, blind: Set[CardClass], position: PatiencePosition
) -> Iterator[PatiencePosition]:
    """The position after each move of the blind game, with cells and columns left in their order."""
    for move in basic_moves(rules, position):
        if not only_reorders(rules, position, move):
            yield apply_blind_move(rules, blind, position, move)
    for source in sources(rules):
        yield from suitless_moves_home(rules, position, source)


def blind_successors(
    rules: PatienceRules, blind: Set[CardClass], position: PatiencePosition
) -> set[PatiencePosition]:
    """The members that one move of the blind game leads to."""
    return {as_member(rules, after) for after in blind_steps(rules, blind, position)}


def shows_unwinnable(
    rules: PatienceRules, blind: Set[CardClass], start: PatiencePosition, members: Set[PatiencePosition]
) -> bool:
    """Do these members, each as `as_member` gives it, show that the start cannot be won?"""
    return (
        is_position(rules, start)
        and (may_be_blind(rules) or not blind)
        and as_member(rules, start) in members
        and not any(is_won(member) for member in members)
        and all(blind_successors(rules, blind, member).issubset(members) for member in members)
    )
