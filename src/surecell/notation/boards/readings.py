"""Each way in which a diagram's lines make foundations, cells and columns, and what speaks against it."""

from collections.abc import Iterator, Sequence
from enum import Flag, auto
from typing import NamedTuple

from surecell.game.play import AnyPosition, AnyRules
from surecell.notation.boards.arranging import (
    Columns,
    Lines,
    cards_in,
    from_rows,
    is_even,
    with_empty_columns,
    with_empty_edges,
)
from surecell.notation.boards.counting import foundations_of
from surecell.notation.boards.diagram import Diagram, Word
from surecell.notation.boards.other_games import (
    is_led_by_kings,
    is_like_freecell,
    looks_dealt,
)
from surecell.notation.boards.top_lines import Top, tops_of
from surecell.spec.rules import SUITS, EmptyColumn, Position

MOST_COLUMNS, MOST_CELLS = 18, 8


class Doubt(Flag):
    """What speaks against a reading."""

    NONE = 0
    CLUE = auto()
    """Colons against rows; a ruler or holes against columns."""
    COUNT = auto()
    """It has another number of columns than the rules."""
    CELLS = auto()
    """It has more cells than the rules."""
    TOP = auto()
    """A line that stands apart is taken for part of the columns, or one that does not for cells."""


class Reading(NamedTuple):
    way: str
    position: AnyPosition
    """Until it is chosen, only its foundations, cells and columns."""
    doubts: Doubt = Doubt.NONE
    is_partial: bool = False
    """The board does not show all that it needs, such as which columns are empty. It is only a rival."""
    note: str | None = None
    """What was inferred, in words that follow "Read the board"."""
    line: int = 1
    """Where the board begins."""
    name: str | None = None
    """The deal's, such as "klondike-solver:5", if the file gives that in place of cards."""


def readings_of(diagram: Diagram, rules: AnyRules, is_fixed: bool, read_as: str | None) -> Iterator[Reading]:
    """Every reading that makes a position; with `read_as`, only those of that way."""
    for parting in partings_of(diagram, rules, read_as):
        for shape in shapes(diagram, parting.lines, rules, read_as):
            way, top, count = parting.prefix + shape.way, parting.top, len(shape.columns)
            if read_as not in (None, way) or count > MOST_COLUMNS:
                continue
            is_whole, by_columns = not parting.prefix, shape.way == "columns"
            dealt = sum(map(len, shape.columns))
            # Three long lines are Fan's rows, not a game of three columns.
            is_deal = is_whole and is_even(shape.columns) and count > 3 and max(top.home) <= 1 and dealt >= 40
            shows_count = (shape.has_clue or is_deal) and not (shape.is_opposed and diagram.has_header)
            lacks_count = count != rules.columns and not (read_as or shows_count)
            # Under a top line, too few columns are a rival only where no line is a whole row.
            may_be_rival = is_whole or (parting.is_plain and max(map(len, parting.lines)) < rules.columns)
            is_idle_rival = shape.is_partial and (not may_be_rival or (shape.has_clue and not is_fixed))
            takes_labelled_column = not is_whole and by_columns and diagram.labelled == diagram.filled
            defies_labels = diagram.is_explicit and not read_as and by_columns != diagram.says_columns
            if lacks_count or is_idle_rival or takes_labelled_column or defies_labels:
                continue
            doubts = Doubt.NONE if is_whole and by_columns and shape.has_clue else parting.doubts
            takes_cells_for_column = is_whole and by_columns and begins_with_cells(diagram)
            if (shape.is_opposed or takes_cells_for_column) and not read_as:
                doubts |= Doubt.CLUE
            if count != rules.columns and not (is_deal and dealt == 52 and not is_fixed):
                doubts |= Doubt.COUNT
            # A short line above columns may as well be a column that was broken in two.
            is_partial = shape.is_partial or (by_columns and not parting.is_plain)
            yield Reading(way, Position(top.home, top.cells, shape.columns), doubts, is_partial)


def begins_with_cells(diagram: Diagram) -> bool:
    """Has the first line of cards, and no other, placeholders for empty places among its cards?"""
    filled = [words for words in diagram.lines if cards_in(words)]
    has_gaps = [len(cards_in(words)) < len(words) for words in filled]
    is_bare = bool(diagram.bare) and diagram.lines[diagram.bare[0]] is filled[0]
    return is_bare and len(filled) > 1 and has_gaps[0] and not any(has_gaps[1:])


class Parting(NamedTuple):
    """The cells and foundations, and the lines that are left for the columns."""

    top: Top
    lines: Lines
    doubts: Doubt
    is_plain: bool
    """A gap, a ruler, labels or placeholders for empty cells show where the columns begin."""
    prefix: str = ""
    """How the way's name begins, if lines were taken for the top."""


def partings_of(diagram: Diagram, rules: AnyRules, read_as: str | None) -> Iterator[Parting]:
    # Beside labels in words, a line of cards that has none is no column and no row.
    if read_as or not diagram.is_explicit:
        whole = Top(foundations_of(diagram, rules), tuple(diagram.cells), shows_home=False)
        is_split = stands_apart(diagram, 1) and not diagram.labelled
        yield Parting(whole, diagram.lines, Doubt.TOP if is_split else Doubt.NONE, is_plain=True)
    if is_like_freecell(rules):
        yield from with_tops(diagram, rules, read_as)


