"""Rules and positions as single lines of text, as Surecell's files have them."""

from surecell.spec.rules import KING, SOME_RED, SUITS, Card, Position, Rules

CARD_BY_NAME = {
    str(Card(rank, suit)): Card(rank, suit) for rank in range(1, KING + 1) for suit in range(SOME_RED + 1)
}


def settings_of(rules: Rules) -> dict[str, int | str]:
    return {
        "columns": rules.columns,
        "cells": rules.cells,
        "build": rules.build.value,
        "empty-column": rules.empty_column.value,
        "sequence-move": rules.sequence_move.value,
    }


def position_line(position: Position) -> str:
    """Foundations; cells; columns. An empty cell before a full one is `-`, so cells keep their numbers."""
    cells = " ".join(str(card or "-") for card in position.cells).rstrip(" -")
    columns = [" ".join(map(str, column)) for column in position.columns]
    return " ".join(" ; ".join([" ".join(map(str, position.home)), cells, *columns]).split())


def read_position_line(line: str, cells: int) -> Position:
    """A line's position, with empty cells added up to `cells`. Raises ValueError if it cannot be parsed.

    Whether it holds each card once is for `is_position` to say.
    """

    def card(name: str) -> Card:
        if name not in CARD_BY_NAME:
            raise ValueError(f"{name[:20]!r} is not a card")
        return CARD_BY_NAME[name]

    fields = [field.split() for field in line.split(";")]
    if len(fields) < 3 or len(fields[0]) != len(SUITS) or not all(count.isdecimal() for count in fields[0]):
        raise ValueError("a position line is four foundation counts ; the cells ; each column")
    in_cells = [None if name == "-" else card(name) for name in fields[1]]
    return Position(
        home=tuple(map(int, fields[0])),
        cells=(*in_cells, *[None] * (cells - len(in_cells))),
        columns=tuple(tuple(map(card, names)) for names in fields[2:]),
    )


def header_lines(rules: Rules, start: Position, deal: int | None) -> list[str]:
    """The `rules` line, the `deal` line if there is one, and the `start` line."""
    settings = " ".join(f"{key}={value}" for key, value in settings_of(rules).items())
    return [f"rules {settings}", *([] if deal is None else [f"deal {deal}"]), f"start {position_line(start)}"]
