"""Decide whether a board's lines of cards are columns or rows, and how many columns it has."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.notation.sketch import Sketch, Word
from surecell.spec.rules import Card

Columns = tuple[tuple[Card, ...], ...]
BY_COLUMNS, BY_ROWS, AS_DEALT = "column by column", "row by row", "as one line in dealing order"
MOST_COLUMNS = 18
FEWEST_DEALT = 40  # With fewer cards in the columns, an even shape is chance.


class Arrangement(NamedTuple):
    how: str
    columns: Columns
    is_marked: bool = False
    """Colons, a ruler or holes leave no doubt about it."""

    @property
    def is_even(self) -> bool:
        """Are the columns as long as dealing row by row leaves them?"""
        lengths = [len(column) for column in self.columns]
        return lengths == sorted(lengths, reverse=True) and lengths[0] - 1 <= lengths[-1] > 0

    @property
    def is_fresh(self) -> bool:
        # Three long lines are Fan's rows, not a game of three columns.
        return self.is_even and len(self.columns) > 3 and sum(map(len, self.columns)) == 52


def cards_in(words: Sequence[Word]) -> tuple[Card, ...]:
    return tuple(word.card for word in words if word.card)


def with_empty_columns(sketch: Sketch, wanted: int) -> Columns | None:
    """The lines as `wanted` columns, if blank lines taken for empty columns make up that many."""
    filled = [index for index, words in enumerate(sketch.lines) if words]
    first, end = filled[0], filled[-1] + 1
    lacking, after = wanted - (end - first), len(sketch.lines) - end
    if len(filled) >= wanted or not 0 <= lacking <= first + after:
        return None
    # To fc-solve, a blank line straight after the foundations and cells is the first column.
    before = min(first, lacking) if sketch.has_header else max(0, lacking - after)
    return tuple(map(cards_in, sketch.lines[first - before :][:wanted]))


def stacked(rows: list[dict[int, Card]], width: int) -> Columns | None:
    """The columns of a grid, unless a card lies under a hole or outside it."""
    if any(not 0 <= slot < width for row in rows for slot in row):
        return None
    if any(not lower.keys() <= upper.keys() for upper, lower in pairwise(rows)):
        return None
    return tuple(tuple(row[slot] for row in rows if slot in row) for slot in range(width))


def by_offsets(rows: list[Sequence[Word]], ruler: Sequence[Word], wanted: int) -> Arrangement | None:
    """Rows in which a card's column is told by how far along its line it stands."""
    pairs = [pair for words in (ruler, *rows) for pair in pairwise(words)]
    steps = [
        right.end - left.end for left, right in pairs if right.end - right.begin == left.end - left.begin
    ]
    pitch = min(steps, default=4)
    origin = min((words[0].begin + words[0].end) / 2 for words in (ruler, *rows) if words)
    grid = []
    for words in rows:
        row: dict[int, Card] = {}
        slot, last = -1, origin - pitch
        for word in words:
            middle = (word.begin + word.end) / 2
            slot, last = slot + max(1, round((middle - last) / pitch)), middle
            row |= {slot: word.card} if word.card else {}
        grid.append(row)
    has_holes = any(list(row) != list(range(len(row))) for row in grid)
    width = len(ruler) or max(len(rows[0]), max(grid[0], default=0) + 1)
    columns = stacked(grid, width) if width <= MOST_COLUMNS else None
    if columns and has_holes and not ruler and width < wanted:
        # Empty columns at the edges leave no trace but the indent.
        before = min(wanted - width, int(origin // pitch))
        columns = ((),) * before + columns + ((),) * (wanted - width - before)
    return Arrangement(BY_ROWS, columns, has_holes) if columns else None


def by_rows(sketch: Sketch, wanted: int) -> Arrangement | None:
    rows = [words for words in sketch.lines if words]
    found = by_offsets(rows, sketch.ruler, wanted)
    # Ragged spacing can look like holes, but not in a board that has the shape of a deal.
    packed = stacked([dict(enumerate(cards_in(words))) for words in rows], len(cards_in(rows[0])))
    if packed and Arrangement(BY_ROWS, packed).is_even and not (found and (found.is_marked or sketch.ruler)):
        return Arrangement(BY_ROWS, packed)
    return found


def arrangements(sketch: Sketch, wanted: int) -> list[Arrangement]:
    """Each way to read the lines that their marks allow."""
    lines = tuple(cards_in(words) for words in sketch.lines if words)
    rows = None
    if not lines:
        return [Arrangement(BY_COLUMNS, ((),) * (len(sketch.ruler) or wanted), is_marked=True)]
    if not sketch.says_columns:
        if len(lines) == 1 and len(lines[0]) == 52:
            dealt = tuple(lines[0][column::wanted] for column in range(wanted))
            return [Arrangement(AS_DEALT, dealt, is_marked=True)]
        rows = by_rows(sketch, wanted)
        if sketch.says_rows or (rows and rows.is_marked):
            return [rows._replace(is_marked=True)] if rows else []
    found = [Arrangement(BY_COLUMNS, lines, sketch.says_columns)]
    if padded := with_empty_columns(sketch, wanted):
        found.append(Arrangement(BY_COLUMNS, padded, sketch.says_columns))
        if len(sketch.lines) == wanted > len(lines) + 1 and rows and not rows.is_fresh:
            return found  # Several blank lines do not make up the exact number by chance.
    return [*found, rows] if rows else found


def arrange(sketch: Sketch, wanted: int, is_fixed: bool) -> Arrangement:
    """The best reading, for rules of `wanted` columns. Unless those are fixed, it may have other columns."""

    def merit(found: Arrangement) -> int:
        fits = len(found.columns) == wanted
        if fits and found.is_even and sum(map(len, found.columns)) >= FEWEST_DEALT:
            return 6 if found.is_fresh else 4
        if fits and is_fixed and found.how == BY_COLUMNS:
            return 3
        if found.is_fresh:
            return 2 if is_fixed else 5
        if fits:
            return 3 if not is_fixed or found.is_marked or not has_fresh else 1
        return 1 if found.is_marked or (found.is_even and max(sketch.home) <= 1) else 0

    found = arrangements(sketch, wanted)
    if not found:
        raise InputError("the rows do not line up: a card lies under a gap, or beyond the last column")
    has_fresh = any(each.is_fresh for each in found)
    best, *others = sorted(found, key=merit, reverse=True)
    count = len(best.columns)
    if others and merit(others[0]) == merit(best) > 0 and others[0].columns != best.columns:
        raise InputError(
            f"the board reads as {count} columns {best.how} and as {len(others[0].columns)} {others[0].how};"
            " begin each column with ':', or put a ruler such as '1 2 3 4 5 6 7 8' above the rows"
        )
    if count > MOST_COLUMNS:
        raise InputError(f"the board has {count} columns, but a game has at most {MOST_COLUMNS}")
    if count != wanted and (is_fixed or not merit(best)):
        hint = "" if best.is_marked or best.is_fresh else "; write an empty column as ':', or give --columns"
        raise InputError(f"the board has {count} columns, but the rules have {wanted}{hint}")
    return best
