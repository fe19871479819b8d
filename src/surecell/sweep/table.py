"""results.csv: a row for each deal, in order."""

import io
from collections.abc import Callable
from typing import BinaryIO

from surecell.sweep.records import SOLVED, UNKNOWN, VERDICTS, Record

NAME = "results.csv"
HEADER = "deal,verdict,length,positions,seconds,searched"
HEADERS = {1: HEADER.removesuffix(",searched"), 2: HEADER, 3: HEADER}
LONGEST_LINE = 200


def row_of(record: Record, version: int = 2) -> str:
    deal, kind, size, microseconds, _, searched = record
    sizes = "," if kind == UNKNOWN else f"{size}," if kind == SOLVED else f",{size}"
    if version == 1:
        return f"{deal},{VERDICTS[kind]},{sizes},{microseconds / 1e6:.6f}"
    seconds = f"{microseconds / 1e6:.6f}" if microseconds else ""
    return f"{deal},{VERDICTS[kind]},{sizes},{seconds},{searched or ''}"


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

    def __init__(
        self,
        stream: BinaryIO,
        version: int,
        complain: Callable[[int | None, str], None],
        is_missing: Callable[[float], bool],
    ) -> None:
        """`is_missing` tells the deals whose files are known to be missing. Any row will do for those."""
        self.version, self.is_missing = version, is_missing
        self.text, self.complain = io.TextIOWrapper(stream, "utf-8-sig", errors="replace"), complain
        self.number, self.row = 0, ""
        self.advance()
        if values_of(self.row) != values_of(HEADERS[version]):
            complain(None, f"{NAME}: line 1: expected the header {HEADERS[version]}")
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
            self.pass_stray_row()
        return False

    def pass_stray_row(self) -> None:
        first, cause = values_of(self.row)[0], "is repeated, out of order or about no deal of the sweep"
        if not (isinstance(first, float) and self.is_missing(first)):
            self.complain(None, f"{NAME}: line {self.number}: {self.row[:60]!r} {cause}")
        self.advance()

    def expect(self, deal: int, record: Record | None) -> None:
        """Deals come in order. Without a record, any row or none will do: that fault is already known."""
        expected = row_of(record, self.version) if record else None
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
            self.pass_stray_row()
