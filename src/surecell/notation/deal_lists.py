"""Lists of deal numbers, typed or saved by a spreadsheet. What can be read in two ways is refused."""

import csv
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.text import Line, decoded, plain_text, quoted, read_bytes
from surecell.spec.deals import FIXED_DEALS, LAST_DEAL

__all__ = ["read_deals"]

LARGEST_LIST = 128 << 20
LONGEST_LINE = 1 << 20

# A spreadsheet may write 617 as 617.0. But 617.000 is a larger number in much of Europe.
NUMBER = r"(?:(?:deal|game|ms) ?)?#?([0-9]{1,15})(?:\.00?)?"
ITEM = re.compile(rf"(-[0-9]{{1,15}})(?:\.00?)?|{NUMBER}(?:(?:-| - | to ){NUMBER})?", re.IGNORECASE)
NEXT_ITEM = re.compile(rf"(?:{ITEM.pattern})(?:[\s,;|\"\[\]]+|\Z)", re.IGNORECASE)
THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")
SPACED_THOUSANDS = re.compile(r"#?[1-9][0-9]{0,2}(?: [0-9]{3}){1,3}")
SPREADSHEET_ERROR = re.compile(r"#(?:(?i:N/A)\b|N/?[DV]\b|[^\sa-z#]{3,12}[!?](?!\S))")
OVERFLOW = re.compile(r"\s*#{3,15}\s*")
NO_TITLE = re.compile(r"(?i)[-+.]?\d[\W\de]*|n/?a|nan|null|none|inf")  # A number gone wrong, or a gap.

# The headings of a column of deals, less their spaces and marks. An earlier one is preferred.
HEADINGS = [
    re.compile(f"(?:ms|microsoft|freecell)?(?:{noun})(?:numbers?|num|no|nr|id)?")
    for noun in ("deals?", "games?", "seeds?|boards?|numbers?")
]
SEPARATORS = ("\t", ";", ",", "|", " ")
ADVICE = "head the column of deals with 'deal', or give one deal a line and '# ' before any remark"


def span_of(item: re.Match[str]) -> range:
    """Raises ValueError unless all are deals."""
    first = int(item[1] or item[2])
    last = int(item[3] or first)
    for number in (first, last):
        if not (1 <= number <= LAST_DEAL or number in FIXED_DEALS):
            raise ValueError(f"there is no deal {number}: deals run from 1 to {LAST_DEAL}, with -1 and -2")
    if first > last:
        raise ValueError(f"{quoted(item[0])} is not a range of deals, as it runs backwards")
    return range(first, last + 1)


def not_deals(text: str) -> ValueError:
    return ValueError(f"{quoted(text)} is not a deal, and not a range of deals such as 1-32000")


def leading_deals(text: str) -> tuple[list[range], str]:
    """The deals that the text begins with, and the rest of it."""
    text, spans, at = text.lstrip(' \t,;|"['), [], 0
    while item := NEXT_ITEM.match(text, at):
        spans.append(span_of(item))
        at = item.end()
    return spans, text[at:]


def without_thousands(word: re.Match[str]) -> str:
    """A word such as 1-32,000 with its commas dropped, if they cannot be there to separate deals."""
    joined = THOUSANDS.sub(lambda number: number[0].replace(",", ""), word[0])
    if joined == word[0] or "," in joined or not is_deals(joined):
        return word[0]
    if is_deals(word[0]):
        apart = word[0].replace(",", ", ")
        raise ValueError(f"{quoted(word[0])} is ambiguous: write {quoted(joined)} or {quoted(apart)}")
    return joined


def is_deals(text: str) -> bool:
    try:
        return not leading_deals(text)[1]
    except ValueError:
        return False


def deals_and_remark(text: str) -> tuple[list[range], str]:
    return leading_deals(re.sub(r"[-#0-9]+(?:,[-0-9]+)*", without_thousands, text))


def deals_typed(text: str) -> list[range]:
    """A list such as 1,5,600-617."""
    try:
        spans, rest = deals_and_remark(plain_text(text))
        if rest or not spans:
            raise not_deals(rest.partition(",")[0])
    except ValueError as error:
        raise InputError(str(error)) from None
    return spans


