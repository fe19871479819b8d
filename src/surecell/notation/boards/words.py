"""The words of a board's line: its cards, and the placeholders among them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.notation.boards.diagram import HOLE, Word, first_stray
from surecell.notation.cards import WORD as WORD, card_named, is_marked


def is_prose(words: Sequence[str]) -> bool:
    """Are most of the words nothing like cards?"""
    like_cards = [word for word in words if card_named(word) or re.fullmatch("[0-9]{1,2}[A-Za-z]", word)]
    return 2 * len(like_cards) < len(words)


def cards_on(text: str, place: str) -> tuple[Word, ...]:
    words = only_cards(text)
    if words is None:
        raise InputError(f"{place}: {quoted(first_stray(WORD.findall(text)))} is not a card")
    return words


@lru_cache(maxsize=256)  # From one printed position to the next, most lines stay the same.
def only_cards(text: str) -> tuple[Word, ...] | None:
    """The line's words, if each is a card or a placeholder."""
    words = tuple(Word(card_named(word[0]), *word.span(), is_marked(word[0])) for word in WORD.finditer(text))
    return words if all(word.card or HOLE.fullmatch(text[word.begin : word.end]) for word in words) else None
