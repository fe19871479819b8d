"""Sort a board's lines into foundations, cells, rulers and lines of cards.

Whether those lines are columns or rows is left to arranging.py.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import Line, quoted, without_comment
from surecell.notation.cards import RANKS, SUITS, card_named
from surecell.spec.rules import DECK, Card

FOUNDATIONS = re.compile(r'[\s"]*(?:foundations?|founds?|decks?|home) ?:(.*)', re.IGNORECASE)
CELLS = re.compile(r'[\s"]*(?:(?:free ?)?cells?|fc) ?:(.*)', re.IGNORECASE)
PILE = re.compile(rf"([{''.join(SUITS)}])-(10|[0-9ATJQK])", re.IGNORECASE)
LABEL = re.compile(
    r'[\s"]*(?:(?P<column>(?:col|column|stack|pile|cascade) ?[0-9]{1,2} ?:|:)'
    r"|(?P<row>row ?[0-9]{1,2} ?:)|[0-9]{1,2}[:.)])",
    re.IGNORECASE,
)
WORD = re.compile(r"""[^\s,;|"'\[\]]+""")
DELIMITER = re.compile("[\t,;|]")
HOLE = re.compile(r"[-_.*]{1,3}")
DASHES = re.compile(r"[-=_+~`*:]+")
SCREEN_HEADER = re.compile(r"a b( [c-g])*( [♣♦♥♠CDHS]){4}", re.IGNORECASE)
FIELD = 4  # The width of a cell or a column in what fc-solve prints.


class Word(NamedTuple):
    """A card, or None for a mark that stands for none; and where it is on its line."""

    card: Card | None
    begin: int
    end: int


EMPTY_COLUMN = (Word(None, 0, 0),)


@dataclass
class Sketch:
    home: list[int] = field(default_factory=lambda: [0] * 4)
    cells: list[Card | None] = field(default_factory=list)
    cells_place: str = ""
    has_header: bool = False
    lines: list[Sequence[Word]] = field(default_factory=list)
    """The lines of cards. A blank one has no words; a lone colon has one, which is no card."""
    has_lines: bool = False
    remark: str | None = None
    """Prose under the cards, which is in order unless more cards follow."""
    ruler: list[Word] = field(default_factory=list)
    says_columns: bool = False
    says_rows: bool = False
    places: dict[Card, list[str]] = field(default_factory=dict)
    """Where each card was seen, such as "line 3"."""

    def note(self, card: Card | None, place: str) -> None:
        if card:
            self.places.setdefault(card, []).append(place)

    def add_line(self, words: Sequence[Word], place: str) -> None:
        if self.remark:
            raise InputError(f"{self.remark} is not a line of cards")
        self.lines.append(words)
        self.has_lines = True
        for word in words:
            self.note(word.card, place)

    def forget_blank_lines(self) -> None:
        """Those above a title or a header are not empty columns."""
        if not self.has_lines:
            self.lines.clear()

    def put_home(self, top: Card, place: str) -> None:
        if self.home[top.suit]:
            raise InputError(f"{place}: the foundation of {top} is given twice")
        self.home[top.suit] = top.rank
        for rank in range(1, top.rank + 1):
            self.note(Card(rank, top.suit), place)

    def put_in_cell(self, card: Card | None, cell: int, place: str) -> None:
        self.cells += [*[None] * (cell - len(self.cells)), card]
        self.cells_place = place
        self.note(card, place)

    def deck_fault(self) -> str | None:
        """The cards that are there twice or not at all."""
        faults = [
            f"{card} {'twice' if len(at) == 2 else f'{len(at)} times'} ({' and '.join(at[:2])})"
            for card, at in self.places.items()
            if len(at) > 1
        ]
        if len(faults) > 8:
            faults[8:] = [f"{len(faults) - 8} more repeated (Surecell plays only games of one deck)"]
        missing = [f"{card} missing" for card in DECK if card not in self.places]
        if len(missing) > 8:
            missing[8:] = [f"{len(missing) - 8} more missing"]
        return ", ".join(faults + missing) or None


def aligned(line: str) -> str:
    """A line of fields between tabs, commas or the like, as fields of one width, so that holes show."""
    fields = [text.strip(' "') for text in DELIMITER.split(line)]
    if len(fields) > 1 and all(len(text) <= 3 for text in fields):
        return "".join(text.rjust(3) + " " for text in fields)
    return line


def is_ruler(words: Sequence[str]) -> bool:
    """Dashes or numbers, one for each column."""
    if len(words) > 1 and words[0] in ("0", "1"):
        return all(word == str(number) for number, word in enumerate(words, int(words[0])))
    return len(words) > 1 and all(map(DASHES.fullmatch, words))


def is_prose(words: Sequence[str]) -> bool:
    """Are most of the words nothing like cards?"""
    like_cards = [word for word in words if card_named(word) or re.fullmatch("[0-9]{1,2}[A-Za-z]", word)]
    return 2 * len(like_cards) < len(words)


def cards_on(text: str, place: str) -> tuple[Word, ...]:
    words = only_cards(text)
    if words is None:
        stray = next(word for word in WORD.findall(text) if not card_named(word) and not HOLE.fullmatch(word))
        raise InputError(f"{place}: {quoted(stray)} is not a card")
    return words


