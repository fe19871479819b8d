"""From a file's bytes to numbers, and back to words for messages. docs/formats.md defines the files."""

import re
import sys
import zlib
from array import array
from collections.abc import Iterator
from enum import StrEnum
from typing import BinaryIO, NamedTuple

from surecell.checker import rules as game
from surecell.checker.rules import EMPTY, Ints, Rules

LONGEST_LINE = 4096
MOST_SKIPPED = 1 << 24  # Bytes of blank lines and comments in a row, a line counting as at least 16.
MOST_MOVES = 1_000_000
MOST_MEMBERS = 500_000_000  # Four times this many table slots stay under 2^31.
MOST_COST = 10_000
STEPS_AT_ONCE = 1 << 15  # Of two bytes.

RANKS, SUITS = "A23456789TJQK", "CDHSbr"
CARDS = {r + s: 8 * (RANKS.index(r) + 1) + SUITS.index(s) for r in RANKS for s in SUITS}
CARD_NAMES = {card: name for name, card in CARDS.items()}

# Each setting with its values; a value's number in `Rules` is its place in the list.
SETTINGS = {
    "columns": [str(number) for number in range(19)],
    "cells": [str(number) for number in range(9)],
    "build": ["alternate-colour", "suit", "rank"],
    "empty-column": ["any", "kings", "none"],
    "sequence-move": ["limited", "unlimited"],
}
UNSAID = {
    "decks": "1",
    "stock": "none",
    "foundations": "stay",
}  # Settings that only a patience's file states.
SOLUTION, TEXT, BINARY = "surecell solution", "surecell certificate", "surecell binary-certificate"
LENGTH_TEXT, LENGTH_BINARY = "surecell length-certificate", "surecell binary-length-certificate"
BINARY_FORMS = (BINARY, LENGTH_BINARY)


class Claim(StrEnum):
    """What a file sets out to show about its start."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    NO_SHORTER = "no-shorter-win"


CLAIMS = {SOLUTION: Claim.WINNABLE, TEXT: Claim.UNWINNABLE, BINARY: Claim.UNWINNABLE}
CLAIMS |= {LENGTH_TEXT: Claim.NO_SHORTER, LENGTH_BINARY: Claim.NO_SHORTER}
VERSIONS = {Claim.WINNABLE: ["1"], Claim.UNWINNABLE: ["1", "2"], Claim.NO_SHORTER: ["1"]}
FORCING = ["none", "safe"]


class UnreadableError(ValueError):
    """The file cannot be parsed. The message names the place and the cause."""


class RejectedError(Exception):
    """The file parses, and is wrong. If a move is to blame, `move` is its number and it breaks `rule`."""

    def __init__(self, reason: str, move: int | None = None, rule: str | None = None) -> None:
        super().__init__(reason)
        self.move, self.rule = move, rule


class Lines:
    """A file's lines, less blank ones and comments, with the number and the checksum of those read."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.number = 0
        self.checksum = 0
        self.peeked: list[str] = []

    def peek(self) -> str:
        """What `next` will return."""
        self.peeked = [self.next()]
        return self.peeked[0]

    def next(self) -> str:
        """The next line, or "" at the end."""
        if self.peeked:
            return self.peeked.pop()
        skipped = 0
        while raw := self.stream.readline(LONGEST_LINE + 1):
            self.number += 1
            self.checksum = zlib.crc32(raw, self.checksum)
            if len(raw) > LONGEST_LINE:
                raise self.error(f"longer than {LONGEST_LINE} bytes")
            line = raw.decode("utf-8", "replace").removeprefix("\ufeff").strip()
            if line and not line.startswith("#"):
                return line
            skipped += max(len(raw), 16)
            if skipped > MOST_SKIPPED:
                raise self.error("too many blank lines and comments in a row")
        return ""

    def error(self, cause: str) -> UnreadableError:
        return UnreadableError(f"line {max(self.number, 1)}: {cause}")

    def unexpected(self, wanted: str, found: str) -> UnreadableError:
        return self.error(f"expected {wanted}, found {found[:40]!r}" if found else f"{wanted} is missing")

    def value(self, line: str, key: str) -> str:
        """What follows `key` on a header line."""
        if line.split()[:1] != [key]:
            raise self.unexpected(f"the '{key}' line", line)
        return line.removeprefix(key).strip()

    def integer(self, text: str, what: str, lowest: int, highest: int) -> int:
        if not re.fullmatch("[0-9]{1,12}", text) or not lowest <= int(text) <= highest:
            raise self.unexpected(f"{what} from {lowest} to {highest}", text)
        return int(text)

    def card(self, name: str) -> int:
        if name not in CARDS:
            raise self.unexpected("a card", name)
        return CARDS[name]


