"""The moves on one line, in each notation."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, cast

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.game.play import AnyRules
from surecell.game.settings import widened
from surecell.notation.cards import card_named, read_card
from surecell.notation.solutions.entries import Named, Notation, Short, Written
from surecell.spec.patience import DEAL, DRAW, REDEAL, TO_HOLE, WASTE
from surecell.spec.rules import HOME, KING, Move, Place

CELL_LETTERS = "abcdefgk"  # As fc-solve names them: h is home.

VERBOSE_PLACE = r"((?:stack|freecell) -?[0-9]{1,9}|the foundations?)"
VERBOSE = re.compile(rf"move (?:a|([0-9]{{1,9}})) cards? from {VERBOSE_PLACE} to {VERBOSE_PLACE}\.?", re.I)
WHOLE_SUIT = re.compile(r"move the sequence on top of (stack -?[0-9]{1,9}) to the foundations?\.?", re.I)
OWN_PLACE = "(home|waste|(?:column|cell|reserve) -?[0-9]{1,9})"
OWN = re.compile(rf"(?:[0-9]{{1,9}}\. )?((?:\S{{2,3}} ){{1,104}})from {OWN_PLACE} to {OWN_PLACE}", re.I)
PATSOLVE = re.compile(r"(\S{2,3}) (?:to (temp|empty pile|\S{2,3})|out)", re.I)
HART = re.compile(r"[0-9]{1,9} ?\| ?(\w\w) ?\| ?(\w{2,3})(?:-(\w{2,3}))? ?\|[^|]*\|.*")

SHORT_PLACE = "1[0-8]|[0-9a-hkt]"
SHORT = re.compile(rf"({SHORT_PLACE})(?:-|->)?({SHORT_PLACE})(?:v([0-9a-f]{{1,2}})|([0-9a-d]))?", re.I)
TURNS = {"draw": DRAW, "redeal": REDEAL, "deal": DEAL, "turn": TO_HOLE}
FROM_RESERVE = re.compile(rf"r(?:([0-9]{{1,2}})(?:-|->|(?=[a-hk])))?(?:-|->)?({SHORT_PLACE})", re.I)
# What the patiences add: turns of the stock, the waste or a reserve as a source, and a card that says which
# is meant.
PATIENCE_WORD = re.compile(
    rf"{'|'.join(TURNS)}|w(?:-|->)?(?:{SHORT_PLACE})"
    rf"|(?:(?:10|[2-9atjqk])[cdhs]:)?(?:{SHORT.pattern}|{FROM_RESERVE.pattern})",
    re.I,
)
ASIDE = re.compile(r"\([^()]*\)|\{[^{}\"]*\}")
NUMBERING = re.compile("[0-9]+[.):]")


def place_in(text: str, first: int) -> Place:
    kind, _, number = text.lower().partition(" ")
    if kind in ("the", "home", "foundation"):
        return HOME
    if not number:
        return Place(cast(Any, kind))
    kind = {"freecell": "cell", "stack": "column"}.get(kind, kind)
    return Place(cast(Any, kind), int(number) - first)


def verbose_move(number: int, text: str) -> Written | None:
    if match := VERBOSE.fullmatch(text):
        return Written(number, text, Move(place_in(match[2], 0), place_in(match[3], 0), int(match[1] or 1)))
    if match := WHOLE_SUIT.fullmatch(text):
        return Written(number, text, Move(place_in(match[1], 0), HOME, KING))
    if re.match("move ((a|[0-9]+) card|the sequence)", text, re.I):
        raise InputError(f"line {number}: {quoted(text)} is not a move such as fc-solve writes")
    return None


def own_move(number: int, text: str) -> Written | None:
    """A line of our own form, without the header that would give the file to the checker."""
    if not (match := OWN.fullmatch(text)):
        return None
    cards = tuple(read_card(name, f"line {number}") for name in match[1].split())
    move = Move(place_in(match[2], 1), place_in(match[3], 1), len(cards))
    return Written(number, text[match.start(1) :], move, cards)


def patsolve_move(number: int, text: str) -> Written | None:
    match = PATSOLVE.fullmatch(text)
    card = card_named(match[1]) if match else None
    if not match or not card:
        return None
    kinds: dict[str, Literal["column", "cell", "home"]] = {"temp": "cell", "empty pile": "column", "": "home"}
    target = kinds.get((match[2] or "").lower()) or read_card(match[2], f"line {number}")
    return Written(number, text, Named(card, target))


def hart_move(number: int, text: str) -> Written | None:
    match = HART.fullmatch(text)
    if not match or not SHORT.fullmatch(match[1]):
        return None
    first, last = (read_card(name, f"line {number}") for name in (match[2], match[3] or match[2]))
    return Written(number, text, Short(match[1].lower(), first.rank - last.rank + 1), (first,))


ONE_A_LINE: dict[Notation, Callable[[int, str], Written | None]] = {
    Notation.FC_SOLVE: verbose_move,
    Notation.OWN: own_move,
    Notation.PATSOLVE: patsolve_move,
    Notation.HART: hart_move,
}


def short_words(text: str) -> list[str]:
    """A line's words, less move numbers, remarks in brackets and fc-solve's `Move:`."""
    words = re.findall(r'[^\s,;|"]+', ASIDE.sub(" ", text))
    words = [word for word in words if not re.fullmatch("(?i:moves?|solution|steps):", word)]
    # A last `72.` is a move and a full stop; but where moves are numbered it may be either, and is left so.
    *before, last = words or [""]
    is_numbered = not before or any(map(NUMBERING.fullmatch, before))
    last = last if is_numbered and NUMBERING.fullmatch(last) else last.rstrip(".")
    return [word.rstrip(".") for word in before if not NUMBERING.fullmatch(word)] + [last] * bool(last)


def short_move(number: int, word: str) -> Written:
    """A word that SHORT or PATIENCE_WORD matches."""
    if word.lower() in TURNS:
        return Written(number, word, TURNS[word.lower()])
    card, _, places = word.rpartition(":")
    return Written(number, word, Short(places.lower()), (read_card(card, f"line {number}"),) if card else ())


@lru_cache(maxsize=1024)
def short_readings(short: Short, rules: AnyRules) -> list[tuple[Place, Place, int | None]]:
    """Each source, target and count that a word can mean. With eleven columns, `111` has two."""
    if short.word.startswith("w"):
        return [(WASTE, short_place(short.word.lstrip("w->"), rules), None)]
    if reserve := FROM_RESERVE.fullmatch(short.word):  # Without its number, any pile may be meant.
        piles = [int(reserve[1]) - 1] if reserve[1] else range(widened(rules).reserve or 1)
        return [(Place("reserve", pile), short_place(reserve[2], rules), None) for pile in piles]
    word, _, written_count = short.word.partition("v")
    count = int(written_count, 16) if written_count else short.cards
    source, dash, target = word.replace(">", "").partition("-")
    splits = [(source, target)] if dash else [(word[:cut], word[cut:]) for cut in (1, 2)]
    if len(word) > 2 and not dash:  # 0 stands for ten only beside another single character.
        splits = [split for split in splits if "0" not in split]
    found = [
        (short_place(source, rules), short_place(target, rules), count)
        for source, target in splits
        if re.fullmatch(SHORT_PLACE, source) and re.fullmatch(SHORT_PLACE, target)
    ]
    inside = [each for each in found if all(p.kind != "column" or p.number < rules.columns for p in each[:2])]
    match = SHORT.fullmatch(short.word)
    if not inside and match:
        if len(word) == 3 and word[:2].isdecimal() and word[2] in "123456789abcd" and not written_count:
            # FreeCell Pro writes the count as a third character.
            return [(short_place(word[0], rules), short_place(word[1], rules), int(word[2], 16))]
        count = int(match[4], 16) if match[4] else count
        return [(short_place(match[1], rules), short_place(match[2], rules), count)]
    return inside


def short_place(name: str, rules: AnyRules) -> Place:
    if name == "h" or (name == "f" and rules.cells <= CELL_LETTERS.index("f")):
        return HOME
    if name in CELL_LETTERS:
        return Place("cell", CELL_LETTERS.index(name))
    return Place("column", 9 if name in ("0", "t") else int(name) - 1)
