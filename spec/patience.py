"""The rules of the wider family: Klondike, Gypsy, Yukon, Simple Simon, and FreeCell with two decks.

Cards, places and building are those of rules.py, and with FreeCell's settings so is every move.
This file is the oracle for these games. It is written to be read, and is never optimised.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from surecell.spec import rules as freecell
from surecell.spec.rules import (
    DECK,
    HOME,
    KING,
    SUITS,
    Build,
    Card,
    EmptyColumn,
    IllegalMoveError,
    Move,
    Place,
    Position,
    Rules,
)

# The rule settings


class Together(StrEnum):
    """Which face-up cards move together from one column to another."""

    LIMITED = "limited"  # A built run, as far as free space allows.
    UNLIMITED = "unlimited"  # Any built run.
    ONE_SUIT = "one-suit"  # A built run of one suit.
    FACE_UP = "face-up"  # Any, built or not.


class Stock(StrEnum):
    """What one turn of the stock does. Where cards are drawn, the waste may be redealt without end."""

    NONE = "none"
    DRAW_ONE = "draw-1"
    DRAW_THREE = "draw-3"
    DEAL = "deal"  # One card to every column.


class Foundations(StrEnum):
    """Whether cards stay home, may come back, or go home only as a whole suit, king to ace, and stay."""

    STAY = "stay"
    WORRY_BACK = "worry-back"
    WHOLE_SUITS = "whole-suits"


DRAWN = {Stock.DRAW_ONE: 1, Stock.DRAW_THREE: 3}


@dataclass(frozen=True)
class PatienceRules:
    """The settings that tell one game from another. The defaults are standard FreeCell."""

    columns: int = 8
    cells: int = 4
    build: Build = Build.ALTERNATE_COLOUR
    empty_column: EmptyColumn = EmptyColumn.ANY
    sequence_move: Together = Together.LIMITED
    decks: int = 1
    stock: Stock = Stock.NONE
    foundations: Foundations = Foundations.STAY

    def __post_init__(self) -> None:
        if type(self.decks) is not int or self.decks not in (1, 2):
            raise ValueError(f"a game has 1 or 2 decks, not {self.decks!r}")
        # A setting may be given by its name; a misspelt one must not pass for another game.
        object.__setattr__(self, "build", building(self).build)
        object.__setattr__(self, "empty_column", building(self).empty_column)
        object.__setattr__(self, "sequence_move", Together(self.sequence_move))
        object.__setattr__(self, "stock", Stock(self.stock))
        object.__setattr__(self, "foundations", Foundations(self.foundations))


def building(rules: PatienceRules) -> Rules:
    """The settings that say what goes on what, for the functions of rules.py."""
    return Rules(rules.columns, rules.cells, rules.build, rules.empty_column)


# Positions


@dataclass(frozen=True)
class PatiencePosition:
    """Where every card is.

    `home` counts the cards on the foundations C D H S, and with two decks on a second four, which are never
    the higher. `cells` and `columns` are as in FreeCell, and `hidden` counts each column's face-down cards,
    which are its most buried. The stock's first card is the next drawn; the waste's last is playable.
    """

    home: tuple[int, ...]
    cells: tuple[Card | None, ...]
    columns: tuple[tuple[Card, ...], ...]
    hidden: tuple[int, ...] = ()
    stock: tuple[Card, ...] = ()
    waste: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        home = [sorted(self.home[each % 4 :: 4], reverse=True)[each // 4] for each in range(len(self.home))]
        object.__setattr__(self, "home", tuple(home))
        # Lists would neither hash nor equal the same cards in tuples.
        object.__setattr__(self, "cells", tuple(self.cells))
        object.__setattr__(self, "columns", tuple(map(tuple, self.columns)))
        object.__setattr__(self, "hidden", tuple(self.hidden) or (0,) * len(self.columns))
        object.__setattr__(self, "stock", tuple(self.stock))
        object.__setattr__(self, "waste", tuple(self.waste))

    def __str__(self) -> str:
        """FreeCell's line, with face-down cards as `<7H>`; then, unless both are empty, `| stock | waste`."""
        cells = " ".join(str(card or "-") for card in self.cells).rstrip(" -")
        columns = [
            " ".join(f"<{card}>" if row < hidden else str(card) for row, card in enumerate(column))
            for column, hidden in zip(self.columns, self.hidden, strict=True)
        ]
        parts = [" ; ".join([" ".join(map(str, self.home)), cells, *columns])]
        if self.stock or self.waste:
            parts += [" ".join(map(str, self.stock)), " ".join(map(str, self.waste))]
        return " ".join(" | ".join(parts).split())

    def __repr__(self) -> str:
        return f"PatiencePosition.parse({str(self)!r}, cells={len(self.cells)})"

    @staticmethod
    def parse(line: str, cells: int = 0) -> "PatiencePosition":
        """The inverse of `str`, with empty cells added up to `cells`. It may still fail `is_position`."""
        laid_out, *talon = line.split("|")
        home, *piles = (field.split() for field in laid_out.split(";"))
        if len(piles) < 2 or len(home) not in (4, 8) or not all(count.isdecimal() for count in home):
            raise ValueError("a position line is four or eight foundation counts ; the cells ; each column")
        if len(talon) not in (0, 2):
            raise ValueError("a position line with a stock ends in | the stock | the waste")
        in_cells = [None if name == "-" else Card.parse(name) for name in piles[0]]
        face_down = [[name[0] + name[-1] == "<>" for name in names] for names in piles[1:]]
        if any(column != sorted(column, reverse=True) for column in face_down):
            raise ValueError("a face-down card cannot lie on one that is face up")
        hidden = list(map(sum, face_down))
        columns = [
            tuple(Card.parse(name[1:-1] if row < down else name) for row, name in enumerate(names))
            for names, down in zip(piles[1:], hidden, strict=True)
        ]
        return PatiencePosition(
            tuple(map(int, home)),
            (*in_cells, *[None] * (cells - len(in_cells))),
            tuple(columns),
            tuple(hidden),
            *(tuple(map(Card.parse, names.split())) for names in talon),
        )


