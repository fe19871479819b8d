"""The moves of Klondike's programs. A file is in one of these notations if a line has its marks."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import Line, without_comment
from surecell.game.play import AnyRules
from surecell.notation.boards.other_games import KLONDIKES, is_like_klondike
from surecell.notation.cards import CARD, SUITS, card_named, cards_mentioned, read_card
from surecell.notation.solutions.entries import Between, Notation, Turning, Written
from surecell.notation.solutions.move_lines import short_words
from surecell.spec.patience import DRAW, REDEAL, WASTE
from surecell.spec.rules import CLUBS, DIAMONDS, HEARTS, HOME, SPADES, Move, Place

# What the letters B to E are in each program that writes letters. A is the waste, and F to L the columns.
FOUNDATION_LETTERS = {
    "MinimalKlondike": (CLUBS, DIAMONDS, SPADES, HEARTS),
    "lonelybot": (HEARTS, DIAMONDS, CLUBS, SPADES),
}
UNMISTAKABLE = re.compile(r"\bDR[0-9]{1,2} [W1-7][1-7CDSH]\b|(?<!\w)@+A[B-L]\b|:[D1-7]▸")
# lonelybot's first line, which names no pile. Its second has the same moves.
COMPRESSED = re.compile(rf"(?:(?:[PDS]{{2}}|R) {CARD},? ?)+")
PLACE = "[D1-7♣♦♥♠]"


def column(name: str) -> Place:
    return Place("column", int(name) - 1)


def counted_moves(line: int, word: str) -> list[Written]:
    """Klondike-Solver's: `DR4`, `NEW`, `W5`, `3C`, `H6`, `34-3`. `F3` turns a card up, which is no move."""
    name = word.upper()
    if name.startswith("DR"):
        return [Written(line, word, DRAW)] * int(name[2:])
    if name[0] in "NF":
        return [Written(line, word, REDEAL)] * (name == "NEW")
    source, target = (
        WASTE if each == "W" else Place("home", SUITS[each]) if each in SUITS else column(each)
        for each in name[:2]
    )
    return [Written(line, word, Between(source, target, int(name[3:] or 1)))]


def lettered_moves(line: int, word: str) -> list[Written]:
    """`@@AK`. The foundations are numbered by their letters, until a convention gives their suits."""
    places = [
        WASTE if number < 0 else Place("home", number) if number < 4 else Place("column", number - 4)
        for number in (ord(letter) - ord("B") for letter in word.upper().lstrip("@"))
    ]
    draws = [Written(line, word, Turning())] * word.count("@")
    return [*draws, Written(line, word, Between(places[0], places[1]))] if places else draws


def arrow_moves(line: int, word: str) -> list[Written]:
    """lonelybot's: `7♠:3▸5`, `A♣:D▸♣`, and `=` to turn the stock."""
    if word == "=":
        return [Written(line, word, Turning())]
    card, _, between = word.upper().partition(":")
    source, target = (
        WASTE if each == "D" else Place("home", SUITS[each]) if each in SUITS else column(each)
        for each in (between[0], between[-1])
    )
    return [Written(line, word, Between(source, target), (read_card(card, f"line {line}"),))]


def labelled_moves(line: int, word: str) -> list[Written]:
    """sigoden's: `3D`, `R`, `W:T3`, `T2:F1`, `T2:T5@3`. Its foundations are of any suit."""
    name = word.upper()
    if ":" not in name:
        return [Written(line, word, REDEAL if name == "R" else DRAW)] * int(name[:-1] or 1)
    between, _, count = name.partition("@")
    source, target = (
        WASTE if each == "W" else HOME if each[0] == "F" else column(each[1]) for each in between.split(":")
    )
    return [Written(line, word, Move(source, target, int(count or 1)))]


class Reader(NamedTuple):
    notation: Notation
    word: re.Pattern[str]
    mark: re.Pattern[str]
    """In a word that standard notation lacks, or means otherwise."""
    moves: Callable[[int, str], list[Written]]
    examples: str


READERS = (
    Reader(
        Notation.ARROWS,
        re.compile(rf"(?i)=|{CARD}:{PLACE}(?:▸|->|>){PLACE}"),
        re.compile("."),
        arrow_moves,
        "=, 7♠:3▸5 or A♣:D▸♣",
    ),
    Reader(
        Notation.LABELLED,
        re.compile(r"(?i)[0-9]{0,2}D|R|(?:W|T[1-7]|F[1-4]):(?:T[1-7]|F[1-4])(?:@[0-9]{1,2})?"),
        re.compile(":"),
        labelled_moves,
        "3D, W:T3 or T2:T5@3",
    ),
    Reader(
        Notation.COUNTED,
        re.compile(r"(?i)DR[0-9]{1,2}|NEW|F[1-7]|[W1-7][1-7CDSH]|[CDSH][1-7]|[1-7]{2}-[0-9]{1,2}"),
        re.compile("(?i)[CDSNF-]"),
        counted_moves,
        "DR2, W5, 3C or 34-3",
    ),
    Reader(
        Notation.LETTERED,
        re.compile("(?i)@*+(?:[A-L]{2}|(?<=@))"),
        re.compile("."),
        lettered_moves,
        "@@AK or IC",
    ),
)


def reader_of(lines: Sequence[Line], rules: AnyRules) -> Reader | None:
    """Raises InputError if the moves are plainly Klondike's, and the rules are not."""
    if not is_like_klondike(rules):
        for number, text in lines:
            if UNMISTAKABLE.search(without_comment(text)):
                raise InputError(f"line {number}: these are moves of Klondike; give {KLONDIKES}")
        return None
    texts = [without_comment(text) for _, text in lines]
    worded = list(zip(texts, map(short_words, texts), strict=True))
    for each in READERS:
        fitting = [words for _, words in worded if all(map(each.word.fullmatch, words))]
        marked = [words for words in fitting if any(map(each.mark.search, words))]
        # `7D` or `KD` may as well be a column of a board, if there is one.
        if any(not all(map(card_named, words)) for words in marked):
            return each
        others = (text for text, words in worded if not all(map(each.word.fullmatch, words)))
        if marked and not any(map(cards_mentioned, others)):
            return each
    return None


def program_named(lines: Sequence[Line]) -> str | None:
    """Whose letters they are, if the file names just one such program."""
    text = "\n".join(text for _, text in lines).lower()
    names = [name for name in FOUNDATION_LETTERS if name.lower() in text]
    return names[0] if len(names) == 1 else None


def is_repeated(text: str, moves: Sequence[Written]) -> bool:
    """Is it lonelybot's first line, or its third, which has the moves of its second in letters?"""
    if not moves:
        return bool(COMPRESSED.fullmatch(text))

    def letter(place: Place) -> str:
        if place.kind == "home":
            return "BCDE"[FOUNDATION_LETTERS["lonelybot"].index(place.number)]
        return "A" if place == WASTE else "FGHIJKL"[place.number]

    said = (each.what for each in moves)
    return len(text) >= len(moves) and text.replace(" ", "").upper() == "".join(
        letter(what.source) + letter(what.target) if isinstance(what, Between) else "@" for what in said
    )
