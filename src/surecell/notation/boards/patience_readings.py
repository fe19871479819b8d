"""Which position a board shows in the games that have a stock, two decks or columns of any length.

Play may leave their columns in any shape, so there is less to go by than in choosing.py: the rules give the
number of columns, and clues or the shape of a deal must say what the lines are.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.presets import PATIENCES
from surecell.game.starts import require_position
from surecell.notation.boards.arranging import Columns, cards_in, is_even
from surecell.notation.boards.choosing import WAYS, Shape, shapes
from surecell.notation.boards.diagram import Diagram, Word
from surecell.notation.boards.other_games import dealt_lengths, hides_cards, is_led_by_kings
from surecell.spec.patience import DRAWN, PatiencePosition, PatienceRules, Stock, building
from surecell.spec.rules import KING, Card, EmptyColumn, Position, is_run


class PatienceReading(NamedTuple):
    way: str
    position: PatiencePosition
    note: str | None = None
    """What was inferred, in words that follow "Read the board"."""


class FaceDown(Card):
    """A card that keeps its mark while lines are arranged as columns."""


def may_hide_cards(position: PatiencePosition) -> bool:
    """Has it the places of such a game? A board is written without knowing its rules."""
    return bool(position.stock or position.waste) or (not position.cells and len(position.columns) in (7, 8))


def with_marks(diagram: Diagram, rules: PatienceRules) -> Diagram:
    """The diagram with its marked cards as FaceDown."""
    if not diagram.marks_face_down or (diagram.by_solvitaire and not hides_cards(rules)):
        return diagram
    lines = [
        [word._replace(card=FaceDown(*word.card)) if word.is_down and word.card else word for word in words]
        for words in diagram.lines
    ]
    # Marks make some cards wider than others, which in lines without gaps must not look like holes.
    is_flush = len({words[0].begin for words in lines if cards_in(words)}) == 1
    if is_flush and all(b.begin - a.end <= 1 for words in lines for a, b in pairwise(words)):
        lines = [[Word(word.card, 3 * n, 3 * n + 2, word.is_down) for n, word in enumerate(w)] for w in lines]
    return replace(diagram, lines=list(lines))


def hidden_in(column: tuple[Card, ...]) -> int:
    return sum(isinstance(card, FaceDown) for card in column)


def face_down_fault(columns: Columns) -> str | None:
    for number, column in enumerate(columns, 1):
        if column and isinstance(column[-1], FaceDown):
            return f"column {number}: {column[-1]} is marked as face down, but a last card is always face up"
        if stray := next((card for card in column[hidden_in(column) :] if isinstance(card, FaceDown)), None):
            return f"column {number}: {stray} is marked as face down, but lies on a card that is face up"
    return None


def as_patience(diagram: Diagram, read: Position) -> PatiencePosition:
    """A reading of a diagram `with_marks`, with the stock, the waste and the counts of face-down cards."""
    if fault := face_down_fault(read.columns):
        raise InputError(fault + "; Solvitaire's mark is a small suit, as in 7h" * diagram.by_solvitaire)
    hidden = tuple(map(hidden_in, read.columns))
    if diagram.face_down is not None:
        said = diagram.face_down or (0,) * len(hidden)
        if len(said) != len(hidden):
            raise InputError(f"'Face down:' has {len(said)} counts, but there are {len(hidden)} columns")
        if any(hidden) and said != hidden:
            raise InputError(f"'Face down:' differs from the marks, which give {' '.join(map(str, hidden))}")
        hidden = said
    columns = tuple(tuple(Card(*card) for card in column) for column in read.columns)
    return PatiencePosition(read.home, read.cells, columns, hidden, diagram.stock, diagram.waste)


def patience_reading(diagram: Diagram, rules: PatienceRules, read_as: str | None) -> PatienceReading:
    """The one reading of a diagram `with_marks`, whether or not it holds each card as often as it should."""
    if read_as not in (None, "columns", "rows"):
        raise InputError(f"a board of this game is read as columns or rows, not {read_as!r}; label its cells")
    if diagram.stock_doubt:
        raise InputError(diagram.stock_doubt)
    if diagram.is_explicit and not read_as:
        read_as = "columns" if diagram.says_columns else "rows"
    every = [shape for shape in shapes_of(diagram, rules, read_as) if read_as in (None, shape.way)]
    left = [shape for shape in every if len(shape.columns) == rules.columns and not shape.is_partial]
    left = [shape for shape in left if read_as or not shape.is_opposed]
    if not left:
        raise InputError(why_none(diagram, rules, every))
    left = [shape for shape in left if shape.has_clue] or left
    left = [shape for shape in left if not face_down_fault(shape.columns)] or left[:1]
    left = [shape for shape in left if looks_dealt(shape.columns, rules)] or left
    best, *others = left

    def position(shape: Shape) -> PatiencePosition:
        return as_patience(
            diagram, Position(diagram.foundations(rules.decks), tuple(diagram.cells), shape.columns)
        )

    if rival := next((shape for shape in others if shape.columns != best.columns), None):
        both = (f"{WAYS[each.way]} (--read-as {each.way}) it is '{position(each)}'" for each in (best, rival))
        raise InputError(f"the board has two readings: {', and '.join(both)}")
    if best.way == "rows" and not (read_as or best.has_clue or looks_dealt(best.columns, rules)):
        raise InputError(
            f"the board's lines are not {rules.columns} columns, and as rows they may have lost their gaps;"
            " write an empty column as ':' or a gap as --, or give --read-as rows"
        )
    is_plain = read_as or (diagram.says_columns and best.way == "columns")
    details = inferred(diagram, position(best), rules)
    note = (
        None
        if is_plain and not details
        else f"{WAYS[best.way]}: {'; '.join([f'{rules.columns} columns', *details])}"
    )
    return PatienceReading(best.way, position(best), note)


def shapes_of(diagram: Diagram, rules: PatienceRules, read_as: str | None) -> Iterator[Shape]:
    lines = tuple(cards_in(words) for words in diagram.lines if words)
    # Where a king is dealt first the first column is empty, and a blank first line is easily lost.
    is_dealt_by_kings = rules.empty_column == EmptyColumn.NONE and is_led_by_kings(diagram)
    if is_dealt_by_kings and len(lines) == rules.columns - 1 and looks_dealt(((), *lines), rules):
        yield Shape("columns", ((), *lines), has_clue=True)
        return
    if len(lines) > 1 or diagram.says_columns or sum(map(len, lines)) != 52:  # Such a line is a deck's order.
        yield from shapes(diagram, diagram.lines, building(rules), read_as)


def looks_dealt(columns: Columns, rules: PatienceRules) -> bool:
    lengths = [len(column) for column in columns]
    if sum(lengths) >= 48 * rules.decks and (
        is_even(columns) or all(column and column[0].rank == KING for column in columns[1:])
    ):
        return True
    names = (name for name in PATIENCES if PATIENCES[name].columns == len(columns))
    return any(lengths == dealt_lengths(name)[0] for name in names)


def why_none(diagram: Diagram, rules: PatienceRules, every: list[Shape]) -> str:
    if diagram.says_rows or diagram.rulers or not every:
        rows = [len(shape.columns) for shape in every if shape.way == "rows"]
        if not rows:
            return "the rows do not line up: a card lies under a gap, or beyond the last column"
        return f"the board has {rows[0]} columns, but the rules have {rules.columns}"
    if diagram.filled == rules.columns:
        return "the gaps in the board's lines are those of rows; give --read-as rows or --read-as columns"
    labels = (
        "'Cells:' before cells" if rules.stock == Stock.NONE else "'Talon:' before the stock, on one line"
    )
    return (
        f"the board has {diagram.filled} columns, but the rules have {rules.columns};"
        f" write an empty column as ':' and {labels}, or give --columns"
    )


def inferred(diagram: Diagram, position: PatiencePosition, rules: PatienceRules) -> list[str]:
    details = []
    if any(position.home) and not diagram.has_home:
        tops = " ".join(str(Card(count, number % 4)) for number, count in enumerate(position.home) if count)
        details.append(f"home up to {tops}, as those cards are missing")
    if diagram.is_position_line:
        return details
    if len(position.stock) > 1 and diagram.by_solvitaire:
        details.append(f"{position.stock[0]} is next in the stock")
    if len(position.waste) > 1:
        details.append(f"{position.waste[-1]} is on top of the waste")
    if any(position.hidden) != hides_cards(rules) and diagram.face_down is None:
        details.append("cards are face down, as marked" if any(position.hidden) else "no card is face down")
    return details


def require_playable(diagram: Diagram, position: PatiencePosition, rules: PatienceRules) -> None:
    """Raises InputError unless it is a position, or if it seems to have lost the marks of face-down cards."""
    require_position(rules, position)
    is_told = any(position.hidden) or diagram.face_down is not None or diagram.is_position_line
    if is_told or not (hides_cards(rules) and may_hide_cards(position)):
        return
    # In Klondike the face-up cards of a column are always a run. Elsewhere only a deal is sure to hide some.
    is_built = all(is_run(building(rules), column) for column in position.columns)
    if not is_built and (rules.stock in DRAWN or not any(position.home)):
        remedy = (
            "write such a card with a small suit, as 7h, or give a position line if there is none"
            if diagram.by_solvitaire
            else "write such a card as <7H>, or add 'Face down:' and a count for each column, or 'none'"
        )
        raise InputError(f"this game deals cards face down, but the board marks none; {remedy}")
