"""Rules and positions as single lines of text, as Surecell's files have them."""

from surecell.spec.rules import CARD_BY_NAME as CARD_BY_NAME, Position, Rules


def settings_of(rules: Rules) -> dict[str, int | str]:
    return {
        "columns": rules.columns,
        "cells": rules.cells,
        "build": rules.build.value,
        "empty-column": rules.empty_column.value,
        "sequence-move": rules.sequence_move.value,
    }


def position_line(position: Position) -> str:
    return str(position)


def read_position_line(line: str, cells: int) -> Position:
    return Position.parse(line, cells)


def header_lines(rules: Rules, start: Position, deal: int | None) -> list[str]:
    """The `rules` line, the `deal` line if there is one, and the `start` line."""
    settings = " ".join(f"{key}={value}" for key, value in settings_of(rules).items())
    return [f"rules {settings}", *([] if deal is None else [f"deal {deal}"]), f"start {position_line(start)}"]
