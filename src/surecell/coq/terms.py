"""Surecell's values, written in the words of proofs/coq."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from surecell.game.games import Game, as_freecell
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Build, Card, EmptyColumn, Position, Rules, SequenceMove, canonical

RANKS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()  # noqa: SIM905
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
SETTINGS = {
    Build.ALTERNATE_COLOUR: "AlternateColour",
    Build.SUIT: "BySuit",
    Build.RANK: "ByRank",
    EmptyColumn.ANY: "AnyCard",
    EmptyColumn.KINGS: "KingsOnly",
    EmptyColumn.NONE: "NoCard",
    SequenceMove.LIMITED: "Limited",
    SequenceMove.UNLIMITED: "Unlimited",
}
STANDARD_TERM = "standard"
LONGEST_LIST = 200  # Coq reads a list by recursion, so a long one overflows its stack.


class Draft(NamedTuple):
    """The parts of a Coq file with one theorem."""

    libraries: str
    definitions: list[str]
    name: str
    statement: str
    soundness: str
    """The theorem that reduces the statement to a run of a checker."""


def rules_term(rules: Rules) -> str:
    """The numbers of cells and columns are not in it: Coq reads them from the position."""
    if replace(rules, columns=STANDARD.columns, cells=STANDARD.cells) == STANDARD:
        return STANDARD_TERM
    return (
        f"(Settings {SETTINGS[rules.build]} {SETTINGS[rules.empty_column]} {SETTINGS[rules.sequence_move]})"
    )


def list_term(items: Iterable[str], separator: str = "; ") -> str:
    return f"[{separator.join(items)}]"


def lists_term(items: Iterable[str]) -> str:
    """A list of short lists, with an item on each line."""
    every = list(items)
    lists = (every[first : first + LONGEST_LIST] for first in range(0, len(every), LONGEST_LIST))
    return list_term((list_term(each, ";\n    ") for each in lists), ";\n   ")


def card_term(card: Card) -> str:
    return f"Card {RANKS[card.rank - 1]} {SUITS[card.suit]}"


def foundations_term(home: tuple[int, ...]) -> str:
    return f"(Foundations {' '.join(map(str, home))})"


def position_term(position: Position) -> str:
    cells = list_term(f"Some ({card_term(card)})" if card else "None" for card in position.cells)
    columns = (list_term(map(card_term, reversed(column))) for column in position.columns)
    home = foundations_term(position.home)
    return "\n  ".join([f"Position {home}", cells, list_term(columns, ";\n   ")])


def classes_term(blind: tuple[str, ...]) -> str:
    """`blind` has names such as "7r"."""
    if len(blind) == 2 * len(RANKS):
        return "all_classes"
    pairs = (f"({RANKS['A23456789TJQK'.index(name[0])]}, {str(name[1] == 'r').lower()})" for name in blind)
    return f"listed {list_term(pairs)}"


def microsoft_number(game: Game) -> int | None:
    """The game's number, if `ms_deal` gives its start. A certificate may have the columns in any order."""
    rules, start = as_freecell(game, "Coq")
    if game.deal is None or game.deal < 1 or game.rules.columns != STANDARD.columns:
        return None
    return game.deal if canonical(deal(game.deal, rules)) == canonical(start) else None
