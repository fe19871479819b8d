"""Refusals as the page gives them."""

import re

from surecell.base.harmless import harmless_line

FLAG = r"--(?:game|rules|read-as|columns|cells|decks|draw|passes|deal|dealt-by|board|autoplay)\b"
# The readers end a refusal with the flag that would mend it, or put that flag in brackets.
CLAUSE = "(?:[;:] |, (?=so |or ))"
REMEDY = re.compile(rf" \({FLAG}[^)]*\)|{CLAUSE}(?:(?!{CLAUSE}).)*?{FLAG}.*?(?=; |\. |$)")


def for_the_page(words: object) -> str:
    """Without the command line's flags. Each dialog says which of its own controls may help."""
    return harmless_line(REMEDY.sub("", str(words)))
