"""Solutions as fc-solve prints them, trailing blanks included."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from surecell.game.play import AnyPosition, AnyRules, apply_move, cards_at
from surecell.notation.writing.standard import short_word
from surecell.spec.rules import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    HOME,
    SPADES,
    Card,
    Move,
    Place,
)

BANNER = "-=-=-=-=-=-=-=-=-=-=-=-\n\n"
SEPARATOR = "\n====================\n\n"
SOLVED = "This game is solveable.\n"


@dataclass(frozen=True, kw_only=True)
class Style:
    """What fc-solve's output flags choose. The defaults are its own."""

    positions: bool = True
    moves: bool = False
    by_columns: bool = False
    ten: Literal["10", "T"] = "10"
    notation: Literal["verbose", "short", "counted"] = "verbose"

    def rank(self, rank: int) -> str:
        return self.ten if rank == 10 else "0A23456789TJQK"[rank]

    def card(self, card: Card | None) -> str:
        return "" if card is None else self.rank(card.rank) + "CDHS"[card.suit]

    def row(self, cards: Iterable[Card | None]) -> str:
        return "".join(f"{self.card(card):>3} " for card in cards)


def position_text(position: AnyPosition, style: Style) -> str:
    order = (HEARTS, CLUBS, DIAMONDS, SPADES)
    homes = [
        " ".join(f"{'CDHS'[suit]}-{style.rank(position.home[first + suit])}" for suit in order)
        for first in range(0, len(position.home), 4)
    ]
    if style.by_columns:
        lines = [f"Foundations: {' '.join(homes)} ", "Freecells:" + (" " + style.row(position.cells))[:-1]]
        lines += [": " + " ".join(map(style.card, column)) for column in position.columns]
    else:
        lines, rows = [], [position.cells[first : first + 4] for first in range(0, len(position.cells), 4)]
        for cells, home in zip_longest(rows, homes, fillvalue=()):
            lines.append(f"{style.row(cells):24}{home}" if home else style.row(cells))
            lines += ["--- " * len(cells)] if cells else []
        lines += ["", "", " -- " * len(position.columns), *map(style.row, zip_longest(*position.columns))]
    return "".join(f"{line}\n" for line in lines)


def move_text(rules: AnyRules, position: AnyPosition, move: Move, style: Style) -> str:
    def place(at: Place) -> str:
        kind = "stack" if at.kind == "column" else "freecell"
        return "the foundations" if at == HOME else f"{kind} {at.number}"

    if move.target == HOME and move.count > 1:  # Here even its short form counts from 0.
        verbose = f"Move the sequence on top of Stack {move.source.number} to the foundations"
        return verbose if style.notation == "verbose" else f"{move.source.number}h "
    if style.notation == "verbose":
        cards = f"{move.count} cards" if move.source.kind == move.target.kind == "column" else "a card"
        return f"Move {cards} from {place(move.source)} to {place(move.target)}"
    is_counted = style.notation == "counted" and move.count > 1 and not cards_at(position, move.target)
    return short_word(rules, move, is_counted) + " "


def solution_text(rules: AnyRules, start: AnyPosition, moves: Sequence[Move], style: Style) -> str:
    """From the opening line up to the verdict, which is left out."""
    return BANNER + "".join(steps(rules, start, moves, style))


def steps(rules: AnyRules, position: AnyPosition, moves: Sequence[Move], style: Style) -> Iterator[str]:
    is_short = style.notation != "verbose"
    if style.positions:
        yield f"{position_text(position, style)}\n{SEPARATOR}"
    for number, move in enumerate(moves, 1):
        text = move_text(rules, position, move, style)
        position = apply_move(rules, position, move)
        if style.positions:
            yield f"{'Move: ' if is_short else ''}{text}\n\n" if style.moves else ""
            yield f"{position_text(position, style)}\n{SEPARATOR}"
        elif is_short:
            yield text + ("" if number % 10 else "\n")
        else:
            yield f"{text}\n{SEPARATOR}"
    if is_short and not style.positions:
        yield "\n\n"


def counts_text(states: int) -> str:
    return f"Total number of states checked is {states}.\nThis scan generated {states} states.\n"
