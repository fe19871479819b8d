"""The board that a deck is dealt to. How it is dealt is asked for, unless the deck or its form shows it."""

from dataclasses import replace
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.dealing import is_plain_layout
from surecell.game.decks import DEALT_BY, start_from_deck
from surecell.game.numbering import find_deal
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import from_position_line
from surecell.notation.boards.other_games import KLONDIKES, is_like_freecell, is_like_klondike
from surecell.spec.rules import DECK, STANDARD

# The values of --read-as that say how a deck is dealt.
READ_AS = {"dealt": "rows", "columns": "columns"}


class Told(NamedTuple):
    """What the user says of a board, as `read_board` takes it."""

    read_as: str | None = None
    dealt_by: str | None = None
    layout: str = "freecell"


UNTOLD = Told()


def evident_way(diagram: Diagram, rules: AnyRules, layout: str) -> str | None:
    if diagram.program:
        if not is_like_klondike(rules):
            raise InputError(f"a deck of digits is a deal of Klondike; give {KLONDIKES}, or else --dealt-by")
        return "rows"
    if not is_like_freecell(rules) or sorted(diagram.deck) != sorted(DECK):
        return None
    # No other shuffle is one of Microsoft's by chance.
    numbered = [way for way in DEALT_BY if find_deal(start_from_deck(diagram.deck, way, STANDARD))]
    # FreeCell's solvers have a form of their own: one line, in the order of dealing.
    is_usual = diagram.is_one_line and is_plain_layout(layout) and not numbered
    return "rows" if is_usual or "rows" in numbered else None


def dealt(diagram: Diagram, rules: AnyRules, told: Told) -> Diagram:
    """Any other board is left as it is."""
    read_as, dealt_by, layout = told
    if not diagram.deck:
        if dealt_by and diagram.bare and not (diagram.has_header or diagram.marks_face_down or read_as):
            raise InputError("--dealt-by is for a deck, whose cards are all on one line, or one to a line")
        return diagram
    way = dealt_by or READ_AS.get(read_as or "") or evident_way(diagram, rules, layout)
    board = from_position_line(str(start_from_deck(diagram.deck, way, rules, layout)))
    assert board is not None
    return replace(board, skipped=diagram.skipped, unread=diagram.unread, dealt_by=way)
