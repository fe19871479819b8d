"""Obligations on the spec's moves: what they conserve, and that the order of places does not matter."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from surecell.proofs.freecell import layouts
from surecell.proofs.freecell.layouts import Layout, after_move, any_position, cards_out, rules_for
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.terms import Value, every, same
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import rules as spec
from surecell.spec.rules import KING, Card, Move, Place


def copies(card: Card, position: Any, other: Any) -> Value:
    """The very same objects in `other` cancel, which spares Z3 two long sums."""
    by_identity = {id(each): each for each in cards_out(position)}
    surplus = Counter(map(id, cards_out(position))) - Counter(map(id, cards_out(other)))
    in_places = sum(same(by_identity[each], card) for each in surplus.elements())
    return in_places + layouts.copies_home(position, card)


def same_cards(before: Any, after: Any) -> Value:
    card = layouts.any_card("counted card")
    return same(copies(card, before, after), copies(card, after, before))


def conserves(layout: Layout, move: Move) -> Value:
    rules, before = rules_for(layout), any_position(layout)
    after = after_move(rules, before, move)
    return after is None or every(
        [
            same_cards(before, after),
            *(every([new >= old, new <= KING]) for old, new in zip(before.home, after.home, strict=True)),
            len(after.columns) == rules.columns and len(after.cells) == rules.cells,
            all(held is None or isinstance(held, Card) for held in after.cells),
        ]
    )


def is_reordering(before: Any, after: Any, columns_stay: bool = False) -> Value:
    """Do the very same cards lie as they did, but for the order of the cells, and perhaps of the columns?"""

    def arrangement(position: Any) -> list[Any]:
        piles = [tuple(map(id, pile)) for pile in layouts.piles_of(position)]
        columns = list(zip(piles, layouts.face_down(position), strict=False))
        end = len(columns) + len(position.cells)
        return [columns if columns_stay else sorted(columns), sorted(piles[len(columns) : end]), piles[end:]]

    return every([arrangement(before) == arrangement(after), same(before.home, after.home)])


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
