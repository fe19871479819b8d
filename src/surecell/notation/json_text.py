"""JSON as it is pasted: with comments, in a fence, or several values in a row."""

import json
import re
from collections import Counter
from typing import Any

from surecell.base.errors import InputError
from surecell.base.text import quoted

NOT_BLANK = re.compile(r"\S")


def without_asides(text: str) -> str:
    return re.sub(r"(?m)^[ \t]{0,40}(?:(?:#|//).*|```\w*$)", "", text)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep the last of two values, and drop the cards of the other."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InputError(f"the JSON has the key {quoted(key)} twice")
    return dict(pairs)


def json_values(text: str) -> list[tuple[int, Any]]:
    """Each value, after the number of the line that it begins on."""
    decoder, values, at, line = json.JSONDecoder(object_pairs_hook=without_repeats), [], 0, 1
    while found := NOT_BLANK.search(text, at):
        line += text.count("\n", at, found.start())
        try:
            value, at = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: this is not JSON: {error.msg.lower()}") from None
        except (RecursionError, ValueError) as error:
            cause = error if isinstance(error, InputError) else "this JSON is not a board or a solution"
            raise InputError(f"line {line}: {cause}") from None
        values.append((line, value))
        line += text.count("\n", found.start(), at)
    return values
