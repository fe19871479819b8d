"""A solution as its file has it, before anything is replayed."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from surecell.game.games import Game
from surecell.notation.boards.diagram import Diagram
from surecell.spec.rules import Card, Move, Place

MOST_MOVES = 100_000


class Notation(StrEnum):
    OWN = "Surecell's form"
    JSON = "Surecell's JSON"
    STANDARD = "standard notation"
    FC_SOLVE = "fc-solve's moves"
    POSITIONS = "fc-solve's positions"
    DBM = "fc-solve's dbm output"
    PATSOLVE = "Patsolve's moves"
    HART = "Shirl Hart's moves"
    COUNTED = "Klondike-Solver's moves"
    LETTERED = "lettered piles"
    ARROWS = "lonelybot's moves"
    LABELLED = "sigoden/klondike's moves"


class Short(NamedTuple):
    """A move in standard notation. Which places it names depends on the rules."""

    word: str
    cards: int | None = None
    """How many it takes, where the file says so apart from the word."""


class Named(NamedTuple):
    """A card by name, and the card or the kind of place that it goes to."""

    card: Card
    target: Card | Literal["column", "cell", "home"]


class Between(NamedTuple):
    """A move of Klondike's programs, whose foundations each take one suit: Place("home", suit)."""

    source: Place
    target: Place
    cards: int | None = None
    """How many it takes. None for those that fit."""


@dataclass(frozen=True)
class Turning:
    """A draw; or if the stock is empty a redeal, with which one program also draws."""


class Printed(NamedTuple):
    """A position that the file shows."""

    line: int
    diagram: Diagram


@dataclass(slots=True)
class Written:
    """One move as the file counts them."""

    line: int
    text: str
    what: Move | Short | Named | Between | Turning | None
    """None if only the position after it is shown."""
    cards: tuple[Card, ...] = ()
    """The cards that it says it takes, if it does."""
    number: int | None = None
    after: Printed | None = None


@dataclass
class Entry:
    """One solution of a file, which may hold many."""

    line: int
    game: Game | None = None
    """If it states its rules and its start outright."""
    deal: int | None = None
    cells: int | None = None
    shown: list[Printed] = field(default_factory=list)
    """The positions before the first move."""
    moves: list[Written] = field(default_factory=list)
    notation: Notation | None = None
    by_fc_solve: bool = False
    """It has fc-solve's opening or closing line, so it leaves nothing to autoplay."""
    program: str | None = None
    """Whose letters its moves are in, if the file shows that."""
    remark: str | None = None
    """The error that a skipped line amounts to unless the moves win, since it may be one of them."""
    last_remark: str | None = None
    """The same for any prose under the last move, unless a move above it is illegal."""
