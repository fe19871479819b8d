"""The settings that tell one patience from another. patience.py says what each does to a move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, Literal

from surecell.spec.rules import ACE, DECK, HEARTS, KING, SPADES, SUITS, Build, Card, EmptyColumn, Rules

NO_BUILDING: Final = "none"  # For `build`: no card is ever played to a column, not even to an empty one.
UNLIMITED: Final = "unlimited"  # For `passes`.
AS_DEALT: Final = "dealt"  # For `base`: the rank of the first card that was dealt to a foundation.


class Together(StrEnum):
    """Which face-up cards move together from one column to another."""

    LIMITED = "limited"  # A built run, as far as free space allows.
    UNLIMITED = "unlimited"  # Any built run.
    ONE_SUIT = "one-suit"  # A built run of one suit.
    FACE_UP = "face-up"  # Any, built or not.
    WHOLE_COLUMN = "whole-column"  # A whole column that is a built run, and never a part of one.


class Stock(StrEnum):
    """What one turn of the stock does. A draw of another size is given by its name, such as "draw-2"."""

    NONE = "none"
    DRAW_ONE = "draw-1"
    DRAW_THREE = "draw-3"
    DEAL = "deal"  # One card to every column.
    HOLE = "hole"  # One card to the hole, whatever lies there.


class Foundations(StrEnum):
    """How cards go home."""

    STAY = "stay"
    WORRY_BACK = "worry-back"  # They may come back.
    WHOLE_SUITS = "whole-suits"  # Only as a whole suit, highest card to lowest, and they stay.
    HOLE = "hole"  # To one pile, a rank up or down in any suit. The ace is next to the highest rank.
    HOLE_NO_WRAP = "hole-no-wrap"  # The ace is next only to the two.


class DealWhen(StrEnum):
    """When the stock may deal to the columns."""

    ALWAYS = "always"
    NO_EMPTY_COLUMN = "no-empty-column"


class Refill(StrEnum):
    """What fills a column as part of the move that empties it. With no such card, `empty_column` applies."""

    NONE = "none"
    RESERVE = "reserve"
    RESERVE_THEN_WASTE = (
        "reserve-then-waste"  # With the reserve gone, only the waste's card may be put there.
    )
    WASTE_THEN_STOCK = "waste-then-stock"


DRAWN = {f"draw-{count}": count for count in range(1, 2 * len(DECK) + 1)}
HOLES = Foundations.HOLE, Foundations.HOLE_NO_WRAP
FROM_RESERVE = Refill.RESERVE, Refill.RESERVE_THEN_WASTE
SUITS_IN_PLAY = {1: (SPADES,), 2: (HEARTS, SPADES), 4: tuple(SUITS)}
COUNTS: dict[str, tuple[int | str, ...]] = {
    "decks": (1, 2),
    "passes": (*range(1, 100), UNLIMITED),
    "reserve": tuple(range(25)),
    "base": (*range(ACE, KING + 1), AS_DEALT),
    "ranks": tuple(range(2, KING + 1)),
    "suits": tuple(SUITS_IN_PLAY),
}
UNITS = {"reserve": "reserve piles", "base": "as its base rank"}


@dataclass(frozen=True)
class PatienceRules:
    """The settings that tell one game from another. The defaults are standard FreeCell."""

    columns: int = 8
    cells: int = 4
    build: Build | Literal["none"] = Build.ALTERNATE_COLOUR
    empty_column: EmptyColumn = EmptyColumn.ANY
    sequence_move: Together = Together.LIMITED
    decks: int = 1
    stock: Stock | str = Stock.NONE
    foundations: Foundations = Foundations.STAY
    passes: int | Literal["unlimited"] = UNLIMITED
    """Times through a stock that is drawn: one more than the redeals."""
    deal_when: DealWhen = DealWhen.ALWAYS
    reserve: int = 0
    """Piles that take no card, and whose last card is playable. A stacked reserve is one pile."""
    refill: Refill = Refill.NONE
    base: int | Literal["dealt"] = ACE
    """The rank that begins a foundation. It counts as the lowest, in the columns too, and the ranks wrap."""
    ranks: int = KING
    """A short deck has only so many, from the ace up. Its highest counts as the king."""
    suits: int = 4
    """With fewer, there are more copies of each card."""

    def __post_init__(self) -> None:
        for name, allowed in COUNTS.items():
            if type(value := getattr(self, name)) not in (int, str) or value not in allowed:
                raise ValueError(
                    f"a game has {choices_in_words(allowed)} {UNITS.get(name, name)}, not {value!r}"
                )
        # A setting may be given by its name; a misspelt one must not pass for another game.
        plain = building(self)
        object.__setattr__(self, "build", NO_BUILDING if self.build == NO_BUILDING else plain.build)
        object.__setattr__(self, "empty_column", EmptyColumn(self.empty_column))
        object.__setattr__(self, "sequence_move", Together(self.sequence_move))
        object.__setattr__(self, "foundations", Foundations(self.foundations))
        object.__setattr__(self, "deal_when", DealWhen(self.deal_when))
        object.__setattr__(self, "refill", Refill(self.refill))
        if self.stock not in DRAWN or self.stock in tuple(Stock):
            object.__setattr__(self, "stock", Stock(self.stock))
        for pair in clashes(self):
            first, second = (f"{name.replace('_', '-')}={getattr(self, name)}" for name in pair)
            raise ValueError(f"{first} does not go with {second}")


def choices_in_words(values: Sequence[int | str]) -> str:
    counts = [value for value in values if isinstance(value, int)]
    names = ["draw-N" if value in DRAWN else value for value in values if isinstance(value, str)]
    numbers = [f"{counts[0]} to {counts[-1]}"] if len(counts) > 3 else list(map(str, counts))
    *others, last = [*numbers, *dict.fromkeys(names)]
    return f"{', '.join(others)} or {last}" if others else last


def clashes(rules: PatienceRules) -> Iterator[tuple[str, str]]:
    """The pairs of settings of which one makes no sense with the other."""
    has_hole, draws = rules.foundations in HOLES, rules.stock in DRAWN
    pairs = {
        ("passes", "stock"): rules.passes != UNLIMITED and not draws,
        ("deal_when", "stock"): rules.deal_when != DealWhen.ALWAYS and rules.stock != Stock.DEAL,
        ("stock", "foundations"): rules.stock != Stock.NONE and (rules.stock == Stock.HOLE) != has_hole,
        ("refill", "reserve"): rules.refill in FROM_RESERVE and rules.reserve != 1,
        ("refill", "stock"): rules.refill not in (Refill.NONE, Refill.RESERVE) and not draws,
        ("base", "foundations"): rules.base != ACE and has_hole,
        ("base", "ranks"): rules.base != AS_DEALT and int(rules.base) > rules.ranks,
        ("suits", "foundations"): rules.suits != 4 and rules.foundations != Foundations.WHOLE_SUITS,
        ("build", "foundations"): rules.build == NO_BUILDING and rules.foundations == Foundations.WHOLE_SUITS,
    }
    return (pair for pair, is_so in pairs.items() if is_so)


def building(rules: PatienceRules) -> Rules:
    """The places, what goes on what, and what any column may fill a space with, for rules.py's functions.

    They know no base rank and no game without building: `patience.is_run` and `goes_on` allow for both.
    """
    if rules.build == NO_BUILDING:
        return Rules(rules.columns, rules.cells, Build.RANK, EmptyColumn.NONE)
    spaces = EmptyColumn.NONE if rules.refill == Refill.RESERVE_THEN_WASTE else rules.empty_column
    return Rules(rules.columns, rules.cells, rules.build, spaces)


def suit_of_foundation(suits: int, number: int) -> int:
    return SUITS_IN_PLAY[suits][number % suits]


def pack_of(rules: PatienceRules) -> list[Card]:
    """Every card of the game, in order."""
    suits = [suit_of_foundation(rules.suits, number) for number in range(len(SUITS) * rules.decks)]
    return sorted(Card(rank, suit) for rank in range(ACE, rules.ranks + 1) for suit in suits)
