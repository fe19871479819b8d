"""A position as it is drawn."""

from rich.console import Console

from surecell.display.board import draw_board
from surecell.spec.rules import Position


def test_columns_hang_under_their_numbers():
    position = Position.parse("13 12 11 0 ; - KD ; KH ; ; 2S QH", 2)
    assert str(draw_board(position)).splitlines() == [
        "cells --  KD    home KC  QD  JH  --",
        "",
        " 1   2   3",
        "KH  --  2S",
        "        QH",
    ]


def test_only_red_suits_are_red_on_a_terminal():
    console = Console(force_terminal=True, color_system="standard", no_color=False)
    with console.capture() as drawn:
        console.print(draw_board(Position.parse("13 13 12 12 ; ; KH ; KS", 0)))
    assert "\x1b[1;31mKH" in drawn.get()
    assert "\x1b[1mKS" in drawn.get()
    assert "cells" not in drawn.get()
