"""The obligation that every blind certificate rests on: the blind game can follow the real one.

A blind position *stands for* a real one if they differ only in that some cards have lost their suits.
The start stands for itself. Each real move can be answered so that this stays true, and the foundations
are equal throughout, so a real win is a blind win. Z3 proves one move; proofs/coq proves whole games.
"""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from surecell.proofs.freecell import layouts
from surecell.proofs.freecell.layouts import (
    BUILD,
    AllCards,
    AnyCard,
    Layout,
    any_position,
    cards_out,
    face_down,
    piles_of,
    rules_for,
)
from surecell.proofs.freecell.moves import is_reordering
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, choose, every, negated, number, same, some
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import blind, rules as spec
from surecell.spec.rules import HOME, SOME_BLACK, SOME_RED, Build, Card, Move, Position, Rules


class AnyClasses:
    """Any set of blind classes, or none when building by suit. `bits` is how the checker holds it."""

    def __init__(self) -> None:
        self.bits = choose(BUILD == Build.SUIT, 0, number("blind classes", 0, 2**26 - 1) << 2)

    def __contains__(self, card_class: blind.CardClass) -> Value:
        return (self.bits >> (2 * card_class.rank + card_class.red)) & 1


BLIND: Any = AnyClasses()


ALL_CARDS_MODEL = "membership of spec.rules.cards_of"


def lost_suit(card: Card) -> Value:
    """What is left of a real card's suit."""
    return choose(some([card.suit == spec.DIAMONDS, card.suit == spec.HEARTS]), SOME_RED, SOME_BLACK)


def with_suits_lost(real: Any, may_be_blind: Value = True) -> Any:
    """Any position of the same family that stands for a real one."""

    def blinded(card: Card) -> Card:
        lost = every([number(f"{card} is suitless", 0, 1), may_be_blind])
        return AnyCard(card.rank, choose(lost, lost_suit(card), card.suit))

    hidden = zip(real.columns, face_down(real), strict=True)
    columns = tuple((*column[:down], *map(blinded, column[down:])) for column, down in hidden)
    return replace(real, columns=columns, cells=tuple(card and blinded(card) for card in real.cells))


@cache
def any_blind_position(layout: Layout) -> Any:
    """When building by suit, every card keeps its suit."""
    return with_suits_lost(any_position(layout), BUILD != Build.SUIT)


def stands_for(blinded: Any, real: Any, known: Container[tuple[int, int]] = ()) -> Value:
    """Do they differ only in that face-up cards of columns and cells have lost their suits?

    `known` has the identities of the pairs of cards for which this is a premise.
    """
    piles, originals = piles_of(blinded), piles_of(real)
    if list(map(len, piles)) != list(map(len, originals)) or face_down(blinded) != face_down(real):
        return False
    keeping = [*face_down(real), *[0] * len(real.cells)]
    keeping += map(len, piles[len(keeping) :])
    claims = [same(blinded.home, real.home)]
    for pile, its_originals, kept in zip(piles, originals, keeping, strict=True):
        for row, (card, original) in enumerate(zip(pile, its_originals, strict=True)):
            if (id(card), id(original)) not in known:
                is_lost = every([row >= kept, card.suit == lost_suit(original), BUILD != Build.SUIT])
                claims += [same(card.rank, original.rank), some([same(card.suit, original.suit), is_lost])]
    return every(claims)


def blind_results(rules: Rules, position: Position, move: Move) -> Iterator[Position]:
    """What one move may lead to in the blind game. `checker-generates` ties this to `blind_steps`."""
    if move.target != HOME:
        if layouts.after_basic_move(rules, position, move) is not None:
            yield blind.apply_blind_move(rules, BLIND, position, move)
    elif move.source != HOME and move.count == 1 and (cards := spec.cards_at(position, move.source)):
        for suit in blind.foundations_for(position, cards[-1]):
            yield spec.with_card_home(spec.with_cards(position, move.source, cards[:-1]), suit)


def simulates(layout: Layout, move: Move) -> Value:
    rules, real, blinded = rules_for(layout), any_position(layout), any_blind_position(layout)
    if move.target == HOME and layout.cards_at(move.source):  # A real position holds no card twice.
        played = spec.cards_at(real, move.source)[-1]
        assume(*(negated(same(played, card)) for card in cards_out(real) if card is not played))
    after = layouts.after_basic_move(rules, real, move)
    if after is None:
        return True
    if move.target != HOME and blind.only_reorders(blinded, move):
        # The blind game stays put, and still stands for the real one in another order.
        return is_reordering(real, after)
    known = set(zip(map(id, cards_out(blinded)), map(id, cards_out(real)), strict=True))
    return some([stands_for(result, after, known) for result in blind_results(rules, blinded, move)])


def blind_moves() -> Iterator[tuple[Layout, Move]]:
    """Fewer layouts than elsewhere: a suitless card looks at every other on its way home."""
    return layouts.moves_in([*layouts.all_layouts(2, 2, 1), Layout((4, 1), (0, 1)), Layout((1, 0, 2, 1), ())])


def moves_to_simulate() -> Iterator[tuple[Layout, Move]]:
    yield from blind_moves()
    yield from layouts.moves_in(layouts.FULL_SIZE)


BLIND_BOUNDS = (
    "2 columns of up to 2 cards and 1 cell; two layouts of 4 places and up to 6 cards; any blind classes"
)
BLIND_PREDICATES = (*layouts.SPEC_PREDICATES, blind.as_moved)

OBLIGATIONS = (
    Obligation(
        name="blind-simulates",
        claim="Each real move has its blind move, with the same foundations, so a real win is a blind win.",
        bounds=f"one layout of 8 columns and 4 cells; {BLIND_BOUNDS}",
        models=(ALL_CARDS_MODEL,),
        attempt=ForAll(simulates, moves_to_simulate, BLIND_PREDICATES, {spec.cards_of: AllCards}),
        twins=(
            Twin(blind.foundations_for, "twin not in", "twin in"),
            Twin(blind.as_moved, "SOME_RED if is_red(card) else SOME_BLACK", "SOME_BLACK"),
            Twin(spec.is_red, ", SOME_RED)", ")"),
            Twin(blind.only_reorders, "move.source.kind == move.target.kind", "True"),
        ),
    ),
)
