"""A file with a game a row, as CSV or JSON lines. It is read as it goes by, so its size does not matter."""

import csv
import io
import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.rereading import rereadable
from surecell.base.text import HEAD, NOT_TEXT, is_binary, quoted
from surecell.game.play import AnyRules
from surecell.notation.boards.exact import POSITION_LINE
from surecell.notation.boards.other_games import letters_of
from surecell.notation.cards import card_named, holds_a_game
from surecell.notation.deal_lists import MOST_TITLES, TITLE
from surecell.notation.stated_games import STATING, require_same_game

LONGEST_LINE = 1 << 16
FEWEST_CARDS = 8
SEPARATORS = "\t,;|"

Row = tuple[int, str, str, str, str]
"""Its line, its id, and its deck, position and deal, of which those that it does not give are empty."""

FIELDS = {
    "id": ("id", "gameid", "dealid", "deckid", "name"),
    "deck": ("deck", "cards"),
    "position": ("position", "start"),
    "deal": ("deal", "dealnumber"),
}
"""The headings that each goes by, the likeliest first."""
CARD_FIELD = re.compile("(?:card|c|deck)?([0-9]{1,3})")
ADVICE = "a row has an id, with a deck (or a field for each card), a position or a deal"


def fields_under(headings: Iterable[str]) -> tuple[dict[str, int], list[int]]:
    """Which column has each of FIELDS, and which have a card each, in the order of their numbers."""
    words, found = [re.sub(r"[\W_]", "", heading.lower()) for heading in headings], {}
    for field, names in FIELDS.items():
        for name in names:
            columns = [column for column, word in enumerate(words) if word == name]
            if columns[1:]:
                raise InputError(f"several fields are named {words[columns[0]]!r}, or nearly so")
            if columns:
                found[field] = columns[0]
                break
    cards = sorted(
        (int(card[1]), at) for at, word in enumerate(words) if (card := CARD_FIELD.fullmatch(word))
    )
    return found, [column for _, column in cards] if len(cards) >= FEWEST_CARDS else []


def stating_under(headings: Iterable[str]) -> dict[int, str]:
    """The columns that may say which game a row is."""
    return {at: word for at, word in enumerate(map(letters_of, headings)) if word in STATING}


def split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


