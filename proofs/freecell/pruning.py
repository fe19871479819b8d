"""Obligations that the checker passes over no more than the spec does: its safe moves, and its bound."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from surecell.checker.core import tableau
from surecell.checker.freecell import length, moves as closure, rules as checker
from surecell.proofs.freecell import piles
from surecell.proofs.freecell.agreement import MODELS, PREDICATES, STAND_INS, checker_rules, row_of
from surecell.proofs.freecell.blind import any_blind_position
from surecell.proofs.freecell.layouts import Layout, any_position, cards_out, rules_for
from surecell.proofs.freecell.piles import NO_STORE
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume, merged
from surecell.proofs.symbolic.terms import Value, choose, every, negated, number, same
from surecell.proofs.symbolic.with_z3 import ForAll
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
    source = closure.safe_place(rules, NO_STORE, row, 0)
    if not safe.is_safe(rules_for(TWO_CARDS), position, card):
        return source == closure.NO_PLACE
    moves: Any = [0] * len(SUITS)
    found = closure.list_needed(closure.Settings(rules, NO_STORE), row, 0, moves)
    suits = [closure.move_of(code)[1] - tableau.first_foundation(rules) for code in moves[:found]]
    return source == 0 and suits == blind.foundations_for(position, card)


class Cells:
    """An array of sets of cards, with symbolic indices. At first every set is full."""

    def __init__(self) -> None:
        self.values = [2**length.PAST_CARDS - 1] * length.PAST_CARDS

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: Value) -> Value:
        value = 0
        for at, each in enumerate(self.values):
            value = choose(index == at, each, value)
        return value

    def __setitem__(self, index: Value, value: Value) -> None:
        self.values = [choose(index == at, value, old) for at, old in enumerate(self.values)]


def has(cards: Value, card: Card) -> Value:
    return (cards >> (4 * card.rank + card.suit)) & 1


def waits_alike(layout: Layout, lowest: int) -> Value:
    position, waits_for = any_position(layout), merged(shortest.waits_for)
    cards = cards_out(position)
    assume(*(card.rank >= lowest for card in cards))
    assume(*(negated(same(*pair)) for pair in combinations(cards, 2)))
    sets: Any = length.Sets._make(Cells() for _ in length.Sets._fields)
    selves, others = length.find_waits(checker_rules(layout), NO_STORE, row_of(position), sets)
    claims = [selves == sum(waits_for(position, card, card) for card in cards)]
    claims += [has(others, card) != waits_for(position, card, card) for card in cards]
    for card, other in product(cards, repeat=2):
        awaited, waiting = sets.awaited[4 * card.rank + card.suit], sets.waiting[4 * other.rank + other.suit]
        claims += [has(awaited, other) == waits_for(position, card, other)]
        claims += [has(waiting, card) == waits_for(position, card, other)]
    return every(claims)


WAITING_CASES = ((TWO_CARDS, ACE), (Layout((3,), ()), KING - 1), (Layout((2, 2), ()), KING - 1))
FOUR_CARDS = (DECK[0], DECK[1], DECK[30], DECK[-1])


def any_wait(_: Position, card: Card, other: Card) -> Value:
    return card != other and number(f"{card} waits for {other}", 0, 1)


def pairs_alike() -> Value:
    position = Position((0, 0, 0, 0), (), (FOUR_CARDS,))
    sets: Any = length.Sets._make([0] * length.PAST_CARDS for _ in length.Sets._fields)
    number_of = {card: 4 * card.rank + card.suit for card in FOUR_CARDS}
    for card, other in product(FOUR_CARDS, repeat=2):
        sets.awaited[number_of[card]] |= any_wait(position, card, other) << number_of[other]
        sets.waiting[number_of[other]] |= any_wait(position, card, other) << number_of[card]
    found = length.pair_off(sets, sum(1 << each for each in number_of.values()))
    pairs = shortest.waiting_pairs(position)
    left = [card for card in FOUR_CARDS if not any(card in pair for pair in pairs)]
    return same(found, (len(pairs), sum(1 << number_of[card] for card in left)))


OBLIGATIONS = (
    Obligation(
        name="checker-forces",
        claim="The checker calls safe exactly the cards that the spec does, and lists all their moves home.",
        bounds="any card, with or without its suit, on any other; any foundations",
        models=MODELS,
        attempt=ForAll(forces_alike, every_card, PREDICATES, STAND_INS),
        twins=(
            Twin(checker.is_safe, "< rank_of(lower)", "< rank_of(lower) - 1"),
            Twin(checker.is_safe, "suit_of(card) >= BLACK and", "False and"),
            Twin(closure.list_needed, "found += 1", "return 1"),
        ),
    ),
    Obligation(
        name="checker-waits",
        claim="For its bound on length, the checker finds the same cards waiting as the spec.",
        bounds="any two cards in a column; any queens and kings in a column of 3 or two of 2",
        models=(piles.MODEL,),
        attempt=ForAll(waits_alike, lambda: WAITING_CASES, (), piles.STAND_INS, bit_heavy=True),
        twins=(
            Twin(length.find_waits, ">> card << card", ""),
            Twin(length.find_waits, "waiting[card] = 0", "pass"),
        ),
    ),
    Obligation(
        name="checker-pairs",
        claim="For its bound on length, the checker makes as many pairs as the spec, of the same cards.",
        bounds="four cards, each of which may wait for any of the others",
        attempt=ForAll(pairs_alike, stand_ins={shortest.waits_for: any_wait}),
        twins=(
            Twin(length.pair_off, " & sets.waiting[card]", ""),
            Twin(length.pair_off, "(partners & -partners)", "0"),
        ),
    ),
)
