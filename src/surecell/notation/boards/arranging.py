"""The columns that lines of cards make, taken as columns or as rows. choosing.py chooses among them."""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from surecell.notation.boards.diagram import Word
from surecell.spec.rules import Card

Columns = tuple[tuple[Card, ...], ...]
Lines = Sequence[Sequence[Word]]


def cards_in(words: Sequence[Word]) -> tuple[Card, ...]:
    return tuple(word.card for word in words if word.card)


def is_even(columns: Columns) -> bool:
    """Are the columns as long as dealing row by row leaves them?"""
    lengths = [len(column) for column in columns]
    return lengths == sorted(lengths, reverse=True) and lengths[0] - 1 <= lengths[-1] > 0


def with_empty_columns(lines: Lines, wanted: int, has_header: bool) -> Columns | None:
    """The lines as `wanted` columns, if blank lines taken for empty columns make up that many."""
    filled = [index for index, words in enumerate(lines) if words]
    first, end = filled[0], filled[-1] + 1
    lacking, after = wanted - (end - first), len(lines) - end
    if len(filled) >= wanted or not 0 <= lacking <= first + after:
        return None
    # To fc-solve, a blank line straight after the foundations and cells is the first column.
    before = min(first, lacking) if has_header else max(0, lacking - after)
    return tuple(map(cards_in, lines[first - before :][:wanted]))


class Grid(NamedTuple):
    """Where along a line the columns stand."""

    origin: float
    pitch: int

    @classmethod
    def of(cls, lines: Lines) -> "Grid":
        pairs = [pair for words in lines for pair in pairwise(words)]
        steps = [b.end - a.end for a, b in pairs if b.end - b.begin == a.end - a.begin]
        origin = min((words[0].begin + words[0].end) / 2 for words in lines if words)
        # In a sparse ending no two cards need be neighbours.
        return cls(origin, gcd(*steps) if gcd(*steps) > 2 else max(1, min(steps, default=4)))

    def slots(self, words: Sequence[Word]) -> list[int]:
        """The column that each word stands in."""
        found, slot, last = [], -1, self.origin - self.pitch
        for word in words:
            middle = (word.begin + word.end) / 2
            slot, last = slot + max(1, round((middle - last) / self.pitch)), middle
            found.append(slot)
        return found


def stacked(rows: list[dict[int, Card]], width: int) -> Columns | None:
    """The columns of a grid, unless a card lies under a hole or outside it."""
    if any(slot >= width for row in rows for slot in row):
        return None
    if any(not lower.keys() <= upper.keys() for upper, lower in pairwise(rows)):
        return None
    return tuple(tuple(row[slot] for row in rows if slot in row) for slot in range(width))


def from_rows(rows: Lines, ruler: Sequence[Word]) -> tuple[Columns | None, bool]:
    """The columns if the rows line up, and whether holes show that they are rows."""
    # Under a full row, the ruler adds nothing, and may be spaced otherwise than the cards.
    grid = Grid.of(rows if len(rows[0]) == len(ruler) else [ruler, *rows])
    placed = [
        {slot: word.card for slot, word in zip(grid.slots(words), words, strict=True) if word.card}
        for words in rows
    ]
    columns = stacked(placed, len(ruler) or grid.slots(rows[0])[-1] + 1)
    if columns:
        return columns, any(list(row) != list(range(len(row))) for row in placed)
    # Ragged spacing can look like holes, but not in a board that has the shape of a deal.
    packed = stacked([dict(enumerate(cards_in(words))) for words in rows], len(cards_in(rows[0])))
    return packed if packed and is_even(packed) and len(ruler) in (0, len(packed)) else None, False


def with_empty_edges(columns: Columns, rows: Lines, wanted: int, margin: int) -> Columns:
    """Empty columns at the edges of rows leave no trace but the indent."""
    origin, pitch = Grid.of(rows)
    lacking = wanted - len(columns)
    before = min(lacking, max(0, int((origin - margin) // pitch)))
    return ((),) * before + columns + ((),) * (lacking - before)
