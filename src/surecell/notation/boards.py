"""Boards: read in the forms that people have, and written as fc-solve reads them."""

from surecell.base.errors import InputError
from surecell.base.text import decoded, lines_of, plain_text
from surecell.notation.arranging import Columns, cards_in, is_even
from surecell.notation.readings import Reading, chosen
from surecell.notation.respelling import respelt
from surecell.notation.sketch import Sketch, sketch_of
from surecell.notation.structured import structured_sketch
from surecell.spec.rules import STANDARD, SUITS, Position, Rules

LARGEST_BOARD = 100_000


def write_board(position: Position, *, marked: bool = False) -> str:
    """One column a line, from its buried card to its playable one.

    Each begins with a colon if `marked`, or if the lines could be taken for rows.
    """
    lines = []
    # Rows of a deal with another number of columns have no foundations above them.
    is_deal_in_rows = passes_for_rows(position.columns) and len(set(map(len, position.columns[:-1]))) == 1
    if any(position.home) or is_deal_in_rows:
        piles = (f"{'CDHS'[suit]}-{'0A23456789TJQK'[position.home[suit]]}" for suit in SUITS)
        lines.append(f"Foundations: {' '.join(piles)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(card or '-') for card in position.cells)}")
    mark = ": " if marked or passes_for_rows(position.columns) else ""
    lines += [mark + " ".join(map(str, column)) if column else ":" for column in position.columns]
    return "".join(f"{line}\n" for line in lines)


def passes_for_rows(columns: Columns) -> bool:
    lengths = [len(column) for column in columns]
    is_deal = is_even(columns) and lengths[0] != len(columns)
    return lengths == sorted(lengths, reverse=True) and all(lengths) and not is_deal


def read_board(text: str | bytes, rules: Rules | None = None, *, read_as: str | None = None) -> Position:
    """The position that a board shows. Raises InputError if it is none, or could be either of two.

    Without `rules` it has four cells, and as many columns as the board plainly shows.
    `read_as` settles what its lines are, as `--read-as` does.
    """
    return board_in(text, rules or STANDARD, columns_fixed=rules is not None, read_as=read_as).position


def board_in(text: str | bytes, rules: Rules, *, columns_fixed: bool, read_as: str | None = None) -> Reading:
    text = text_of(text)
    sketch = whole(structured_sketch(text) or sketch_of(lines_of(respelt(text))))
    found = chosen(sketch, rules, columns_fixed, read_as)
    return found._replace(position=with_cells(found.position, rules, sketch.cells_place or "the top line"))


def read_columns(text: str | bytes, rules: Rules) -> Position:
    """A board as fc-solve takes it: each line is a column, a blank one is empty, and nothing is inferred."""
    text = text_of(text)
    sketch = structured_sketch(text) or sketch_of(lines_of(text), cells_by_offset=False)
    sketch.has_home = True
    lines = whole(sketch).lines
    while len(lines) > rules.columns and not (lines[-1] and lines[0]):
        del lines[0 if lines[-1] else -1]
    if len(lines) != rules.columns:
        raise InputError(f"the board has {len(lines)} columns, but the rules have {rules.columns}")
    position = Position(tuple(sketch.home), tuple(sketch.cells), tuple(map(cards_in, lines)))
    return with_cells(position, rules, sketch.cells_place)


def text_of(text: str | bytes) -> str:
    if len(text) > LARGEST_BOARD:
        raise InputError(f"too large for a board, which has at most {LARGEST_BOARD:,} bytes")
    return plain_text(decoded(text) if isinstance(text, bytes) else text)


def whole(sketch: Sketch) -> Sketch:
    if fault := sketch.deck_fault():
        raise InputError(fault)
    return sketch


def with_cells(position: Position, rules: Rules, place: str) -> Position:
    if any(position.cells[rules.cells :]):
        raise InputError(f"{place}: a card lies beyond the {rules.cells} cells of the rules")
    return Position(position.home, (*position.cells, *[None] * rules.cells)[: rules.cells], position.columns)
