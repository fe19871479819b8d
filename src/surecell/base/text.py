"""From a file's bytes to its lines, whatever editor or web page they came through."""

import json
import re
from typing import BinaryIO

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.rereading import rereadable

Line = tuple[int, str]
"""A line's number, counted from 1, and its text."""

# What pasting adds: marks that take no room, blanks and dashes that only look like the plain ones.
PLAIN = str.maketrans(
    dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\x1a", "")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\f", " ")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}[mK]")
HEAD = 4096  # Bytes, which are enough to tell a picture.
NOT_TEXT = "this is a picture or another binary file, not text"


def read_bytes(source: Source, largest: int, kind: str) -> bytes:
    """For a file that should be text. A picture is most often too large as well, but is called what it is."""
    with rereadable(source) as stream:
        data = stream.read(largest + 1)
    if len(data) > largest:
        fault = (
            NOT_TEXT
            if is_binary(decoded(data[:HEAD]))
            else f"too large for {kind}, which has at most {largest:,} bytes"
        )
        raise InputError(f"{name_of(source)}: {fault}")
    return data


def read_text(source: Source, largest: int, kind: str) -> str:
    """A file as `plain_text`. Raises InputError if it is not text, or has more than `largest` bytes."""
    text = decoded(read_bytes(source, largest, kind))
    if is_binary(text):
        raise InputError(f"{name_of(source)}: {NOT_TEXT}")
    return plain_text(text)


def decoded(data: bytes) -> str:
    """Unicode, as a JSON file may have it: Windows' shells and editors write UTF-16."""
    return data.decode(json.detect_encoding(data), "replace")


def is_binary(text: str) -> bool:
    return bool(re.search("[\0-\6]", text))


def cause_in(stream: BinaryIO, error: Exception) -> str:
    """Why the checker could not read a file. Some of ours are binary too, but they begin with our name."""
    stream.seek(0)
    head = decoded(stream.read(HEAD))
    return NOT_TEXT if is_binary(head) and "surecell" not in head else str(error)


def plain_text(text: str) -> str:
    """The text without colours, with plain blanks and dashes, and a line feed for each line's end."""
    return re.sub("\r\r?\n|\r", "\n", COLOUR.sub("", text).translate(PLAIN))


def lines_of(text: str) -> list[Line]:
    lines = plain_text(text).split("\n")
    return list(enumerate(lines[:-1] if lines[-1] == "" else lines, 1))


def without_comment(line: str) -> str:
    return line.partition("#")[0].partition("//")[0]


def quoted(text: str) -> str:
    return repr(text.strip()[:40]) + " (which is not UTF-8)" * ("\ufffd" in text)
