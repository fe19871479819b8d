"""A file's bytes, as lines of text."""

import re
import zlib
from typing import BinaryIO

from surecell.checker.core.cards import CARDS

LONGEST_LINE = 4096
MOST_SKIPPED = 1 << 24  # Bytes of blank lines and comments in a row, a line counting as at least 16.
MOST_MOVES = 1_000_000
MOST_MEMBERS = 500_000_000  # Four times this many table slots stay under 2^31.
MOST_COST = 10_000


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

    def next(self) -> str:
        """The next line, or "" at the end."""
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
