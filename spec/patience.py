"""The rules of the wider family: Klondike, Spider, Canfield, Golf, Yukon and the rest.

Cards, places and building are those of rules.py, and with FreeCell's settings so is every move.
This file is the oracle for these games. It is written to be read, and is never optimised.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from surecell.spec import rules as freecell
from surecell.spec.patience_settings import (
    AS_DEALT,
    DRAWN as DRAWN,
    FROM_RESERVE,
    HOLES as HOLES,
    NO_BUILDING as NO_BUILDING,
    SUITS_IN_PLAY,
    UNLIMITED as UNLIMITED,
    DealWhen as DealWhen,
    Foundations as Foundations,
    PatienceRules as PatienceRules,
    Refill as Refill,
    Stock as Stock,
    Together as Together,
    building as building,
    pack_of as pack_of,
    suit_of_foundation,
)
from surecell.spec.rules import (
    ACE,
    HOME,
    KING,
    SUITS,
    UNSEEN,
    Card,
    IllegalMoveError,
    Move,
    Place,
    Position,
)

# Positions


@dataclass(frozen=True)
class PatiencePosition:
    """Where every card is.

    `home` counts the cards on the foundations C D H S, and with two decks on a second four, which are never
    the higher. `cells` and `columns` are as in FreeCell, and `hidden` counts each column's face-down cards,
    which are its most buried. The stock's first card is the next drawn; the waste's last is playable,
    and so is the last of each pile of the `reserve`. In a game with a `hole`, cards go home to that, and
    `home` stays at 0. `redeals` are counted only where passes are limited.

    `base`, `ranks` and `suits` are as in the rules, and tell which cards `home` counts. With two suits the
    foundations are H S H S, and with one all are spades. Of those of one suit, the first are the highest.
    """

    home: tuple[int, ...]
    cells: tuple[Card | None, ...]
    columns: tuple[tuple[Card, ...], ...]
    hidden: tuple[int, ...] = ()
    stock: tuple[Card, ...] = ()
    waste: tuple[Card, ...] = ()
    reserve: tuple[tuple[Card, ...], ...] = ()
    hole: tuple[Card, ...] = ()
    redeals: int = 0
    base: int = ACE
    ranks: int = KING
    suits: int = 4

    def __post_init__(self) -> None:
        if self.suits not in SUITS_IN_PLAY:
            raise ValueError(f"a game has 1, 2 or 4 suits, not {self.suits!r}")
        step = self.suits
        home = [sorted(self.home[n % step :: step], reverse=True)[n // step] for n in range(len(self.home))]
        object.__setattr__(self, "home", tuple(home))
        # Lists would neither hash nor equal the same cards in tuples.
        object.__setattr__(self, "cells", tuple(self.cells))
        object.__setattr__(self, "columns", tuple(map(tuple, self.columns)))
        object.__setattr__(self, "hidden", tuple(self.hidden) or (0,) * len(self.columns))
        object.__setattr__(self, "stock", tuple(self.stock))
        object.__setattr__(self, "waste", tuple(self.waste))
        object.__setattr__(self, "reserve", tuple(map(tuple, self.reserve)))
        object.__setattr__(self, "hole", tuple(self.hole))

    def __str__(self) -> str:
        """FreeCell's line, with face-down cards as `<7H>`; then, unless both are empty, `| stock | waste`.

        Any other part follows with its name, such as `| reserve 7H 2C ; ; 9D`, `| hole AS` or `| base 7`.
        """
        cells = " ".join(str(card or "-") for card in self.cells).rstrip(" -")
        columns = [
            " ".join(f"<{card}>" if row < hidden else str(card) for row, card in enumerate(column))
            for column, hidden in zip(self.columns, self.hidden, strict=True)
        ]
        parts = [" ; ".join([" ".join(map(str, self.home)), cells, *columns])]
        if self.stock or self.waste:
            parts += [names_of(self.stock), names_of(self.waste)]
        parts += [f"reserve {' ; '.join(map(names_of, self.reserve))}"] if self.reserve else []
        parts += [f"hole {names_of(self.hole)}"] if self.hole else []
        parts += [f"{name} {getattr(self, name)}" for name in USUAL if getattr(self, name) != USUAL[name]]
        return " ".join(" | ".join(parts).split())

    def __repr__(self) -> str:
        return f"PatiencePosition.parse({str(self)!r}, cells={len(self.cells)})"

    @staticmethod
    def parse(line: str, cells: int = 0) -> "PatiencePosition":
        """The inverse of `str`, with empty cells added up to `cells`. It may still fail `is_position`."""
        laid_out, *talon = line.split("|")
        named: dict[str, Any] = {}
        while talon and (words := talon[-1].split()) and words[0] in {"reserve", "hole", *USUAL} - set(named):
            named[words[0]] = read_part(words[0], " ".join(words[1:]))
            talon.pop()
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
            tuple(read_card(name[1:-1] if row < down else name) for row, name in enumerate(names))
            for names, down in zip(piles[1:], hidden, strict=True)
        ]
        return PatiencePosition(
            tuple(map(int, home)),
            (*in_cells, *[None] * (cells - len(in_cells))),
            tuple(columns),
            tuple(hidden),
            read_cards(talon[0] if talon else ""),
            read_cards(talon[1] if talon else ""),
            **named,
        )


USUAL = {
    "redeals": 0,
    "base": ACE,
    "ranks": KING,
    "suits": 4,
}  # A line leaves out a part that has this value.


def names_of(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def read_card(name: str) -> Card:
    return UNSEEN if name == str(UNSEEN) else Card.parse(name)


def read_cards(names: str) -> tuple[Card, ...]:
    return tuple(map(read_card, names.split()))


def read_part(name: str, text: str) -> object:
    if name == "reserve":
        return tuple(map(read_cards, text.split(";")))
    if name == "hole":
        return read_cards(text)
    if not (text.isdecimal() and len(text) < 3):
        raise ValueError(f"{name} takes a number, not {text[:20]!r}")
    return int(text)


def rank_at(position: PatiencePosition, height: int) -> int:
    """The rank of a foundation's first card, its second, and so on."""
    return height if position.base == ACE else (position.base + height - 2) % position.ranks + 1


