"""What both advisers give."""

from typing import NamedTuple

from surecell.spec.rules import Move

MOST_PLANS = 4


class Plan(NamedTuple):
    """Moves that end by turning up an unseen card, or else by winning. So advice never leads in a circle."""

    moves: tuple[Move, ...]
    chance: float
    """An estimate of how often the game is then won, over the ways in which the unseen cards may lie."""
