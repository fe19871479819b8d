"""From a win of the counting view to the real moves that it stands for."""

from itertools import pairwise

from surecell.kernels.bits import lowest_bit
from surecell.solver.klondike.keys import (
    DEALT,
    HOME_BITS,
    HOME_SHIFT,
    LEFT_SHIFT,
    PLACES,
    child_suits,
    fillers,
    height_of,
)
from surecell.solver.patience.lines import with_fewest_turns
from surecell.solver.patience.macros import WASTE_SIZE
from surecell.solver.patience.rows import COUNT, TARGET
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import Card
from surecell.spec.views import talon


class Layout:
    """The real columns, and the moves made so far, numbered as the patiences' solver numbers them.

    Each method may count on what the view has promised: that the cards fit.
    """

    def __init__(self, rules: PatienceRules, start: PatiencePosition) -> None:
        self.child_suits, self.fillers = child_suits(rules), fillers(rules)
        self.columns, self.hidden = [list(column) for column in start.columns], list(start.hidden)
        self.first_foundation, self.waste = rules.columns, rules.columns + 5
        self.moves: list[int] = []

    def parent_of(self, card: Card) -> int | None:
        """A column that ends in a card on which this one builds."""
        for number, column in enumerate(self.columns):
            if (
                column
                and column[-1].rank == card.rank + 1
                and self.child_suits[column[-1].suit] >> card.suit & 1
            ):
                return number
        return None

    def place_for(self, card: Card) -> int:
        """A column that takes the card, emptied for it if need be."""
        if (parent := self.parent_of(card)) is not None:
            return parent
        if [] in self.columns:
            return self.columns.index([])
        for number, column in enumerate(self.columns):
            if (
                not self.hidden[number]
                and column[0] in self.fillers
                and self.parent_of(column[0]) is not None
            ):
                self.build(column[0])
                return number
        raise AssertionError(f"the view promised a place for {card}")

    def column_of(self, card: Card) -> int:
        for number, column in enumerate(self.columns):
            if card in column:
                return number
        raise AssertionError(f"the view promised {card} in a column")

    def take(self, card: Card, target: int) -> list[Card]:
        """The card and all that lies on it."""
        column = self.columns[source := self.column_of(card)]
        row = column.index(card)
        cards, column[row:] = column[row:], []
        self.hidden[source] = min(self.hidden[source], max(row - 1, 0))
        self.moves.append(source + TARGET * target + COUNT * len(cards))
        return cards

    def build(self, card: Card) -> None:
        """From a column, which may be the very one that is moved to make room."""
        target = self.place_for(card)
        self.columns[target] += self.take(card, target)

    def send_home(self, card: Card) -> None:
        """From a column."""
        column = self.columns[self.column_of(card)]
        if column[-1] != card:
            self.build(column[column.index(card) + 1])
        self.take(card, self.first_foundation + card.suit)

    def bring(self, source: int, card: Card, goes_home: bool, waste_size: int = 0) -> None:
        """From the waste or a foundation."""
        target = self.first_foundation + card.suit if goes_home else self.place_for(card)
        if not goes_home:
            self.columns[target].append(card)
        self.moves.append(source + TARGET * target + COUNT + WASTE_SIZE * waste_size)


def real_line(rules: PatienceRules, start: PatiencePosition, keys: list[int], wins: bool = True) -> list[int]:
    """The basic moves of a line, given each counting view's key. If it `wins`, all cards then go home."""
    layout, cards = Layout(rules, start), talon(start)
    for before, after in pairwise(keys):
        changed = before ^ after
        if changed & DEALT:
            column = lowest_bit(changed) // 3
            card = start.columns[column][(before >> 3 * column) % 8 - 1]
            if changed & HOME_BITS:
                layout.send_home(card)
            else:
                layout.build(card)
        elif taken := (changed >> LEFT_SHIFT) & PLACES:
            waste_size = ((before >> LEFT_SHIFT) % (2 * taken)).bit_count()
            layout.bring(layout.waste, cards[lowest_bit(taken)], changed & HOME_BITS != 0, waste_size)
        else:
            suit = lowest_bit(changed >> HOME_SHIFT) // 4
            card = Card(height_of(max(before, after), suit), suit)
            if after > before:
                layout.send_home(card)
            else:
                layout.bring(layout.first_foundation + suit, card, False)
    # Only runs remain, so nothing lies on a card of the lowest rank.
    runs = layout.columns if wins else []
    for card, source in sorted((card, at) for at, column in enumerate(runs) for card in column):
        layout.moves.append(source + TARGET * (layout.first_foundation + card.suit) + COUNT)
    return with_fewest_turns(rules, start, layout.moves)