def height_of(position: PatiencePosition, card: Card) -> int:
    """The inverse of `rank_at`."""
    return card.rank if position.base == ACE else (card.rank - position.base) % position.ranks + 1


def foundation_cards(position: PatiencePosition, number: int) -> tuple[Card, ...]:
    suit = suit_of_foundation(position.suits, number)
    return tuple(Card(rank_at(position, below + 1), suit) for below in range(position.home[number]))


def cards_of(position: PatiencePosition) -> list[Card]:
    """Every card of the position."""
    at_home = [card for number in range(len(position.home)) for card in foundation_cards(position, number)]
    in_cells = [card for card in position.cells if card is not None]
    in_columns = [card for column in position.columns for card in column]
    in_reserve = [card for pile in position.reserve for card in pile]
    return [*at_home, *in_cells, *in_columns, *position.stock, *position.waste, *in_reserve, *position.hole]


def is_position(rules: PatienceRules, position: PatiencePosition) -> bool:
    """Any arrangement of the pack in the game's places is one, if each column's last card is face up.

    A hole is never empty, and neither is a column that the rules would have refilled.
    """
    heights = (0, rules.ranks) if rules.foundations == Foundations.WHOLE_SUITS else range(rules.ranks + 1)
    return (
        len(position.columns) == len(position.hidden) == rules.columns
        and len(position.cells) == rules.cells
        and len(position.reserve) == rules.reserve
        and len(position.home) == len(SUITS) * rules.decks
        and (position.ranks, position.suits) == (rules.ranks, rules.suits)
        and position.base in (range(ACE, rules.ranks + 1) if rules.base == AS_DEALT else [rules.base])
        and position.redeals in range(1 if rules.passes == UNLIMITED else rules.passes)
        and all(count in heights for count in position.home)
        and bool(position.hole) == (rules.foundations in HOLES)
        and not (position.hole and any(position.home))
        and all(
            0 <= hidden < max(len(column), 1)
            for column, hidden in zip(position.columns, position.hidden, strict=True)
        )
        and not (position.stock and rules.stock == Stock.NONE)
        and not (position.waste and rules.stock not in DRAWN)
        and (all(position.columns) or refilling(rules, position) is None)
        and sorted(cards_of(position)) == pack_of(rules)
    )


def is_won(position: PatiencePosition) -> bool:
    """With a hole, cards may be left in the stock, since nothing could keep them from following."""
    if position.hole:
        return not any((*position.cells, *position.columns, *position.reserve))
    return all(count == position.ranks for count in position.home)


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
TURNS = Move(STOCK, WASTE), Move(WASTE, STOCK), Move(STOCK, COLUMNS), Move(STOCK, HOME)
DRAW, REDEAL, DEAL, TO_HOLE = TURNS