class Header(NamedTuple):
    form: str
    claim: Claim
    settings: dict[str, str]
    rules: Rules
    deal: int | None
    start: str
    version: int
    at_least: int  # The moves that a certificate about length says that a win takes; else 0.


def form_and_version(line: str) -> tuple[str, str]:
    form, _, version = " ".join(line.split()).rpartition(" ")
    return form, version


def read_header(lines: Lines) -> Header:
    """Read up to and including the start line."""
    line = lines.next()
    form, version = form_and_version(line)
    if form not in CLAIMS:
        raise lines.unexpected(f"'{SOLUTION} 1' or '{TEXT} 1'", line)
    claim = CLAIMS[form]
    if version not in VERSIONS[claim]:
        raise lines.error(f"this checker reads version {' or '.join(VERSIONS[claim])}, not {version[:40]!r}")
    settings = read_settings(lines, lines.value(lines.next(), "rules"))
    line, deal, blind, forced, at_least = lines.next(), None, 0, "none", 0
    if line.startswith("deal"):
        deal = lines.integer(lines.value(line, "deal"), "a deal", 1, game.LAST_DEAL)
        line = lines.next()
    if claim == Claim.UNWINNABLE:
        blind = read_blind(lines, lines.value(line, "blind"))
        line = lines.next()
    if version == "2" or claim == Claim.NO_SHORTER:
        if (forced := lines.value(line, "forced")) not in FORCING:
            raise lines.unexpected("'safe' or 'none'", forced)
        line = lines.next()
    if claim == Claim.NO_SHORTER:
        at_least = lines.integer(lines.value(line, "at-least"), "a length", 0, MOST_COST)
        line = lines.next()
    rules = rules_from(settings, blind)._replace(forced=FORCING.index(forced))
    return Header(form, claim, settings, rules, deal, lines.value(line, "start"), int(version), at_least)


def rules_from(settings: dict[str, str], blind: int) -> Rules:
    columns, cells, build, empty, sequence = (SETTINGS[key].index(settings[key]) for key in SETTINGS)
    return Rules(columns, cells, build, empty, sequence, blind)


def read_settings(lines: Lines, text: str, known: dict[str, list[str]] = SETTINGS) -> dict[str, str]:
    settings = {}
    for word in text.split():
        key, _, value = word.partition("=")
        if key in settings:
            raise lines.error(f"the rule '{key}' is given twice")
        if value not in known.get(key, []) or word == "columns=0":
            raise lines.error(f"there is no rule {word[:40]!r}")
        settings[key] = value
    for key in known:
        if key not in settings:
            raise lines.error(f"the rule '{key}' is missing")
    return settings


CLASSES = {name: 1 << game.class_of(card) for name, card in CARDS.items() if name[1] in "br"}


def read_blind(lines: Lines, text: str) -> int:
    names = {"all": list(CLASSES), "none": []}.get(text, text.split() or [""])
    for name in names:
        if name not in CLASSES:
            raise lines.unexpected("'all', 'none' or a class such as 7r", name)
    return sum(bit for name, bit in CLASSES.items() if name in names)


