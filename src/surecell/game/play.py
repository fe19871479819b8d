"""Play by whichever rulebook a game has: spec/rules.py for `Rules`, spec/patience.py for `PatienceRules`."""

from collections.abc import Iterator
from typing import Any, TypeAlias, TypeGuard, TypeVar, cast

from surecell.game.settings import AnyRules as AnyRules, narrowed, widened
from surecell.spec import patience, rules as freecell
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import Card, Move, Place, Position, Rules

AnyPosition: TypeAlias = Position | PatiencePosition
SomePosition = TypeVar("SomePosition", bound=AnyPosition)


def is_freecell(rules: AnyRules) -> TypeGuard[Rules]:
    """Are a `Game`'s rules, or `narrowed` ones, plain FreeCell's: one deck, all face up, staying home?"""
    return isinstance(rules, Rules)


def by_rulebook(function: str, rules: AnyRules, position: AnyPosition, *move: Move) -> Any:
    """FreeCell's functions would overlook a stock or a face-down card, so the two kinds never mix."""
    if isinstance(position, Position):
        rules = narrowed(rules)
    if is_freecell(rules) != isinstance(position, Position):
        raise TypeError(f"{type(rules).__name__} are not the rules of a {type(position).__name__}")
    return getattr(freecell if is_freecell(rules) else patience, function)(rules, position, *move)


def legal_moves(rules: AnyRules, position: AnyPosition) -> Iterator[Move]:
    """Every legal move, runs and turns of the stock included."""
    yield from by_rulebook("legal_moves", rules, position)


def basic_moves(rules: AnyRules, position: AnyPosition) -> Iterator[Move]:
    """The legal moves that are not shorthand for others."""
    yield from by_rulebook("basic_moves", rules, position)


def broken_rule(rules: AnyRules, position: AnyPosition, move: Move) -> str | None:
    """The rule that the move breaks, or None if it is legal."""
    rule: str | None = by_rulebook("broken_rule", rules, position, move)
    return rule


def apply_move(rules: AnyRules, position: SomePosition, move: Move) -> SomePosition:
    """The position after a move. Raises IllegalMoveError if the move breaks a rule."""
    after: SomePosition = by_rulebook("apply_move", rules, position, move)
    return after


def expand(rules: AnyRules, position: AnyPosition, move: Move) -> list[Move]:
    """The basic moves that a move stands for. Raises IllegalMoveError if it breaks a rule."""
    return list(by_rulebook("expand", rules, position, move))


def is_position(rules: AnyRules, position: AnyPosition) -> bool:
    return bool(by_rulebook("is_position", rules, position))


def is_won(position: AnyPosition) -> bool:
    return patience.is_won(position) if isinstance(position, PatiencePosition) else freecell.is_won(position)


def canonical(rules: AnyRules, position: SomePosition) -> SomePosition:
    """The same position with its places in a fixed order, wherever their order does not matter."""
    if isinstance(position, Position):
        return cast(SomePosition, freecell.canonical(position))
    return cast(SomePosition, by_rulebook("canonical", rules, position))


def cards_of(position: AnyPosition) -> list[Card]:
    if isinstance(position, PatiencePosition):
        return patience.cards_of(position)
    return freecell.cards_of(position)


def taken_by(position: AnyPosition, move: Move) -> tuple[Card, ...]:
    """The cards that a move takes, the most buried first. A turn of the stock names none."""
    return () if move in patience.TURNS else cards_at(position, move.source)[-move.count :]


def read_position(rules: AnyRules, line: str) -> AnyPosition:
    """A position line, of the kind that the rules play. It may still fail `is_position`."""
    return (PatiencePosition if isinstance(rules, PatienceRules) else Position).parse(line, rules.cells)


def cards_at(position: AnyPosition, place: Place) -> tuple[Card, ...]:
    """The face-up cards of a place that cards may leave, the playable one last."""
    if isinstance(position, PatiencePosition):
        return patience.cards_at(position, place)
    return freecell.cards_at(position, place)


def is_run(rules: AnyRules, position: AnyPosition, cards: tuple[Card, ...]) -> bool:
    """Is each card built on the one before it? The position has the base rank."""
    return patience.is_run(widened(rules), as_patience(position), cards)


def building(rules: AnyRules) -> Rules:
    """The columns, the cells and what goes on what, as FreeCell's rules. They know no base rank."""
    return rules if isinstance(rules, Rules) else patience.building(rules)


def as_patience(position: AnyPosition) -> PatiencePosition:
    if isinstance(position, PatiencePosition):
        return position
    return PatiencePosition(position.home, position.cells, position.columns)


def is_plain(position: AnyPosition) -> bool:
    """Could a `Position` say all of it?"""
    return isinstance(position, Position) or position == PatiencePosition(
        position.home[:4], position.cells, position.columns
    )