class Reader:
    """A file is some titles, and then JSON objects, or a table with or without headings."""

    def __init__(self, stream: io.TextIOWrapper, name: str, rules: AnyRules, layout: str) -> None:
        self.stream, self.name, self.number = stream, name, 0
        self.rules, self.layout = rules, layout
        self.agreed: dict[str, Any] = {}

    def require_game(self, stating: dict[int, str], values: list[Any]) -> None:
        """Rows mostly say the same as the one before, which need not be judged again."""
        for at, heading in stating.items():
            if values[at] != self.agreed.get(heading):
                require_same_game(heading, values[at], self.rules, self.layout)
                self.agreed[heading] = values[at]

    def note(self, inferred: str) -> None:
        logging.getLogger("surecell").warning("%s: %s.", self.name, inferred)

    def lines(self) -> Iterator[str]:
        """Those that are more than a comment, a fence or an empty row."""
        for line in iter(partial(self.stream.readline, LONGEST_LINE), ""):
            self.number += 1
            if len(line) == LONGEST_LINE:
                raise InputError(f"a line has at most {LONGEST_LINE - 1:,} characters, and one game")
            if line.lstrip(' \t\n,;|"[]\x1a\xa0') and not line.startswith(("# ", "#\n", "```")):
                yield line

    def rows(self) -> Iterator[Row]:
        lines = self.lines()
        for titles, line in enumerate(lines):
            if line.lstrip().startswith(("{", "[{")):
                return self.in_json(chain([line], lines))
            if holds_a_game(line):
                return self.without_headings(line, lines)
            for separator in SEPARATORS:
                found, cards = fields_under(headings := split(line, separator))
                if cards or found.keys() - {"id"}:
                    return self.under_headings(headings, separator, lines)
                if found and len(headings) > FEWEST_CARDS:  # The cards' columns have other names, or none.
                    return self.under_headings(headings, separator, lines)
            if titles == MOST_TITLES or not TITLE.fullmatch(line.strip(" \t\n,;|")):
                raise InputError(f"{quoted(line)} is neither a game nor headings: {ADVICE}")
            self.note(f"line {self.number}, {quoted(line)}, is taken for a title")
        return iter(())

    def table(self, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    def without_headings(self, first: str, lines: Iterator[str]) -> Iterator[Row]:
        """The first row shows whether an id comes before the cards."""
        words = re.split(r'[\s,;|"]+', first.strip(' \t\n,;|"'))
        # An id may look like a card, as C4 does, but cards come in fours.
        has_ids = len(words) > 1 and (card_named(words[0]) is None or len(words) % 4 == 1)
        if POSITION_LINE.match(first.strip('"\n')) or not has_ids:
            self.note("the games have no ids, so each goes by the number of its line")
            rows = ([str(self.number), line.replace('"', "")] for line in chain([first], lines))
        else:
            after_id = re.match(r'\s*(?:"[^"]*"|[^\t,;|]*?)([\t,;|]| (?=\S+\s*$|(?:\S+ +){8}))', first)
            rows = self.table(chain([first], lines), after_id[1] if after_id else " ")  # type: ignore[assignment]
            rows = ([row[0], " ".join(row[1:])] for row in rows)
        for name, game in rows:
            game = game.strip(" \t\n,")
            yield (
                (self.number, name, "", game, "")
                if POSITION_LINE.match(game)
                else (self.number, name, game, "", "")
            )

    def under_headings(self, headings: list[str], separator: str, lines: Iterator[str]) -> Iterator[Row]:
        while headings and not headings[-1].strip():
            headings.pop()
        (found, cards), width = fields_under(headings), len(headings)
        if "id" not in found:
            self.note("no column is headed id, so each game goes by the number of its line")
        # One that is not there is read from an empty field, which each row is given at its end.
        pick, first = itemgetter(*(found.get(field, -1) for field in FIELDS)), headings[0]
        spills = found.get("deck") == width - 1  # Its cards may be between commas that are not quoted.
        stating = stating_under(headings)
        for row in self.table(lines, separator):
            if row[0] == first and row[:width] == headings:
                continue
            if not cards and len(found) == 1:
                cards = [
                    at for at, field in enumerate(row) if at != found["id"] and card_named(field.strip())
                ]
            if len(row) != width:
                if spills:
                    row[width - 1 :] = [" ".join(row[width - 1 :])]
                elif len(found) > 1 and any(map(str.strip, row[width:])):
                    raise InputError("the row has more fields than there are headings")
                row += [""] * (max([width - 1, *cards]) + 1 - len(row))
            if stating:
                self.require_game(stating, row)
            row.append("")
            name, deck, position, deal = pick(row)
            if cards:
                deck = " ".join([*itemgetter(*cards, -1)(row), *row[max(width, cards[-1] + 1) :]])
            yield self.number, name if "id" in found else str(self.number), deck, position, deal

    def in_json(self, lines: Iterable[str]) -> Iterator[Row]:
        # A number stays as it was written, since an id is text.
        decode: Callable[[str], Any] = json.JSONDecoder(parse_int=str, parse_float=str).decode
        keys: tuple[str, ...] | None = None
        for line in lines:
            try:
                row = decode(line.rstrip(", \n"))  # A list may have one on each line.
                values = [*row.values(), ""]
            except (ValueError, RecursionError, AttributeError):
                raise InputError(
                    f"{quoted(line)} is not one whole JSON object, as each line must be"
                ) from None
            if keys != tuple(row):
                found, cards = fields_under(keys := tuple(row))
                pick, stating = itemgetter(*(found.get(field, -1) for field in FIELDS)), stating_under(keys)
            if stating:
                self.require_game(stating, values)
            name, deck, position, deal = ("" if value is None else value for value in pick(values))
            deck = [values[at] for at in cards] or deck
            if isinstance(deck, list) and set(map(type, deck)) <= {str}:
                deck = " ".join(deck)
            if not type(name) is type(deck) is type(position) is type(deal) is str:
                raise InputError(
                    "an id, a position and a deal are text or numbers, and a deck may be a list of cards"
                )
            yield self.number, name, deck, position, deal


def rows_in(source: Source, rules: AnyRules, layout: str) -> Iterator[Row]:
    """Raises InputError, which names the line, where the file is no list of games with these rules."""
    with rereadable(source) as stream:
        begin, head = stream.tell(), stream.read(HEAD)
        stream.seek(begin)
        encoding = json.detect_encoding(head)
        if is_binary(head.decode(encoding, "replace")):
            raise InputError(f"{name_of(source)}: {NOT_TEXT}")
        reader = Reader(io.TextIOWrapper(stream, encoding, "replace"), name_of(source), rules, layout)
        try:
            yield from reader.rows()
        except (InputError, csv.Error) as error:
            raise InputError(f"{reader.name}: line {reader.number}: {error}") from None
        finally:
            reader.stream.detach()  # The stream may be the caller's.
