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
ITEM = re.compile(rf"(-[0-9]{{1,15}})(?:\.00?)?|{NUMBER}(?:(?:-| to ){NUMBER})?", re.IGNORECASE)
NEXT_ITEM = re.compile(rf"(?:{ITEM.pattern})(?:[\s,;|\"\[\]]+|\Z)", re.IGNORECASE)
THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")
SPREADSHEET_ERROR = re.compile(r"#(?:(?i:N/A)\b|N/?[DV]\b|[^\sa-z#]{3,12}[!?](?!\S))|^\s*#{3,15}\s*$")
# Players write deals as #11982, so only a # without a digit begins a comment.
COMMENT = re.compile(r"#(?![0-9])|//|\((?=[^()]*[A-Za-z])")
# A title has a word, which is no name for a gap, and does not end in a number, unless that is a date.
TITLE = re.compile(r"(?i)(?!n/?a$|nan$|null$|none$|inf$)(?=.*[^\W\d]{2}).*(?:\D|[^\d,:] 20\d\d|\d[-/.:]\d+)")

# The headings of a column of deals, less their spaces and punctuation. An earlier one is preferred.
HEADINGS = [
    re.compile(f"(?:ms|microsoft|freecell)?(?:{noun})(?:numbers?|num|no|nr|id)?")
    for noun in ("deals?", "games?", "seeds?|boards?|numbers?")
]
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


def ambiguous(text: str, separator: str) -> ValueError:
    joined, apart = text.replace(separator, ""), text.replace(separator, ", ")
    return ValueError(f"{quoted(text)} is ambiguous: write {quoted(joined)} or {quoted(apart)}")


def leading_deals(text: str) -> tuple[list[range], str]:
    """The deals that the text begins with, and the rest of it."""
    text, spans, at = text.lstrip(' \t,;|"['), [], 0
    while item := NEXT_ITEM.match(text, at):
        spans.append(span_of(item))
        at = item.end()
    return spans, text[at:]


def is_deals(text: str) -> bool:
    try:
        return not leading_deals(text)[1]
    except ValueError:
        return False


def without_thousands(word: re.Match[str]) -> str:
    """A word such as 1-32,000 with its commas dropped, if they cannot be there to separate deals."""
    joined = THOUSANDS.sub(lambda number: number[0].replace(",", ""), word[0])
    if joined == word[0] or "," in joined or not is_deals(joined):
        return word[0]
    if is_deals(word[0]):
        raise ambiguous(word[0], ",")
    return joined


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


def row_of(line: str) -> tuple[list[range], str]:
    """The deals on a line that is no table's, and the remark or the title."""
    if item := ITEM.fullmatch(line):  # Nearly every line of a long list.
        return [span_of(item)], ""
    if error := SPREADSHEET_ERROR.search(line):
        raise ValueError(f"{quoted(error[0])} may be a spreadsheet's error, where a deal is missing")
    text = re.sub(r"^[-*•] +|^[-=_*`|:+,;\"\[\]\s]*$", "", COMMENT.split(line, maxsplit=1)[0].strip())
    if re.fullmatch(r"#?[1-9][0-9]{0,2}(?: [0-9]{3}){1,3}", text):
        raise ambiguous(text, " ")
    spans, remark = deals_and_remark(text)
    if spans and "#" in text and (remark or text.count("#") < len(spans)):
        raise ValueError(f"{quoted(text)} is ambiguous: #2024 is a deal, so begin a remark with '# '")
    if spans and remark and (spans[1:] or re.search("[0-9]", re.sub(r"[0-9]+\.[0-9]+", "", remark))):
        raise ValueError(f"{quoted(text)} has numbers that may or may not be deals: {ADVICE}")
    return spans, remark


def columns_of_deals(headings: Iterable[str]) -> list[int]:
    words = [re.sub(r"[\W_]", "", heading.lower()) for heading in headings]
    found = ([column for column, word in enumerate(words) if each.fullmatch(word)] for each in HEADINGS)
    return next(filter(None, found), [])


