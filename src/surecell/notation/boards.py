"""Boards: read in the forms that people have, and written as fc-solve reads them."""

from dataclasses import replace
from typing import overload

from surecell.base.errors import InputError
from surecell.base.text import decoded, lines_of, plain_text
from surecell.game.layouts import could_be_reached
from surecell.game.patiences import PATIENCES
from surecell.game.play import AnyPosition, AnyRules, SomePosition, building
from surecell.game.starts import fitted
from surecell.notation.arranging import Columns, cards_in, is_even
from surecell.notation.board_lines import sketch_of
from surecell.notation.other_games import dealt_as, decks_of, is_like_freecell, misfit, sign_of_a_patience
from surecell.notation.patience_readings import (
    PatienceReading,
    as_patience,
    may_hide_cards,
    patience_reading,
    require_playable,
    with_marks,
)
from surecell.notation.readings import Reading, chosen
from surecell.notation.respelling import respelt
from surecell.notation.sketch import Sketch
from surecell.notation.structured import structured_sketch
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import STANDARD, Position, Rules

LARGEST_BOARD = 100_000


def write_board(position: AnyPosition, *, marked: bool = False) -> str:
    """One column a line, from its buried card to its playable one.

    Each begins with a colon if `marked`, or if the lines could be taken for rows. A face-down card is `<7H>`,
    the stock follows `Talon:` with its next card first, and the waste's playable card is its last.
    """
    lines, hidden = [], (0,) * len(position.columns)
    if isinstance(position, PatiencePosition):
        lines, hidden = talon_lines(position), position.hidden
    # Rows of a deal with another number of columns have no foundations above them.
    is_deal_in_rows = passes_for_rows(position.columns) and len(set(map(len, position.columns[:-1]))) == 1
    if any(position.home) or is_deal_in_rows:
        piles = (f"{'CDHS'[n % 4]}-{'0A23456789TJQK'[count]}" for n, count in enumerate(position.home))
        lines.append(f"Foundations: {' '.join(piles)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(card or '-') for card in position.cells)}")
    mark = ": " if marked or passes_for_rows(position.columns) else ""
    for column, down in zip(position.columns, hidden, strict=True):
        names = (f"<{card}>" if row < down else str(card) for row, card in enumerate(column))
        lines.append(mark + " ".join(names) if column else ":")
    return "".join(f"{line}\n" for line in lines)


def talon_lines(position: PatiencePosition) -> list[str]:
    piles = {"Talon": position.stock, "Waste": position.waste}
    lines = [f"{name}: {' '.join(map(str, cards))}" for name, cards in piles.items() if cards]
    # Two decks without a stock are far likelier FreeCell's than Gypsy's, and fc-solve must read them.
    is_doubtful = may_hide_cards(position) and (bool(lines) or len(position.home) == 4)
    return lines + ["Face down: none"] * (is_doubtful and not any(position.hidden))


def passes_for_rows(columns: Columns) -> bool:
    lengths = [len(column) for column in columns]
    is_deal = is_even(columns) and lengths[0] != len(columns)
    return lengths == sorted(lengths, reverse=True) and all(lengths) and not is_deal


@overload
def read_board(text: str | bytes, rules: Rules | None = None, *, read_as: str | None = None) -> Position: ...
@overload
def read_board(
    text: str | bytes, rules: PatienceRules, *, read_as: str | None = None
) -> PatiencePosition: ...
def read_board(
    text: str | bytes, rules: AnyRules | None = None, *, read_as: str | None = None
) -> AnyPosition:
    """The position that a board shows. Raises InputError if it is none, or could be either of two.

    Without `rules` it has four cells, and as many columns as the board plainly shows.
    `read_as` settles what its lines are, as `--read-as` does.
    """
    return board_in(text, rules or STANDARD, columns_fixed=rules is not None, read_as=read_as).position


