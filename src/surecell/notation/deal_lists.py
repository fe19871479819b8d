"""Lists of deal numbers, typed or saved by a spreadsheet. What can be read in two ways is refused."""

import csv
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.text import plain_text, quoted, read_text
from surecell.notation.cards import holds_a_game
from surecell.spec.deals import FIXED_DEALS, LAST_DEAL

LARGEST_LIST = 128 << 20
LONGEST_LINE = 1 << 20
MOST_TITLES = 20

# A spreadsheet may write 617 as 617.0. But 617.000 is a larger number in much of Europe.
NUMBER = r"(?:(?:deal|game|ms) ?)?#?([0-9]{1,15})(?:\.00?)?"
ITEM = re.compile(rf"(?i)(?:(-[0-9]{{1,15}})(?:\.00?)?|{NUMBER}(?:(?:-| to ){NUMBER})?)(?:[\s,;|\"\[\]]+|\Z)")
# 5,600-617 has no thousands, since the range would then run backwards.
THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?![0-9,]|-[0-9]{3}(?![0-9]|,000))")
SPREADSHEET_ERROR = re.compile(r"#(?:(?i:N/A)\b|N/?[DV]\b|[^\sa-z#]{3,12}[!?](?!\S))|^\s*#{3,15}\s*$")
# A bullet, a fence or a comment. Players write deals as #11982, so only a # without a digit begins one.
ASIDE = re.compile(r"^\s*[-*•] +|(?:^```[a-z]*$|#(?![0-9])|//|\((?=[^()]*[A-Za-z])).*")
# A title has a word, which is no name for a gap, and does not end in a number, unless that is a date.
TITLE = re.compile(r"(?i)(?!n/?a$|nan$|null$|none$|inf$)(?=.*[^\W\d]{2}).*(?:\D|[^\d,:] 20\d\d|\d[-/.:]\d+)")
NO_DEAL = "is not a deal, and not a range of deals such as 1-32000"
ADVICE = "head the column of deals with 'deal', or give one deal a line and '# ' before any remark"


def span_of(item: re.Match[str]) -> range:
    first = int(item[1] or item[2])
    last = int(item[3] or first)
    for number in (first, last):
        if not (1 <= number <= LAST_DEAL or number in FIXED_DEALS):
            raise InputError(f"there is no deal {number}: deals run from 1 to {LAST_DEAL}, with -1 and -2")
    if first > last:
        raise InputError(f"'{first}-{last}' is not a range of deals, as it runs backwards")
    return range(first, last + 1)


def ungrouped(number: re.Match[str]) -> str:
    """`32,000` is one deal, since 000 is none. `1,941` and `1 941` may be one or two."""
    groups = re.split("[, ]", number[0])
    if int("".join(groups)) > LAST_DEAL:
        return number[0]
    if "000" not in groups:
        raise InputError(f"'{number[0]}' is ambiguous: write '{''.join(groups)}' or '{', '.join(groups)}'")
    return "".join(groups)


def leading_deals(text: str) -> tuple[list[range], str]:
    """The deals that the text begins with, and the rest of it."""
    text, spans, at = text.lstrip(' \t,;|"[]'), [], 0
    text = THOUSANDS.sub(ungrouped, text) if ITEM.match(text) else text
    while item := ITEM.match(text, at):
        spans.append(span_of(item))
        at = item.end()
    return spans, text[at:]


def deals_typed(text: str) -> list[range]:
    """A list such as 1,5,600-617. Here `1 - 10` is a range, though in a file it may be a numbered line."""
    spans, rest = leading_deals(plain_text(text).replace(" - ", "-"))
    if rest or not spans:
        raise InputError(f"{quoted(rest.partition(',')[0])} {NO_DEAL}")
    return spans


def deals_and_remark(line: str) -> tuple[list[range], str]:
    """Of a line that is no table's. A remark follows a single deal, and has no whole number."""
    if item := ITEM.fullmatch(line):  # Nearly every line of a long list.
        return [span_of(item)], ""
    if error := SPREADSHEET_ERROR.search(line):
        raise InputError(f"{quoted(error[0])} may be a spreadsheet's error, where a deal is missing")
    text = re.sub(r"^#?[1-9][0-9]{0,2}(?: [0-9]{3}){1,3}$", ungrouped, ASIDE.sub("", line).strip())
    spans, remark = leading_deals(text)
    if spans and "#" in text and (remark or text.count("#") < len(spans)):
        raise InputError(f"{quoted(text)} is ambiguous: #2024 is a deal, so begin a remark with '# '")
    if spans and remark and (spans[1:] or re.search("[0-9]", re.sub(r"[0-9]+\.[0-9]+", "", remark))):
        raise InputError(f"{quoted(text)} has numbers that may or may not be deals: {ADVICE}")
    return spans, remark


def columns_of_deals(headings: Iterable[str]) -> list[int]:
    words = [re.sub(r"[\W_]", "", heading.lower()) for heading in headings]
    for noun in ("deal", "game", "seed|board|number"):  # Beside a deal, a game is such as "freecell".
        name = f"(?:ms|microsoft|freecell)?(?:{noun})s?(?:numbers?|num|no|nr|id)?"
        if columns := [column for column, word in enumerate(words) if re.fullmatch(name, word)]:
            return columns
    return []


