"""From a file's bytes to its lines, whatever editor or web page they came through."""

import json
import re

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.rereading import rereadable

Line = tuple[int, str]
"""A line's number, counted from 1, and its text."""

# Of the bytes that `decoded` keeps, only Windows-1252's blank, dashes and dots can matter to a game.
KEPT = dict.fromkeys(range(0xDC80, 0xDD00), ord("\ufffd")) | str.maketrans(
    "\udca0\udc96\udc97\udcb7\udc95", " --·•"
)
# What pasting adds: marks that take no room, blanks and dashes that only look like the plain ones.
PLAIN = KEPT | str.maketrans(
    dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\x1a", "")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\f", " ")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")


def read_bytes(source: Source, largest: int, kind: str) -> bytes:
    with rereadable(source) as stream:
        data = stream.read(largest + 1)
    if len(data) > largest:
        raise InputError(f"{name_of(source)}: too large for {kind}, which has at most {largest:,} bytes")
    return data


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark. A byte that is not UTF-8 is kept for `plain_text`.

    Statistical detectors take short lists of cards for other scripts, or take longer to load than `verify`
    takes to run.
    """
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def plain_text(text: str) -> str:
    """The text without colours, with plain blanks and dashes, and a line feed for each line's end."""
    return re.sub("\r\r?\n|\r", "\n", COLOUR.sub("", text).translate(PLAIN))


def lines_of(text: str) -> list[Line]:
    lines = plain_text(text).split("\n")
    return list(enumerate(lines[:-1] if lines[-1] == "" else lines, 1))


def without_comment(line: str) -> str:
    return line.partition("#")[0].partition("//")[0]


def quoted(text: str) -> str:
    return repr(text.strip()[:40])
