"""The rules of FreeCell and its one-deck relatives.

This file is the oracle for everything else. It is written to be read, and is never optimised.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple

# Cards

ACE, KING = 1, 13
CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = range(4)
SOME_BLACK, SOME_RED = SUITLESS = 4, 5  # What is left of a suit in blind.py; never in a real position.


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit from 0 to 3 in the order C D H S."""

    rank: int
    suit: int

    def __str__(self) -> str:
        return "?A23456789TJQK"[self.rank] + "CDHSbr?"[self.suit]

    @staticmethod
    def parse(name: str) -> "Card":
        if name not in CARD_BY_NAME:
            raise ValueError(f"{name[:20]!r} is not a card")
        return CARD_BY_NAME[name]


UNSEEN = Card(0, 6)  # A card that the player has not seen; never in a real position.
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
NAMES = {card: str(card) for card in (*DECK, *(Card(rank, suit) for rank, _ in DECK for suit in SUITLESS))}
CARD_BY_NAME = {name: card for card, name in NAMES.items()}


def is_red(card: Card) -> bool:
    return card.suit in (DIAMONDS, HEARTS, SOME_RED)


# The rule settings


class Build(StrEnum):
    """What a card must have in common with the card, one rank higher, that it is put on."""

    ALTERNATE_COLOUR = "alternate-colour"
    SUIT = "suit"
    RANK = "rank"


class EmptyColumn(StrEnum):
    """What may fill an empty column."""

    ANY = "any"
    KINGS = "kings"
    NONE = "none"


# The proofs leave these two settings open, so a message looks them up with `get`.
BUILT = {Build.ALTERNATE_COLOUR: "in alternate colours", Build.SUIT: "in one suit", Build.RANK: "in any suit"}
TAKEN = {EmptyColumn.ANY: "any card", EmptyColumn.KINGS: "only a king", EmptyColumn.NONE: "no card"}


class SequenceMove(StrEnum):
    """Whether a run moves only as far as free space allows, or always as one."""

    LIMITED = "limited"
    UNLIMITED = "unlimited"


@dataclass(frozen=True)
class Rules:
    """The settings that tell one game from another. The defaults are standard FreeCell."""

    columns: int = 8
    cells: int = 4
    build: Build = Build.ALTERNATE_COLOUR
    empty_column: EmptyColumn = EmptyColumn.ANY
    sequence_move: SequenceMove = SequenceMove.LIMITED

    def __post_init__(self) -> None:
        if type(self.columns) is not int or not 1 <= self.columns <= 18:
            raise ValueError(f"a game has 1 to 18 columns, not {self.columns!r}")
        if type(self.cells) is not int or not 0 <= self.cells <= 8:
            raise ValueError(f"a game has 0 to 8 cells, not {self.cells!r}")
        # A setting may be given by its name; a misspelt one must not pass for another game.
        object.__setattr__(self, "build", Build(self.build))
        object.__setattr__(self, "empty_column", EmptyColumn(self.empty_column))
        object.__setattr__(self, "sequence_move", SequenceMove(self.sequence_move))


STANDARD = Rules()

# Positions


@dataclass(frozen=True)
class Position:
    """Where every card is.

    `home` counts the cards on each suit's foundation. An empty cell is None.
    Each column runs from its buried card to its playable one.
    """

    home: tuple[int, ...]
    cells: tuple[Card | None, ...]
    columns: tuple[tuple[Card, ...], ...]

    def __post_init__(self) -> None:
        # Lists would neither hash nor equal the same cards in tuples.
        object.__setattr__(self, "home", tuple(self.home))
        object.__setattr__(self, "cells", tuple(self.cells))
        object.__setattr__(self, "columns", tuple(map(tuple, self.columns)))

    def __str__(self) -> str:
        """Foundations; cells; columns. An empty cell before a full one is `-`, to keep the cells' numbers."""
        cells = " ".join(NAMES.get(card) or repr(card) if card else "-" for card in self.cells).rstrip(" -")
        columns = [" ".join(NAMES.get(card) or repr(card) for card in column) for column in self.columns]
        return " ".join(" ; ".join([" ".join(map(str, self.home)), cells, *columns]).split())

    def __repr__(self) -> str:
        cells = "" if len(self.cells) == STANDARD.cells else f", cells={len(self.cells)}"
        return f"Position.parse({str(self)!r}{cells})"

    @staticmethod
    def parse(line: str, cells: int = STANDARD.cells) -> "Position":
        """The inverse of `str`, with empty cells added up to `cells`. It may still fail `is_position`."""
        home, *piles = (field.split() for field in line.split(";"))
        if len(piles) < 2 or len(home) != len(SUITS) or not all(count.isdecimal() for count in home):
            raise ValueError("a position line is four foundation counts ; the cells ; each column")
        in_cells = [None if name == "-" else Card.parse(name) for name in piles[0]]
        columns = tuple(tuple(map(Card.parse, names)) for names in piles[1:])
        return Position(tuple(map(int, home)), (*in_cells, *[None] * (cells - len(in_cells))), columns)

    def same_as(self, other: "Position") -> bool:
        """Equal but for the order of cells and columns, which `==` heeds."""
        return canonical(self) == canonical(other)