def targets(rules: PatienceRules) -> list[Place]:
    return freecell.places(building(rules))


def sources(rules: PatienceRules) -> list[Place]:
    cells_and_columns = [place for place in targets(rules) if place != HOME]
    foundations = [Place("home", number) for number in range(len(SUITS) * rules.decks)]
    reserve = [Place("reserve", number) for number in range(rules.reserve)]
    return [*cells_and_columns, *foundations, *([WASTE] if rules.stock in DRAWN else []), *reserve]


def cards_at(position: PatiencePosition, place: Place) -> tuple[Card, ...]:
    """The face-up cards at a place, the playable one last. The stock has none."""
    if place.kind == "column":
        return position.columns[place.number][position.hidden[place.number] :]
    if place.kind == "cell":
        card = position.cells[place.number]
        return () if card is None else (card,)
    if place.kind == "reserve":
        return position.reserve[place.number][-1:]
    if place.kind == "home":
        return position.hole if position.hole and place == HOME else foundation_cards(position, place.number)
    return position.waste if place == WASTE else ()


def foundation_for(position: PatiencePosition, card: Card) -> int | None:
    """The first foundation of the card's suit on which it is next."""
    numbers = [n for n in range(len(position.home)) if suit_of_foundation(position.suits, n) == card.suit]
    return next((n for n in numbers if position.home[n] == height_of(position, card) - 1), None)


def as_built(position: PatiencePosition, card: Card) -> Card:
    """What a card counts as in the columns, where the last rank of a foundation counts as the king."""
    if (position.base, position.ranks) == (ACE, KING):
        return card
    return Card(height_of(position, card) + KING - position.ranks, card.suit)


def goes_on(rules: PatienceRules, position: PatiencePosition, card: Card, parent: Card) -> bool:
    both = as_built(position, card), as_built(position, parent)
    return rules.build != NO_BUILDING and freecell.builds_on(building(rules), *both)


def is_run(rules: PatienceRules, position: PatiencePosition, cards: tuple[Card, ...]) -> bool:
    built = tuple(as_built(position, card) for card in cards)
    return len(cards) < 2 or (rules.build != NO_BUILDING and freecell.is_run(building(rules), built))


def fills_empty_column(rules: PatienceRules, position: PatiencePosition, card: Card, source: Place) -> bool:
    if rules.refill == Refill.RESERVE_THEN_WASTE and source == WASTE:
        rules = replace(rules, refill=Refill.NONE)
    return freecell.fills_empty_column(building(rules), as_built(position, card))


def without_stock(position: PatiencePosition) -> Position:
    """The cells and columns, for the functions of rules.py that count free space."""
    cells = tuple(card and as_built(position, card) for card in position.cells)
    columns = tuple(tuple(as_built(position, card) for card in column) for column in position.columns)
    return Position(position.home, cells, columns)


def rule_against_turning(rules: PatienceRules, position: PatiencePosition, move: Move) -> str | None:
    if rules.stock == Stock.NONE:
        return "there is no stock"
    if rules.stock == Stock.HOLE and move != TO_HOLE:
        return "this stock is turned to the hole"
    if rules.stock == Stock.DEAL and move != DEAL:
        return "this stock is dealt to the columns, once"
    if rules.stock in DRAWN and move not in (DRAW, REDEAL):
        return "this stock is drawn to the waste"
    if move != REDEAL and not position.stock:
        return "the stock is empty"
    if move == DEAL and rules.deal_when == DealWhen.NO_EMPTY_COLUMN and not all(position.columns):
        return "the stock is not dealt while a column is empty"
    if move != REDEAL:
        return None
    if position.stock:
        return "the waste is redealt only when the stock is empty"
    if rules.passes != UNLIMITED and position.redeals + 1 >= rules.passes:
        return "no pass through the stock is left"
    return None if position.waste else "the waste is empty"


