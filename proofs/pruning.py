"""Obligations that the checker passes over no more than the spec does: its safe moves, and its bound."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any
from unittest.mock import patch

from surecell.checker import closure, length, rules as checker
from surecell.proofs import piles
from surecell.proofs.agreement import MODELS, PREDICATES, STAND_INS, checker_rules, row_of
from surecell.proofs.blind import any_blind_position
from surecell.proofs.layouts import AnyCard, Layout, any_home, cards_out, rules_for
from surecell.proofs.obligation import Obligation
from surecell.proofs.patching import Twin
from surecell.proofs.paths import assume, merged
from surecell.proofs.piles import NO_STORE
from surecell.proofs.terms import Value, choose, negated, number, same
from surecell.proofs.with_z3 import ForAll
from surecell.spec import blind, safe, shortest
from surecell.spec.rules import ACE, DECK, KING, SOME_BLACK, SOME_RED, SUITS, Card, Position

TWO_CARDS = Layout((2,), ())


def every_card() -> Iterator[tuple[Card]]:
    return zip(Card(*each) for each in product(range(ACE, KING + 1), (*SUITS, SOME_BLACK, SOME_RED)))


def forces_alike(card: Card) -> Value:
    """The card lies on any other, which may show the suit that a suitless one would stand for."""
    position = any_blind_position(TWO_CARDS)
    position = replace(position, columns=((position.columns[0][0], card),))
    rules, row = checker_rules(TWO_CARDS)._replace(forced=1), row_of(position)
    source = closure.next_safe(rules, NO_STORE, row, 0)
    if not safe.is_safe(rules_for(TWO_CARDS), position, card):
        return source == closure.NO_PLACE
    moves: Any = [0] * (3 * len(SUITS))
    found = closure.list_needed(rules, NO_STORE, row, 0, moves)
    suits = [target - checker.first_foundation(rules) for target in moves[1 : 3 * found : 3]]
    return source == 0 and suits == blind.foundations_for(position, card)


class Cells:
    """An array of sets of cards, with symbolic indices. At first it holds whatever an earlier call left."""

    def __init__(self, name: str) -> None:
        self.values = [number(f"{name} {at}", 0, 2**length.PAST_CARDS - 1) for at in range(length.PAST_CARDS)]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: int) -> Value:
        return self.values[index]

    def __setitem__(self, index: Value, value: Value) -> None:
        self.values = [choose(index == at, value, old) for at, old in enumerate(self.values)]


def first_moves_not_home(position: Position) -> int:
    """By the spec. Only cards in columns wait, so it is spared the rest of the deck."""
    with patch.object(shortest, "DECK", sorted(cards_out(position))):
        return len(shortest.self_waiting(position)) + len(shortest.waiting_pairs(position))


def bounds_alike(layout: Layout, lowest: int, highest: int) -> Value:
    def card(name: str) -> Card:
        return AnyCard(number(f"{name} rank", lowest, highest), number(f"{name} suit", 0, 3))

    columns = (
        tuple(card(f"column {at} card {each}") for each in range(size))
        for at, size in enumerate(layout.columns)
    )
    position = Position(any_home(), (), tuple(columns))
    assume(*(negated(same(*pair)) for pair in combinations(cards_out(position), 2)))
    expected = len(DECK) - sum(position.home) + merged(first_moves_not_home)(position)
    sets: Any = [Cells(name) for name in length.Sets._fields]
    return length.moves_needed(checker_rules(layout), NO_STORE, row_of(position), sets)[0] == expected


OBLIGATIONS = (
    Obligation(
        name="checker-forces",
        claim="The checker calls safe exactly the cards that the spec does, and lists all their moves home.",
        bounds="any card, with or without its suit, on any other; any foundations",
        prover="Z3",
        models=MODELS,
        attempt=ForAll(forces_alike, every_card, PREDICATES, STAND_INS),
        twins=(
            Twin(checker.is_safe, "< rank_of(lower)", "< rank_of(lower) - 1"),
            Twin(checker.is_safe, "suit_of(card) >= BLACK and", "False and"),
            Twin(closure.list_needed, "found += 1", "return 1"),
        ),
    ),
    Obligation(
        name="checker-bounds",
        claim="The checker's bound on the moves that a win still needs is the spec's.",
        bounds="any different cards in two columns of 2, or in a column of 3; any foundations",
        prover="Z3",
        models=(piles.MODEL, "the deck of spec.shortest as those of its cards that are out"),
        attempt=ForAll(
            bounds_alike,
            lambda: zip([Layout((2, 2), ()), Layout((3,), ())]),
            (),
            piles.STAND_INS,
            bit_heavy=True,
        ),
        twins=(
            Twin(length.moves_needed, "awaited[card] & waiting[card]", "awaited[card]"),
            Twin(length.moves_needed, ">> card << card", ""),
        ),
    ),
)
