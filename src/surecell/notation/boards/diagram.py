"""What a board shows, before it is known whether its lines are columns or rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.notation.cards import RANKS, card_named
from surecell.spec.patience import STOCK
from surecell.spec.rules import UNSEEN, Card, Place

HOLE = re.compile("[-_.*·\U0001f0a0]{1,3}|(?i:empty|none|null)")


class Word(NamedTuple):
    """A card, or None for a placeholder such as --; and where it is on its line."""

    card: Card | None
    begin: int
    end: int
    is_down: bool = False


EMPTY_COLUMN = (Word(None, 0, 0),)


@dataclass
class Diagram:
    tops: list[tuple[Card, str]] = field(default_factory=list)
    """Of the foundations, each with its place."""
    listed_home: list[Card] = field(default_factory=list)
    """Or every card that is home, or perhaps only the top ones."""
    heights: tuple[int, ...] = ()
    """Or how many cards each foundation has."""
    piles: dict[Place, tuple[Card, ...]] = field(default_factory=dict)
    """The piles beside the columns, cells and foundations that have cards, each with its top card last."""
    reserve: list[tuple[Card, ...]] = field(default_factory=list)
    """Its piles. Where it is stacked, each of its cards may stand here as one."""
    hole: tuple[Card, ...] = ()
    """Its top card, after any that the board shows beneath it."""
    stated: dict[str, int] = field(default_factory=dict)
    """Numbers that no card shows, such as "redeals" and "base"."""
    unseen: int = 0
    """How many cards are `??`."""
    stock_doubt: str | None = None
    """Why the stock may as well be in the other order."""
    under_pile: str | None = None
    """Why a first line of cards, which has no label, may go on with the pile above it."""
    open_pile: tuple[Place, bool] | None = None
    """That pile, and whether it lists its top card last."""
    notes: list[str] = field(default_factory=list)
    """What a reader wants said of how it took the board."""
    face_down: tuple[int, ...] | None = None
    """How many cards of each column are, if the board says so apart from marks. Empty for none at all."""
    by_solvitaire: bool = False
    """Its mark of a face-down card is a small letter, which means nothing in games that have none."""
    program: str = ""
    """Whose form it is in, if that program plays only Klondike."""
    deck: list[Card] = field(default_factory=list)
    """Cards in order, in place of all the piles."""
    is_one_line: bool = False
    """They are not one to a line."""
    dealt_by: str | None = None
    """How the piles were dealt, if they came from a deck."""
    is_position_line: bool = False
    cells: list[Card | None] = field(default_factory=list)
    cells_place: str = ""
    has_header: bool = False
    has_home: bool = False
    """The foundations are given, so they are not to be inferred."""
    margin: int = 0
    """How far the header is indented."""
    lines: list[Sequence[Word]] = field(default_factory=list)
    """The lines of cards. A blank one has no words; a lone colon has one, which is no card."""
    filled: int = 0
    """How many of them are not blank."""
    labelled: int = 0
    """And how many have a colon or a label."""
    bare: list[int] = field(default_factory=list)
    """Which of the lines have cards, but neither."""
    remark: str | None = None
    """Prose under the cards, which is in order unless more cards follow."""
    skipped: list[tuple[str, list[str]]] = field(default_factory=list)
    """The place and the words of each title and remark."""
    unread: str | None = None
    """Why one of those may not be skipped."""
    has_number: bool = False
    """One of them is only a game's number."""
    rulers: list[list[Word]] = field(default_factory=list)
    rules_off: set[int] = field(default_factory=set)
    """For each ruler or dividing line, how many lines of cards are above it."""
    says_columns: bool = False
    says_rows: bool = False
    is_explicit: bool = False
    """It says so in words, which unlike a clue leave no doubt."""
    places: dict[Card, list[str]] = field(default_factory=dict)
    """Where each card was seen, such as "line 3". Those that are home are not among them."""

    def note(self, card: Card | None, place: str) -> None:
        if card == UNSEEN:
            self.unseen += 1
        elif card:
            self.places.setdefault(card, []).append(place)

    def add_line(self, words: Sequence[Word], place: str) -> None:
        if self.remark:
            raise InputError(f"{self.remark} is not a line of cards")
        self.lines.append(words)
        self.filled += 1
        for word in words:
            self.note(word.card, place)

    def forget_blank_lines(self) -> None:
        """Those above a title or a header are not empty columns."""
        if not self.filled:
            self.lines.clear()

    def put_home(self, top: Card, place: str) -> None:
        if top == UNSEEN:
            raise InputError(f"{place}: a card that is home cannot be unseen")
        self.tops.append((top, place))

    def put_in_cell(self, card: Card | None, cell: int, place: str) -> None:
        self.cells += [*[None] * (cell - len(self.cells)), card]
        self.cells_place = place
        self.note(card, place)

    def put_in_pile(self, pile: Place, cards: Sequence[Card], place: str) -> None:
        if pile in self.piles:
            turned = "; the cards already turned are the 'Waste:'" * (pile == STOCK)
            raise InputError(f"{place}: the {pile} is given twice{turned}")
        self.piles |= {pile: tuple(cards)} if cards else {}
        for card in cards:
            self.note(card, place)

    def put_in_reserve(self, piles: Sequence[Sequence[Card]], place: str) -> None:
        if self.reserve and piles:
            raise InputError(f"{place}: the reserve is given twice")
        self.reserve += map(tuple, piles)
        for pile in piles:
            for card in pile:
                self.note(card, place)

    def put_in_hole(self, cards: Sequence[Card], place: str) -> None:
        if self.hole:
            raise InputError(f"{place}: the hole is given twice")
        self.hole = tuple(cards)
        for card in cards:
            self.note(card, place)

    def state(self, name: str, value: str, place: str) -> None:
        number = int(value) if re.fullmatch("[0-9]{1,2}", value) else None
        if name == "base":
            number = number if number in RANKS.values() else RANKS.get(value.upper())
        if number is None or name in self.stated:
            raise InputError(
                f"{place}: {name} takes one {'rank' if name == 'base' else 'number'}, not {quoted(value)}"
            )
        self.stated[name] = number

    @property
    def has_cards(self) -> bool:
        return bool(self.places or self.tops or self.listed_home or any(self.heights))

    @property
    def marks_face_down(self) -> bool:
        return any(word.is_down for words in self.lines for word in words)


def first_stray(words: Sequence[str]) -> str:
    return next((word for word in words if not card_named(word) and not HOLE.fullmatch(word)), words[0])
