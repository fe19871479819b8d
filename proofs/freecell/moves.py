"""Obligations on the spec's moves: what they conserve, and that the order of places does not matter."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from surecell.proofs.freecell import layouts
from surecell.proofs.freecell.layouts import (
    Layout,
    after_move,
    any_card,
    any_position,
    cards_out,
    is_home,
    rules_for,
)
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.terms import Value, every, same
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import rules as spec
from surecell.spec.rules import KING, Card, Move, Place, Position


def surplus(cards: list[Card], others: list[Card]) -> list[Card]:
    """The cards that are left when the very same objects cancel. It spares Z3 two long sums."""
    by_identity = {id(card): card for card in cards}
    return [by_identity[each] for each in (Counter(map(id, cards)) - Counter(map(id, others))).elements()]


def conserves(layout: Layout, move: Move) -> Value:
    rules, before = rules_for(layout), any_position(layout)
    after = after_move(rules, before, move)
    if after is None:
        return True
    card = any_card("counted card")

    def copies(position: Position, other: Position) -> Value:
        in_places = sum(same(each, card) for each in surplus(cards_out(position), cards_out(other)))
        return in_places + is_home(position.home, card)

    return every(
        [
            same(copies(before, after), copies(after, before)),
            *(every([new >= old, new <= KING]) for old, new in zip(before.home, after.home, strict=True)),
            len(after.columns) == rules.columns and len(after.cells) == rules.cells,
            all(held is None or isinstance(held, Card) for held in after.cells),
        ]
    )


def exchanged(position: Any, one: Place, other: Place) -> Any:
    """Of either family. A column takes its count of face-down cards with it."""
    changes = {}
    for field in vars(position).keys() & (("columns", "hidden") if one.kind == "column" else ("cells",)):
        held = list(getattr(position, field))
        held[one.number], held[other.number] = held[other.number], held[one.number]
        changes[field] = tuple(held)
    return replace(position, **changes)


def reorders(play: Callable[[Any, Move], Any], before: Any, move: Move, places: Iterable[Place]) -> Value:
    """Does the move commute with exchanging neighbours among `places`? Every reordering is made of those."""
    after, claims = play(before, move), []
    for one, other in pairwise(places):
        if one.kind == other.kind:
            renamed = {one: other, other: one}
            source, target = (renamed.get(place, place) for place in (move.source, move.target))
            reordered = play(exchanged(before, one, other), Move(source, target, move.count))
            if after is None or reordered is None:
                claims.append(after is reordered)
            else:
                claims.append(layouts.same_position(exchanged(after, one, other), reordered))
    return every(claims)


def commutes(layout: Layout, move: Move) -> Value:
    rules = rules_for(layout)
    return reorders(partial(after_move, rules), any_position(layout), move, spec.places(rules))


OBLIGATIONS = (
    Obligation(
        name="moves-conserve",
        claim="Every move conserves the cards, keeps the foundations in order and respects the cells.",
        bounds=layouts.BOUNDS,
        attempt=ForAll(conserves, layouts.every_move, layouts.SPEC_PREDICATES),
        twins=(
            Twin(spec.apply_move, "cards[: -move.count]", "cards[:-1]"),
            Twin(spec.goes_home, "card.rank ==", "card.rank >="),
            Twin(spec.broken_rule, "if cards_at(position, target) else", "if False else"),
        ),
    ),
    Obligation(
        name="moves-commute",
        claim="Reordering columns or cells changes neither whether a move is legal nor what it leads to.",
        bounds=layouts.SMALL_BOUNDS,
        attempt=ForAll(commutes, lambda: layouts.moves_in(layouts.SMALL), layouts.SPEC_PREDICATES),
        twins=(Twin(spec.empty_cells, "if card is None", "if card is None and number == 0"),),
    ),
)
