"""A position laid out as on screen."""

from itertools import zip_longest

from rich.text import Text

from surecell.game.play import AnyPosition
from surecell.spec.rules import SUITS, Card, is_red


def draw_board(position: AnyPosition) -> Text:
    """The cells and the foundations, then the numbered columns with their playable cards lowest.

    A rich console prints the red suits in red on a terminal; `str` gives the plain text.
    """
    home = [Card(count, suit) if count else None for suit, count in zip(SUITS, position.home, strict=True)]
    cells = Text.assemble("cells ", row_of(position.cells, "--"), "    ") if position.cells else ""
    lines = [Text.assemble(cells, "home ", row_of(home, "--")), Text()]
    lines.append(Text("  ".join(f"{number + 1:2}" for number in range(len(position.columns))), "dim"))
    for depth, cards in enumerate(zip_longest(*position.columns, [None])):
        lines.append(row_of(cards[:-1], "  " if depth else "--"))
    for line in lines:
        line.rstrip()
    return Text("\n", no_wrap=True).join(lines)


def row_of(cards: "list[Card | None] | tuple[Card | None, ...]", gap: str) -> Text:
    # Black suits keep the terminal's own colour, which shows on any background.
    return Text("  ").join(
        Text(gap, "dim") if card is None else Text(str(card), "bold red" if is_red(card) else "bold")
        for card in cards
    )
