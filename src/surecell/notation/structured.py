"""Boards that say outright what their columns are: Solvitaire's JSON, and our own position line."""

import json
import re

from surecell.base.errors import InputError
from surecell.notation.cards import read_card
from surecell.notation.sketch import EMPTY_COLUMN, WORD, Sketch, Word
from surecell.spec.rules import Card

ASIDE = re.compile(r"^[ \t]{0,40}(?:#|//|```).*", re.MULTILINE)
POSITION_LINE = re.compile(
    r"\s*(?:(?i:start|position):? +)?((?:(?:1[0-3]|[0-9]) +){3}(?:1[0-3]|[0-9])) *;([^\n]*)\s*"
)


def add_column(sketch: Sketch, names: list[str], place: str) -> None:
    sketch.add_line([Word(read_card(name, place), 0, 0) for name in names] or EMPTY_COLUMN, place)


def add_cells(sketch: Sketch, names: list[str]) -> None:
    for cell, name in enumerate(names):
        place = f"cell {cell + 1}"
        sketch.put_in_cell(None if name in ("", "-") else read_card(name, place), cell, place)


def names_in(value: object, place: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str | None) for name in value):
        raise InputError(f'{place}: expected a list of cards such as ["AH", "10S"]')
    return [name or "" for name in value]


def under(board: dict[str, object], *names: str) -> object:
    """Take out the value whose key is one of these names."""
    keys = [key for key in board if key.lower().replace("_", " ") in names]
    return board.pop(keys[0]) if keys else []


def json_sketch(text: str) -> Sketch:
    try:
        board = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not JSON: {error.msg.lower()}") from None
    except (RecursionError, ValueError):
        raise InputError("line 1: this JSON is not a board") from None
    piles = under(board, "tableau piles", "tableau", "columns", "cascades")
    if not isinstance(piles, list) or not piles:
        raise InputError('line 1: a board in JSON has a list of columns under "tableau piles"')
    sketch = Sketch(says_columns=True, is_explicit=True)
    for number, pile in enumerate(piles, 1):
        add_column(sketch, names_in(pile, f"pile {number}"), f"pile {number}")
    add_cells(sketch, names_in(under(board, "cells", "freecells", "free cells", "reserve"), "cells"))
    names = names_in(under(board, "foundations", "foundation", "home"), "foundations")
    sketch.has_home = bool(names)
    sketch.skipped = [("the JSON", [key, *WORD.findall(str(value))]) for key, value in board.items()]
    for card in sorted((read_card(name, "foundations") for name in names if name), reverse=True):
        if not sketch.home[card.suit]:
            sketch.put_home(card, "foundations")
    return sketch


def structured_sketch(text: str) -> Sketch | None:
    """The board, if it is in one of these forms."""
    text = ASIDE.sub("", text)
    if text.lstrip().startswith("{"):
        return json_sketch(text)
    match = POSITION_LINE.fullmatch(text.strip())
    if not match or ";" not in match[2]:
        return None
    sketch = Sketch(says_columns=True, is_explicit=True, has_home=True)
    for suit, count in enumerate(map(int, match[1].split())):
        if count:
            sketch.put_home(Card(count, suit), "foundations")
    cells, *columns = match[2].split(";")
    add_cells(sketch, cells.split())
    for number, column in enumerate(columns, 1):
        add_column(sketch, column.split(), f"column {number}")
    return sketch
