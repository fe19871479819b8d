"""What an author writes."""

from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

Position = TypeVar("Position", bound=Hashable)


class Puzzle(Protocol[Position]):
    """The rules of a puzzle, as a class whose instance is one level. It need not inherit from this one.

    A position is an immutable value, such as a tuple, that holds all that a move can change.
    Four more methods are optional:

    - `score(position) -> float`: the lowest scores are tried first.
    - `show(position) -> str`: a drawing for players.
    - `canonical(position) -> position`: the one that stands for all that are the same by symmetry.
    - `plug_in() -> PlugIn`: the rules again, to be compiled. It is never inherited.
    """

    name: str
    """One word, by which solutions and certificates name the puzzle."""

    def __init__(self, level: str) -> None:
        """Read a level file's text. Raises ValueError if it is not a level."""

    def start(self) -> Position:
        """The level's first position."""

    def moves(self, position: Position, /) -> Iterable[tuple[str, Position]]:
        """Every legal move: its name, and the position that it leads to."""

    def won(self, position: Position, /) -> bool:
        """Is the puzzle solved here?"""

    def encode(self, position: Position, /) -> str:
        """Text that equal positions share, and no others."""