class Row(NamedTuple):
    """A line of a list that is no table."""

    spans: list[range]
    remark: str
    may_be_columns: bool = False  # It has several bare numbers, of which only one may be a deal.


def row_of(line: str) -> Row:
    if item := ITEM.fullmatch(line):  # Nearly every line of a long list.
        return Row([span_of(item)], "")
    if error := SPREADSHEET_ERROR.search(line):
        raise ValueError(f"{quoted(error[0])} is a spreadsheet's error, where a deal may be missing")
    if OVERFLOW.fullmatch(line):
        raise ValueError(f"{quoted(line)} may be a number too wide for its cell; begin a comment with '# '")
    # Players write deals as #11982, so only a # without a digit begins a comment.
    text = re.split(r"#(?![0-9])|//|\((?=[^()]*[A-Za-z])", line, maxsplit=1)[0].strip()
    text = re.sub(r"^[-*•] +|^[-=_*`|:+,;\"\[\]\s]*$", "", text)
    if SPACED_THOUSANDS.fullmatch(text):
        joined, apart = text.replace(" ", ""), text.replace(" ", ", ")
        raise ValueError(f"{quoted(text)} is ambiguous: write {quoted(joined)} or {quoted(apart)}")
    spans, remark = deals_and_remark(text)
    if spans and "#" in text and (remark or text.count("#") < len(spans)):
        raise ValueError(
            f"{quoted(text)} is ambiguous: #2024 is a deal, so begin a comment or a remark with '# '"
        )
    if spans and remark and (len(spans) > 1 or re.search(r"(?<![^\s,;|&+/])[0-9]+(?![^\s,;|-])", remark)):
        raise ValueError(f"{quoted(text)} has numbers that may or may not be deals: {ADVICE}")
    is_bare = len(spans) > 1 and not re.search(r"[#a-zA-Z]|[0-9] ?-|, *$", text)
    return Row(spans, remark, is_bare)


class Table(NamedTuple):
    separator: str
    headings: list[str]
    column: int


def heading_rank(heading: str) -> int | None:
    word = re.sub(r"[\W_]", "", heading.lower())
    return next((rank for rank, pattern in enumerate(HEADINGS) if pattern.fullmatch(word)), None)


