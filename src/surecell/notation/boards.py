"""Boards in fc-solve's form: one column a line, from its buried card to its playable one."""

import re

from surecell.errors import InputError
from surecell.spec.lines import CARD_BY_NAME
from surecell.spec.rules import DECK, STANDARD, SUITS, Card, Position, Rules

LARGEST_BOARD = 100_000
FOUNDATIONS = re.compile(r"(?:foundations?|founds?|decks?):(.*)", re.IGNORECASE)
CELLS = re.compile(r"(?:freecells?|fc):(.*)", re.IGNORECASE)


def write_board(position: Position) -> str:
    lines = []
    if any(position.home):
        piles = (f"{'CDHS'[suit]}-{'0A23456789TJQK'[position.home[suit]]}" for suit in SUITS)
        lines.append(f"Foundations: {' '.join(piles)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(card or '-') for card in position.cells)}")
    lines += [" ".join(map(str, column)) or ":" for column in position.columns]
    return "".join(f"{line}\n" for line in lines)


def read_card(word: str, line: int) -> Card:
    name = re.sub("^1", "A", word.upper().strip("<>").replace("10", "T"))
    if name not in CARD_BY_NAME:
        raise InputError(f"line {line}: {word[:20]!r} is not a card")
    return CARD_BY_NAME[name]


def read_board(text: str, rules: Rules = STANDARD) -> Position:
    """The position that a board shows. Raises InputError, naming the line, if it is not one."""
    home, cells, columns = [0] * 4, [], []
    lines_of: dict[Card, list[int]] = {card: [] for card in DECK}
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        line = line.strip()
        if match := FOUNDATIONS.fullmatch(line):
            cards = []
            for word in match[1].split():
                if not re.fullmatch("[CDHS]-(10|[0-9ATJQK])", word.upper()):
                    raise InputError(f"line {number}: {word[:20]!r} is not a foundation such as H-4")
                if word[2:] != "0":
                    top = read_card(word[2:] + word[0], number)
                    home[top.suit] = top.rank
                    cards += [Card(rank, top.suit) for rank in range(1, top.rank + 1)]
        elif match := CELLS.fullmatch(line):
            cells += [None if word in "-*" else read_card(word, number) for word in match[1].split()]
            cards = [read_card(word, number) for word in match[1].split() if word not in "-*"]
            if any(cells[rules.cells :]):
                raise InputError(f"line {number}: a card lies beyond the {rules.cells} cells of the rules")
        else:
            cards = [read_card(word, number) for word in line.removeprefix(":").split()]
            columns.append(tuple(cards))
        for card in cards:
            lines_of[card].append(number)
    if not any(lines_of.values()):
        raise InputError("line 1: the board has no cards")
    faults = [f"{card} twice (lines {at[0]} and {at[1]})" for card, at in lines_of.items() if len(at) > 1]
    faults += [f"{card} missing" for card, at in lines_of.items() if not at]
    if faults:
        raise InputError(", ".join(faults[:8]) + (", and more" if len(faults) > 8 else ""))
    while len(columns) > rules.columns and not columns[-1]:
        columns.pop()
    if len(columns) != rules.columns:
        raise InputError(f"the board has {len(columns)} columns, but the rules have {rules.columns}")
    return Position(tuple(home), (*cells, *[None] * rules.cells)[: rules.cells], tuple(columns))
