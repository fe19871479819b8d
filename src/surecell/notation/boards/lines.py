"""Sort a board's lines into foundations, cells, stock, waste, rulers and lines of cards.

Whether those lines are columns or rows is left to choosing.py.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from surecell.base.errors import InputError
from surecell.base.text import Line, quoted, without_comment
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import EMPTY_COLUMN, HOLE, Diagram, Word
from surecell.notation.boards.labels import LABELLED_PILE, read_pile, read_statement
from surecell.notation.boards.words import WORD, cards_on, is_prose, only_cards
from surecell.notation.cards import (
    CODED_DECK,
    NUMBERS,
    RANKS,
    SUITS,
    card_named,
    cards_mentioned,
)
from surecell.notation.remarks import is_code, moves_mentioned
from surecell.spec.rules import Card

HOME_NAME = "foundations?|founds?|decks?|home(?: ?cells?)?|goals?"
CELLS_NAME = "(?:free[ _-]?)?cells?|free|fc|reserves?"
FOUNDATIONS = re.compile(rf'[\s"]*(?:{HOME_NAME}) ?:(.*)', re.IGNORECASE)
CELLS = re.compile(rf'[\s"]*(?:{CELLS_NAME}) ?:(.*)', re.IGNORECASE)
HEADING = re.compile(rf"\b(?:(?P<home>{HOME_NAME})|{CELLS_NAME})\b(?P<colon> ?[:=])?", re.IGNORECASE)
CELL_NAME = re.compile(r"\b[a-hk1-8][:=]", re.IGNORECASE)
PILE = re.compile(rf"([{''.join(SUITS)}])(?:[-:=]|(?=0$))(1[0-3]|[0-9ATJQK]|[-_]{{0,2}})", re.IGNORECASE)
LABEL = re.compile(
    r'[\s"]*(?:(?P<colon>:)|(?P<row>row ?[0-9]{1,2}\b ?[:.)=]?|r[0-9]{1,2} ?[:.)=])'
    r"|(?P<column>(?:col|column|stack|pile|cascade|tableau)[ ._]{0,2}[0-9]{1,2}\b ?[:.)=]?"
    r"|[ct][0-9]{1,2} ?[:)=])|[0-9]{1,2}(?:[:.)]|(?=[\s,;|]))|[a-r][:)])",
    re.IGNORECASE,
)
DELIMITER = re.compile("[\t,;|]")
DASHES = re.compile(r"[-=_+~`*:]+")
SCREEN_HEADER = re.compile(r"a b( [c-g])*( [♣♦♥♠CDHS]){4}", re.IGNORECASE)
NUMBERED_GAME = re.compile(r"(?:(?:game|deal):? ?)?[0-9]{1,10}", re.IGNORECASE)
FIELD = 4  # The width of a cell or a column in what fc-solve prints.


@lru_cache(maxsize=256)
def aligned(line: str) -> str:
    """A line of fields between tabs, commas or the like, as fields of one width, so that holes show."""
    is_table = line.lstrip().startswith("|") and line.rstrip().endswith("|")
    fields = [text.strip(' "') for text in DELIMITER.split(line.strip()[1:-1] if is_table else line)]
    # Half of the mark of a face-down card will do, and leaves it three wide.
    fields = [re.sub(r"^<(..)>$", r"<\1", re.sub(r"^<10(.)>$", r"<T\1>", text)) for text in fields]
    fields = ["--" if DASHES.fullmatch(text) or HOLE.fullmatch(text) else text for text in fields]
    if len(fields) > 1 and all(len(text) <= 3 for text in fields):
        return "".join(text.rjust(3) + " " for text in fields)
    return line


def is_ruler(words: Sequence[str]) -> bool:
    """Dashes or numbers, one for each column."""
    if len(words) > 1 and words[0] in ("0", "1"):
        return all(word == str(number) for number, word in enumerate(words, int(words[0])))
    return len(words) > 1 and all(map(DASHES.fullmatch, words))


def is_in_two_groups(dashes: Sequence[Word]) -> bool:
    """Does one wider gap set off four dashes, as it does empty foundations from empty cells?"""
    gaps = [right.begin - left.end for left, right in pairwise(dashes)]
    return len(gaps) > 3 and gaps[-4] > max(gaps[:-4] + gaps[-3:])


def is_sentence(words: Sequence[str]) -> bool:
    """Prose; or a line that begins with a word or has two, however many cards it names."""
    words = [word for word in words if not HOLE.fullmatch(word)]
    spelt = [word for word in words if re.fullmatch(r"[^\W\d]{4,}[:.]?", word)]
    return is_prose(words) or len(spelt) > 1 or bool(spelt and spelt[0] == words[0])


@lru_cache(maxsize=256)
def count_cards(text: str) -> int:
    """How many cards a line shows, those under a foundation's top included."""
    words = WORD.findall(text)
    cards = [card for card in map(card_named, words) if card]
    in_piles = sum(RANKS.get(pile[2].upper(), 0) for pile in map(PILE.fullmatch, words) if pile)
    return in_piles + (sum(card.rank for card in cards) if FOUNDATIONS.match(text) else len(cards))


