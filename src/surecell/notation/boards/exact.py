"""Forms that say outright where each card is, so that nothing is inferred: JSON, and a position line."""

import json
import re

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.notation.boards.diagram import EMPTY_COLUMN, Diagram, Word
from surecell.notation.cards import ANY_CARDS, cards_mentioned, is_marked, read_card
from surecell.notation.json_text import json_values, without_asides
from surecell.spec.patience import STOCK, USUAL, WASTE
from surecell.spec.rules import UNSEEN, Card

JSON_PILES = {"stock": STOCK, "waste": WASTE}  # Each lists its top card last.
COUNT = "(?:1[0-3]|[0-9])"
POSITION_LINE = re.compile(
    rf"\s*(?:(?i:start|position):? +)?({COUNT}(?: +{COUNT}){{3}}(?:(?: +{COUNT}){{4}})?) *;([^\n]*)\s*"
)
NAMED_PART = re.compile(rf"(?i)\s*(reserve|hole|{'|'.join(USUAL)})\b(.*)")
# Solvitaire may give a rank by its number, and prints a face-down card as ##.
EXACT_CARDS = ANY_CARDS | {"##": UNSEEN}


def exact_card(name: str, place: str) -> Card:
    return EXACT_CARDS.get(name.upper()) or read_card(name, place)


def add_column(diagram: Diagram, names: list[str], place: str) -> None:
    words = [
        Word(card, 0, 0, is_marked(name) or card == UNSEEN or (diagram.by_solvitaire and name[-1].islower()))
        for name in names
        for card in cards_named([name], place)
    ]
    diagram.add_line(words or EMPTY_COLUMN, place)


def cards_named(names: list[str], place: str) -> list[Card]:
    return [exact_card(name, place) for name in names if name]


def add_cells(diagram: Diagram, names: list[str]) -> None:
    for cell, name in enumerate(names):
        place = f"cell {cell + 1}"
        diagram.put_in_cell(None if name in ("", "-") else exact_card(name, place), cell, place)


def names_in(value: object, place: str) -> list[str]:
    """Solvitaire's --deal-only writes an empty list as ""."""
    if value != "" and not (isinstance(value, list) and all(isinstance(name, str | None) for name in value)):
        raise InputError(f'{place}: expected a list of cards such as ["AH", "10S"]')
    return [name or "" for name in value] if isinstance(value, list) else []


def piles_in(value: object, place: str) -> list[list[str]]:
    """A list whose items are cards, or lists of them."""
    items = value if isinstance(value, list) else names_in(value, place)
    return [names_in(item if isinstance(item, list) else [item], place) for item in items]


def under(board: dict[str, object], *names: str) -> object:
    """Take out the value whose key is one of these names."""
    keys = [key for key in board if key.lower().replace("_", " ") in names]
    return board.pop(keys[0]) if keys else []


def from_json(text: str) -> Diagram | None:
    """Solvitaire's boards, and those with the same keys under other names."""
    if not text.lstrip().startswith("{"):
        return None
    (_, board), *others = json_values(text)
    if others:
        raise InputError(f"line {others[0][0]}: more JSON follows the board; give one board")
    solvitaires = under(board, "tableau piles")
    piles = solvitaires or under(board, "tableau", "columns", "cascades")
    if not isinstance(piles, list) or not piles:
        raise InputError('line 1: a board in JSON has a list of columns under "tableau piles"')
    diagram = Diagram(says_columns=True, is_explicit=True, by_solvitaire=bool(solvitaires))
    for number, pile in enumerate(piles, 1):
        add_column(diagram, names_in(pile, f"pile {number}"), f"pile {number}")
    add_cells(
        diagram, list(map(" ".join, piles_in(under(board, "cells", "freecells", "free cells"), "cells")))
    )
    for key, pile in JSON_PILES.items():
        diagram.put_in_pile(pile, cards_named(names_in(under(board, key), key), key), key)
    if diagram.piles.get(STOCK, ())[1:] and not solvitaires:
        diagram.stock_doubt = (
            "stock: it may be listed from either end; put its next card last and the columns under"
            ' "tableau piles", as Solvitaire does'
        )
    reserve, hole = piles_in(under(board, "reserve"), "reserve"), under(board, "hole")
    diagram.put_in_reserve([cards_named(names, "reserve") for names in reserve], "reserve")
    diagram.put_in_hole(
        cards_named(names_in([hole] if isinstance(hole, str) else hole, "hole"), "hole"), "hole"
    )
    home = piles_in(under(board, "foundations", "foundation", "home"), "foundations")
    diagram.listed_home = [card for names in home for card in cards_named(names, "foundations")]
    diagram.has_home = bool(diagram.listed_home)
    for key, value in board.items():
        diagram.skipped.append(("the JSON", [key, str(value)]))
        line = text.partition(f'"{key}"')[0].count("\n") + 1
        if key.lower() == "moves" and isinstance(value, list | str) and value:
            raise InputError(f"line {line}: moves are no part of a board")
        if key.lower() in ("base", "redeals"):
            diagram.state(key.lower(), str(value), f"line {line}")
        elif cards := cards_mentioned(json.dumps(value, ensure_ascii=False)):
            raise InputError(
                f"line {line}: {cards[0]} is under {quoted(key)}, which is no pile of the games here"
            )
    return diagram


def from_position_line(text: str) -> Diagram | None:
    match = POSITION_LINE.match(text)
    if not match or ";" not in match[2]:
        return None
    if match.end() < len(text):
        line = text.count("\n", 0, match.end()) + 1
        raise InputError(f"line {line}: more follows the position line; give one game, on one line")
    diagram = Diagram(says_columns=True, is_explicit=True, has_home=True, is_position_line=True)
    diagram.heights = tuple(map(int, match[1].split()))
    laid_out, *talon = match[2].split("|")
    while talon and (part := NAMED_PART.fullmatch(talon[-1])):
        name = part[1].lower()
        if name == "reserve":
            diagram.put_in_reserve([cards_named(pile.split(), name) for pile in part[2].split(";")], name)
        elif name == "hole":
            diagram.put_in_hole(cards_named(part[2].split(), name), name)
        else:
            diagram.state(name, part[2].strip(), "line 1")
        talon.pop()
    if len(talon) not in (0, 2):
        raise InputError("line 1: a position line with a stock ends in | the stock | the waste")
    cells, *columns = laid_out.split(";")
    add_cells(diagram, cells.split())
    for number, column in enumerate(columns, 1):
        add_column(diagram, column.split(), f"column {number}")
    if talon:
        diagram.put_in_pile(STOCK, cards_named(talon[0].split(), "stock")[::-1], "stock")
        diagram.put_in_pile(WASTE, cards_named(talon[1].split(), "waste"), "waste")
    return diagram


def exact_diagram(text: str) -> Diagram | None:
    """The board, if it is in one of these forms."""
    text = without_asides(text)
    return from_json(text) or from_position_line(text)
