"""What a board shows, before it is known whether its lines are columns or rows; and which cards it lacks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.notation.cards import card_named
from surecell.spec.patience import STOCK
from surecell.spec.rules import DECK, Card, Place

HOLE = re.compile("[-_.*·\U0001f0a0]{1,3}|(?i:empty|none|null)")
MOST_FAULTS = 8  # Of each kind that a message lists. More repeated cards are a second deck, not slips.


class Word(NamedTuple):
    """A card, or None for a placeholder such as --; and where it is on its line."""

    card: Card | None
    begin: int
    end: int
    is_down: bool = False


EMPTY_COLUMN = (Word(None, 0, 0),)


@dataclass
class Diagram:
    home: list[int] = field(default_factory=lambda: [0] * 8)
    second_home_fault: str | None = None
    """What is wrong with the second four of those foundations in a game of one deck."""
    piles: dict[Place, tuple[Card, ...]] = field(default_factory=dict)
    """The piles beside the columns, cells and foundations that have cards, each with its top card last."""
    stock_doubt: str | None = None
    """Why the stock may as well be in the other order."""
    under_pile: str | None = None
    """Why a first line of cards, which has no label, may go on with the pile above it."""
    face_down: tuple[int, ...] | None = None
    """How many cards of each column are, if the board says so apart from marks. Empty for none at all."""
    by_solvitaire: bool = False
    """Its mark of a face-down card is a small letter, which means nothing in games that have none."""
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
    """Where each card was seen, such as "line 3"."""

    def note(self, card: Card | None, place: str) -> None:
        if card:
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
        if self.home[top.suit + 4]:
            raise InputError(f"{place}: the foundation of {top} is given three times")
        if self.home[top.suit]:
            self.second_home_fault = f"{place}: the foundation of {top} is given twice"
        self.home[top.suit + 4 if self.home[top.suit] else top.suit] = top.rank
        for rank in range(1, top.rank + 1):
            self.note(Card(rank, top.suit), place)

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

    @property
    def decks(self) -> int:
        """How many its cards come from, a few slips aside."""
        return 1 + (sum(len(at) > 1 for at in self.places.values()) > MOST_FAULTS)

    @property
    def marks_face_down(self) -> bool:
        return any(word.is_down for words in self.lines for word in words)

    def foundations(self, decks: int = 1) -> tuple[int, ...]:
        """Those that are given, or else the lowest cards of each suit that are nowhere to be seen."""
        if self.has_home:
            return tuple(self.home[: 4 * decks])
        in_lines = (word.card for words in self.lines for word in words)
        seen = Counter([*self.cells, *chain(*self.piles.values()), *in_lines])
        return tuple(
            next((card.rank for card in DECK[suit::4] if seen[card] >= copies), 14) - 1
            for copies in range(decks, 0, -1)
            for suit in range(4)
        )

    def deck_fault(self, decks: int = 1) -> str | None:
        """The cards that are there too often or too seldom, and the word that may be to blame."""
        if decks == 1 and self.second_home_fault:
            return self.second_home_fault
        inferred = () if self.has_home else self.foundations(decks)
        lacking = {card: decks - len(self.places.get(card, ())) for card in DECK}
        unseen = [card for card in DECK if lacking[card] > 0]
        lost = [c for c in unseen if lacking[c] > sum(c.rank <= top for top in inferred[c.suit :: 4])]
        # A card that a skipped line names may lie anywhere, so it is not taken to be home.
        suspects = [each for each in self.skipped if not set(map(card_named, each[1])).isdisjoint(unseen)]
        if not self.places and not self.skipped:
            return "line 1: there is nothing to read, and no cards"
        if self.unread and not suspects:
            return self.unread
        if suspects or not self.places:
            place, words = (suspects or [self.most_like_cards()])[0]
            return f"{place}: {quoted(first_stray(words))} is not a card"
        faults = [
            f"{card} {'twice' if len(at) == 2 else f'{len(at)} times'} ({' and '.join(at[: decks + 1])})"
            for card, at in self.places.items()
            if len(at) > decks
        ]
        missing = [f"{card} missing" for card in (unseen if lost or faults else [])]
        for listed, kind in ((faults, "repeated"), (missing, "missing")):
            if len(listed) > MOST_FAULTS:
                listed[MOST_FAULTS:] = [f"{len(listed) - MOST_FAULTS} more {kind}"]
        if lost and self.skipped:
            place, words = self.most_like_cards()
            missing.append(f"and {place} was skipped, as {quoted(first_stray(words))} is not a card")
        return ", ".join(faults + missing) or None

    def most_like_cards(self) -> tuple[str, list[str]]:
        """The skipped line with the most short words."""
        return max(self.skipped, key=lambda each: sum(len(word) <= 3 for word in each[1]))


def first_stray(words: Sequence[str]) -> str:
    return next((word for word in words if not card_named(word) and not HOLE.fullmatch(word)), words[0])