def read_foundations(diagram: Diagram, words: Sequence[str], place: str) -> None:
    diagram.has_home |= bool(words)
    for word in words:
        pile, top = PILE.fullmatch(word), card_named(word)
        if pile and (rank := (RANKS | NUMBERS).get(pile[2].upper())):
            top = Card(rank, SUITS[pile[1].upper()])
        if top:
            diagram.put_home(top, place)
        elif not pile and not HOLE.fullmatch(word) and word not in (*SUITS, "0"):
            raise InputError(f"{place}: {quoted(word)} is not a foundation such as H-4")


def read_cells(diagram: Diagram, text: str, place: str, first: int, by_offset: bool) -> None:
    """fc-solve prints an empty cell as blanks, so cards that sit in its fields keep their cells."""
    words = cards_on(CELL_NAME.sub("  ", text), place)
    by_offset = by_offset and all(word.card and word.end % FIELD == 0 for word in words)
    for index, word in enumerate(words):
        diagram.put_in_cell(word.card, first + (word.end // FIELD - 1 if by_offset else index), place)


def read_screen_top(diagram: Diagram, lines: Sequence[Line]) -> int:
    """Read cells and foundations as fc-solve's display has them. Returns how many lines that took."""
    number, text = lines[0]
    texts = [without_piles(diagram, text, number), *(text for _, text in lines[1:4])]
    taken = 0
    # Cells come four to a line, each line with a ruler of its own.
    while taken + 1 < len(texts) and set(texts[taken + 1].split()) == {"---"}:
        if taken and ends_in_pile(texts[taken]):
            texts[taken] = without_piles(diagram, texts[taken], lines[taken][0])
        cells = " " + texts[taken][texts[taken + 1].index("-") :]
        read_cells(diagram, cells, f"line {lines[taken][0]}", 2 * taken, by_offset=True)
        taken += 2
    if not taken:
        read_cells(diagram, texts[0], f"line {number}", 0, by_offset=False)
    return taken or 1


def without_piles(diagram: Diagram, text: str, number: int) -> str:
    """Read the foundations that end a line, and return what stands before them."""
    first_pile = next(word.start() for word in WORD.finditer(text) if PILE.fullmatch(word[0]))
    read_foundations(diagram, WORD.findall(text[first_pile:]), f"line {number}")
    return text[:first_pile]


def diagram_of(lines: Sequence[Line], rules: AnyRules, *, cells_by_offset: bool = True) -> Diagram:
    diagram, index = Diagram(), 0
    while index < len(lines):
        number, whole = lines[index]
        text, place = without_comment(whole), f"line {number}"
        cards, taken = only_cards(aligned(text)), 0
        if cards == ():
            diagram.lines += [()] if text == whole else []
        elif cards and any(word.card for word in cards):
            if diagram.piles and not diagram.filled and LABELLED_PILE.match(lines[index - 1][1]):
                diagram.under_pile = (
                    f"{place}: these cards may be the rest of the pile above; give each pile on one line,"
                    " and write an empty column as ':'"
                )
            diagram.bare.append(len(diagram.lines))
            diagram.add_line(cards, place)
        elif taken := read_header(diagram, lines[index : index + 4], rules, cells_by_offset):
            diagram.has_header, diagram.margin = True, len(text) - len(text.lstrip())
            diagram.forget_blank_lines()
        else:
            read_other(diagram, text, place)
        index += taken or 1
    return diagram


@lru_cache(maxsize=256)
def headed_parts(text: str) -> list[tuple[bool, str]]:
    """The parts of a line such as `cells 7C --  home AC`: whether each is foundations, and its text."""
    headings = list(HEADING.finditer(text))
    if not headings or WORD.search(text, 0, headings[0].start()):
        return []
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    parts = [(bool(each["home"]), text[each.end() : end]) for each, end in zip(headings, ends, strict=True)]
    words = [word for _, part in parts for word in WORD.findall(CELL_NAME.sub(" ", part))]
    shown = [word for word in words if card_named(word) or PILE.fullmatch(word) or HOLE.fullmatch(word)]
    # Without a colon it may be a title, such as "FreeCell - game 1".
    return parts if headings[0]["colon"] or 2 * len(shown) > len(words) else []


@lru_cache(maxsize=256)
def ends_in_pile(text: str) -> bool:
    """Does the line end as fc-solve's foundations do? A last `c0` or `d:` is a move or a label."""
    return any(PILE.fullmatch(word) and "-" in word for word in WORD.findall(text)[-1:])


def read_header(diagram: Diagram, lines: Sequence[Line], rules: AnyRules, cells_by_offset: bool) -> int:
    """Read foundations or cells, if the first line has them. Returns how many lines that took."""
    text, place = without_comment(lines[0][1]), f"line {lines[0][0]}"
    if read_pile(diagram, text, place, rules) or read_statement(diagram, text, place):
        return 1
    parts = headed_parts(text)
    for is_home, part in parts:
        if is_home and re.match(r"(?i)\W*deck", text) and any(map(card_named, WORD.findall(part))):
            raise InputError(
                f"{place}: a 'Deck' may be the stock or the foundations; give a game with a stock, such as"
                " --game klondike, or write 'Foundations:' before the top cards that are home"
            )
        if is_home:
            read_foundations(diagram, WORD.findall(part), place)
        else:
            read_cells(diagram, part, place, len(diagram.cells), cells_by_offset)
    if not parts and ends_in_pile(text):
        return read_screen_top(diagram, [(number, without_comment(line)) for number, line in lines])
    return int(bool(parts))


def read_other(diagram: Diagram, text: str, place: str) -> None:
    """Read a line that is more, or less, than cards: one with a label, a ruler or prose."""
    words, label = WORD.findall(text), LABEL.match(text)
    rest = text[label.end() :] if label else text
    if words in (["-"], ["--"]) or (len(words) == 1 and words[0].isalpha() and HOLE.fullmatch(words[0])):
        diagram.add_line(EMPTY_COLUMN, place)
    elif is_ruler(words) and not (label and label["colon"]):
        dashes = [Word(None, *word.span()) for word in WORD.finditer(aligned(text))]
        if words[0].isdecimal() or not is_in_two_groups(dashes):
            diagram.rulers.append(dashes)
        diagram.rules_off.add(diagram.filled)
    elif len(words) == 1 and not label and DASHES.fullmatch(words[0]):
        diagram.rules_off.add(diagram.filled)
    elif SCREEN_HEADER.fullmatch(" ".join(words)):
        diagram.says_rows = True
    elif label and not text.strip().isdecimal() and (label["colon"] or not is_sentence(WORD.findall(rest))):
        diagram.add_line(cards_on(aligned(re.sub("^[\t,;]", "", rest)), place) or EMPTY_COLUMN, place)
        diagram.labelled += 1
        diagram.says_columns |= bool(label["column"] or label["colon"])
        diagram.says_rows |= bool(label["row"])
        diagram.is_explicit |= bool(label["column"] or label["row"])
    elif diagram.remark or (is_sentence(words) and (words[1:] or not diagram.filled)):
        skip(diagram, text, place)
        # A number that begins a title is no label: "3 passes" and "3 card draw" say which game it is.
        is_title = not cards_mentioned(text)
        diagram.skipped.append((place, words if is_title else WORD.findall(rest) or words))
    else:
        diagram.add_line(cards_on(aligned(text), place), place)


def held_by(text: str, is_below: bool) -> str | None:
    """What keeps prose from being skipped. A title may name a card or a move in passing, like a verdict."""
    text = re.sub(
        r"(?i)\bdraw ?[:=] ?(?=[0-9])", "draw ", text
    )  # Such a title is held against the rules later.
    words, cards, moves = WORD.findall(text), cards_mentioned(text), moves_mentioned(text)
    if CODED_DECK.search(text):
        return "a deck, in a form that is not read"
    if cards and (is_below or len(cards) > 3 or 2 * len(cards) >= len(words)):
        return "cards that have no place on the board"
    is_named = is_below and not "".join(moves).isdecimal()
    if moves and (is_named or 2 * len(moves) >= len(words)):
        return "moves, which are no part of a board"
    return "no cards that are known, and no words" if is_code(text) else None


def skip(diagram: Diagram, text: str, place: str) -> None:
    """A title or a remark. If it may be more than that, the board is refused once its cards are counted."""
    held = held_by(text, bool(diagram.filled))
    if NUMBERED_GAME.fullmatch(text.strip()):
        held = "a second game" if diagram.filled or diagram.has_number else None
        diagram.has_number = True
    if held and not diagram.unread:
        diagram.unread = f"{place}: {quoted(text)} holds {held}; if it is a remark, begin it with #"
    if diagram.filled and not diagram.remark:
        diagram.remark = f"{place}: {quoted(text)}"
    diagram.forget_blank_lines()