def read_position(lines: Lines, text: str, rules: Rules, piles: Ints) -> Ints:
    fields = [field.split() for field in text.split(";")]
    if len(fields) < 3 or len(fields[0]) != 4:
        raise lines.unexpected("a position (four foundations ; cells ; columns)", text)
    home = [lines.integer(count, "a foundation", 0, game.KING) for count in fields[0]]
    cells = [EMPTY if name == "-" else lines.card(name) for name in fields[1]]
    columns = [EMPTY] * len(fields[2:])
    game.make_room(piles, len(text))
    for column, names in enumerate(fields[2:]):
        for name in names:
            columns[column] = game.with_card(piles, columns[column], lines.card(name))
    if len(columns) != rules.columns:
        raise RejectedError(f"line {lines.number} has {len(columns)} columns, the rules {rules.columns}")
    if len(cells) > rules.cells:
        raise RejectedError(f"line {lines.number} uses {len(cells)} cells, the rules have {rules.cells}")
    return array("i", columns + cells + [EMPTY] * (rules.cells - len(cells)) + home)


PLACE = "(home|column -?[0-9]{1,9}|cell -?[0-9]{1,9})"
MOVE = re.compile(rf"([0-9]{{1,9}})\. ((?:\S+ )+?)from {PLACE} to {PLACE}")


class Move(NamedTuple):
    number: int
    cards: list[int]
    source: str
    target: str

    def __str__(self) -> str:
        return f"{names_of(self.cards)} from {self.source} to {self.target}"


def read_moves(lines: Lines, most: int = MOST_MOVES) -> list[Move]:
    moves: list[Move] = []
    while line := lines.next():
        match = MOVE.fullmatch(" ".join(line.split()))
        if not match:
            raise lines.unexpected("a move such as '7. TH from column 3 to cell 1'", line)
        if len(moves) == most:
            raise lines.error(f"a solution has at most {most:,} moves")
        moves.append(Move(int(match[1]), [lines.card(name) for name in match[2].split()], match[3], match[4]))
    return moves


def read_steps(lines: Lines, size: int = 2) -> Iterator[Ints]:
    """A binary certificate's steps of `size` bytes, in batches. Nothing is allocated on the file's word."""
    stated = lines.integer(lines.value(lines.next(), "positions"), "a count", 1, MOST_MEMBERS)
    stream = lines.stream
    first = stream.tell()
    needed = size * (stated - 1) + 4
    stream.seek(first + needed)
    found = "more" if stream.read(1) else stream.seek(0, 2) - first  # A pipe may have no end to look for.
    if found != needed:
        raise lines.error(f"{stated} positions take {needed} bytes, but {found} follow")
    at_once = 2 * STEPS_AT_ONCE // size
    batches = [size * min(at_once, stated - done) for done in range(1, stated, at_once)]
    stream.seek(first)
    checksum = lines.checksum
    for batch in batches:
        checksum = zlib.crc32(stream.read(batch), checksum)
    if checksum != int.from_bytes(stream.read(4), "little"):
        raise UnreadableError(f"byte {first + needed - 4}: the checksum is wrong, so the file is damaged")
    stream.seek(first)
    for batch in batches:
        yield words_of(stream.read(batch), size)


def words_of(data: bytes, size: int = 2) -> Ints:
    words = array("h" if size == 2 else "i", data)
    if sys.byteorder == "big":
        words.byteswap()
    return words


def place_names(rules: Rules) -> list[str]:
    columns = [f"column {number + 1}" for number in range(rules.columns)]
    return columns + [f"cell {number + 1}" for number in range(rules.cells)] + ["home"] * 4


def cards_in(piles: Ints, pile: int) -> list[int]:
    """A pile's cards, the buried one first."""
    cards = []
    while pile != EMPTY:
        cards.append(game.top(piles, pile))
        pile = game.under(piles, pile)
    return cards[::-1]


def names_of(cards: list[int]) -> str:
    return " ".join(CARD_NAMES[card] for card in cards)


def position_line(rules: Rules, piles: Ints, position: Ints) -> str:
    home = game.first_foundation(rules)
    cells = " ".join(CARD_NAMES.get(pile, "-") for pile in position[rules.columns : home]).rstrip(" -")
    columns = [names_of(cards_in(piles, pile)) for pile in position[: rules.columns]]
    return " ".join(" ; ".join([" ".join(map(str, position[home:])), cells, *columns]).split())
