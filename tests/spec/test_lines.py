"""Position lines and header lines."""

import pytest

from support.drawn_games import NARROW, blinded, games
from surecell.spec.lines import header_lines, position_line, read_position_line
from surecell.spec.rules import Card, Position, Rules

EXAMPLE = Position((13, 12, 11, 13), (Card(13, 1), None), ((Card(13, 2), Card(12, 2)), (), ()))


def test_a_position_line():
    assert position_line(EXAMPLE) == "13 12 11 13 ; KD ; KH QH ; ;"
    assert read_position_line(" 13 12 11 13;KD;KH  QH;; ", 2) == EXAMPLE


def test_cells_keep_their_numbers():
    position = read_position_line("13 13 12 13 ; - Kr ;", 3)
    assert position.cells == (None, Card(13, 5), None)
    assert position_line(position) == "13 13 12 13 ; - Kr ;"


def test_every_position_reads_back():
    for rules, _, position in blinded(games(NARROW, 1)):
        assert read_position_line(position_line(position), rules.cells) == position


@pytest.mark.parametrize(
    "line", ["", "0 0 0 0 ; KS", "0 0 0 ; ;", "0 0 0 0 0 ; ;", "0 0 0 -1 ; ;", "0 0 0 A ; ;"]
)
def test_a_line_of_another_shape_is_refused(line):
    with pytest.raises(ValueError, match="a position line is four foundation counts"):
        read_position_line(line, 4)


@pytest.mark.parametrize("name", ["10H", "kh", "-", "\x1b[2J", "X" * 99])
def test_what_is_no_card_is_named(name):
    with pytest.raises(ValueError) as raised:
        read_position_line(f"0 0 0 0 ; ; {name}", 4)
    assert str(raised.value) == f"{name[:20]!r} is not a card"


def test_header_lines():
    rules = Rules(3, 2, "suit", "kings", "unlimited")
    settings = "rules columns=3 cells=2 build=suit empty-column=kings sequence-move=unlimited"
    start = "start 13 12 11 13 ; KD ; KH QH ; ;"
    assert header_lines(rules, EXAMPLE, None) == [settings, start]
    assert header_lines(rules, EXAMPLE, 7) == [settings, "deal 7", start]
