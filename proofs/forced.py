"""Obligations that the solver's forced foundation moves never lose a win.

Call a card *spare* if it is the forced card, or is still out and could be built on a spare card. The first
obligation says that each spare card is next on its foundation. It stays so until it is home.

The second lets a *shadow* game, which has made the forced move, follow any play of the real one. The
shadow is the real position with some spare cards gone home early, each from the end of its place. It
sends home whatever spare cards the real game moves, and moves the others likewise. Its foundations
are never behind, so it wins when the real game does. That induction is not mechanised.
"""

from collections.abc import Iterator
from itertools import product

from surecell.proofs import layouts
from surecell.proofs.layouts import Layout, any_card, any_home, any_position, count_home, is_home, rules_for
from surecell.proofs.obligation import Obligation
from surecell.proofs.patching import Twin
from surecell.proofs.paths import assume
from surecell.proofs.terms import Value, every, implies, negated, number, same
from surecell.proofs.with_z3 import ForAll
from surecell.solver import board, moves
from surecell.spec import rules as spec
from surecell.spec.rules import HOME, KING, SUITS, Build, Card, Move, Position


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


def shadow_cases() -> Iterator[tuple[Layout, Move, Layout]]:
    """The real layout, a move from its first column or its cell, and what the shadow keeps."""
    for layout, move in layouts.moves_in([Layout((2, 1), (0,)), Layout((2, 0), (1,)), Layout((1, 1), (1,))]):
        is_wanted = move.source.number == 0 and move.source != move.target
        if is_wanted and 1 <= move.count <= layout.cards_at(move.source):
            kept = [product(*(range(length + 1) for length in lengths)) for lengths in layout]
            yield from ((layout, move, Layout(*each)) for each in product(*kept))


def piles_of(position: Position) -> list[tuple[Card, ...]]:
    return [*position.columns, *(() if card is None else (card,) for card in position.cells)]


def is_spare(card: Card) -> Value:
    """Any set of cards will do that meets the premises."""
    return number(f"{card} is spare", 0, 1)


def shadows(shadow: Position, real: Position) -> list[Value]:
    claims = [ahead >= count for ahead, count in zip(shadow.home, real.home, strict=True)]
    for kept, cards in zip(piles_of(shadow), piles_of(real), strict=True):
        claims.append(same(kept, cards[: len(kept)]))
        claims += [negated(is_home(shadow.home, card)) for card in kept]
        claims += [every([is_spare(card), is_home(shadow.home, card)]) for card in cards[len(kept) :]]
    return claims


def shadow_follows(layout: Layout, move: Move, kept: Layout) -> Value:
    rules, real = rules_for(layout), any_position(layout)
    shadow = Position(
        any_home("shadow home"),
        tuple(card if full else None for card, full in zip(real.cells, kept.cells, strict=True)),
        tuple(column[:length] for column, length in zip(real.columns, kept.columns, strict=True)),
    )
    cards, premises = layouts.cards_out(real), shadows(shadow, real)
    for card, other in product(cards, repeat=2):
        if card is other:
            premises.append(implies(is_spare(card), is_near_home(shadow.home, card)))
        else:
            premises.append(negated(same(card, other)))
            premises.append(
                implies(every([is_spare(other), spec.builds_on(rules, card, other)]), is_spare(card))
            )
    assume(*premises)
    after = layouts.after_basic_move(rules, real, move)
    if after is None:
        return True

    answered: Position | None = shadow
    left = move.count - (layout.cards_at(move.source) - kept.cards_at(move.source))
    while left > 0 and answered is not None:
        if is_spare(spec.cards_at(answered, move.source)[-1]):
            answer = Move(move.source, HOME)
        else:
            answer = Move(move.source, move.target, left)
        answered, left = layouts.after_basic_move(rules, answered, answer), left - answer.count
    return answered is not None and every(shadows(answered, after))


OBLIGATIONS = (
    Obligation(
        name="forced-moves-safe",
        claim="A forced card is next on its foundation, and so is all that could be piled on it.",
        bounds="none: any foundations, under each building rule",
        prover="Z3",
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
        claim="A game that has sent such cards home early can answer every move of one that has not.",
        bounds="three layouts of 3 cards in 2 columns and 1 cell; moves from the first column or the cell",
        prover="Z3",
        attempt=ForAll(shadow_follows, shadow_cases, layouts.SPEC_PREDICATES),
        twins=(Twin(spec.broken_rule, "if column and not builds_on", "if False and builds_on"),),
    ),
)
