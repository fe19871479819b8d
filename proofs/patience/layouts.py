"""Symbolic patiences, as freecell/layouts.py has them for FreeCell.

A layout fixes the decks, the kind of stock, and how many cards lie where and which way up. The cards, the
foundations and four more settings are left open, and the rest have their defaults, unless it fixes them.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from surecell.checker.core import tableau
from surecell.checker.patience import rules as checker
from surecell.proofs.freecell import layouts
from surecell.proofs.freecell.blind import with_suits_lost
from surecell.proofs.freecell.layouts import AllCards, AnyCard, Setting, any_card, cards_out, copies_home
from surecell.proofs.symbolic.patching import Function
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, choose, every, number, some
from surecell.spec import patience as spec
from surecell.spec.patience import (
    COLUMNS,
    HOLES,
    STOCK,
    UNLIMITED,
    WASTE,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Stock,
    Together,
    building,
)
from surecell.spec.patience_settings import SUITS_IN_PLAY, suit_of_foundation
from surecell.spec.rules import ACE, HOME, KING, SPADES, Card, Move, Place, Rules, places


class Layout(NamedTuple):
    columns: tuple[str, ...]
    """Each a row of `-` for a face-down card, `o` for one face up, and `s` for a spade of a whole suit."""
    cells: tuple[int, ...] = ()
    decks: int = 1
    kind: Stock | str = Stock.NONE
    stock: int = 0
    waste: int = 0
    reserve: tuple[int, ...] = ()
    fixed: tuple[tuple[str, Any], ...] = ()
    """Fields of the rules, with their values."""

    def under(self, **settings: Any) -> "Layout":
        return self._replace(fixed=(*self.fixed, *settings.items()))

    def __str__(self) -> str:
        return (
            f"columns {list(self.columns)}, cells of {list(self.cells)}, decks={self.decks},"
            f" stock={self.kind} of {self.stock} cards and a waste of {self.waste}, a reserve of"
            f" {list(self.reserve)}{''.join(f', {name}={value}' for name, value in self.fixed)}"
        )

    def most_cards(self, place: Place) -> int:
        return len(self.columns[place.number]) if place.kind == "column" else 1


TOGETHER = Setting(
    "sequence move",
    {
        Together.LIMITED: tableau.LIMITED,
        Together.UNLIMITED: tableau.UNLIMITED,
        Together.ONE_SUIT: checker.ONE_SUIT,
        Together.FACE_UP: checker.FACE_UP,
    },
)
FOUNDATIONS = Setting(
    "foundations",
    {
        Foundations.STAY: checker.STAY,
        Foundations.WORRY_BACK: checker.WORRY_BACK,
        Foundations.WHOLE_SUITS: checker.WHOLE_SUITS,
    },
)


OPEN: dict[str, Any] = {
    "build": layouts.BUILD,
    "empty_column": layouts.EMPTY_COLUMN,
    "sequence_move": TOGETHER,
    "foundations": FOUNDATIONS,
}


def plain_rules(layout: Layout) -> PatienceRules:
    """With the open settings at their defaults."""
    places = len(layout.columns), len(layout.cells)
    stated = {
        "decks": layout.decks,
        "stock": layout.kind,
        "reserve": len(layout.reserve),
        **dict(layout.fixed),
    }
    return PatienceRules(*places, **stated)


def open_in(layout: Layout) -> dict[str, Setting]:
    return {name: setting for name, setting in OPEN.items() if name not in dict(layout.fixed)}


@cache
def rules_for(layout: Layout) -> PatienceRules:
    """Up to 108 settings of building, empty columns, moving together and foundations at once."""
    rules = plain_rules(layout)
    vars(rules).update(open_in(layout))
    return rules


def any_home(rules: PatienceRules) -> tuple[Value, ...]:
    if rules.foundations in HOLES:
        return (0,) * 4 * rules.decks
    if rules.suits < 4:
        return tuple(
            rules.ranks * number(f"foundation {n + 1} is full", 0, 1) for n in range(4 * rules.decks)
        )
    first = layouts.any_home()
    second = (choose(n > most, most, n) for n, most in zip(layouts.any_home("second"), first, strict=True))
    return (*first, *second)[: 4 * rules.decks]


def any_pile(name: str, size: int) -> tuple[Card, ...]:
    return tuple(any_card(f"{name} card {depth}") for depth in range(size, 0, -1))


def any_position(layout: Layout) -> PatiencePosition:
    """Not cached, since making a position compares its foundations, which each path must note."""
    rules = rules_for(layout)
    open_part = layouts.any_position(layouts.Layout(tuple(map(len, layout.columns)), layout.cells))
    columns = tuple(
        tuple(Card(len(row) - at, SPADES) if row[at] == "s" else card for at, card in enumerate(column))
        for row, column in zip(layout.columns, open_part.columns, strict=True)
    )
    position = PatiencePosition(
        any_home(rules),
        open_part.cells,
        columns,
        tuple(column.count("-") for column in layout.columns),
        tuple(any_card(f"stock card {depth + 1}") for depth in range(layout.stock)),
        any_pile("waste", layout.waste),
        tuple(any_pile(f"reserve {n}", size) for n, size in enumerate(layout.reserve, 1)),
        any_pile("hole", 2 * (rules.foundations in HOLES)),
        0 if rules.passes == UNLIMITED else number("redeals", 0, rules.passes - 1),
        number("base", ACE, rules.ranks) if rules.base == "dealt" else rules.base,
        rules.ranks,
        rules.suits,
    )
    if rules.ranks < KING:
        assume(*(n <= rules.ranks for n in (*position.home, *(card.rank for card in cards_out(position)))))
    if rules.suits < 4:
        assume(*(card.suit >= min(SUITS_IN_PLAY[rules.suits]) for card in cards_out(position)))
    return position


def any_blind_position(layout: Layout) -> Any:
    return with_suits_lost(any_position(layout))


def number_of(rules: checker.Rules, place: Place) -> int:
    """As the checker has it."""
    firsts = {
        "column": 0,
        "cell": rules.tableau.columns,
        "home": checker.first_foundation(rules),
        "stock": checker.stock(rules),
        "waste": checker.waste(rules),
        "columns": checker.extra(rules),
        "reserve": checker.first_reserve(rules),
    }
    return firsts[place.kind] + place.number


def last_on_foundation(position: PatiencePosition, foundation: int) -> tuple[Card, ...]:
    """The model of `spec.foundation_cards`, for moves, which never take more than one."""
    height, suit = position.home[foundation], suit_of_foundation(position.suits, foundation)
    return (AnyCard(spec.rank_at(position, height), suit),) if height else ()


def open_building(rules: PatienceRules) -> Rules:
    """The model of `spec.building`. A layout that fixes one of the two settings fixes both."""
    return layouts.any_rules(rules.columns, rules.cells) if rules.build is OPEN["build"] else building(rules)


STAND_INS: dict[Function, Function] = {
    spec.building: open_building,
    spec.foundation_cards: last_on_foundation,
    spec.cards_of: AllCards,
}
MODEL = "spec.patience's building with open settings, a foundation as its last card, and counts in cards_of"


def has_whole_suits(position: PatiencePosition) -> Value:
    return every(some([count == 0, count == position.ranks]) for count in position.home)


def after_move(rules: PatienceRules, position: PatiencePosition, move: Move) -> PatiencePosition | None:
    """The position after a move, or None if the spec refuses it."""
    if move.count == rules.ranks and move.target == HOME and (cards := spec.cards_at(position, move.source)):
        # As in a real position where whole suits go home: a foundation is full or empty, and one has room.
        assume(
            has_whole_suits(position), copies_home(position, cards[-1]) < len(position.home) // rules.suits
        )
    return None if spec.broken_rule(rules, position, move) else spec.apply_move(rules, position, move)


def after_basic_move(rules: PatienceRules, position: PatiencePosition, move: Move) -> PatiencePosition | None:
    return None if spec.is_shorthand(rules, move) else after_move(rules, position, move)


Case = tuple[Layout, Move]


def moves_in(chosen: Iterable[Layout], is_wanted: Callable[[Move], bool] = bool) -> Iterator[Case]:
    """Between any two places, the same one included, any count up to one more than the source gives."""
    for layout in chosen:
        open_places = places(layouts.any_rules(len(layout.columns), len(layout.cells)))
        targets = [
            *open_places,
            STOCK,
            WASTE,
            COLUMNS,
            *(Place("reserve", n) for n in range(len(layout.reserve))),
        ]
        for source in [*targets, *(Place("home", each) for each in range(1, 4 * layout.decks))]:
            for target, count in product(targets, range(layout.most_cards(source) + 2)):
                if is_wanted(Move(source, target, count)):
                    yield layout, Move(source, target, count)


def is_of_the_talon(move: Move) -> bool:
    return not {move.source, move.target}.isdisjoint([STOCK, WASTE, COLUMNS])


def is_from_a_column(move: Move) -> bool:
    return move.source == Place("column") and not is_of_the_talon(move)


TALONS = [
    *(
        Layout(("-o", ""), (), 1, *talon)
        for talon in product((Stock.DRAW_ONE, Stock.DRAW_THREE), range(5), range(3))
    ),
    *(Layout(("-o", "", "o"), (), 1, Stock.DEAL, stock) for stock in range(5)),
]
PAIRS = [Layout(pair, (0,)) for pair in (("--oo", ""), ("--oo", "-o"), ("ooo", ""), ("o", "-o"))]
MIXED = [
    Layout(("-o", ""), (1, 0), 1, Stock.DRAW_THREE, 1, 1),
    Layout(("oo", "", "o"), (), 2, Stock.DEAL, 1),
    Layout(("o", ""), (1,), 2),
]
KLONDIKE = Layout(("o", "", "-oo", "---o", "oo", "", "--ooo"), (), 1, Stock.DRAW_THREE, 7, 5)
GYPSY = Layout(("--o", "", "o", "-oo", "o", "--o", "", "oo"), (), 2, Stock.DEAL, 16)


def turns_in(chosen: Iterable[Layout]) -> Iterator[Case]:
    return product(chosen, spec.TURNS)


def small_moves() -> Iterator[Case]:
    yield from turns_in(TALONS)
    yield from moves_in(MIXED)
    yield from moves_in(PAIRS, is_from_a_column)


def whole_suits() -> Iterator[Case]:
    for layout in (Layout(("-ossssssssssso",)), Layout(("sssssosssssss",), (), 2)):
        yield from ((layout, Move(Place("column"), HOME, count)) for count in (KING - 1, KING))


def every_move() -> Iterator[Case]:
    yield from small_moves()
    yield from whole_suits()
    yield from turns_in([GYPSY])
    yield from moves_in([KLONDIKE], lambda move: move.source in (Place("column", 2), STOCK, WASTE))


SMALL_BOUNDS = (
    "every move in three layouts of up to 4 columns and cells and 5 cards, two of them of two decks;"
    " every move from the first of two columns, beside a cell, in four layouts of up to 6 cards;"
    " every turn of each kind of stock of up to 4 cards, with a waste of up to 2"
)
BOUNDS = (
    f"{SMALL_BOUNDS}; 12 or 13 cards going home that are the spades but for any at both ends, or with two"
    " decks in the middle, 13 only to foundations that are full or empty; every move from the stock, the"
    " waste and one column of a Klondike layout of 27 cards; a deal in one Gypsy layout of 29"
)
