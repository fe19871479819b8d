"""What a hunt's cost is a weighted sum of. weights.json has each family's weights, and leaves out a 0.

A card is *loose* if it lies on a card that is face down or is no parent of it.
"""

from typing import NamedTuple


class Features(NamedTuple):
    out: int  # Cards that are not home.
    loose: int
    loose_squared: int  # By column.
    hidden: int
    hidden_squared: int
    off_suit: int  # Cards on a parent of another suit.
    loose_over_lower: int  # Loose cards with a lower one somewhere beneath.
    over_lower: int  # Any cards so.
    over_own_suit: int  # Cards with a lower one of their suit beneath.
    over_parent: int  # Loose cards with a parent beneath.
    burial: int  # For each loose card, a sixteenth of how far all beneath it are from being kings.
    loose_rank: int  # A quarter of the ranks of loose cards,
    foot_rank: int  # of how far the columns' first cards are from being kings,
    top_rank: int  # of the ranks of their last cards,
    cell_rank: int  # of those in cells,
    talon_rank: int  # and of those in the talon.
    empty: int
    any_empty: int
    in_cells: int
    in_cells_squared: int  # A quarter of that.
    talon: int
    next_near: int  # For the cards that are next on a foundation, how near they are to the end of a column.
    soon_near: int  # The same for the cards after those.
    parents_near: int  # And for the parents that would take a card in a cell, or a column's last run.
    uneven: int  # The highest foundation less the lowest.
    unsorted: int  # Columns with a loose card,
    covering: int  # and the built cards in them.
    size_squared: int  # A quarter of the squares of their lengths.
    low_pile: int  # In the other columns, a sixteenth of their length times how far the foot is from a king.
    shortest: int  # The cards in the shortest column that is not empty.
    two_empty: int
    next_on_top: int  # Columns whose last card could go home,
    parents_on_top: int  # or would take another's last run.
    tops: int  # Different cards at the ends of the columns.
    buried_twice: int  # Cards of which both copies are under a loose card or in the waste.
    reserve: int  # Its cards, which `talon` and `talon_rank` count too.
    reserve_rank: int
    reserve_next: int  # Its playable cards that could go home.
    reserve_parents: int  # As `parents_near`, for its playable cards.
    # How many cards could go home if nothing were in the way of
    chain_near: int  # each column's last run and the other playable cards,
    chain_third: int  # or their last three runs, and three cards of the waste,
    chain_coming: int  # or two runs, those three, and the next eight of the stock,
    chain_stock: int  # or two runs, those three, and all the stock,
    chain_all: int  # or four runs, those three, and all the stock.
    # A waste that is not turned again is one more column to clear.
    waste_over_lower: int
    waste_over_own_suit: int
    waste_over_parent: int
    waste_burial: int  # A sixty-fourth.
    waste_low: int  # A sixteenth of the squares of how far its cards are from being kings.
    waste_unwinds: int  # Cards that lie on one which could be built on them.
    waste_twins: int  # Cards whose other copy lies beneath.
    waste_parents: int  # As `parents_near`, for its playable card.
    coming_parents: int  # Playable cards on which one of the stock's next four would go.
    coming_wanted: int  # Parents for the columns' last runs among its next eight.
    length: int  # Moves so far.
    noise: int


FEATURES = Features._fields
AT = Features(*range(len(FEATURES)))  # Where each has its weight. Numba 0.61 takes no IntEnum for an index.

# The long games weigh none of these, and are spared the work: a word after the weights says if any is used.
FINE = FEATURES[AT.unsorted : AT.length]
HAS_FINE = len(FEATURES)
