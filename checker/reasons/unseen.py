"""A certificate whose start has unseen cards, `??`, and which holds whatever they are.

The missing cards are filled in by a fixed order, and the set is checked as any other is. No rule reads a card
that has not been turned up. So if no play turns up an unseen card, play is the same whichever they are.
"""

from collections import Counter

from surecell.checker.core.card_game import Question
from surecell.checker.core.cards import CARD_NAMES, CARDS, FACE_DOWN, Ints
from surecell.checker.core.certificates import PLAIN, Engine
from surecell.checker.core.forms import Header
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.patience import game as known
from surecell.checker.reasons import positions, views
from surecell.checker.reasons.deriving import reasons_from
from surecell.checker.views import game as known_views

UNSEEN = "??"
MARK = "Ab"  # It is read as a card, but is in no true start.


class Patience(known.Patience):
    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        """The missing cards go in the line's order, the lowest first. That may still be no true start."""
        start = header.start
        # With a MARK for each unseen card. It is only read, never played.
        self.seen = seen = known.Patience(lines, header._replace(start=start.replace(UNSEEN, MARK)), PLAIN)
        for card in sorted((Counter(seen.pack) - Counter(seen.cards_of(seen.start))).elements()):
            start = start.replace(UNSEEN, CARD_NAMES[card], 1)
        super().__init__(lines, header._replace(start=start.replace(UNSEEN, MARK)), engine)
        self.header, self.proviso = header, ", whatever the unseen cards are, as no play turns one up"

    def require_start(self, question: Question) -> None:
        """The question may name a card where the file has an unseen one, but not the other way about."""
        if question.start is not None:
            stated, asked = self.header.start.split(), question.start.split()
            if len(stated) == len(asked):
                asked = [own if hides(own, word) else word for own, word in zip(stated, asked, strict=True)]
            question = question._replace(start=" ".join(asked).replace(UNSEEN, MARK))
        self.seen.require_start(question)

    def require_closed(self, records: Ints, question: Question) -> int:
        size, elsewhere = super().require_closed(records, question), set()
        unmoved = reasons_from(self, records).unmoved
        for place in range(len(self.start)):
            cards = zip(
                self.seen.cards_at(self.seen.start, place), self.cards_at(self.start, place), strict=True
            )
            for row, (mark, card) in enumerate(cards):
                if mark % FACE_DOWN != CARDS[MARK]:
                    continue
                if place >= self.homes.stop:
                    elsewhere.add(card)
                elif mark < FACE_DOWN:
                    raise RejectedError("the start has an unseen card face up")
                elif unmoved[place] <= row + 1:  # The card on it must never move.
                    raise RejectedError(f"the set lets an unseen card of column {place + 1} be turned up")
        if elsewhere and not elsewhere <= self.never_shown(records):
            raise RejectedError("the set lets an unseen card outside the columns be turned up")
        return size

    def never_shown(self, records: Ints) -> set[int]:
        """The cards outside the columns of which no copy is ever turned up there."""
        return positions.never_shown(self, records)


class Views(Patience, known_views.Views):
    def never_shown(self, records: Ints) -> set[int]:
        return views.never_shown(self, records)


def hides(own: str, word: str) -> bool:
    return UNSEEN in own and any(word == own.replace(UNSEEN, name) for name in CARDS)
