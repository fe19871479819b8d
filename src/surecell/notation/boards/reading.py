"""Read a board, in any of the forms that people have."""

import re
from dataclasses import replace
from typing import overload

from surecell.base.errors import InputError
from surecell.base.text import NOT_TEXT, decoded, is_binary, lines_of, plain_text
from surecell.game.games import Game, game_of, numbered_game
from surecell.game.layouts import could_be_reached
from surecell.game.play import AnyPosition, AnyRules
from surecell.game.presets import GAMES
from surecell.game.starts import require_position
from surecell.notation.boards.arranging import cards_in, is_even
from surecell.notation.boards.choosing import chosen, completed
from surecell.notation.boards.counting import deck_fault, foundations_of
from surecell.notation.boards.dealing import UNTOLD, Told, dealt
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import exact_diagram
from surecell.notation.boards.face_down import require_marks
from surecell.notation.boards.lines import diagram_of
from surecell.notation.boards.other_games import (
    dealt_as,
    is_like_freecell,
    is_own_deal,
    misfit,
    sign_of_a_patience,
)
from surecell.notation.boards.readings import Reading
from surecell.notation.boards.splitting import Part, parts_of
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import STANDARD, Position, Rules

LARGEST_BOARD = 100_000


@overload
def read_board(
    text: str | bytes,
    rules: Rules | None = None,
    *,
    read_as: str | None = None,
    dealt_by: str | None = None,
    layout: str = "freecell",
) -> Position: ...
@overload
def read_board(
    text: str | bytes,
    rules: PatienceRules,
    *,
    read_as: str | None = None,
    dealt_by: str | None = None,
    layout: str = "freecell",
) -> PatiencePosition: ...
def read_board(
    text: str | bytes,
    rules: AnyRules | None = None,
    *,
    read_as: str | None = None,
    dealt_by: str | None = None,
    layout: str = "freecell",
) -> AnyPosition:
    """The position that a board shows. Raises InputError if it is none, or could be either of two.

    Without `rules` it has four cells, and as many columns as the board plainly shows.
    `read_as` settles what its lines are, as `--read-as` does. A deck is `dealt_by` "rows" or "columns",
    to the shape that `numbered_game` deals with these `rules` and `layout`.
    """
    told = Told(read_as, dealt_by, layout)
    return board_in(text, rules or STANDARD, columns_fixed=rules is not None, told=told).position


def read_games(
    text: str | bytes,
    rules: AnyRules | None = None,
    *,
    read_as: str | None = None,
    dealt_by: str | None = None,
    layout: str = "freecell",
) -> list[Game]:
    """Each game of a file that may hold several. Otherwise as `read_board`."""
    found = boards_in(text, rules or STANDARD, rules is not None, Told(read_as, dealt_by, layout))
    return [game_from(reading, rules or STANDARD, layout) for reading in found]


def game_from(reading: Reading, rules: AnyRules, layout: str) -> Game:
    if reading.name:
        return numbered_game(reading.name, rules, layout)
    return game_of(reading.position, replace(rules, columns=len(reading.position.columns)), unseen=True)


def board_in(text: str | bytes, rules: AnyRules, *, columns_fixed: bool, told: Told = UNTOLD) -> Reading:
    first, *others = boards_in(text, rules, columns_fixed, told)
    if others:
        raise InputError(f"line {others[0].line}: a second game begins here, of {len(others) + 1}; give one")
    return first


def boards_in(text: str | bytes, rules: AnyRules, columns_fixed: bool, told: Told) -> list[Reading]:
    """At least one. Raises InputError if any cannot be read, so that none is lost."""
    text = text_of(text)
    parts, found = parts_of(text, rules), []
    for part in parts:
        try:
            found.append(read_part(part, rules, columns_fixed, told)._replace(line=part.line))
        except InputError as error:
            is_placed = not parts[1:] or str(error).startswith("line ")
            raise InputError(str(error) if is_placed else f"the game at line {part.line}: {error}") from None
    if [part.seed is not None for part in parts] == [True, False] and not re.search("(?m)^#", text):
        if found[1].position not in (
            found[0].position,
            numbered_game(parts[0].seed or 1, rules, told.layout).start,
        ):
            raise InputError(
                f"line {parts[0].line} may be a title or a game of Klondike-Solver's; begin a title with #,"
                " or put a comment between two games"
            )
        return found[1:]
    # ShootMe's programs print a deck or its number, and then its board.
    heads = [bool(part.seed is not None or part.diagram.deck) for part in parts]
    return [
        reading
        for number, reading in enumerate(found)
        if not (
            number and heads[number - 1] > heads[number] and reading.position == found[number - 1].position
        )
    ]


def read_part(part: Part, rules: AnyRules, columns_fixed: bool, told: Told) -> Reading:
    if part.seed is not None:
        if fault := part.diagram.unread or misfit(part.diagram, rules):
            raise InputError(fault)
        name = f"klondike-solver:{part.seed}"
        return Reading("dealt", numbered_game(name, rules, told.layout).start, name=name)
    diagram = whole(dealt(part.diagram, rules, told), rules)
    found = reading_of(diagram, rules, columns_fixed, told.read_as)
    require_playable(diagram, found.position, rules)
    return found


def require_playable(diagram: Diagram, position: AnyPosition, rules: AnyRules) -> None:
    """Raises InputError unless it is a position of the rules, with whatever number of columns."""
    if len(position.cells) > rules.cells:
        place = diagram.cells_place or "the top line"
        raise InputError(f"{place}: a card lies beyond the {rules.cells} cells of the rules")
    require_position(replace(rules, columns=len(position.columns)), position)
    require_marks(diagram, position, rules)


def reading_of(diagram: Diagram, rules: AnyRules, columns_fixed: bool, read_as: str | None) -> Reading:
    """As `chosen`, but nothing is inferred that would let a patience's board pass for one of FreeCell."""
    if diagram.dealt_by:
        way = "dealt" if diagram.dealt_by == "rows" else "columns"
        return chosen(diagram, rules, True)._replace(way=way, note=f"as a deck dealt by {diagram.dealt_by}")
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
    if is_own_deal(found.position.columns, rules):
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
