"""What a caller may ask of the solver. Importing this compiles nothing."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from surecell.spec.rules import Position

ORDERS = ("tuned", "random", "fc-solve", "patsolve")
Order = str | Callable[[Position], float]
"""One of ORDERS, or a function that scores a position. The lowest scores are tried first."""


class Forcing(IntEnum):
    """Where the complete search forces safe moves: from the position of this number on. The start is 0."""

    EVERYWHERE = 0
    AFTER_THE_START = 1
    NOWHERE = 1 << 62


class SearchOptions(NamedTuple):
    """How to go about a game."""

    short: bool = False
    exact: bool = False
    order: Order = "tuned"
    seed: int = 0
    hunted: bool = False  # The quick hunts have been tried already.
    salt: int = 0  # For the complete search's hash.
    threads: int = 1  # How many may be used. It changes only the time.
    forcing: Forcing = Forcing.EVERYWHERE
    explains: bool = False  # Of a closed set, the checker is to derive the reasons too.