@lru_cache(maxsize=256)  # From one printed position to the next, most lines stay the same.
def only_cards(text: str) -> tuple[Word, ...] | None:
    """The line's words, if each is a card or a mark for none."""
    words = tuple(Word(card_named(word[0]), *word.span()) for word in WORD.finditer(text))
    return words if all(word.card or HOLE.fullmatch(text[word.begin : word.end]) for word in words) else None


@lru_cache(maxsize=256)
def count_cards(text: str) -> int:
    """How many cards a line shows, those under a foundation's top included."""
    words = WORD.findall(text)
    cards = [card for card in map(card_named, words) if card]
    in_piles = sum(RANKS.get(pile[2].upper(), 0) for pile in map(PILE.fullmatch, words) if pile)
    return in_piles + (sum(card.rank for card in cards) if FOUNDATIONS.match(text) else len(cards))


def read_foundations(sketch: Sketch, words: Sequence[str], place: str) -> None:
    for word in words:
        pile, top = PILE.fullmatch(word), card_named(word)
        if pile and pile[2] != "0":
            top = Card(RANKS[pile[2].upper()], SUITS[pile[1].upper()])
        if top:
            sketch.put_home(top, place)
        elif not pile and not HOLE.fullmatch(word):
            raise InputError(f"{place}: {quoted(word)} is not a foundation such as H-4")


def read_cells(sketch: Sketch, text: str, place: str, first: int, by_offset: bool) -> None:
    """fc-solve prints an empty cell as blanks, so cards that sit in its fields keep their cells."""
    words = cards_on(text, place)
    by_offset = by_offset and all(word.card and word.end % FIELD == 0 for word in words)
    for index, word in enumerate(words):
        sketch.put_in_cell(word.card, first + (word.end // FIELD - 1 if by_offset else index), place)


def read_screen_top(sketch: Sketch, lines: Sequence[Line]) -> int:
    """Read cells and foundations as fc-solve's display has them. Returns how many lines that took."""
    number, text = lines[0]
    first_pile = next(word.start() for word in WORD.finditer(text) if PILE.fullmatch(word[0]))
    read_foundations(sketch, WORD.findall(text[first_pile:]), f"line {number}")
    texts = [text[:first_pile], *(text for _, text in lines[1:4])]
    taken = 0
    # Cells come four to a line, each line with a ruler of its own.
    while taken + 1 < len(texts) and set(texts[taken + 1].split()) == {"---"}:
        cells = " " + texts[taken][texts[taken + 1].index("-") :]
        read_cells(sketch, cells, f"line {lines[taken][0]}", 2 * taken, by_offset=True)
        taken += 2
    if not taken:
        read_cells(sketch, texts[0], f"line {number}", 0, by_offset=False)
    return taken or 1


def sketch_of(lines: Sequence[Line], *, cells_by_offset: bool = True) -> Sketch:
    sketch, index = Sketch(), 0
    while index < len(lines):
        number, whole = lines[index]
        text, place = without_comment(whole), f"line {number}"
        cards, taken = only_cards(aligned(text)), 0
        if cards == ():
            sketch.lines += [()] if text == whole else []
        elif cards and any(word.card for word in cards):
            sketch.add_line(cards, place)
        elif taken := read_header(sketch, lines[index : index + 4], cells_by_offset):
            sketch.has_header = True
            sketch.forget_blank_lines()
        else:
            read_marked(sketch, text, place)
        index += taken or 1
    return sketch


def read_header(sketch: Sketch, lines: Sequence[Line], cells_by_offset: bool) -> int:
    """Read foundations or cells, if the first line has them. Returns how many lines that took."""
    text, place = without_comment(lines[0][1]), f"line {lines[0][0]}"
    if match := FOUNDATIONS.match(text):
        read_foundations(sketch, WORD.findall(match[1]), place)
    elif match := CELLS.match(text):
        read_cells(sketch, match[1], place, len(sketch.cells), cells_by_offset)
    elif PILE.fullmatch(WORD.findall(text)[-1]):
        return read_screen_top(sketch, [(number, without_comment(line)) for number, line in lines])
    else:
        return 0
    return 1


def read_marked(sketch: Sketch, text: str, place: str) -> None:
    """Read a line that is more, or less, than cards: one with a label, a ruler or prose."""
    words, label = WORD.findall(text), LABEL.match(text)
    if label and (label["column"] or label["row"] or not is_prose(words[1:])):
        sketch.add_line(cards_on(aligned(text[label.end() :]), place) or EMPTY_COLUMN, place)
        sketch.says_columns |= bool(label["column"])
        sketch.says_rows |= bool(label["row"])
    elif is_ruler(words):
        ruler = [Word(None, *word.span()) for word in WORD.finditer(aligned(text))]
        sketch.ruler, sketch.says_rows = max(sketch.ruler, ruler, key=len), True
    elif SCREEN_HEADER.fullmatch(" ".join(words)):
        sketch.says_rows = True
    elif words in (["-"], ["--"]):
        sketch.add_line(EMPTY_COLUMN, place)
    elif len(words) == 1 and DASHES.fullmatch(words[0]):
        pass
    elif is_prose([word for word in words if not HOLE.fullmatch(word)]) and (
        words[1:] or not sketch.has_lines
    ):
        if sketch.has_lines and not sketch.remark:
            sketch.remark = f"{place}: {quoted(text)}"
        sketch.forget_blank_lines()
    else:
        sketch.add_line(cards_on(aligned(text), place), place)
