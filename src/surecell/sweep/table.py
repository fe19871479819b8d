"""results.csv: a row for each deal, in order."""

import io
from collections.abc import Callable
from typing import BinaryIO

from surecell.sweep.records import SOLVED, UNKNOWN, VERDICTS, Record

NAME = "results.csv"
HEADER = "deal,verdict,length,positions,seconds"
LONGEST_LINE = 200


def row_of(record: Record) -> str:
    deal, kind, size, microseconds, _ = record
    sizes = "," if kind == UNKNOWN else f"{size}," if kind == SOLVED else f",{size}"
    return f"{deal},{VERDICTS[kind]},{sizes},{microseconds / 1e6:.6f}"


def values_of(row: str) -> list[float | str]:
    """A row's meaning, which stays the same when pandas or a spreadsheet saves the table again."""

    def value(field: str) -> float | str:
        try:
            return float(field)
        except ValueError:
            return field

    return [value(field.strip('" ')) for field in row.split(",")]


class Comparison:
    """Reads the table alongside the records, and tells `complain` the deal and cause of a difference."""

    def __init__(self, stream: BinaryIO, complain: Callable[[int | None, str], None]) -> None:
        self.text, self.complain = io.TextIOWrapper(stream, "utf-8-sig", errors="replace"), complain
        self.number, self.row = 0, ""
        self.advance()
        if values_of(self.row) != values_of(HEADER):
            complain(None, f"{NAME}: line 1: expected the header {HEADER}")
        self.advance()

    def advance(self) -> None:
        """Go to the next row, which is empty at the end."""
        self.row = ""
        while not self.row and (line := self.text.readline(LONGEST_LINE)):
            self.number, self.row = self.number + 1, line.strip()

    def take(self, deal: float) -> bool:
        """Go on to this deal's row, if it has one. No row should come before it."""
        while self.row:
            first = values_of(self.row)[0]
            if isinstance(first, float) and first >= deal:
                return first == deal
            self.complain_of_row()
        return False

    def complain_of_row(self) -> None:
        cause = "is repeated, out of order or about no deal of the sweep"
        self.complain(None, f"{NAME}: line {self.number}: {self.row[:60]!r} {cause}")
        self.advance()

    def expect(self, deal: int, record: Record | None) -> None:
        """Deals come in order. Without a record, any row or none will do: that fault is already known."""
        expected = row_of(record) if record else None
        if self.row == expected:
            self.advance()
        elif self.take(deal):
            if expected and values_of(self.row) != values_of(expected):
                words = f"has {self.row[:60]!r}, but the evidence gives {expected!r}"
                self.complain(deal, f"{NAME}: line {self.number} {words}")
            self.advance()
        elif expected:
            self.complain(deal, f"{NAME} has no row for it")

    def expect_end(self) -> None:
        while self.row:
            self.complain_of_row()