def cards_of(position: Position) -> list[Card]:
    """Every card of the position: at home, in cells and in columns."""
    at_home = [Card(rank, suit) for suit in SUITS for rank in range(ACE, position.home[suit] + 1)]
    in_cells = [card for card in position.cells if card is not None]
    return at_home + in_cells + [card for column in position.columns for card in column]


def is_position(rules: Rules, position: Position) -> bool:
    """Any arrangement of the 52 cards in the game's places is a position, and may be a start."""
    return (
        len(position.columns) == rules.columns
        and len(position.cells) == rules.cells
        and len(position.home) == len(SUITS)
        and all(0 <= count <= KING for count in position.home)
        and sorted(cards_of(position)) == list(DECK)
    )


def is_won(position: Position) -> bool:
    return all(count == KING for count in position.home)


def canonical(position: Position) -> Position:
    """The same position with cells and columns in a fixed order, since their order does not matter."""
    cells = sorted(position.cells, key=lambda card: card or ())
    return Position(position.home, tuple(cells), tuple(sorted(position.columns)))


# Moves


class Place(NamedTuple):
    """A column or a cell, counted from 0 here and from 1 wherever a player reads it; or home.

    The last four kinds are those of patience.py.
    """

    kind: Literal["column", "cell", "home", "stock", "waste", "columns", "reserve"]
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.number + 1}" if self.kind in ("column", "cell", "reserve") else self.kind


HOME = Place("home")


@dataclass(frozen=True)
class Move:
    """Take the last `count` cards of `source` and put them, in order, on `target`."""

    source: Place
    target: Place
    count: int = 1

    def __str__(self) -> str:
        return ("" if self.count == 1 else f"{self.count} cards from ") + f"{self.source} to {self.target}"

    @staticmethod
    def parse(text: str) -> "Move":
        """The inverse of `str`, which does not say which foundation a card leaves: that reads as HOME."""
        place = r"(home|stock|waste|columns|(?:column|cell|reserve) [1-9]\d*)"
        match = re.fullmatch(rf"(?:(\d+) cards from )?{place} to {place}", text)
        if match is None:
            raise ValueError(f"{text[:60]!r} is not a move such as '2 cards from column 1 to column 3'")
        count, *names = match.groups("1")
        words: list[Any] = [name.partition(" ") for name in names]
        source, target = (Place(kind, int(number or 1) - 1) for kind, _, number in words)
        return Move(source, target, int(count))


class IllegalMoveError(ValueError):
    """A move breaks a rule. The message says which."""


def places(rules: Rules) -> list[Place]:
    columns = [Place("column", number) for number in range(rules.columns)]
    cells = [Place("cell", number) for number in range(rules.cells)]
    return [*columns, *cells, HOME]


def cards_at(position: Position, place: Place) -> tuple[Card, ...]:
    """The cards in a column or a cell, the playable one last."""
    if place.kind == "column":
        return position.columns[place.number]
    card = position.cells[place.number]
    return () if card is None else (card,)


def builds_on(rules: Rules, card: Card, parent: Card) -> bool:
    """May `card` be put on `parent` in a column?"""
    if card.rank != parent.rank - 1:
        return False
    if rules.build == Build.ALTERNATE_COLOUR:
        return is_red(card) != is_red(parent)
    if rules.build == Build.SUIT:
        return card.suit == parent.suit
    return True


def is_run(rules: Rules, cards: tuple[Card, ...]) -> bool:
    """Is each card built on the one before it?"""
    return all(builds_on(rules, cards[i], cards[i - 1]) for i in range(1, len(cards)))


def fills_empty_column(rules: Rules, card: Card) -> bool:
    if rules.empty_column == EmptyColumn.KINGS:
        return card.rank == KING
    return rules.empty_column == EmptyColumn.ANY


def goes_home(position: Position, card: Card) -> bool:
    return card.rank == position.home[card.suit] + 1


def empty_cells(position: Position) -> list[Place]:
    return [Place("cell", number) for number, card in enumerate(position.cells) if card is None]


def spare_columns(rules: Rules, position: Position, target: Place) -> list[Place]:
    """The empty columns that can hold part of a run on its way to `target`."""
    if rules.empty_column != EmptyColumn.ANY:
        return []
    empty = [Place("column", number) for number, column in enumerate(position.columns) if not column]
    return [place for place in empty if place != target]


def run_limit(rules: Rules, position: Position, target: Place) -> int:
    """The longest run that single-card moves can carry to `target`: each spare column doubles it."""
    return (len(empty_cells(position)) + 1) << len(spare_columns(rules, position, target))