def fields_of(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    spaced = (" ".join(line.split()) + "\n" if separator == " " else line + "\n" for line in lines)
    return csv.reader(spaced, delimiter=separator, skipinitialspace=True)


def table_under(heading: str, first_row: str) -> Table | None:
    """The table that these two lines begin, if the first names a column of deals among others."""
    for separator in SEPARATORS:
        headings, row = (next(fields_of([line], separator), []) for line in (heading, first_row))
        headings = [each.strip() for each in headings]
        if min(len(headings), len(row)) < 2 or any(ITEM.fullmatch(each) for each in headings):
            continue
        # With only spaces between them, the words of a title such as "Hard deals" could pass for headings.
        if separator == " " and (len(row) != len(headings) or re.search(r"(?i)^#|(deal|game)s\b", heading)):
            continue
        ranks = list(map(heading_rank, headings))
        for best in range(len(HEADINGS)):
            columns = [column for column, rank in enumerate(ranks) if rank == best]
            if len(columns) > 1:
                raise ValueError(f"several columns are headed {quoted(headings[columns[0]])}, or nearly so")
            if columns:
                return Table(separator, headings, columns[0])
    return None


class Reader:
    def __init__(self, name: str, text: str) -> None:
        self.name, self.number, self.spans = name, 0, list[range]()
        self.lines = self.lines_of(text)

    def lines_of(self, text: str) -> Iterator[str]:
        for self.number, line in enumerate(re.finditer("^.*$", text, re.MULTILINE), 1):
            if line.end() - line.start() > LONGEST_LINE:
                raise ValueError(f"longer than {LONGEST_LINE:,} characters")
            yield line[0]

    def say(self, words: str) -> None:
        logging.getLogger("surecell").warning("%s: %s.", self.name, words)

    def add(self, span: range) -> None:
        if self.spans and self.spans[-1].start <= span.start <= self.spans[-1].stop:
            self.spans[-1] = range(self.spans[-1].start, max(span.stop, self.spans[-1].stop))
        else:
            self.spans.append(span)

    def read(self) -> None:
        """Pass the titles, up to a table's headings or the first line that begins with a deal."""
        above, titles = "", list[Line]()
        for line in self.lines:
            if not re.search(r"\w", line):
                continue
            if table := table_under(above, line):
                self.read_table(table, chain([line], self.lines))
                return
            above, row = line, row_of(line)
            if row.spans:
                for number, title in titles:
                    self.say(f"line {number}, {quoted(title)}, is taken for a title")
                self.read_list(chain([line], self.lines))
                return
            # Under a heading such as "deal" the deals have begun, and what is none of them is no title.
            is_headed = titles and heading_rank(titles[-1][1]) is not None
            if (
                row.remark
                and (is_headed or NO_TITLE.fullmatch(row.remark))
                and heading_rank(row.remark) is None
            ):
                raise not_deals(row.remark)
            if row.remark:
                titles.append((self.number, row.remark))
            if len(titles) > 20:
                break
        if titles:
            self.number, title = titles[-1]
            raise ValueError(f"{not_deals(title)}; in a table, head the column of deals with 'deal'")

    def read_table(self, table: Table, lines: Iterator[str]) -> None:
        heading = quoted(table.headings[table.column])
        for row in fields_of(lines, table.separator):
            fields = [each.strip() for each in row]
            if fields == table.headings or not any(re.search(r"\w", each) for each in fields):
                continue
            cell = fields[table.column] if table.column < len(fields) else ""
            item = ITEM.fullmatch(cell)
            if not item and re.match("#( |$)", " ".join(fields)):
                continue
            if not item:
                raise ValueError(f"under {heading}, {not_deals(cell) if cell else 'there is no deal'}")
            if any(fields[len(table.headings) :]):
                raise ValueError("the row has more fields than there are headings")
            self.add(span_of(item))
        self.say(f"the deals are taken from the column {heading}")

    def read_list(self, lines: Iterator[str]) -> None:
        """Some lines make sense only beside the others, so each kind's first is remembered."""
        first: dict[str, Line] = {}
        rows, wide_rows, counted, latest, is_rising = 0, 0, 0, -3, True
        for line in lines:
            row = row_of(line)
            if not row.spans:
                if row.remark and rows == 1 and "doubtful" in first:
                    break  # The first line may have been a title, which is the better thing to say.
                if row.remark:
                    raise not_deals(row.remark)
                continue
            if not row.remark:
                first.setdefault("bare", (self.number, line))
            elif not rows or re.search("[0-9]", row.remark):  # A title, or a deal that is mistyped?
                first.setdefault("doubtful", (self.number, line))
            if " - " in line and row.spans[0].start == rows + 1:
                counted += 1
            if counted == rows + 1 == 2:
                raise ValueError(f"{quoted(line)} may be a range or a numbered line: {ADVICE}")
            if row.may_be_columns:
                first.setdefault("wide", (self.number, line))
            rows, wide_rows = rows + 1, wide_rows + row.may_be_columns
            starts = [latest, *(span.start for span in row.spans)]
            latest, is_rising = starts[-1], is_rising and all(one < two for one, two in pairwise(starts))
            for span in row.spans:
                self.add(span)
        if "doubtful" in first and ("bare" in first or rows == 1):
            self.number, line = first["doubtful"]
            raise ValueError(f"{quoted(line)} may or may not be one deal and a remark: {ADVICE}")
        if wide_rows > 1 and not is_rising:
            self.number, line = first["wide"]
            raise ValueError(f"{quoted(line)} may be several deals or a row of a table: {ADVICE}")
        if wide_rows and rows > 1:
            self.say("every number is taken for a deal")


def read_deals(source: Source) -> list[range]:
    """The deals that a file lists, as ranges for `sweep_deals`. docs/sweeps.md gives the forms."""
    name = name_of(source)
    reader = Reader(name, plain_text(decoded(read_bytes(source, LARGEST_LIST, "a list of deals"))))
    try:
        reader.read()
    except (ValueError, csv.Error) as error:
        raise InputError(f"{name}: line {reader.number}: {error}") from None
    if not reader.spans:
        raise InputError(f"{name}: there are no deal numbers in it")
    return reader.spans