@overload
def board_in(
    text: str | bytes, rules: Rules, *, columns_fixed: bool, read_as: str | None = None
) -> Reading: ...
@overload
def board_in(
    text: str | bytes, rules: PatienceRules, *, columns_fixed: bool, read_as: str | None = None
) -> PatienceReading: ...
def board_in(
    text: str | bytes, rules: AnyRules, *, columns_fixed: bool, read_as: str | None = None
) -> Reading | PatienceReading:
    text = text_of(text)
    sketch = whole(structured_sketch(text) or sketch_of(lines_of(respelt(text))), rules)
    found = reading_of(sketch, rules, columns_fixed, read_as)
    place = sketch.cells_place or "the top line"
    if isinstance(found, Reading):
        return found._replace(position=with_cells(found.position, rules, place))
    assert isinstance(rules, PatienceRules)
    position = with_cells(found.position, rules, place)
    require_playable(sketch, position, replace(rules, columns=len(position.columns)))
    return found._replace(position=position)


def reading_of(
    sketch: Sketch, rules: AnyRules, columns_fixed: bool, read_as: str | None
) -> Reading | PatienceReading:
    """The one reading of a sketch, of the kind that the rules play."""
    if isinstance(rules, Rules):
        return freecell_reading(sketch, rules, columns_fixed, read_as)
    sketch = with_marks(sketch, rules)
    if not is_like_freecell(rules):
        return patience_reading(sketch, rules, read_as)
    found = freecell_reading(sketch, building(rules), columns_fixed, read_as)
    return PatienceReading(found.way, as_patience(sketch, found.position), found.note)


def freecell_reading(sketch: Sketch, rules: Rules, columns_fixed: bool, read_as: str | None) -> Reading:
    """As `chosen`, but nothing is inferred that would let a patience's board pass for one of FreeCell."""
    try:
        found = chosen(sketch, rules, columns_fixed, read_as)
    except InputError as error:
        sign = sign_of_a_patience(sketch)
        raise InputError(
            f"the board may be another game's: {sign}. Or else, {error}" if sign else str(error)
        ) from None
    count = len(found.position.columns)
    is_told = read_as or sketch.says_columns or could_be_reached(found.position, rules)
    if (count == rules.columns and is_told) or is_even(found.position.columns):
        return found
    if (count == PATIENCES["yukon"].columns or dealt_as(sketch)) and (sign := sign_of_a_patience(sketch)):
        flags = f"--read-as {found.way}" if count == rules.columns else f"--columns {count}"
        raise InputError(f"the board may be another game's: {sign}; or give {flags} to keep these rules")
    return found


def read_columns(text: str | bytes, rules: AnyRules) -> AnyPosition:
    """A board as fc-solve takes it: each line is a column, a blank one is empty, and nothing is inferred."""
    text = text_of(text)
    sketch = structured_sketch(text) or sketch_of(lines_of(text), cells_by_offset=False)
    sketch.has_home = True
    lines = whole(sketch, rules).lines
    while len(lines) > rules.columns and not (lines[-1] and lines[0]):
        del lines[0 if lines[-1] else -1]
    if len(lines) != rules.columns:
        raise InputError(f"the board has {len(lines)} columns, but the rules have {rules.columns}")
    position = Position(sketch.foundations(decks_of(rules)), tuple(sketch.cells), tuple(map(cards_in, lines)))
    return fitted(with_cells(position, rules, sketch.cells_place), rules)


def text_of(text: str | bytes) -> str:
    if len(text) > LARGEST_BOARD:
        raise InputError(f"too large for a board, which has at most {LARGEST_BOARD:,} bytes")
    return plain_text(decoded(text) if isinstance(text, bytes) else text)


def whole(sketch: Sketch, rules: AnyRules) -> Sketch:
    if fault := misfit(sketch, rules) or sketch.deck_fault(decks_of(rules)):
        raise InputError(fault)
    return sketch


def with_cells(position: SomePosition, rules: AnyRules, place: str) -> SomePosition:
    if any(position.cells[rules.cells :]):
        raise InputError(f"{place}: a card lies beyond the {rules.cells} cells of the rules")
    return replace(position, cells=(*position.cells, *[None] * rules.cells)[: rules.cells])