def broken_rule(rules: Rules, position: Position, move: Move) -> str | None:
    """The rule that the move breaks, or None if it is legal."""
    source, target, count = move.source, move.target, move.count
    for place in (source, target):
        if place.kind == "home" and place != HOME:
            return f"the foundations are one place with no number: Place('home'), not {place!r}"
        if place not in places(rules):
            return f"there is no {place}"
    if source == HOME:
        return "cards never leave a foundation"
    if source == target:
        return "a card must move to another place"
    if count < 1:
        return "a move takes at least one card"
    if count > len(cards_at(position, source)):
        return f"{source} is empty" if count == 1 else f"{source} does not hold {count} cards"

    cards = cards_at(position, source)[-count:]
    if count > 1 and target.kind != "column":
        return "a run moves only to a column"
    if target == HOME:
        return None if goes_home(position, cards[0]) else f"{cards[0]} is not next on its foundation"
    if target.kind == "cell":
        return f"{target} is taken" if cards_at(position, target) else None

    if not is_run(rules, cards):
        return f"the last {count} cards of {source} are not a run"
    column = cards_at(position, target)
    if column and not builds_on(rules, cards[0], column[-1]):
        return f"{cards[0]} does not go on {column[-1]}: columns are built down {BUILT.get(rules.build)}"
    if not column and not fills_empty_column(rules, cards[0]):
        return f"{cards[0]} may not fill an empty column, which takes {TAKEN.get(rules.empty_column)}"
    if rules.sequence_move == SequenceMove.LIMITED and count > run_limit(rules, position, target):
        cells, columns = len(empty_cells(position)), len(spare_columns(rules, position, target))
        return (
            f"a run of {count} is over the limit: ({cells} empty cells + 1) x 2^({columns} spare columns)"
            f" = {run_limit(rules, position, target)}"
        )
    return None


def legal_moves(rules: Rules, position: Position) -> Iterator[Move]:
    """Every legal move, runs included."""
    for source in places(rules):
        if source == HOME:
            continue
        cards = cards_at(position, source)
        for count in range(1, len(cards) + 1):
            if not is_run(rules, cards[-count:]):
                break
            for target in places(rules):
                if broken_rule(rules, position, Move(source, target, count)) is None:
                    yield Move(source, target, count)


def basic_moves(rules: Rules, position: Position) -> Iterator[Move]:
    """The legal moves that are not shorthand: single cards, and under `unlimited` runs too."""
    for move in legal_moves(rules, position):
        if move.count == 1 or rules.sequence_move == SequenceMove.UNLIMITED:
            yield move


def with_cards(position: Position, place: Place, cards: tuple[Card, ...]) -> Position:
    """The position with `cards` in place of whatever a column or a cell held."""
    number = place.number
    if place.kind == "column":
        return replace(position, columns=(*position.columns[:number], cards, *position.columns[number + 1 :]))
    card = cards[0] if cards else None
    return replace(position, cells=(*position.cells[:number], card, *position.cells[number + 1 :]))


def with_card_home(position: Position, suit: int) -> Position:
    """The position with one more card on a suit's foundation."""
    return replace(position, home=tuple(position.home[each] + (1 if each == suit else 0) for each in SUITS))


def apply_move(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a move. Raises IllegalMoveError if the move breaks a rule."""
    rule = broken_rule(rules, position, move)
    if rule is not None:
        raise IllegalMoveError(rule)
    cards = cards_at(position, move.source)
    staying, moving = cards[: -move.count], cards[-move.count :]
    position = with_cards(position, move.source, staying)
    if move.target == HOME:
        return with_card_home(position, moving[0].suit)
    return with_cards(position, move.target, cards_at(position, move.target) + moving)


def successors(rules: Rules, position: Position) -> set[Position]:
    """The other positions, in canonical order, that one basic move leads to."""
    reached = {canonical(apply_move(rules, position, move)) for move in basic_moves(rules, position)}
    return reached - {canonical(position)}


def expand(rules: Rules, position: Position, move: Move) -> list[Move]:
    """The basic moves that a move is shorthand for. Raises IllegalMoveError if it breaks a rule."""
    rule = broken_rule(rules, position, move)
    if rule is not None:
        raise IllegalMoveError(rule)
    if rules.sequence_move == SequenceMove.UNLIMITED:
        return [move]
    return carry(move, empty_cells(position), spare_columns(rules, position, move.target))


def carry(move: Move, cells: list[Place], columns: list[Place]) -> list[Move]:
    """Carry a run one card at a time through empty cells and spare columns, which end up empty again."""
    source, target, count = move.source, move.target, move.count
    if count <= len(cells) + 1:
        used = cells[: count - 1]
        there = [Move(source, cell) for cell in used]
        back = [Move(cell, target) for cell in reversed(used)]
        return [*there, Move(source, target), *back]
    # Set aside on one spare column as much of the run as the other space cannot carry.
    spare, others = columns[0], columns[1:]
    aside = count - ((len(cells) + 1) << len(others))
    if aside <= 0:
        return carry(move, cells, others)
    return (
        carry(Move(source, spare, aside), cells, others)
        + carry(Move(source, target, count - aside), cells, others)
        + carry(Move(spare, target, aside), cells, others)
    )
