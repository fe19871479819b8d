"""Sort a board's lines into foundations, cells, rulers and lines of cards.

Whether those lines are columns or rows is left to arranging.py.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from surecell.errors import InputError
from surecell.notation.cards import RANKS, SUITS, card_named, read_card
from surecell.notation.text import Line, quoted, without_comment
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
HOLE = re.compile(r"[-_.*]{1,3}")
DASHES = re.compile(r"[-=_+~`*:]+")
SCREEN_HEADER = re.compile(r"a b( [c-g])*( [♣♦♥♠CDHS]){4}", re.IGNORECASE)
FIELD = 4  # The width of a cell or a column in what fc-solve prints.


class Word(NamedTuple):
    """A card, or None for a mark that stands for none; and where it is on its line."""

    card: Card | None
    begin: int
    end: int


@dataclass
class Sketch:
    home: list[int] = field(default_factory=lambda: [0] * 4)
    cells: list[Card | None] = field(default_factory=list)
    cells_place: str = ""
    has_header: bool = False
    lines: list[list[Word]] = field(default_factory=list)
    """The lines of cards. A blank one has no words; a lone colon has one, which is no card."""
    ruler: list[Word] = field(default_factory=list)
    says_columns: bool = False
    says_rows: bool = False
    places: dict[Card, list[str]] = field(default_factory=dict)
    """Where each card was seen, such as "line 3"."""

    def note(self, card: Card | None, place: str) -> None:
        if card:
            self.places.setdefault(card, []).append(place)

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
    fields = [text.strip(' "') for text in re.split("[\t,;|]", line)]
    if len(fields) > 1 and all(len(text) <= 3 for text in fields):
        return "".join(text.rjust(3) + " " for text in fields)
    return line


def is_ruler(words: Sequence[str]) -> bool:
    """Dashes or numbers, one for each column."""
    counts = [[str(first + index) for index in range(len(words))] for first in (0, 1)]
    return len(words) > 1 and (list(words) in counts or all(map(DASHES.fullmatch, words)))


def is_prose(words: Sequence[str]) -> bool:
    """Are most of the words nothing like cards?"""
    like_cards = [word for word in words if card_named(word) or re.fullmatch("[0-9]{1,2}[A-Za-z]", word)]
    return 2 * len(like_cards) < len(words)


def cards_on(text: str, place: str) -> list[Word]:
    return [
        Word(None if HOLE.fullmatch(word[0]) else read_card(word[0], place), *word.span())
        for word in WORD.finditer(text)
    ]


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
    sketch, index, prose = Sketch(), 0, None
    while index < len(lines):
        number, whole = lines[index]
        text, place, has_cards = without_comment(whole), f"line {number}", any(sketch.lines)
        words, label, taken = WORD.findall(text), LABEL.match(text), 1
        if not words:
            sketch.lines += [[]] if text == whole else []
        elif match := FOUNDATIONS.match(text):
            read_foundations(sketch, WORD.findall(match[1]), place)
        elif match := CELLS.match(text):
            read_cells(sketch, match[1], place, len(sketch.cells), cells_by_offset)
        elif PILE.fullmatch(words[-1]):
            taken = read_screen_top(sketch, lines[index : index + 4])
        elif label and (label["column"] or label["row"] or not is_prose(words[1:])):
            cards = cards_on(aligned(text[label.end() :]), place)
            add_cards(sketch, cards or [Word(None, 0, 0)], place, prose)
            sketch.says_columns |= bool(label["column"])
            sketch.says_rows |= bool(label["row"])
        elif is_ruler(words):
            ruler = [Word(None, *word.span()) for word in WORD.finditer(aligned(text))]
            sketch.ruler, sketch.says_rows = max(sketch.ruler, ruler, key=len), True
        elif SCREEN_HEADER.fullmatch(" ".join(words)):
            sketch.says_rows = True
        elif words in (["-"], ["--"]):
            add_cards(sketch, [Word(None, 0, 0)], place, prose)
        elif DASHES.fullmatch(words[0]) and len(words) == 1:
            pass
        elif is_prose([word for word in words if not HOLE.fullmatch(word)]) and (words[1:] or not has_cards):
            # A title or a closing remark. Between lines of cards it is a fault.
            prose = prose or (lines[index] if has_cards else None)
            sketch.lines = sketch.lines if has_cards else []
        else:
            add_cards(sketch, cards_on(aligned(text), place), place, prose)
        if words and (FOUNDATIONS.match(text) or CELLS.match(text) or PILE.fullmatch(words[-1])):
            sketch.has_header = True
            sketch.lines = sketch.lines if has_cards else []
        index += taken
    return sketch


def add_cards(sketch: Sketch, words: list[Word], place: str, prose: Line | None) -> None:
    if prose:
        raise InputError(f"line {prose[0]}: {quoted(prose[1])} is not a line of cards")
    sketch.lines.append(words)
    for word in words:
        sketch.note(word.card, place)
