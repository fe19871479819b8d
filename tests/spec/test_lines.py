"""Cards, moves, positions and headers as text."""

import pytest
from hypothesis.vendor.pretty import pretty

from support.drawn_games import NARROW, blinded, games
from surecell.spec.lines import header_lines
from surecell.spec.rules import DECK, HOME, Card, Move, Place, Position, Rules, broken_rule, places

EXAMPLE = Position((13, 12, 11, 13), (Card(13, 1), None), ((Card(13, 2), Card(12, 2)), (), ()))


def test_a_position_line():
    assert str(EXAMPLE) == "13 12 11 13 ; KD ; KH QH ; ;"
    assert Position.parse(" 13 12 11 13;KD;KH  QH;; ", 2) == EXAMPLE


def test_cells_keep_their_numbers():
    position = Position.parse("13 13 12 13 ; - Kr ;", 3)
    assert position.cells == (None, Card(13, 5), None)
    assert str(position) == "13 13 12 13 ; - Kr ;"


def test_every_position_reads_back():
    for rules, _, position in blinded(games(NARROW, 1)):
        assert Position.parse(str(position), rules.cells) == position


@pytest.mark.parametrize(
    "line", ["", "0 0 0 0 ; KS", "0 0 0 ; ;", "0 0 0 0 0 ; ;", "0 0 0 -1 ; ;", "0 0 0 A ; ;"]
)
def test_a_line_of_another_shape_is_refused(line):
    with pytest.raises(ValueError, match="a position line is four foundation counts"):
        Position.parse(line, 4)


@pytest.mark.parametrize("name", ["10H", "kh", "-", "\x1b[2J", "X" * 99])
def test_what_is_no_card_is_named(name):
    with pytest.raises(ValueError) as raised:
        Position.parse(f"0 0 0 0 ; ; {name}", 4)
    assert str(raised.value) == f"{name[:20]!r} is not a card"


def test_header_lines():
    rules = Rules(3, 2, "suit", "kings", "unlimited")
    settings = "rules columns=3 cells=2 build=suit empty-column=kings sequence-move=unlimited"
    start = "start 13 12 11 13 ; KD ; KH QH ; ;"
    assert header_lines(rules, EXAMPLE, None) == [settings, start]
    assert header_lines(rules, EXAMPLE, 7) == [settings, "deal 7", start]


def test_a_printed_position_pastes_back():
    assert repr(EXAMPLE) == pretty(EXAMPLE) == "Position.parse('13 12 11 13 ; KD ; KH QH ; ;', cells=2)"
    assert eval(repr(EXAMPLE)) == EXAMPLE
    assert repr(Position.parse(str(EXAMPLE))) == "Position.parse('13 12 11 13 ; KD ; KH QH ; ;')"


def test_what_is_no_card_is_printed_as_it_is():
    position = Position((0, 0, 0, 0), (Card(14, 0),), ((Card(0, 1), "KS"),))
    assert str(position) == "0 0 0 0 ; Card(rank=14, suit=0) ; Card(rank=0, suit=1) 'KS'"


def test_a_position_built_from_lists_is_the_same_position():
    listed = Position(list(EXAMPLE.home), list(EXAMPLE.cells), [list(column) for column in EXAMPLE.columns])
    assert {listed} == {EXAMPLE}


def test_same_as_ignores_only_the_order_of_cells_and_columns():
    turned = Position.parse("13 12 11 13 ; - KD ; ; KH QH ;", 2)
    assert turned != EXAMPLE
    assert turned.same_as(EXAMPLE)
    assert not turned.same_as(Position.parse("13 12 11 13 ; - KD ; ; QH KH ;", 2))


def test_every_card_and_move_reads_back():
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)
    assert str(Move(Place("cell", 0), HOME)) == "cell 1 to home"
    assert str(Move(Place("column", 0), Place("column", 11), 3)) == "3 cards from column 1 to column 12"
    everywhere = places(Rules(11, 2))
    moves = [
        Move(source, target, count) for source in everywhere for target in everywhere for count in (1, 12)
    ]
    assert [Move.parse(str(move)) for move in moves] == moves


@pytest.mark.parametrize("text", ["", "column 0 to home", "cell to home", "cell 1 to home 2", "X" * 99])
def test_what_is_no_move_is_refused(text):
    with pytest.raises(ValueError) as raised:
        Move.parse(text)
    assert str(raised.value).startswith(f"{text[:60]!r} is not a move")


def test_a_numbered_foundation_is_explained():
    rule = broken_rule(Rules(3, 2), EXAMPLE, Move(Place("column", 0), Place("home", 3)))
    assert rule.endswith("with no number: Place('home'), not Place(kind='home', number=3)")
