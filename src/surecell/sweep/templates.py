"""Decks and their position lines, a thousand at a time. One by one they cost more than winning FreeCell."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from surecell.base.errors import InputError
from surecell.game.decks import start_from_deck
from surecell.game.play import AnyRules
from surecell.spec.rules import DECK

Decks = NDArray[np.uint8]
"""A row for each: its 52 cards in order, as their places in DECK."""

NAMES = np.frombuffer("".join(map(str, DECK)).encode(), np.uint8).reshape(-1, 2)
NUMBERS = np.full(1 << 16, len(DECK), np.uint8)  # By a name's two bytes.
NUMBERS[NAMES.view("<u2").ravel()] = range(len(DECK))


class Template(NamedTuple):
    """Text that has each card once, and is the same whatever their order."""

    text: str
    places: list[int]
    """Where the name of each card of the deck begins."""

    def read(self, texts: Sequence[str]) -> tuple[list[int], Decks]:
        """Which of the texts are this one with its cards in another order, and their decks."""
        size, places = len(self.text), np.add.outer(self.places, [0, 1]).ravel()
        alike = [at for at, text in enumerate(texts) if len(text) == size]
        joined = "".join(texts if len(alike) == len(texts) else [texts[at] for at in alike])
        rows = np.frombuffer(joined.encode("ascii", "replace"), np.uint8).reshape(-1, size)
        decks = NUMBERS.take(rows.take(places, axis=1).view("<u2"))
        others = np.delete(np.arange(size), places)
        is_alike = (rows.take(others, axis=1) == np.frombuffer(self.text.encode(), np.uint8)[others]).all(1)
        is_alike &= np.bitwise_or.reduce(np.uint64(1) << decks, axis=1) == 2 ** len(DECK) - 1
        return np.array(alike, np.int64)[is_alike].tolist(), decks[is_alike]

    def write(self, decks: Decks) -> list[str]:
        rows = np.tile(np.frombuffer(f"{self.text}\n".encode(), np.uint8), (len(decks), 1))
        for letter in 0, 1:
            rows[:, np.add(self.places, letter)] = NAMES[:, letter].take(decks)
        return rows.tobytes().decode().splitlines()


IN_ORDER = Template(" ".join(map(str, DECK)), list(range(0, 3 * len(DECK), 3)))


@cache
def template_of(rules: AnyRules, layout: str, dealt_by: str) -> Template | None:
    """The position line of a fresh deal, if there is one deck and no card's place depends on what it is."""
    found = []
    for deck in DECK, DECK[::-1], DECK[26:] + DECK[:26]:
        try:
            line = str(start_from_deck(deck, dealt_by, rules, layout))
        except InputError:
            return None
        found.append(
            Template(re.sub("[2-9ATJQK][CDHS]", "..", line), [line.find(str(card)) for card in deck])
        )
    return found[0] if found.count(found[0]) == len(found) and -1 not in found[0].places else None
