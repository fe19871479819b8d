"""Users' text stays text: it may not move the cursor, hide words, turn them round or begin a line."""

import re

# Control characters but tab and line feed, separators of lines, marks of direction, and undecoded bytes.
HARMFUL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def harmless(text: str) -> str:
    """The text with each such character spelled out as Python would spell it."""
    return HARMFUL.sub(lambda found: ascii(found[0])[1:-1], text)


def harmless_line(text: str) -> str:
    return harmless(text).replace("\n", r"\n")


class Styled(str):
    """Text whose escape sequences are our own: the words between them were made harmless first."""