def rows_of(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    lines = (" ".join(line.split()) for line in lines) if separator == " " else lines
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ([field.strip() for field in row] for row in rows)


def separator_of(heading: str, first_row: str) -> str | None:
    """Of the table that these two lines begin, if the first names a column of deals among others."""
    for separator in "\t;,| ":
        headings, row = (next(rows_of([line], separator)) for line in (heading, first_row))
        # With only spaces between them, the words of a title such as "Hard deals" could pass for headings.
        if separator == " " and (len(row) != len(headings) or re.search(r"(?i)^#|(deal|game)s\b", heading)):
            continue
        if headings[1:] and row[1:] and columns_of_deals(headings) and not any(map(ITEM.fullmatch, headings)):
            return separator
    return None


class Reader:
    """A file is some titles, and then either a table or lines that begin with deals."""

    def __init__(self, text: str) -> None:
        self.text, self.number = text, 0  # Of the line to blame for an error.
        self.notes: list[str] = []  # What was inferred.

    def lines(self) -> Iterator[str]:
        """Those that are more than a ruler or an empty row."""
        for number, match in enumerate(re.finditer("^.*$", self.text, re.MULTILINE), 1):
            self.number, line = number, match[0].strip(" ")
            if len(line) > LONGEST_LINE:
                raise InputError(f"longer than {LONGEST_LINE:,} characters")
            if not line.startswith("# ") and holds_a_game(line):
                raise InputError(
                    "these are the cards of a deck or a board, not deal numbers; give --games-from"
                )
            if line.strip(" \t-=_*`|:+,;"):
                yield line

    def deals(self) -> Iterator[range]:
        lines, above, titles = self.lines(), "", dict[int, str]()
        for line in lines:
            if separator := separator_of(above, line):
                return self.in_table(rows_of(chain([above, line], lines), separator))
            above, (spans, title) = line, deals_and_remark(line)
            if spans:
                self.pass_titles(titles)
                return self.in_list(line, lines)
            titles |= {self.number: title} if title else {}
            if len(titles) > MOST_TITLES:
                raise InputError(f"{quoted(title)} {NO_DEAL}: {ADVICE}")
        self.pass_titles(titles)
        return iter(())

    def pass_titles(self, titles: dict[int, str]) -> None:
        is_headed = False  # Under a heading such as "deal", what is no deal is no title either.
        for number, title in titles.items():
            is_title, is_headed = TITLE.fullmatch(title) and not is_headed, bool(columns_of_deals([title]))
            if not (is_title or is_headed):
                self.number = number
                raise InputError(f"{quoted(title)} {NO_DEAL}: {ADVICE}")
            self.notes.append(f"line {number}, {quoted(title)}, is taken for a title")

    def in_table(self, rows: Iterator[list[str]]) -> Iterator[range]:
        headings = next(rows)
        column, *others = columns_of_deals(headings)
        heading = quoted(headings[column])
        if others:
            raise InputError(f"several columns are headed {heading}, or nearly so")
        self.notes.append(f"the deals are taken from the column {heading}")
        for row in rows:
            cell = row[column] if column < len(row) else ""
            if cell[-1:].isdecimal() and (item := ITEM.fullmatch(cell)):
                if any(row[len(headings) :]):
                    raise InputError("the row has more fields than there are headings")
                yield span_of(item)
            elif any(row) and row != headings and not re.match("#( |$)", " ".join(row)):
                fault = f"{quoted(cell)} {NO_DEAL}" if cell else "there is no deal"
                raise InputError(f"under {heading}, {fault}")

    def in_list(self, first: str, lines: Iterator[str]) -> Iterator[range]:
        number, second = self.number, next((line for line in lines if any(deals_and_remark(line))), "")
        has_remarks = bool(deals_and_remark(first)[1])
        wide_rows, latest, is_rising = 0, -3, True
        for line in chain([first, second], lines):
            spans, remark = deals_and_remark(line)
            if has_remarks and (not second or bool(spans) != bool(remark)):
                self.number = number  # It may be a title, such as "2024 hard deals".
                raise InputError(f"{quoted(first)} may or may not be one deal and a remark: {ADVICE}")
            if remark and not spans:
                raise InputError(f"{quoted(remark)} {NO_DEAL}")
            wide_rows += len(spans) > 1 and not re.search(r"[#a-zA-Z]|[0-9]-|, *$", ASIDE.sub("", line))
            for span in spans:
                latest, is_rising = span.start, is_rising and latest < span.start
                yield span
            if wide_rows > 1 and not is_rising:
                raise InputError(f"{quoted(line)} may be several deals or a row of a table: {ADVICE}")
        self.notes += ["every number is taken for a deal"] if wide_rows and second else []


def read_deals(source: Source) -> list[range]:
    """The deals that a file lists, as ranges for `sweep_deals`. docs/sweeps.md gives the forms."""
    name, reader = name_of(source), Reader(read_text(source, LARGEST_LIST, "a list of deals"))
    spans: list[range] = []
    try:
        for span in reader.deals():
            if spans and spans[-1].start <= span.start <= spans[-1].stop:
                spans[-1] = range(spans[-1].start, max(span.stop, spans[-1].stop))
            else:
                spans.append(span)
    except (InputError, csv.Error) as error:
        raise InputError(f"{name}: line {reader.number}: {error}") from None
    if not spans:
        raise InputError(f"{name}: there are no deal numbers in it")
    for note in reader.notes:
        logging.getLogger("surecell").warning("%s: %s.", name, note)
    return spans
