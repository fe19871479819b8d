"""From a file's bytes to its lines, whatever editor or web page they came through."""

import codecs
import re

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of, opened

Line = tuple[int, str]
"""A line's number, counted from 1, and its text."""

# What pasting adds: marks that take no room, blanks and dashes that only look like the plain ones.
PLAIN = str.maketrans(
    dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\x1a", "")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\f", " ")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")


def read_bytes(source: Source, largest: int, kind: str) -> bytes:
    with opened(source) as stream:
        data = stream.read(largest + 1)
    if len(data) > largest:
        raise InputError(f"{name_of(source)}: too large for {kind}, which has at most {largest:,} bytes")
    return data


def decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Without a mark, UTF-16 shows in its zero bytes: most of what we read is ASCII.
    even, odd = data[0:64:2].count(0), data[1:64:2].count(0)
    if 4 * max(even, odd) >= len(data[:64]) > 0:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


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
