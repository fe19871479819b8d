"""Klondike-Solver's piles 0 to 12: each lists its top card first, with a minus before a face-down one."""

import re
from collections.abc import Iterator

from surecell.base.text import Line
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import add_column, cards_named
from surecell.notation.boards.other_games import is_like_klondike
from surecell.notation.cards import CARD, WORD
from surecell.spec.patience import STOCK, WASTE

OPENS = re.compile(r"\s*0:")
FACE_DOWN = re.compile(f"-{CARD}", re.IGNORECASE)
STOCK_PILE, PILES = 8, 13


def read(lines: Iterator[Line], rules: AnyRules) -> tuple[Diagram, int] | None:
    piles: list[Line] = []
    for number, text in lines:
        label, _, cards = text.partition(":")
        if label.strip() != str(len(piles)):
            break
        piles.append((number, cards))
    # Thirteen columns may be numbered from 0 too, but not in Klondike.
    is_marked = any(FACE_DOWN.search(text) for _, text in piles)
    if not STOCK_PILE < len(piles) <= PILES or not (
        is_marked or (len(piles) == PILES and is_like_klondike(rules))
    ):
        return None
    diagram = Diagram(
        says_columns=True, is_explicit=True, has_home=len(piles) == PILES, program="Klondike-Solver"
    )
    for pile, (number, text) in enumerate(piles):
        names, place = WORD.findall(text.replace("-", " <")), f"line {number}"
        if pile in (0, STOCK_PILE):
            diagram.put_in_pile(STOCK if pile else WASTE, cards_named(names[::-1], place), place)
        elif pile < STOCK_PILE:
            add_column(diagram, names[::-1], place)
        else:
            diagram.listed_home += cards_named(names, place)
    diagram.has_home |= bool(diagram.listed_home)
    return diagram, piles[-1][0]