def rule_against_going_home(
    rules: PatienceRules, position: PatiencePosition, cards: tuple[Card, ...]
) -> str | None:
    if rules.foundations == Foundations.WHOLE_SUITS:
        whole_suit = tuple(Card(rank_at(position, n), cards[0].suit) for n in range(rules.ranks, 0, -1))
        return None if cards == whole_suit else "only a whole suit, from king to ace, goes home"
    if len(cards) > 1:
        return "a run moves only to a column"
    if position.hole:
        steps = (1, rules.ranks - 1) if rules.foundations == Foundations.HOLE else (1,)
        is_next = abs(cards[0].rank - position.hole[-1].rank) in steps
        return None if is_next else f"{cards[0]} is not one rank from {position.hole[-1]}"
    return f"{cards[0]} is not next on its foundation" if foundation_for(position, cards[0]) is None else None


def rule_against_building(
    rules: PatienceRules, position: PatiencePosition, move: Move, cards: tuple[Card, ...]
) -> str | None:
    if rules.build == NO_BUILDING:
        return "no card is played to a column"
    if rules.sequence_move != Together.FACE_UP and not is_run(rules, position, cards):
        return f"the last {move.count} cards of {move.source} are not a run"
    if rules.sequence_move == Together.ONE_SUIT and any(card.suit != cards[0].suit for card in cards):
        return f"the last {move.count} cards of {move.source} are not of one suit"
    is_part = move.source.kind == "column" and move.count < len(position.columns[move.source.number])
    if is_part and rules.sequence_move == Together.WHOLE_COLUMN:
        return "only a whole column moves to another"
    column = cards_at(position, move.target)
    if column and not goes_on(rules, position, cards[0], column[-1]):
        way = freecell.BUILT.get(rules.build)
        return f"{cards[0]} does not go on {column[-1]}: columns are built down {way}"
    if not column and not fills_empty_column(rules, position, cards[0], move.source):
        only_waste = " from the waste" if rules.refill == Refill.RESERVE_THEN_WASTE else ""
        takes = freecell.TAKEN.get(rules.empty_column, "")
        if (position.base, position.ranks) != (ACE, KING):
            takes = takes.replace("a king", "the highest rank")
        return f"{cards[0]} may not fill an empty column, which takes {takes}{only_waste}"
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
    if target.kind == "reserve":
        return "no card is played to the reserve"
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
    if source.kind == "reserve":
        return replace(position, reserve=with_item(position.reserve, number, position.reserve[number][:-1]))
    return replace(position, home=with_item(position.home, number, position.home[number] - 1))


def put(position: PatiencePosition, target: Place, cards: tuple[Card, ...]) -> PatiencePosition:
    """The position with `cards` added at a target that takes them."""
    number = target.number
    if target.kind == "column":
        column = position.columns[number] + cards
        return replace(position, columns=with_item(position.columns, number, column))
    if target.kind == "cell":
        return replace(position, cells=with_item(position.cells, number, cards[0]))
    if position.hole:
        return replace(position, hole=position.hole + cards)
    foundation = foundation_for(position, cards[-1])
    assert foundation is not None
    return replace(position, home=with_item(position.home, foundation, height_of(position, cards[0])))


def refilling(rules: PatienceRules, position: PatiencePosition) -> tuple[Card, PatiencePosition] | None:
    """The card that would fill an empty column at once, if there is one, and the position without it."""
    if rules.refill in FROM_RESERVE and position.reserve[0]:
        return position.reserve[0][-1], taken(position, Place("reserve"), 1)
    if rules.refill == Refill.WASTE_THEN_STOCK and position.waste:
        return position.waste[-1], taken(position, WASTE, 1)
    if rules.refill == Refill.WASTE_THEN_STOCK and position.stock:
        return position.stock[0], replace(position, stock=position.stock[1:])
    return None


def refilled(rules: PatienceRules, position: PatiencePosition, source: Place) -> PatiencePosition:
    """The position once a column that a move has just emptied has been filled, if the rules fill it."""
    if (
        source.kind == "column"
        and not position.columns[source.number]
        and (fill := refilling(rules, position))
    ):
        return put(fill[1], source, (fill[0],))
    return position


def turned(rules: PatienceRules, position: PatiencePosition, move: Move) -> PatiencePosition:
    """The position after a legal turn of the stock. A stock with too few cards gives what it has."""
    stock = position.stock
    if move == REDEAL:
        redeals = 0 if rules.passes == UNLIMITED else position.redeals + 1
        return replace(position, stock=position.waste, waste=(), redeals=redeals)
    if move == TO_HOLE:
        return replace(position, stock=stock[1:], hole=position.hole + stock[:1])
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
    return refilled(rules, put(taken(position, move.source, move.count), move.target, cards), move.source)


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