def foundation_cards(position: PatiencePosition, number: int) -> tuple[Card, ...]:
    return tuple(Card(rank + 1, number % 4) for rank in range(position.home[number]))


def cards_of(position: PatiencePosition) -> list[Card]:
    """Every card of the position."""
    at_home = [card for number in range(len(position.home)) for card in foundation_cards(position, number)]
    in_cells = [card for card in position.cells if card is not None]
    in_columns = [card for column in position.columns for card in column]
    return [*at_home, *in_cells, *in_columns, *position.stock, *position.waste]


def is_position(rules: PatienceRules, position: PatiencePosition) -> bool:
    """Any arrangement of the decks in the game's places is one, if each column's last card is face up."""
    heights = (0, KING) if rules.foundations == Foundations.WHOLE_SUITS else range(KING + 1)
    return (
        len(position.columns) == len(position.hidden) == rules.columns
        and len(position.cells) == rules.cells
        and len(position.home) == len(SUITS) * rules.decks
        and all(count in heights for count in position.home)
        and all(
            0 <= hidden < max(len(column), 1)
            for column, hidden in zip(position.columns, position.hidden, strict=True)
        )
        and not (position.stock and rules.stock == Stock.NONE)
        and not (position.waste and rules.stock not in DRAWN)
        and sorted(cards_of(position)) == sorted(DECK * rules.decks)
    )


def is_won(position: PatiencePosition) -> bool:
    return all(count == KING for count in position.home)


def order_matters(rules: PatienceRules, position: PatiencePosition) -> bool:
    """Does it matter which column is which? Only while the stock has cards to deal to them."""
    return rules.stock == Stock.DEAL and bool(position.stock)


def canonical(rules: PatienceRules, position: PatiencePosition) -> PatiencePosition:
    """The same position with cells in a fixed order, and columns too unless their order matters."""
    position = replace(position, cells=tuple(sorted(position.cells, key=lambda card: card or ())))
    if order_matters(rules, position):
        return position
    columns, hidden = zip(*sorted(zip(position.columns, position.hidden, strict=True)), strict=True)
    return replace(position, columns=columns, hidden=hidden)


# Moves. A card goes to HOME, and comes back from Place("home", n), the foundation that `home[n]` counts.

STOCK, WASTE, COLUMNS = Place("stock"), Place("waste"), Place("columns")
DRAW, REDEAL, DEAL = TURNS = Move(STOCK, WASTE), Move(WASTE, STOCK), Move(STOCK, COLUMNS)


def targets(rules: PatienceRules) -> list[Place]:
    return freecell.places(building(rules))


