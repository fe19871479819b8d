"""Positions that play reaches in each preset, and the forms in which people and programs write them."""

import json
import random
import re
from itertools import zip_longest

from surecell import PRESETS, Card, Position, apply_move, legal_moves, numbered_game, write_board
from surecell.display.board import draw_board
from surecell.notation.writing.fc_solve import Style, position_text
from surecell.spec.rules import DECK


def start_of(preset, number):
    return numbered_game(number, layout=preset).start


def reached(preset, seed):
    """A position after some aimless moves. So as to get to endings too, low cards may begin at home."""
    chooser, rules = random.Random(seed), PRESETS[preset]
    position = start_of(preset, chooser.randrange(1, 2**33))
    if level := chooser.choice([0, 0, 0, 2, 4, 7, 10]):
        home = tuple(max(had, level + chooser.randint(-2, 2)) for had in position.home)
        cells = tuple(card if card and card.rank > home[card.suit] else None for card in position.cells)
        columns = tuple(tuple(c for c in column if c.rank > home[c.suit]) for column in position.columns)
        position = Position(home, cells, columns)
    for _ in range(chooser.choice([0, 1, 3, 8])):
        moves = list(legal_moves(rules, position))
        if moves and sum(position.home) < 50:
            (move,) = chooser.choices(moves, [1 if m.target.kind == "cell" else 6 for m in moves])
            position = apply_move(rules, position, move)
    return position


def line(cards, hole="  ", between=" "):
    return between.join(str(card or hole) for card in cards).rstrip(" ") + "\n"


def rows(position, hole="  ", between=" "):
    return "".join(line(row, hole, between) for row in zip_longest(*position.columns))


def columns(position, label="", empty="", between=" "):
    numbered = enumerate(position.columns, 1)
    return "".join(label.format(n) + line(column or [empty], "", between) for n, column in numbered)


def tops(position):
    return [Card(rank, suit) if rank else None for suit, rank in enumerate(position.home)]


def ruler(position):
    return line(f"{number + 1:2}" for number in range(len(position.columns)))


def header(position):
    return "".join(each for each in write_board(position).splitlines(True) if each[0] == "F")


def cells(position):
    return "Free cells: " + line(position.cells, "-") if position.cells else ""


def lists(position):
    return [list(map(str, column)) for column in position.columns]


def named_top(position):
    held = " ".join(f"{name}:{card or '__'}" for name, card in zip("abcdefgk", position.cells, strict=False))
    piles = " ".join(
        f"{'CDHS'[suit]}-{str(top or ' ')[0].strip()}" for suit, top in enumerate(tops(position))
    )
    return f"Game #707\n{'free  ' + held if held else ''}    home  {piles}\n\n"


def table(position):
    body = "".join(f"| {line(row, '  ', ' | ')[:-1]} |\n" for row in zip_longest(*position.columns))
    return f"|{'|'.join(ruler(position).split())}|\n{'|:----:' * len(position.columns)}|\n{body}"


# These say what their lines are, so none may be refused.
PLAIN_FORMS = {
    "write_board": write_board,
    "write_board, marked": lambda p: write_board(p, marked=True),
    "drawn": lambda p: f"{draw_board(p)}\n",
    "position line": str,
    "fc-solve's display": lambda p: position_text(p, Style()),
    "fc-solve's columns": lambda p: position_text(p, Style(by_columns=True)),
    "json": lambda p: json.dumps({"cascades": lists(p), "freecells": [c and str(c) for c in p.cells]}),
    "C1:": lambda p: cells(p) + columns(p, "C{}: ", between=", "),
    "Column 1": lambda p: header(p) + columns(p, "Column {} ", "(empty)"),
    "named cells": lambda p: named_top(p) + ruler(p) + rows(p),
    "table": lambda p: header(p) + table(p),
    "headings": lambda p: (
        f"Cells:\n{line(p.cells, '--')}\nFoundations:\n{line(tops(p), '--')}Tableau:\n{columns(p, ': ')}"
    ),
}

OPEN_FORMS = {
    "columns": lambda p: header(p) + columns(p),
    "columns, foundations left out": lambda p: cells(p) + columns(p, empty="-"),
    "columns, empty ones left out": lambda p: header(p) + re.sub("(?m)^\n", "", columns(p)),
    "numbered columns": lambda p: header(p) + columns(p, "{}. "),
    "lists": lambda p: cells(p) + json.dumps(lists(p)),
    "lists on many lines": lambda p: cells(p) + json.dumps(lists(p), indent=1),
    "python": lambda p: f"{cells(p)}board = {lists(p)}",
    "rows": lambda p: header(p) + rows(p),
    "rows, foundations left out": lambda p: cells(p) + rows(p, between="  "),
    "rows with dots": lambda p: cells(p) + rows(p, ".."),
    "rows after colons": lambda p: header(p) + re.sub("(?m)^(?=.)", ": ", rows(p)),
    "spreadsheet": lambda p: header(p) + rows(p, "", ","),
    "screen": lambda p: line([*p.cells, *tops(p)]) + rows(p),
    "screen with a gap": lambda p: line([*p.cells, *tops(p)]) + "\n" + rows(p),
    "screen with a ruler": lambda p: line([*p.cells, *tops(p)]) + ruler(p) + rows(p),
    "screen with dashes": lambda p: line([*p.cells, *tops(p)], "--") + "\n" + rows(p),
    "screen with boxes": lambda p: line(f"[{c or '  '}]" for c in [*p.cells, *tops(p)]) + "\n" + rows(p),
    "screen, cells alone": lambda p: line(p.cells) + rows(p),
    "screen, cells above columns": lambda p: line(p.cells, "--") + "\n" + columns(p, empty="-"),
    "screen, packed": lambda p: line(filter(None, [*p.cells, *tops(p)])) + rows(p),
    "screen, on two lines": lambda p: line(p.cells, "--") + line(tops(p), "--") + "\n" + rows(p),
}


def spelt(spell):
    names = {str(card): spell(card) for card in DECK}
    return lambda text: re.sub(r"\b[A2-9TJQK][CDHS]\b", lambda card: names[card[0]], text)


# Those of one width keep rows in line.
SPELLINGS = {
    "plain": spelt(str),
    "lower case": spelt(lambda card: str(card).lower()),
    "suit first": spelt(lambda card: str(card)[::-1]),
    "zero for ten": spelt(lambda card: str(card).replace("T", "0")),
    "signs": spelt(lambda card: str(card)[0] + "♣♦♥♠"[card.suit]),
}
