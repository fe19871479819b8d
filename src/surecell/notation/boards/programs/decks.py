"""A deck: all of a game's cards on one line or one to a line, or ShootMe's string of digits."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from surecell.base.errors import InputError
from surecell.base.text import Line
from surecell.game.play import AnyRules
from surecell.notation.boards.counting import pack_counts
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.respelling import in_groups
from surecell.notation.cards import ANY_CARDS, WORD, spaced_out
from surecell.notation.decks import own_dealing, read_deck

OPENS = re.compile(r".{32}|\s*(?:[0-9]{1,3}[.:),;\s]\s*)?[\['(]?\S{1,3}[\]')]?$")
LABEL = re.compile(r"\s*(?:deck|deal|cards)\s*[:=]", re.IGNORECASE)
ONE_CARD = re.compile(r"\s*(?:[0-9]{1,3}[.:),;\s]\s*)?[\['(]?([^\s'\])]{1,3})['\])]*")
MOST_PLACED = 8  # The aces of two decks, which a game that starts with them at home need not list.


def card_alone(text: str) -> str:
    match = ONE_CARD.fullmatch(text)
    return match[1] if match and match[1].upper() in ANY_CARDS else ""


def read(lines: Iterator[Line], rules: AnyRules) -> tuple[Diagram, int] | None:
    (number, text), size = next(lines), pack_counts(rules).total()
    text = LABEL.sub("", text, 1) if LABEL.match(text) else text
    if own_dealing(text):
        try:
            return Diagram(deck=read_deck(text), program="ShootMe"), number
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    is_one_line = not card_alone(text)
    if not is_one_line:
        run = list(islice(takewhile(lambda line: card_alone(line[1]), chain([(number, text)], lines)), size))
        number, text = run[-1][0], " ".join(card_alone(text) for _, text in run)
    cards = [ANY_CARDS.get(word.upper()) for word in WORD.findall(spaced_out(text))]
    is_enough = len(cards) >= max(size - MOST_PLACED, rules.columns + 1)
    # Another separator between some of the cards groups them in columns.
    if not (is_enough and all(cards)) or in_groups(spaced_out(text)).count("\n"):
        return None
    return Diagram(deck=list(filter(None, cards)), is_one_line=is_one_line), number