def rows_of(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    spaced = (" ".join(line.split()) + "\n" if separator == " " else line + "\n" for line in lines)
    for row in csv.reader(spaced, delimiter=separator, skipinitialspace=True):
        yield [field.strip() for field in row]


def separator_of(heading: str, first_row: str) -> str | None:
    """Of the table that these two lines begin, if the first names a column of deals among others."""
    for separator in "\t;,| ":
        headings, row = (next(rows_of([line], separator), []) for line in (heading, first_row))
        # With only spaces between them, the words of a title such as "Hard deals" could pass for headings.
        if separator == " " and (len(row) != len(headings) or re.search(r"(?i)^#|(deal|game)s\b", heading)):
            continue
        if headings[1:] and row[1:] and columns_of_deals(headings) and not any(map(ITEM.fullmatch, headings)):
            return separator
    return None


class Reader:
    """Its `number` is that of the line to blame for a ValueError."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text, self.number = name, text, 0

    def lines(self) -> Iterator[str]:
        for match in re.finditer("^.*$", self.text, re.MULTILINE):
            self.number += 1
            if len(line := match[0]) > LONGEST_LINE:
                raise ValueError(f"longer than {LONGEST_LINE:,} characters")
            if not line.startswith("# ") and holds_a_game(line):
                raise ValueError("these are the cards of a deck or a board, not deal numbers")
            if line.strip(" \t-=_*`|:+,;"):
                yield line

    def say(self, words: str) -> None:
        logging.getLogger("surecell").warning("%s: %s.", self.name, words)

    def deals(self) -> Iterator[range]:
        """Pass the titles, up to a table's headings or the first line that begins with a deal."""
        lines, above, titles = self.lines(), "", dict[int, str]()
        for line in lines:
            if separator := separator_of(above, line):
                return self.in_table(rows_of(chain([above, line], lines), separator))
            above, (spans, remark) = line, row_of(line)
            if spans:
                self.pass_titles(titles)
                return self.in_list(chain([line], lines))
            titles |= {self.number: remark} if remark else {}
            if len(titles) > MOST_TITLES:
                break
        if titles:
            self.number = next((at for at in titles if not TITLE.fullmatch(titles[at])), max(titles))
            raise ValueError(f"{not_deals(titles[self.number])}: {ADVICE}")
        return iter(())

    def pass_titles(self, titles: dict[int, str]) -> None:
        # Under a heading such as "deal" the deals have begun, and what is none of them is no title.
        is_headed = False
        for number, title in titles.items():
            is_heading = bool(columns_of_deals([title]))
            if not is_heading and (is_headed or not TITLE.fullmatch(title)):
                self.number = number
                raise ValueError(f"{not_deals(title)}: {ADVICE}")
            is_headed = is_heading
            self.say(f"line {number}, {quoted(title)}, is taken for a title")

    def in_table(self, rows: Iterator[list[str]]) -> Iterator[range]:
        headings = next(rows)
        column, *others = columns_of_deals(headings)
        heading = quoted(headings[column])
        if others:
            raise ValueError(f"several columns are headed {heading}, or nearly so")
        for row in rows:
            cell = row[column] if column < len(row) else ""
            if item := ITEM.fullmatch(cell):
                if any(row[len(headings) :]):
                    raise ValueError("the row has more fields than there are headings")
                yield span_of(item)
            elif any(row) and row != headings and not re.match("#( |$)", " ".join(row)):
                raise ValueError(f"under {heading}, {not_deals(cell) if cell else 'there is no deal'}")
        self.say(f"the deals are taken from the column {heading}")

    def in_list(self, lines: Iterator[str]) -> Iterator[range]:
        rows, wide_rows, latest, is_rising = 0, 0, -3, True
        titled: tuple[int, str] | None = None  # As in "2024 hard deals", unless all lines have a remark.
        for line in lines:
            spans, remark = row_of(line)
            if titled and bool(spans) != bool(remark):
                break
            if remark and not spans:
                raise not_deals(remark)
            titled = (self.number, line) if remark and not rows else titled
            rows += bool(spans)
            wide_rows += len(spans) > 1 and not re.search(r"[#a-zA-Z]|[0-9]-|, *$", COMMENT.split(line)[0])
            for span in spans:
                latest, is_rising = span.start, is_rising and latest < span.start
                yield span
            if wide_rows > 1 and not is_rising:
                raise ValueError(f"{quoted(line)} may be several deals or a row of a table: {ADVICE}")
        if titled and (rows == 1 or bool(spans) != bool(remark)):
            self.number, line = titled
            raise ValueError(f"{quoted(line)} may or may not be one deal and a remark: {ADVICE}")
        if wide_rows and rows > 1:
            self.say("every number is taken for a deal")


def read_deals(source: Source) -> list[range]:
    """The deals that a file lists, as ranges for `sweep_deals`. docs/sweeps.md gives the forms."""
    reader = Reader(name_of(source), read_text(source, LARGEST_LIST, "a list of deals"))
    spans: list[range] = []
    try:
        for span in reader.deals():
            if spans and spans[-1].start <= span.start <= spans[-1].stop:
                spans[-1] = range(spans[-1].start, max(span.stop, spans[-1].stop))
            else:
                spans.append(span)
    except (ValueError, csv.Error) as error:
        raise InputError(f"{reader.name}: line {reader.number}: {error}") from None
    if not spans:
        raise InputError(f"{reader.name}: there are no deal numbers in it")
    return spans
