"""MinimalKlondike's board: lettered piles in fields three wide, with a plus before a face-up card."""

import re
from collections.abc import Iterator
from itertools import takewhile

from surecell.base.errors import InputError
from surecell.base.text import Line
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import add_column, cards_named
from surecell.notation.cards import CARD, read_card
from surecell.spec.patience import STOCK, WASTE

OPENS = re.compile(r"\s*A +B +C +D +E$", re.IGNORECASE)
COLUMNS = re.compile(r"\s*F +G +H +I +J +K +L", re.IGNORECASE)
FIELD = re.compile(rf"\+?(?:{CARD}|\?\?)", re.IGNORECASE)


def fields_of(line: Line, letters: str) -> dict[int, str]:
    """By the number of the column's letter that each ends under."""
    ends = [letter.end() for letter in re.finditer(r"\S", letters)]
    fields = {field.end(): field[0] for field in FIELD.finditer(line[1])}
    if not fields.keys() <= set(ends):
        raise InputError(f"line {line[0]}: the cards do not stand under the letters F to L; keep the blanks")
    return {ends.index(end): name for end, name in fields.items()}


def read(lines: Iterator[Line], rules: AnyRules) -> tuple[Diagram, int] | None:
    _, tops = next(lines), next(lines, (0, ""))
    number, letters = tops if COLUMNS.fullmatch(tops[1]) else next(lines, (0, ""))
    if not COLUMNS.fullmatch(letters):
        return None
    rest = list(takewhile(lambda line: not FIELD.sub("", line[1]).strip(), lines))
    columns: list[list[str]] = [[] for _ in range(7)]
    talon: list[str] = []
    spacing = rest[0][0] - number if rest else 1
    for line in rest:
        # No card of the first column is ever face down, so that shows the stock even if the gap was lost.
        if talon or line[0] > number + spacing or re.match(r" ?[^\s+]", line[1]):
            talon += FIELD.findall(line[1])
        else:
            for column, name in fields_of(line, letters).items():
                columns[column].append(name[1:] if name[0] == "+" else f"<{name}>")
        number = line[0]
    diagram = Diagram(says_columns=True, is_explicit=True, has_home=True, program="MinimalKlondike")
    for column, names in enumerate(columns, 1):
        add_column(diagram, names, f"column {column}")
    waste, place = [name[1:] for name in reversed(talon) if name[0] == "+"], f"line {tops[0]}"
    for field, name in ({} if tops[1] is letters else fields_of(tops, letters)).items():
        if field:
            diagram.put_home(read_card(name.lstrip("+"), place), place)
        else:
            waste.append(name.lstrip("+"))
    diagram.put_in_pile(
        STOCK, cards_named([name for name in talon if name[0] != "+"][::-1], "stock"), "stock"
    )
    diagram.put_in_pile(WASTE, cards_named(waste, "waste"), "waste")
    return diagram, number
