"""A certificate of views holds if it covers the start, no member is won, and it covers every move's end."""

from array import array
from itertools import pairwise

from surecell.checker.core.card_game import Question
from surecell.checker.core.cards import FACE_DOWN, Ints, zeros
from surecell.checker.core.certificates import MEMBERS_AT_ONCE, PLAIN, Engine, spans_of
from surecell.checker.core.closure import CLOSED, VACANT, WON, Span
from surecell.checker.core.forms import BINARY, PATIENCE_SETTINGS, Header
from surecell.checker.core.reading import Lines, RejectedError, UnreadableError
from surecell.checker.core.tableau import builds_on
from surecell.checker.patience import rules as patience
from surecell.checker.patience.game import Patience
from surecell.checker.views import closure, files
from surecell.checker.views.closure import MOST_ALIKE, MOST_KINDS, Members
from surecell.checker.views.fitting import new_pass
from surecell.checker.views.moves import MOST_MOVES
from surecell.checker.views.view import (
    FIELDS,
    LONGEST_TALON,
    MOST_COLUMNS,
    MOST_DEALT,
    Start,
    View,
    dealt_count,
    view_at,
    with_talon,
)

# Every setting, with the values that views cover. One that is added to the files is refused until it is here.
COVERED = {
    "columns": [str(number) for number in range(1, MOST_COLUMNS + 1)],
    "cells": ["0"],
    "build": ["alternate-colour", "suit", "rank"],
    "empty-column": ["any", "kings", "none"],
    "sequence-move": ["unlimited"],
    "decks": ["1"],
    "stock": [stock for stock in PATIENCE_SETTINGS["stock"] if stock.startswith("draw-")],
    "foundations": ["stay", "worry-back"],
    "passes": PATIENCE_SETTINGS["passes"],
    "deal-when": ["always"],
    "reserve": ["0"],
    "refill": ["none"],
    "base": ["1"],
    "ranks": ["13"],
    "suits": ["4"],
}
UNREADABLE = {
    closure.SPARE_BIT: "has a bit set that stands for nothing in this game",
    closure.OVER_A_KING: "has a foundation of over 13 cards",
    closure.TOO_MANY_PASSES: "has more passes left than the start has",
    closure.TOO_MANY_KINDS: f"is of a new kind, and a certificate has at most {MOST_KINDS}",
    closure.TOO_MANY_ALIKE: f"is one of over {MOST_ALIKE} that differ only in reachable cards and passes",
}
INVALID = {
    closure.TOO_MANY_DEALT: "has more dealt cards in a column than the start has",
    closure.HOME_AND_NOT: "has a card home that is also dealt, or left in the talon",
}


class Views(Patience):
    """`Question.every_first_move` is always met: nothing is forced, so all that play reaches is covered."""

    layout: Start
    first_view: View  # The counting view of the start.

    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        super().__init__(lines, header, PLAIN)  # The loops over positions are never run.
        self.engine = engine

    def require_sound_claim(self, question: Question) -> None:
        """Also lays out the start, which only such a game allows."""
        for name, value in self.header.settings.items():
            if value not in COVERED.get(name, ()):
                raise RejectedError(f"views do not cover a game with {name}={value}")
        columns, dealt = zeros(MOST_DEALT * MOST_COLUMNS), 0
        for column in range(self.tableau.columns):
            cards = self.dealt_cards(column)
            for row, card in enumerate(cards):
                columns[MOST_DEALT * column + row] = card
            dealt |= dealt_count(self.tableau, columns[MOST_DEALT * column], len(cards)) << 3 * column
        waste = self.cards_at(self.start, patience.waste(self.rules))
        talon = array("i", waste + self.cards_at(self.start, patience.stock(self.rules))[::-1])
        if len(talon) > LONGEST_TALON:
            raise RejectedError(f"views do not cover a start with over {LONGEST_TALON} cards in its talon")
        passes = self.rules.passes - self.start[patience.extra(self.rules)] if self.rules.passes else 0
        worry_back = self.rules.foundations == patience.WORRY_BACK
        self.layout = Start(self.tableau, self.rules.drawn, worry_back, columns, dealt, talon, passes)
        home = sum(self.start[patience.first_foundation(self.rules) + suit] << 4 * suit for suit in range(4))
        left = (1 << len(talon)) - 1
        self.first_view = with_talon(self.layout, View(home, dealt, 0, 0, 0, 0), left, len(waste), passes)

    def dealt_cards(self, column: int) -> list[int]:
        """Those face down, and the first face up."""
        cards = self.cards_at(self.start, column)
        hidden = sum(card >= FACE_DOWN for card in cards)
        uncovered = f"views do not cover a start whose column {column + 1} has"
        if hidden >= MOST_DEALT:
            raise RejectedError(f"{uncovered} over {MOST_DEALT - 1} cards face down")
        if not all(builds_on(self.tableau, card, parent) for parent, card in pairwise(cards[hidden:])):
            raise RejectedError(f"{uncovered} face-up cards that are not a run")
        return [card % FACE_DOWN for card in cards[: hidden + 1]]

    def own_records(self, lines: Lines) -> Ints:
        if self.header.form.startswith(BINARY):
            return files.binary_records(lines, self.engine.progress)
        records, self.line_numbers = files.text_records(lines, self.layout, self.engine.progress)
        return records

    def require_closed(self, records: Ints, question: Question) -> int:
        total, distinct = len(records) // FIELDS, 0
        members = Members(records, array("i", [VACANT]) * (2 * total + 1), array("q", [VACANT]) * MOST_KINDS)
        index_members, find_gap = map(self.engine.faster, (closure.index_members, closure.find_gap))
        spans = spans_of(total, MEMBERS_AT_ONCE)
        for span in spans:
            self.engine.progress("indexing", span[0], total)
            member, fault, new = index_members(self.layout, members, span)
            if fault in UNREADABLE:
                raise UnreadableError(f"{self.name_of(member)} {UNREADABLE[fault]}")
            if fault != closure.SOUND:
                raise RejectedError(f"{self.in_full(records, member)} {INVALID[fault]}")
            distinct += new
        if not closure.is_covered(self.layout, members, self.first_view):
            raise RejectedError(
                f"no member covers the start ({files.view_line(self.layout, self.first_view)})"
            )

        def gap_in(span: Span) -> tuple[int, int, Ints]:
            afters = zeros(
                FIELDS * MOST_MOVES
            )  # Calls may run at once, so they share nothing that they write.
            member, move = find_gap(self.layout, members, new_pass(), afters, span)
            return member, move, afters

        for span, (member, move, afters) in zip(spans, self.engine.each(gap_in, spans), strict=True):
            self.engine.progress("checking", span[0], total)
            if move == WON:
                raise RejectedError(f"{self.in_full(records, member)} is won")
            if move != CLOSED:
                after = files.view_line(self.layout, view_at(afters, move))
                where = self.in_full(records, member)
                raise RejectedError(f"from {where}, a move leads to a view that no member covers ({after})")
        return distinct

    def name_of(self, member: int) -> str:
        return f"member {member + 1}" + (f" at line {self.line_numbers[member]}" if self.line_numbers else "")

    def in_full(self, records: Ints, member: int) -> str:
        return f"{self.name_of(member)} ({files.view_line(self.layout, view_at(records, member))})"
