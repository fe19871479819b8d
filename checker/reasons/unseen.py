"""A certificate whose start has unseen cards, `??`, and which holds whatever they are.

The missing cards are filled in by a fixed order, and the set is checked as any other is. No rule reads a card
that has not been turned up. So if no play turns up an unseen card, play is the same whichever they are.
"""

import io
from collections import Counter
from collections.abc import Callable

from surecell.checker.core.card_game import CardGame, Question, Reasons
from surecell.checker.core.cards import CARD_NAMES, CARDS, FACE_DOWN
from surecell.checker.core.certificates import PLAIN, Engine
from surecell.checker.core.forms import UNSEEN, Header
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.core.tableau import first_foundation

MARK = "Ab"  # It is read as a card, but is in no true start.

Family = Callable[[Lines, Header, Engine], CardGame]


def as_seen(family: Family, lines: Lines, header: Header) -> CardGame:
    """The game with a MARK for each unseen card. It is only read, never played."""
    return family(lines, header._replace(start=header.start.replace(UNSEEN, MARK)), PLAIN)


def filled_in(family: Family, lines: Lines, header: Header, engine: Engine) -> CardGame:
    """With the missing cards in the line's order, the lowest first. That may still be no true start."""
    seen, start = as_seen(family, lines, header), header.start
    for card in sorted((Counter(seen.pack) - Counter(seen.cards_of(seen.start))).elements()):
        start = start.replace(UNSEEN, CARD_NAMES[card], 1)
    game = family(lines, header._replace(start=start.replace(UNSEEN, MARK)), engine)
    game.header = header
    return game


def require_start(game: CardGame, question: Question) -> None:
    """The question may name a card where the file has an unseen one, but not the other way about."""
    if question.start is not None:
        stated, asked = game.header.start.split(), question.start.split()
        if len(stated) == len(asked):
            asked = [own if hides(own, word) else word for own, word in zip(stated, asked, strict=True)]
        question = question._replace(start=" ".join(asked).replace(UNSEEN, MARK))
    as_seen(type(game), Lines(io.BytesIO()), game.header).require_start(question)


def hides(own: str, word: str) -> bool:
    return UNSEEN in own and any(word == own.replace(UNSEEN, name) for name in CARDS)


def require_never_turned(game: CardGame, reasons: Reasons, never_shown: Callable[[], set[int]]) -> None:
    """`never_shown` gives the cards outside the columns of which no copy is ever turned up there."""
    seen, elsewhere = as_seen(type(game), Lines(io.BytesIO()), game.header), set()
    for place in range(len(game.start)):
        cards = zip(seen.cards_at(seen.start, place), game.cards_at(game.start, place), strict=True)
        for row, (mark, card) in enumerate(cards):
            if mark % FACE_DOWN != CARDS[MARK]:
                continue
            if place >= first_foundation(game.tableau) + game.foundations:
                elsewhere.add(card)
            elif mark < FACE_DOWN:
                raise RejectedError("the start has an unseen card face up")
            elif reasons.unmoved[place] <= row + 1:  # The card on it must never move.
                raise RejectedError(f"the set lets an unseen card of column {place + 1} be turned up")
    if elsewhere and not elsewhere <= never_shown():
        raise RejectedError("the set lets an unseen card outside the columns be turned up")