def sources(rules: PatienceRules) -> list[Place]:
    cells_and_columns = [place for place in targets(rules) if place != HOME]
    foundations = [Place("home", number) for number in range(len(SUITS) * rules.decks)]
    return [*cells_and_columns, *foundations, *([WASTE] if rules.stock in DRAWN else [])]


def cards_at(position: PatiencePosition, place: Place) -> tuple[Card, ...]:
    """The face-up cards at a place, the playable one last. The stock has none."""
    if place.kind == "column":
        return position.columns[place.number][position.hidden[place.number] :]
    if place.kind == "cell":
        card = position.cells[place.number]
        return () if card is None else (card,)
    if place.kind == "home":
        return foundation_cards(position, place.number)
    return position.waste if place == WASTE else ()


def foundation_for(position: PatiencePosition, card: Card) -> int | None:
    """The first foundation of the card's suit on which it is next."""
    numbers = [number for number in range(len(position.home)) if number % 4 == card.suit]
    return next((number for number in numbers if position.home[number] == card.rank - 1), None)


def without_stock(position: PatiencePosition) -> Position:
    """The cells and columns, for the functions of rules.py that count free space."""
    return Position(position.home, position.cells, position.columns)


def rule_against_turning(rules: PatienceRules, position: PatiencePosition, move: Move) -> str | None:
    if rules.stock == Stock.NONE:
        return "there is no stock"
    if (move == DEAL) != (rules.stock == Stock.DEAL):
        return f"this stock {'is drawn to the waste' if move == DEAL else 'is dealt to the columns, once'}"
    if move != REDEAL:
        return None if position.stock else "the stock is empty"
    if position.stock:
        return "the waste is redealt only when the stock is empty"
    return None if position.waste else "the waste is empty"


def rule_against_going_home(
    rules: PatienceRules, position: PatiencePosition, cards: tuple[Card, ...]
) -> str | None:
    if rules.foundations == Foundations.WHOLE_SUITS:
        whole_suit = tuple(Card(rank, cards[0].suit) for rank in range(KING, 0, -1))
        return None if cards == whole_suit else "only a whole suit, from king to ace, goes home"
    if len(cards) > 1:
        return "a run moves only to a column"
    return f"{cards[0]} is not next on its foundation" if foundation_for(position, cards[0]) is None else None


def rule_against_building(
    rules: PatienceRules, position: PatiencePosition, move: Move, cards: tuple[Card, ...]
) -> str | None:
    if rules.sequence_move != Together.FACE_UP and not freecell.is_run(building(rules), cards):
        return f"the last {move.count} cards of {move.source} are not a run"
    if rules.sequence_move == Together.ONE_SUIT and any(card.suit != cards[0].suit for card in cards):
        return f"the last {move.count} cards of {move.source} are not of one suit"
    column = cards_at(position, move.target)
    if column and not freecell.builds_on(building(rules), cards[0], column[-1]):
        return f"{cards[0]} does not go on {column[-1]} when building by {rules.build}"
    if not column and not freecell.fills_empty_column(building(rules), cards[0]):
        return f"{cards[0]} may not fill an empty column, which takes {rules.empty_column}"
    if rules.sequence_move == Together.LIMITED:
        limit = freecell.run_limit(building(rules), without_stock(position), move.target)
        if move.count > limit:
            return f"a run of {move.count} is over the limit: the free space carries {limit}"
    return None


def broken_rule(rules: PatienceRules, position: PatiencePosition, move: Move) -> str | None:
    """The rule that the move breaks, or None if it is legal."""
    source, target, count = move.source, move.target, move.count
    if move in TURNS:
        return rule_against_turning(rules, position, move)
    if source in (STOCK, COLUMNS) or target in (STOCK, WASTE, COLUMNS):
        return "only a draw, a redeal or a deal moves the stock's cards, or adds to the waste"
    if source not in sources(rules):
        return f"there is no {f'foundation {source.number + 1}' if source.kind == 'home' else source}"
    if target not in targets(rules):
        return "a card goes home to Place('home')" if target.kind == "home" else f"there is no {target}"
    if source.kind == "home" and rules.foundations != Foundations.WORRY_BACK:
        return "cards never leave a foundation"
    if source == target or source.kind == target.kind == "home":
        return "a card must move to another place"
    if count < 1:
        return "a move takes at least one card"
    if count > len(cards_at(position, source)):
        return f"{source} is empty" if count == 1 else f"{source} does not hold {count} face-up cards"
    if count > 1 and source.kind != "column":
        return f"cards leave {source} one at a time"

    cards = cards_at(position, source)[-count:]
    if target == HOME:
        return rule_against_going_home(rules, position, cards)
    if target.kind == "column":
        return rule_against_building(rules, position, move, cards)
    if count > 1:
        return "a run moves only to a column"
    return f"{target} is taken" if cards_at(position, target) else None


