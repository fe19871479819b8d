"""Read a board, in any of the forms that people have."""

from dataclasses import replace
from typing import overload

from surecell.base.errors import InputError
from surecell.base.text import NOT_TEXT, decoded, is_binary, lines_of, plain_text
from surecell.game.layouts import could_be_reached
from surecell.game.piles import piles_of, position_of
from surecell.game.play import AnyPosition, AnyRules, as_patience
from surecell.game.presets import GAMES
from surecell.game.starts import require_position
from surecell.notation.boards.arranging import cards_in, is_even
from surecell.notation.boards.choosing import chosen, completed
from surecell.notation.boards.counting import count_of, deck_fault, foundations_of
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import exact_diagram
from surecell.notation.boards.face_down import require_marks
from surecell.notation.boards.labels import unwrapped
from surecell.notation.boards.lines import diagram_of
from surecell.notation.boards.other_games import (
    dealt_as,
    is_like_freecell,
    misfit,
    sign_of_a_patience,
)
from surecell.notation.boards.readings import Reading
from surecell.notation.boards.respelling import respelt
from surecell.spec.patience import STOCK, PatiencePosition, PatienceRules
from surecell.spec.rules import STANDARD, UNSEEN, Position, Rules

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


def board_in(
    text: str | bytes, rules: AnyRules, *, columns_fixed: bool, read_as: str | None = None
) -> Reading:
    text = text_of(text)
    diagram = whole(
        exact_diagram(text) or unwrapped(diagram_of(lines_of(respelt(text)), rules), rules), rules
    )
    found = reading_of(diagram, rules, columns_fixed, read_as)
    require_playable(diagram, found.position, rules)
    return found


def require_playable(diagram: Diagram, position: AnyPosition, rules: AnyRules) -> None:
    """Raises InputError unless it is a position of the rules, with whatever number of columns."""
    if len(position.cells) > rules.cells:
        place = diagram.cells_place or "the top line"
        raise InputError(f"{place}: a card lies beyond the {rules.cells} cells of the rules")
    require_position(replace(rules, columns=len(position.columns)), with_stand_ins(diagram, position, rules))
    require_marks(diagram, position, rules)


def with_stand_ins(diagram: Diagram, position: AnyPosition, rules: AnyRules) -> AnyPosition:
    """With the cards that the board lacks in the places of the unseen ones, which none may see."""
    if not diagram.unseen or not isinstance(position, PatiencePosition):
        return position
    lacking, piles = count_of(diagram, rules).lacking.elements(), piles_of(position)
    for place, pile in piles.items():
        if pile.cards[-1:] == (UNSEEN,) and place != STOCK:
            raise InputError(f"the top card of {place} is face up, so it cannot be unseen")
        piles[place] = pile._replace(cards=tuple(next(lacking, c) if c == UNSEEN else c for c in pile.cards))
    filled = position_of(replace(rules, columns=len(position.columns)), piles, position.redeals)
    return replace(as_patience(filled), base=position.base)


def reading_of(diagram: Diagram, rules: AnyRules, columns_fixed: bool, read_as: str | None) -> Reading:
    """As `chosen`, but nothing is inferred that would let a patience's board pass for one of FreeCell."""
    if not is_like_freecell(rules):
        return chosen(diagram, rules, columns_fixed, read_as)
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
    if (count == GAMES["yukon"].columns or dealt_as(diagram)) and (sign := sign_of_a_patience(diagram)):
        flags = f" --columns {count}" * (count != rules.columns) + f" --read-as {found.way}" * (not is_told)
        raise InputError(f"the board may be another game's: {sign}; or give{flags} to keep these rules")
    return found


def read_columns(text: str | bytes, rules: AnyRules) -> AnyPosition:
    """A board as fc-solve takes it: each line is a column, a blank one is empty, and nothing is inferred."""
    text = text_of(text)
    diagram = exact_diagram(text) or diagram_of(lines_of(text), rules, cells_by_offset=False)
    diagram.has_home = True
    if fault := misfit(diagram, rules):
        raise InputError(f"{fault}; those are flags of 'surecell solve'")
    lines = whole(diagram, rules).lines
    while len(lines) > rules.columns and not (lines[-1] and lines[0]):
        del lines[0 if lines[-1] else -1]
    if len(lines) != rules.columns:
        raise InputError(f"the board has {len(lines)} columns, but the rules have {rules.columns}")
    table = Position(foundations_of(diagram, rules), tuple(diagram.cells), tuple(map(cards_in, lines)))
    position = completed(table, diagram, rules)
    require_playable(diagram, position, rules)
    return position


def text_of(board: str | bytes) -> str:
    text = decoded(board[:LARGEST_BOARD]) if isinstance(board, bytes) else board
    if is_binary(text):
        raise InputError(NOT_TEXT)
    if len(board) > LARGEST_BOARD:
        raise InputError(f"too large for a board, which has at most {LARGEST_BOARD:,} bytes")
    return plain_text(text)


def whole(diagram: Diagram, rules: AnyRules) -> Diagram:
    if fault := misfit(diagram, rules) or deck_fault(diagram, rules):
        raise InputError(fault)
    return diagram
