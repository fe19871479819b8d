"""Obligations about the cards that the solver's searches send home at once.

They force every card that the spec calls safe, which Coq proves loses no win, and some more. Call a card
*spare* if it is the forced card, or is still out and could be built on a spare card. A card is forced
only if each spare card is next on its foundation. No verdict rests on that wider rule.
"""

from itertools import product

from surecell.proofs.freecell import layouts
from surecell.proofs.freecell.layouts import any_card, any_home, count_home, is_home
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, every, implies, negated
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.solver.freecell.positions import board, moves
from surecell.spec import rules as spec
from surecell.spec.rules import DECK, KING, SUITS, Build, Card, Position
from surecell.spec.safe import is_safe


def home_word(home: tuple[Value, ...]) -> Value:
    """The set of cards at home, as a board holds it."""
    word: Value = 0
    for suit in SUITS:
        word |= (board.CLUBS << board.card_of(1, suit)) & ((1 << 4 * home[suit]) - 1)
    return word


def is_near_home(home: tuple[Value, ...], card: Card) -> Value:
    return card.rank <= count_home(home, card.suit) + 1


def spare_cards_are_near_home(build: Build) -> Value:
    rules, home, card = spec.Rules(build=build), any_home(), any_card("forced card")
    forced = moves.safe_cards(board.new_game(rules).build, home_word(home))
    assume((forced >> board.card_of(*card)) & 1)
    claims, is_spare = [card.rank == count_home(home, card.suit) + 1], True
    for depth in range(1, KING):
        parent, card = card, any_card(f"card {depth} above it")
        is_spare = every([is_spare, spec.builds_on(rules, card, parent), negated(is_home(home, card))])
        claims.append(implies(is_spare, is_near_home(home, card)))
    return every(claims)


def safe_card_is_forced(build: Build, card: Card) -> Value:
    rules, home = spec.Rules(build=build), any_home()
    assume(is_safe(rules, Position(home, (), ()), card))
    return (moves.safe_cards(board.new_game(rules).build, home_word(home)) >> board.card_of(*card)) & 1


OBLIGATIONS = (
    Obligation(
        name="forced-moves-safe",
        claim="A forced card is next on its foundation, and so is all that could be piled on it.",
        bounds="none: any foundations, under each building rule",
        attempt=ForAll(
            spare_cards_are_near_home, lambda: zip(Build), layouts.SPEC_PREDICATES, bit_heavy=True
        ),
        twins=(
            Twin(moves.safe_cards, "(CARDS >> 12)", "0"),
            Twin(moves.safe_cards, "(out | other) << 8", "(out | other) << 12"),
        ),
    ),
    Obligation(
        name="forced-moves-keep-up",
        claim="The solver's forced moves keep up with the spec's: it forces every safe card.",
        bounds="none: any card and any foundations, under each building rule",
        attempt=ForAll(safe_card_is_forced, lambda: product(Build, DECK), bit_heavy=True),
        twins=(Twin(moves.safe_cards, "(out | other) << 8", "(out | other) << 0"),),
    ),
)
