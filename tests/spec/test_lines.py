"""Cards, moves, positions and headers as text."""

import re
from random import Random

import pytest
from hypothesis.vendor.pretty import pretty

import surecell.movetest.boards.strategies  # noqa: F401 - it teaches Hypothesis to print positions
from support.drawn_games import NARROW, blinded, games
from support.patiences import endgame, random_rules
from surecell.game.settings import header_lines, settings_of
from surecell.spec.patience import TURNS, WASTE, PatiencePosition, PatienceRules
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


def test_a_patiences_moves_read_back_but_for_the_foundation_that_a_card_leaves():
    moves = [*TURNS, Move(WASTE, HOME), Move(WASTE, Place("column", 6)), Move(Place("column", 1), HOME, 13)]
    assert list(map(str, TURNS)) == ["stock to waste", "waste to stock", "stock to columns", "stock to home"]
    assert [Move.parse(str(move)) for move in moves] == moves
    assert Move.parse(str(Move(Place("home", 2), Place("cell", 1)))) == Move(HOME, Place("cell", 1))


@pytest.mark.parametrize(
    "text", ["", "stock 1 to waste", "column 0 to home", "cell to home", "cell 1 to home 2", "X" * 99]
)
def test_what_is_no_move_is_refused(text):
    with pytest.raises(ValueError) as raised:
        Move.parse(text)
    assert str(raised.value).startswith(f"{text[:60]!r} is not a move")


def test_a_numbered_foundation_is_explained():
    rule = broken_rule(Rules(3, 2), EXAMPLE, Move(Place("column", 0), Place("home", 3)))
    assert rule.endswith("with no number: Place('home'), not Place(kind='home', number=3)")


KLONDIKE_LINE = "13 11 11 11 ; - KD ; <KH> <QD> QS ; | KS | QH"


def test_a_patiences_line():
    position = PatiencePosition.parse(KLONDIKE_LINE, 3)
    kd, kh, qd, qs, ks, qh = map(Card.parse, ["KD", "KH", "QD", "QS", "KS", "QH"])
    assert {position} == {
        PatiencePosition([13, 11, 11, 11], [None, kd, None], [[kh, qd, qs], []], [2, 0], [ks], [qh])
    }
    assert str(position) == KLONDIKE_LINE
    assert repr(position) == pretty(position) == f"PatiencePosition.parse({KLONDIKE_LINE!r}, cells=3)"
    assert PatiencePosition.parse("0 0 0 0 ; ; KS | |") == PatiencePosition([0] * 4, [], [[ks]])


def test_every_patience_position_reads_back():
    chance = Random(1)
    for rules in (random_rules(chance) for _ in range(100)):
        position = endgame(rules, chance.randint(0, 30), chance)
        assert PatiencePosition.parse(str(position), rules.cells) == position
        assert bool(re.search(r"\|( \w\w)* \|", str(position))) == bool(position.stock or position.waste)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((line, "four or eight") for line in ["", "0 0 0 0 ; KS", "0 0 0 0 0 ; ;", "0 0 0 -1 ; ;"]),
        ("0 0 0 0 ; ; | KS", "ends in | the stock | the waste"),
        ("0 0 0 0 ; ; | KS | QS |", "ends in | the stock | the waste"),
        ("0 0 0 0 ; ; 2S ; KS <QS> JS", "a face-down card cannot lie on one that is face up"),
        ("0 0 0 0 ; ; <KS QS", "'<KS' is not a card"),
        ("0 0 0 0 ; <KS> ;", "'<KS>' is not a card"),
    ],
)
def test_a_patiences_line_of_another_shape_is_refused(line, cause):
    with pytest.raises(ValueError) as raised:
        PatiencePosition.parse(line)
    assert cause in str(raised.value)


def test_a_patiences_header_has_eight_settings():
    rules = PatienceRules(2, 2, "rank", "kings", "face-up", 1, "draw-3", "worry-back")
    assert header_lines(rules, PatiencePosition.parse(KLONDIKE_LINE), None) == [
        "rules columns=2 cells=2 build=rank empty-column=kings sequence-move=face-up"
        " decks=1 stock=draw-3 foundations=worry-back",
        f"start {KLONDIKE_LINE}",
    ]
    assert list(map(type, settings_of(rules).values())) == [int, int, str, str, str, int, str, str]