def stands_apart(diagram: Diagram, above: int) -> bool:
    """Does a ruler, or the only gap among the lines of cards, come after so many of them?"""
    filled = [index for index, words in enumerate(diagram.lines) if words]
    gaps = [count for count in range(1, len(filled)) if filled[count] > filled[count - 1] + 1]
    return above < len(filled) and (gaps == [above] or above in diagram.rules_off)


def with_tops(diagram: Diagram, rules: AnyRules, read_as: str | None) -> Iterator[Parting]:
    """Each way to take the first line, the first two or the last for cells and foundations, and the rest."""
    lines = diagram.lines
    filled = [index for index, words in enumerate(lines) if words]
    if len(filled) < 2 or (diagram.cells and diagram.has_home) or (read_as and "+" not in read_as):
        return
    partings = [(filled[:1], lines[filled[0] + 1 :], stands_apart(diagram, 1))]
    if len(filled) > 2 and not diagram.has_header:
        partings.append((filled[:2], lines[filled[1] + 1 :], stands_apart(diagram, 2)))
    if stands_apart(diagram, len(filled) - 1):
        partings.append((filled[-1:], lines[: filled[-2] + 1], True))
    for taken, rest, is_apart in partings:
        if diagram.is_explicit and not read_as and taken != diagram.bare:
            continue
        is_unlikely = not is_apart and (diagram.has_header or 0 in diagram.rules_off or len(taken) > 1)
        is_plain = is_apart or diagram.labelled > 0 or not all(word.card for word in lines[taken[0]])
        for top in tops_of([lines[index] for index in taken], rest, diagram, rules.cells):
            doubts = Doubt.TOP if is_unlikely else Doubt.NONE
            prefix = "cells+home+" if top.shows_home else "cells+"
            if len(top.cells) <= rules.cells or diagram.cells:
                yield Parting(top, rest, doubts, is_plain, prefix)
            elif len(top.cells) < MOST_CELLS and len(taken) == 1 and not diagram.says_columns:
                yield Parting(top, rest, doubts | Doubt.CELLS, is_plain, prefix)


class Shape(NamedTuple):
    way: str
    columns: Columns
    has_clue: bool = False
    is_opposed: bool = False
    is_partial: bool = False


def shapes(diagram: Diagram, lines: Lines, rules: AnyRules, read_as: str | None) -> Iterator[Shape]:
    """The columns that these lines can make, and what the clues say of each."""
    wanted, ruler = rules.columns, ruler_of(diagram, rules)
    filled = [words for words in lines if words]
    plain = tuple(map(cards_in, filled))
    if not filled:
        yield Shape("columns", ((),) * (len(ruler) or wanted), has_clue=True)
        yield Shape("rows", ((),) * (len(ruler) or wanted), has_clue=True)
        return
    # Where a king is dealt first the first column is empty, and a blank first line is easily lost.
    is_dealt_by_kings = rules.empty_column == EmptyColumn.NONE and is_led_by_kings(diagram)
    if is_dealt_by_kings and len(plain) == wanted - 1 and looks_dealt(((), *plain), rules):
        yield Shape("columns", ((), *plain), has_clue=True)
        return
    rows, has_holes = from_rows(filled, ruler) if all(plain) and read_as != "columns" else (None, False)
    says_rows = not diagram.says_columns and (diagram.says_rows or bool(ruler) or has_holes)
    # Several blank lines do not make up the exact number by chance.
    blanks_fit = not says_rows and len(lines) == wanted
    says_columns = diagram.says_columns or (blanks_fit and wanted > len(filled) + 1)

    # Colons do not explain away holes that line up across the full width.
    has_grid = has_holes and len(rows or ()) == wanted and not diagram.is_explicit
    against_columns = says_rows or has_grid
    yield Shape("columns", plain, diagram.says_columns, against_columns)
    padded, is_whole = with_empty_columns(lines, wanted, diagram.has_header), lines is diagram.lines
    if padded and is_whole:
        yield Shape("columns", padded, says_columns, against_columns)
    elif padded and (not lines[0] or lines[-1] or read_as):
        yield Shape("columns", padded, is_opposed=against_columns)
    elif len(plain) < wanted:
        filled_out = plain + ((),) * (wanted - len(plain))
        yield Shape("columns", filled_out, diagram.says_columns, against_columns, is_partial=True)

    if rows:
        is_narrow = len(rows) < wanted and not ruler
        yield Shape("rows", rows, says_rows and not (is_narrow and has_holes), says_columns)
        if is_narrow:
            # Among lines too short to be whole rows, even one blank line is an empty column.
            is_gapped = blanks_fit and not all(lines[1:-1])
            wide = with_empty_edges(rows, filled, wanted, diagram.margin)
            yield Shape("rows", wide, says_rows, says_columns or is_gapped)


def ruler_of(diagram: Diagram, rules: AnyRules) -> Sequence[Word]:
    """The ruler that counts the columns, if any does. A line of empty cells looks like one."""
    empty = () if diagram.has_header else (rules.cells, len(SUITS), rules.cells + len(SUITS))
    rulers = [words for words in diagram.rulers if len(words) == rules.columns or len(words) not in empty]
    return max(rulers, key=lambda words: (len(words) == rules.columns, len(words)), default=[])
