"""Reasons from a closed set of views, one of which stands for each position that play can reach.

A dealt card stays dealt until it moves. A card that is dealt, or left in the talon, is not home, and nor is
any higher card of its suit: that bounds the cards home where a view forgets the foundations.
"""

from surecell.checker.core.cards import KING, Ints, rank_of, suit_of, zeros
from surecell.checker.core.certificates import MEMBERS_AT_ONCE, spans_of
from surecell.checker.core.closure import Span
from surecell.checker.reasons import Reasons
from surecell.checker.views.game import Views
from surecell.checker.views.view import (
    FIELDS,
    FORGOTTEN,
    MOST_DEALT,
    Start,
    dealt_in,
    height_of,
    playable,
    view_at,
)


def keep_out(heights: Ints, card: int) -> None:
    heights[suit_of(card)] = min(heights[suit_of(card)], rank_of(card) - 1)


def lower_dealt(start: Start, records: Ints, batch: Span, fewest: Ints, heights: Ints) -> int:
    """Lower each column's `fewest` to its dealt cards in these members. Returns the most cards home."""
    most = 0
    for member in range(batch[0], batch[1]):
        view = view_at(records, member)
        for suit in range(4):
            heights[suit] = KING if view.home == FORGOTTEN else height_of(view, suit)
        for column in range(start.rules.columns):
            fewest[column] = min(fewest[column], dealt_in(view.dealt, column))
            for row in range(dealt_in(view.dealt, column)):
                keep_out(heights, start.columns[MOST_DEALT * column + row])
        for place in range(len(start.talon)):
            if (view.left >> place) & 1:
                keep_out(heights, start.talon[place])
        most = max(most, heights[0] + heights[1] + heights[2] + heights[3])
    return most


def reasons_from(game: Views, records: Ints) -> Reasons:
    fewest, total, most = zeros(game.tableau.columns), len(records) // FIELDS, 0
    for column in range(len(fewest)):
        fewest[column] = dealt_in(game.layout.dealt, column)
    for span in spans_of(total, MEMBERS_AT_ONCE):
        game.engine.progress("explaining", span[0], total)
        most = max(most, game.engine.faster(lower_dealt)(game.layout, records, span, fewest, zeros(4)))
    return Reasons(tuple(fewest), most)


def never_shown(game: Views, records: Ints) -> set[int]:
    """The talon's cards that every member has left, and none can reach."""
    places = -1
    for member in range(len(records) // FIELDS):
        view = view_at(records, member)
        places &= view.left & ~playable(game.layout, view)
    return {card for place, card in enumerate(game.layout.talon) if (places >> place) & 1}
