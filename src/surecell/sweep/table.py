"""results.csv: a row for each deal, in order."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, BinaryIO

from surecell.sweep.records import SOLVED, UNKNOWN, VERDICTS, Record, Variant

NAME = "results.csv"
HEADER = ["deal", "verdict", "length", "positions", "seconds", "searched"]
LONGEST_ID = 600  # A position line will do for one.
LONGEST_LINE = 200 + 3 * LONGEST_ID

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# What a spreadsheet would run, or turn into a number, a date or a truth value that is written otherwise.
NOT_TEXT = re.compile(
    rf"(?i)\W|(?:true|false)$|(?!0$|[1-9][0-9]{{0,10}}$)(?=[^0-9]*[0-9])(?:[\W0-9et]|[ap]m|{MONTH})*+$"
)


def as_text(name: str) -> str:
    """An id for a table. An apostrophe keeps it text, also after a `;`, which some take for the separator."""
    name = re.sub('(?<=;)(?= *["=+@-])', "'", name) if ";" in name else name
    return f"'{name}" if NOT_TEXT.match(name) else name


def header_of(variant: Variant) -> list[str]:
    """A bank's numbers are not headed `deal`, so that nobody takes them for deals."""
    return [*(["row", "id"] if variant.listed else HEADER[:1]), *HEADER[1:], *["ease"] * variant.hardness]


def row_of(variant: Variant, record: Record) -> list[str]:
    deal, kind, size, microseconds, _, searched, ease = record
    length, positions = (
        ("", "") if kind == UNKNOWN else (str(size), "") if kind == SOLVED else ("", str(size))
    )
    seconds = f"{microseconds / 1e6:.6f}" if microseconds else ""
    row = [str(deal), VERDICTS[kind], length, positions, seconds, str(searched or "")]
    if variant.listed:
        row.insert(1, as_text(variant.games[deal][0]))
    return [*row, "" if ease is None else str(ease)] if variant.hardness else row


def lines_of(rows: Iterable[Sequence[object]], end: str = "\n", **dialect: Any) -> str:
    csv.writer(text := io.StringIO(), lineterminator=end, **dialect).writerows(rows)
    return text.getvalue()


def value_of(field: str) -> float | str:
    """Its meaning, which stays the same when pandas or a spreadsheet saves the table again."""
    try:
        return float(field)
    except ValueError:
        return field.strip()


def agree(row: list[str], other: list[str]) -> bool:
    return list(map(value_of, row)) == list(map(value_of, other))


def quoted(row: list[str]) -> str:
    return repr(lines_of([row], end="")[:60])


class Comparison:
    """Reads the table alongside the records, and tells `complain` the deal and cause of a difference."""

    def __init__(
        self,
        stream: BinaryIO,
        version: int,
        header: list[str],
        complain: Callable[[int | None, str], None],
        is_missing: Callable[[float], bool],
    ) -> None:
        """`is_missing` tells the deals whose files are known to be missing. Any row will do for those."""
        self.version, self.complain, self.is_missing = version, complain, is_missing
        text = io.TextIOWrapper(stream, "utf-8-sig", errors="replace")
        self.reader = csv.reader(iter(partial(text.readline, LONGEST_LINE), ""), skipinitialspace=True)
        self.advance()
        if not agree(self.row, header := self.as_kept(header)):
            complain(None, f"{NAME}: line 1: expected the header {','.join(header)}; resuming rewrites it")
        self.advance()

    def as_kept(self, row: list[str]) -> list[str]:
        """Version 1 has no `searched`, and has 0 for seconds that are not known."""
        return [*row[:4], row[4] or "0"] if self.version == 1 else row

    @property
    def line(self) -> str:
        return f"{NAME}: line {self.reader.line_num}"

    def advance(self) -> None:
        """Go to the next row, which is empty at the end."""
        try:
            self.row = next(filter(any, self.reader), [])
        except csv.Error as error:
            self.row = []
            self.complain(None, f"{self.line}: {error}")

    def take(self, deal: float) -> bool:
        """Go on to this deal's row, if it has one. No row should come before it."""
        while self.row:
            first = value_of(self.row[0])
            if isinstance(first, float) and first >= deal:
                return first == deal
            self.pass_stray_row()
        return False

    def pass_stray_row(self) -> None:
        first, cause = value_of(self.row[0]), "is repeated, out of order or about no deal of the sweep"
        if not (isinstance(first, float) and self.is_missing(first)):
            self.complain(None, f"{self.line}: {quoted(self.row)} {cause}")
        self.advance()

    def expect(self, variant: Variant, deal: int, record: Record | None) -> None:
        """Deals come in order. Without a record, any row or none will do: that fault is already known."""
        expected = self.as_kept(row_of(variant, record)) if record else None
        if self.row == expected:
            self.advance()
        elif self.take(deal):
            if expected and not agree(self.row, expected):
                self.complain(
                    deal, f"{self.line} has {quoted(self.row)}, but the evidence gives {quoted(expected)}"
                )
            self.advance()
        elif expected:
            self.complain(deal, f"{NAME} has no row for it")

    def expect_end(self) -> None:
        while self.row:
            self.pass_stray_row()
