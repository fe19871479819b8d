"""What a solver hands back. It is a claim until the checker has accepted it."""

from collections.abc import Callable
from typing import NamedTuple

from surecell.spec.blind import CardClass
from surecell.spec.rules import Move


class Win(NamedTuple):
    moves: list[Move]


class Closure(NamedTuple):
    """Every position that the search reaches with these blind classes, as a binary certificate's steps."""

    blind: frozenset[CardClass]
    steps: bytes


class ClosedViews(NamedTuple):
    """The members of a certificate of Klondike's views, as its binary form has them."""

    members: bytes


def repaired(opening: list[int], hunt_after: Callable[[int], list[int] | None]) -> list[int] | None:
    """A real win that begins as a blind one does. The opening is the hard part, and it is often sound.

    `opening` is the moves before the first cheat, and `hunt_after` looks for a win after so many of them.
    """
    for kept in sorted({len(opening) * eighths // 8 for eighths in range(1, 9)}, reverse=True):
        if rest := hunt_after(kept):
            return opening[:kept] + rest
    return None
