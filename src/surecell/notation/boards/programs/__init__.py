"""Other programs' boards, and decks. Each has one exact reader, which knows it by its own marks."""

import re
from collections.abc import Sequence

from surecell.base.text import Line, without_comment
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.programs import decks, klondike_solver, minimal_klondike, sigoden, solvitaire

# Each has OPENS, which its first line matches, and `read`, which gives the board and its last line.
READERS = (klondike_solver, minimal_klondike, sigoden, solvitaire, decks)
OPENS = re.compile("|".join(reader.OPENS.pattern for reader in READERS), re.IGNORECASE)
MOST_LINES = 450  # Two decks, a card to a line, with blank lines between.


def bare(text: str) -> str:
    """Without a comment, or what a spreadsheet adds. To Solvitaire, ## is a card."""
    text = (
        text
        if "##" in text and re.fullmatch(r"(?:[\s\[\],;]|##|\w{2,3}\b)*+", text)
        else without_comment(text)
    )
    return text.replace('"', "").rstrip(" \t,;")


def board_at(lines: Sequence[Line], index: int, rules: AnyRules) -> tuple[Diagram, int] | None:
    """The board that begins at this line, if one does, and the index of the line after it."""
    first, text = lines[index][0], bare(lines[index][1])
    if not OPENS.match(text):
        return None
    for reader in READERS:
        stripped = ((number, bare(text)) for number, text in lines[index : index + MOST_LINES])
        filled = (line for line in stripped if line[1].strip())
        if reader.OPENS.match(text) and (found := reader.read(filled, rules)):
            end = index + found[1] - first + 1
            # Beside an empty column, all the cards on one line are a column too.
            beside = [text.strip() for _, text in (*lines[max(index - 1, 0) : index], *lines[end : end + 1])]
            return None if found[0].deck and ":" in beside else (found[0], end)
    return None
