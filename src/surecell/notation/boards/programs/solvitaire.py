"""A position as Solvitaire prints it: sections under dashed headings, whose piles run downwards."""

import re
from collections.abc import Iterator

from surecell.base.errors import InputError
from surecell.base.text import Line, quoted
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import EXACT_CARDS, add_cells, add_column, cards_named
from surecell.spec.patience import STOCK, WASTE

OPENS = re.compile(r"\s*--- (?:foundations|cells|tableau piles) -+$", re.IGNORECASE)
HEADING = re.compile(r"\s*--- ([a-z |()]+) -+")
Piles = list[list[str]]


def piles_of(rows: list[Line]) -> Piles:
    """The first row has a field for each pile, `[]` if it is empty. The tabs may have become blanks."""
    placed = [{word.start(): word[0] for word in re.finditer(r"\S+", text.expandtabs())} for _, text in rows]
    for (number, _), above, row in zip(rows[1:], placed, placed[1:], strict=False):
        if any(above.get(start, "[]") == "[]" for start in row):
            raise InputError(f"line {number}: a card lies under a gap; keep the tabs between the piles")
    return [[row[at] for row in placed if row.get(at, "[]") != "[]"] for at in (placed[0] if placed else ())]


def put(diagram: Diagram, heading: str, piles: Piles, place: str) -> None:
    cards = [cards_named(names, place) for names in piles]
    if heading == "tableau piles":
        for number, names in enumerate(piles, 1):
            add_column(diagram, names, f"pile {number}")
    elif heading == "foundations":
        for pile in filter(None, cards):
            diagram.put_home(pile[-1], place)
    elif heading == "cells":
        add_cells(diagram, list(map(" ".join, piles)))
    elif heading in ("stock", "stock | waste"):
        for kind, pile in zip((STOCK, WASTE), cards, strict=False):
            diagram.put_in_pile(kind, pile, place)
    elif heading in ("reserve", "reserve (stacked)"):
        diagram.put_in_reserve(cards, place)
    elif heading == "hole card":
        diagram.put_in_hole([card for pile in cards for card in pile], place)
    else:
        raise InputError(f"{place}: {quoted(heading)} is no pile of the games here")


def read(lines: Iterator[Line], rules: AnyRules) -> tuple[Diagram, int] | None:
    sections: dict[str, list[Line]] = {}
    rows: list[Line] = []
    last = 0
    for number, text in lines:
        text = re.sub("[,;]", "\t", text)
        if (heading := HEADING.fullmatch(text.lower())) and heading[1] not in sections:
            rows = sections[heading[1]] = [(number, "")]
        elif all(word == "[]" or word.upper().strip("<>") in EXACT_CARDS for word in text.split()):
            rows.append((number, text))
        else:
            last = number if set(text.strip()) == {"="} else last
            break
        last = number
    if "tableau piles" not in sections:
        return None
    diagram = Diagram(says_columns=True, is_explicit=True, has_home=True, by_solvitaire=True)
    for name, ((number, _), *rows) in sections.items():
        put(diagram, name, piles_of(rows), f"line {number + 1}")
    return diagram, last
