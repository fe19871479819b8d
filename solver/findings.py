"""What a solver hands back. It is a claim until the checker has accepted it."""

from typing import NamedTuple

from surecell.spec.blind import CardClass
from surecell.spec.rules import Move


class Win(NamedTuple):
    moves: list[Move]


class Closure(NamedTuple):
    """Every position that the search reaches with these blind classes, as a binary certificate's steps."""

    blind: frozenset[CardClass]
    steps: bytes
