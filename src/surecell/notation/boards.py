"""Boards: read in the forms that people have, and written as fc-solve reads them."""

from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import decoded, lines_of, plain_text
from surecell.notation.arranging import BY_COLUMNS, Arrangement, Columns, arrange, cards_in
from surecell.notation.sketch import Sketch, sketch_of
from surecell.notation.structured import structured_sketch
from surecell.spec.rules import STANDARD, SUITS, Position, Rules

LARGEST_BOARD = 100_000


class BoardAsRead(NamedTuple):
    position: Position
    how: str
    """The reading that was taken, such as "row by row"."""


def write_board(position: Position, *, marked: bool = False) -> str:
    """One column a line, from its buried card to its playable one.

    Each begins with a colon if `marked`, or if the lines could be taken for rows.
    """
    lines = []
    if any(position.home):
        piles = (f"{'CDHS'[suit]}-{'0A23456789TJQK'[position.home[suit]]}" for suit in SUITS)
        lines.append(f"Foundations: {' '.join(piles)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(card or '-') for card in position.cells)}")
    mark = ": " if marked or passes_for_rows(position.columns) else ""
    lines += [mark + " ".join(map(str, column)) if column else ":" for column in position.columns]
    return "".join(f"{line}\n" for line in lines)


def passes_for_rows(columns: Columns) -> bool:
    lengths = [len(column) for column in columns]
    is_deal = Arrangement(BY_COLUMNS, columns).is_even and lengths[0] != len(columns)
    return lengths == sorted(lengths, reverse=True) and all(lengths) and not is_deal


def read_board(text: str | bytes, rules: Rules | None = None) -> Position:
    """The position that a board shows. Raises InputError, naming the line, if it is not one.

    Without `rules` it has four cells, and as many columns as the board plainly shows.
    """
    return board_in(text, rules or STANDARD, columns_fixed=rules is not None).position


def board_in(text: str | bytes, rules: Rules, *, columns_fixed: bool) -> BoardAsRead:
    sketch = whole_sketch(text, cells_by_offset=True)
    found = arrange(sketch, rules.columns, columns_fixed)
    return BoardAsRead(position_of(sketch, found.columns, rules), found.how)


def read_columns(text: str | bytes, rules: Rules) -> Position:
    """A board as fc-solve takes it: every line is a column, and a blank line an empty one."""
    sketch = whole_sketch(text, cells_by_offset=False)
    lines = sketch.lines
    while len(lines) > rules.columns and not (lines[-1] and lines[0]):
        del lines[0 if lines[-1] else -1]
    if len(lines) != rules.columns:
        raise InputError(f"the board has {len(lines)} columns, but the rules have {rules.columns}")
    return position_of(sketch, tuple(map(cards_in, lines)), rules)


def whole_sketch(text: str | bytes, *, cells_by_offset: bool) -> Sketch:
    """A sketch that holds each card once."""
    if len(text) > LARGEST_BOARD:
        raise InputError(f"too large for a board, which has at most {LARGEST_BOARD:,} bytes")
    text = plain_text(decoded(text) if isinstance(text, bytes) else text)
    lines = lines_of(text)
    sketch = structured_sketch(text) or sketch_of(lines, cells_by_offset=cells_by_offset)
    if not sketch.places:
        raise InputError("line 1: the board has no cards")
    if fault := sketch.deck_fault():
        raise InputError(fault)
    return sketch


def position_of(sketch: Sketch, columns: Columns, rules: Rules) -> Position:
    if any(sketch.cells[rules.cells :]):
        raise InputError(f"{sketch.cells_place}: a card lies beyond the {rules.cells} cells of the rules")
    return Position(tuple(sketch.home), (*sketch.cells, *[None] * rules.cells)[: rules.cells], columns)
