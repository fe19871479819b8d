"""Symbolic games. A layout says how many cards each place holds; all else is left open.

Any card may lie anywhere, even twice, beside any foundations. That takes in every real position of
the layout, and a claim that needs more assumes it.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from surecell.checker.core import tableau
from surecell.proofs.symbolic.terms import Value, choose, every, negated, number, same, some
from surecell.spec import rules as spec
from surecell.spec.patience_settings import suit_of_foundation
from surecell.spec.rules import ACE, KING, Build, Card, EmptyColumn, Move, Place, Position, SequenceMove


class Layout(NamedTuple):
    columns: tuple[int, ...]
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"columns of {list(self.columns)} cards and cells of {list(self.cells)}"

    def cards_at(self, place: Place) -> int:
        held = {"column": self.columns, "cell": self.cells, "home": ()}[place.kind]
        return held[place.number] if 0 <= place.number < len(held) else 0


def all_layouts(columns: int, longest: int, cells: int) -> list[Layout]:
    lengths, fillings = product(range(longest + 1), repeat=columns), product((0, 1), repeat=cells)
    return [Layout(*each) for each in product(lengths, fillings)]


SMALL = [*all_layouts(2, 2, 0), *all_layouts(2, 2, 2), *all_layouts(3, 2, 1)]
LONG = [Layout((length, other), (0,)) for length in (3, KING + 1) for other in (0, 1)]
FULL_SIZE = [Layout((5, 0, 1, 4, 0, 2, 3, 1), (1, 0, 1, 1))]

SMALL_BOUNDS = "2 columns with 0 or 2 cells, and 3 columns with 1 cell, up to 2 cards a column"
BOUNDS = (
    f"{SMALL_BOUNDS}; a column of 3 or 14 cards beside one of 0 or 1; one layout of 8 columns and 4 cells"
)


def moves_in(layouts: Iterable[Layout]) -> Iterator[tuple[Layout, Move]]:
    """Between any two places, the same one included, any count up to one more than the source holds."""
    for layout in layouts:
        for source, target in product(spec.places(rules_for(layout)), repeat=2):
            for count in range(layout.cards_at(source) + 2):
                yield layout, Move(source, target, count)


def every_move() -> Iterator[tuple[Layout, Move]]:
    return moves_in([*SMALL, *LONG, *FULL_SIZE])


class Setting:
    """Any of some values of one rule setting. `code` is the checker's number for it."""

    def __init__(self, name: str, codes: Mapping[StrEnum, int]) -> None:
        self.codes, self.code = codes, number(name, min(codes.values()), max(codes.values()))

    def __eq__(self, option: Any) -> Value:
        return option in self.codes and self.code == self.codes[option]

    def __ne__(self, option: Any) -> Value:
        return negated(self == option)

    def __hash__(self) -> int:
        return id(self)


BUILD = Setting(
    "build",
    {Build.ALTERNATE_COLOUR: tableau.BY_COLOUR, Build.SUIT: tableau.BY_SUIT, Build.RANK: tableau.BY_RANK},
)
EMPTY_COLUMN = Setting(
    "empty column",
    {
        EmptyColumn.ANY: tableau.ANY_CARD,
        EmptyColumn.KINGS: tableau.KINGS_ONLY,
        EmptyColumn.NONE: tableau.NO_CARD,
    },
)
SEQUENCE_MOVE = Setting(
    "sequence move", {SequenceMove.LIMITED: tableau.LIMITED, SequenceMove.UNLIMITED: tableau.UNLIMITED}
)


def rules_for(layout: Layout) -> spec.Rules:
    return any_rules(len(layout.columns), len(layout.cells))


@cache
def any_rules(columns: int, cells: int) -> spec.Rules:
    """All 18 settings at once."""
    rules = spec.Rules(columns, cells)
    vars(rules).update(build=BUILD, empty_column=EMPTY_COLUMN, sequence_move=SEQUENCE_MOVE)
    return rules


class AnyCard(Card):
    """A card that the message of a broken rule can name without a path for each of the 52."""

    name = "a card"

    def __str__(self) -> str:
        return self.name


@cache
def any_card(name: str) -> Card:
    card = AnyCard(number(f"{name} rank", ACE, KING), number(f"{name} suit", 0, 3))
    card.name = name
    return card


def any_home(name: str = "home") -> tuple[Value, ...]:
    return tuple(number(f"{name} {suit}", 0, KING) for suit in "CDHS")


@cache
def any_position(layout: Layout) -> Position:
    # Cards are numbered from the playable one, so that layouts share them, and Z3's answers about them.
    columns = tuple(
        tuple(any_card(f"column {column} card {depth}") for depth in range(length, 0, -1))
        for column, length in enumerate(layout.columns, 1)
    )
    cells = tuple(any_card(f"cell {cell}") if full else None for cell, full in enumerate(layout.cells, 1))
    return Position(any_home(), cells, columns)


def piles_of(position: Any) -> list[tuple[Card, ...]]:
    """Of either family: the columns, the cells, and then a patience's other piles."""
    cells = [() if card is None else (card,) for card in position.cells]
    if isinstance(position, Position):
        return [*position.columns, *cells]
    return [*position.columns, *cells, *position.reserve, position.stock, position.waste, position.hole]


def face_down(position: Any) -> tuple[int, ...]:
    """In each column."""
    return getattr(position, "hidden", (0,) * len(position.columns))


def cards_out(position: Any) -> list[Card]:
    return [card for pile in piles_of(position) for card in pile]


def count_home(home: tuple[Value, ...], suit: Value) -> Value:
    """`home[suit]`, without a path for each suit."""
    return choose(suit == 0, home[0], choose(suit == 1, home[1], choose(suit == 2, home[2], home[3])))


def is_home(home: tuple[Value, ...], card: Card) -> Value:
    return card.rank <= count_home(home, card.suit)


def copies_home(position: Any, card: Card) -> Value:
    """Of either family."""
    home = position.home
    if isinstance(position, Position) or same([position.base, position.suits], [ACE, 4]) is True:
        return sum(is_home(home[first : first + 4], card) for first in range(0, len(home), 4))
    height = choose(card.rank < position.base, position.ranks, 0) + card.rank - position.base + 1
    suits = (suit_of_foundation(position.suits, number) for number in range(len(home)))
    return sum(
        every([card.suit == suit, card.rank <= position.ranks, height <= count])
        for suit, count in zip(suits, home, strict=True)
    )


class AllCards:
    """The model of either family's `cards_of`, whose list has another length for each of the foundations."""

    def __init__(self, position: Any) -> None:
        self.position, self.out = position, cards_out(position)

    def count(self, card: Card) -> Value:
        return copies_home(self.position, card) + sum(same(card, each) for each in self.out)

    def __contains__(self, card: Card) -> Value:
        return some([copies_home(self.position, card), *(same(card, each) for each in self.out)])


def same_position(one: object, other: object) -> Value:
    """Of either family."""
    return same(list(vars(one).values()), list(vars(other).values()))


def after_move(rules: spec.Rules, position: Position, move: Move) -> Position | None:
    """The position after a move, or None if the spec refuses it."""
    try:
        return spec.apply_move(rules, position, move)
    except spec.IllegalMoveError:
        return None


def after_basic_move(rules: spec.Rules, position: Position, move: Move) -> Position | None:
    if move.count > 1 and rules.sequence_move == SequenceMove.LIMITED:
        return None
    return after_move(rules, position, move)


SPEC_PREDICATES = (spec.is_red, spec.builds_on, spec.fills_empty_column)
