"""Read a board, in any of the forms that people have."""

from dataclasses import replace
from typing import overload

from surecell.base.errors import InputError
from surecell.base.text import NOT_TEXT, decoded, is_binary, lines_of, plain_text
from surecell.game.layouts import could_be_reached
from surecell.game.play import AnyPosition, AnyRules, SomePosition, building
from surecell.game.presets import PATIENCES
from surecell.game.starts import fitted
from surecell.notation.boards.arranging import cards_in, is_even
from surecell.notation.boards.choosing import Reading, chosen
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.lines import diagram_of
from surecell.notation.boards.other_games import (
    dealt_as,
    decks_of,
    is_like_freecell,
    misfit,
    sign_of_a_patience,
)
from surecell.notation.boards.patience_readings import (
    PatienceReading,
    as_patience,
    patience_reading,
    require_playable,
    with_marks,
)
from surecell.notation.boards.respelling import respelt
from surecell.notation.boards.structured import structured_diagram
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import STANDARD, Position, Rules

LARGEST_BOARD = 100_000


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
    diagram = whole(structured_diagram(text) or diagram_of(lines_of(respelt(text))), rules)
    found = reading_of(diagram, rules, columns_fixed, read_as)
    place = diagram.cells_place or "the top line"
    if isinstance(found, Reading):
        return found._replace(position=with_cells(found.position, rules, place))
    assert isinstance(rules, PatienceRules)
    position = with_cells(found.position, rules, place)
    require_playable(diagram, position, replace(rules, columns=len(position.columns)))
    return found._replace(position=position)


def reading_of(
    diagram: Diagram, rules: AnyRules, columns_fixed: bool, read_as: str | None
) -> Reading | PatienceReading:
    """The one reading of a diagram, of the kind that the rules play."""
    if isinstance(rules, Rules):
        return freecell_reading(diagram, rules, columns_fixed, read_as)
    diagram = with_marks(diagram, rules)
    if not is_like_freecell(rules):
        return patience_reading(diagram, rules, read_as)
    found = freecell_reading(diagram, building(rules), columns_fixed, read_as)
    return PatienceReading(found.way, as_patience(diagram, found.position), found.note)


def freecell_reading(diagram: Diagram, rules: Rules, columns_fixed: bool, read_as: str | None) -> Reading:
    """As `chosen`, but nothing is inferred that would let a patience's board pass for one of FreeCell."""
    try:
        found = chosen(diagram, rules, columns_fixed, read_as)
    except InputError as error:
        sign = sign_of_a_patience(diagram)
        raise InputError(
            f"the board may be another game's: {sign}. Or else, {error}" if sign else str(error)
        ) from None
    count = len(found.position.columns)
    is_told = read_as or diagram.says_columns or could_be_reached(found.position, rules)
    if (count == rules.columns and is_told) or is_even(found.position.columns):
        return found
    if (count == PATIENCES["yukon"].columns or dealt_as(diagram)) and (sign := sign_of_a_patience(diagram)):
        flags = f"--read-as {found.way}" if count == rules.columns else f"--columns {count}"
        raise InputError(f"the board may be another game's: {sign}; or give {flags} to keep these rules")
    return found


def read_columns(text: str | bytes, rules: AnyRules) -> AnyPosition:
    """A board as fc-solve takes it: each line is a column, a blank one is empty, and nothing is inferred."""
    text = text_of(text)
    diagram = structured_diagram(text) or diagram_of(lines_of(text), cells_by_offset=False)
    diagram.has_home = True
    lines = whole(diagram, rules).lines
    while len(lines) > rules.columns and not (lines[-1] and lines[0]):
        del lines[0 if lines[-1] else -1]
    if len(lines) != rules.columns:
        raise InputError(f"the board has {len(lines)} columns, but the rules have {rules.columns}")
    position = Position(
        diagram.foundations(decks_of(rules)), tuple(diagram.cells), tuple(map(cards_in, lines))
    )
    return fitted(with_cells(position, rules, diagram.cells_place), rules)


def text_of(board: str | bytes) -> str:
    text = decoded(board[:LARGEST_BOARD]) if isinstance(board, bytes) else board
    if is_binary(text):
        raise InputError(NOT_TEXT)
    if len(board) > LARGEST_BOARD:
        raise InputError(f"too large for a board, which has at most {LARGEST_BOARD:,} bytes")
    return plain_text(text)


def whole(diagram: Diagram, rules: AnyRules) -> Diagram:
    if fault := misfit(diagram, rules) or diagram.deck_fault(decks_of(rules)):
        raise InputError(fault)
    return diagram


def with_cells(position: SomePosition, rules: AnyRules, place: str) -> SomePosition:
    if any(position.cells[rules.cells :]):
        raise InputError(f"{place}: a card lies beyond the {rules.cells} cells of the rules")
    return replace(position, cells=(*position.cells, *[None] * rules.cells)[: rules.cells])