def legal_moves(rules: PatienceRules, position: PatiencePosition) -> Iterator[Move]:
    """Every legal move, runs and turns of the stock included."""
    for source in sources(rules):
        for count in range(1, (len(cards_at(position, source)) if source.kind == "column" else 1) + 1):
            for target in targets(rules):
                if broken_rule(rules, position, Move(source, target, count)) is None:
                    yield Move(source, target, count)
    yield from (move for move in TURNS if broken_rule(rules, position, move) is None)


def is_shorthand(rules: PatienceRules, move: Move) -> bool:
    """Under `limited`, a run's move to a column stands for moves of single cards."""
    return rules.sequence_move == Together.LIMITED and move.count > 1 and move.target != HOME


def basic_moves(rules: PatienceRules, position: PatiencePosition) -> Iterator[Move]:
    return (move for move in legal_moves(rules, position) if not is_shorthand(rules, move))


def with_item(items: tuple[Any, ...], number: int, item: Any) -> tuple[Any, ...]:
    return (*items[:number], item, *items[number + 1 :])


def taken(position: PatiencePosition, source: Place, count: int) -> PatiencePosition:
    """The position without the last `count` cards of a source. A card that is uncovered turns face up."""
    number = source.number
    if source.kind == "column":
        left = position.columns[number][:-count]
        hidden = min(position.hidden[number], max(len(left) - 1, 0))
        columns = with_item(position.columns, number, left)
        return replace(position, columns=columns, hidden=with_item(position.hidden, number, hidden))
    if source.kind == "cell":
        return replace(position, cells=with_item(position.cells, number, None))
    if source == WASTE:
        return replace(position, waste=position.waste[:-1])
    return replace(position, home=with_item(position.home, number, position.home[number] - 1))


def put(position: PatiencePosition, target: Place, cards: tuple[Card, ...]) -> PatiencePosition:
    """The position with `cards` added at a target that takes them."""
    number = target.number
    if target.kind == "column":
        column = position.columns[number] + cards
        return replace(position, columns=with_item(position.columns, number, column))
    if target.kind == "cell":
        return replace(position, cells=with_item(position.cells, number, cards[0]))
    foundation = foundation_for(position, cards[-1])
    assert foundation is not None
    return replace(position, home=with_item(position.home, foundation, cards[0].rank))


def turned(rules: PatienceRules, position: PatiencePosition, move: Move) -> PatiencePosition:
    """The position after a legal draw, redeal or deal. A stock with too few cards gives what it has."""
    stock = position.stock
    if move == REDEAL:
        return replace(position, stock=position.waste, waste=())
    if move == DRAW:
        count = DRAWN[rules.stock]
        return replace(position, stock=stock[count:], waste=position.waste + stock[:count])
    columns = tuple(column + stock[number : number + 1] for number, column in enumerate(position.columns))
    return replace(position, columns=columns, stock=stock[rules.columns :])


def apply_move(rules: PatienceRules, position: PatiencePosition, move: Move) -> PatiencePosition:
    """The position after a move. Raises IllegalMoveError if the move breaks a rule."""
    rule = broken_rule(rules, position, move)
    if rule is not None:
        raise IllegalMoveError(rule)
    if move in TURNS:
        return turned(rules, position, move)
    cards = cards_at(position, move.source)[-move.count :]
    return put(taken(position, move.source, move.count), move.target, cards)


def successors(rules: PatienceRules, position: PatiencePosition) -> set[PatiencePosition]:
    """The other positions, in canonical order, that one basic move leads to."""
    reached = {canonical(rules, apply_move(rules, position, move)) for move in basic_moves(rules, position)}
    return reached - {canonical(rules, position)}


def expand(rules: PatienceRules, position: PatiencePosition, move: Move) -> list[Move]:
    """The basic moves that a move stands for. Raises IllegalMoveError if it breaks a rule."""
    apply_move(rules, position, move)
    if not is_shorthand(rules, move):
        return [move]
    return freecell.expand(building(rules), without_stock(position), move)
