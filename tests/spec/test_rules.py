"""The rules, by example and under every setting."""

from dataclasses import FrozenInstanceError, replace
from itertools import product

import pytest

from support.drawn_games import NARROW, WIDE, games
from surecell.spec.deals import deal
from surecell.spec.rules import (
    CARD_BY_NAME,
    DECK,
    HOME,
    STANDARD,
    Build,
    EmptyColumn,
    IllegalMoveError,
    Move,
    Place,
    Position,
    Rules,
    SequenceMove,
    apply_move,
    basic_moves,
    broken_rule,
    builds_on,
    canonical,
    fills_empty_column,
    is_position,
    is_red,
    is_won,
    legal_moves,
    places,
    successors,
)

RULES = Rules(3, 2, empty_column="kings")
START = Position.parse("13 13 10 10 ; KS ; JH KH QS ; JS QH ;", 2)
ONE, TWO, THREE = (Place("column", number) for number in range(3))
FULL_CELL, FREE_CELL = Place("cell", 0), Place("cell", 1)


def test_the_deck_and_its_colours():
    assert [str(card) for card in DECK] == [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    assert {name[1] for name, card in CARD_BY_NAME.items() if is_red(card)} == set("DHr")


def test_standard_freecell():
    assert Rules(8, 4, "alternate-colour", "any", "limited") == STANDARD
    assert STANDARD.build is Build.ALTERNATE_COLOUR


def test_settings_may_be_named_and_reach_their_bounds():
    rules = Rules(18, 8, "suit", "none", "unlimited")
    assert rules.build is Build.SUIT
    assert rules.empty_column is EmptyColumn.NONE
    assert rules.sequence_move is SequenceMove.UNLIMITED
    assert places(Rules(1, 0)) == [Place("column", 0), Place("home", 0)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("columns", value) for value in (0, 19, 8.0, True, "8")),
        *(("cells", value) for value in (-1, 9, 4.0, False)),
        ("build", "colour"),
        ("empty_column", "all"),
        ("sequence_move", "free"),
    ],
)
def test_an_impossible_setting_is_refused(name, value):
    with pytest.raises(ValueError, match=repr(value)):
        Rules(**{name: value})


@pytest.mark.parametrize(
    ("value", "field"), [(STANDARD, "cells"), (START, "home"), (Move(ONE, TWO), "count")]
)
def test_values_are_immutable(value, field):
    with pytest.raises(FrozenInstanceError):
        setattr(value, field, 0)


@pytest.mark.parametrize(
    ("build", "on_the_eight_of_hearts", "pairs"),
    [("alternate-colour", "7C 7S", 96), ("suit", "7H", 48), ("rank", "7C 7D 7H 7S", 192)],
)
def test_building_goes_down_one_rank_and_does_not_wrap(build, on_the_eight_of_hearts, pairs):
    rules = Rules(build=build)
    fitting = [str(card) for card in DECK if builds_on(rules, card, CARD_BY_NAME["8H"])]
    assert fitting == on_the_eight_of_hearts.split()
    assert sum(builds_on(rules, card, parent) for card, parent in product(DECK, DECK)) == pairs


@pytest.mark.parametrize(("setting", "cards"), [("any", DECK), ("kings", DECK[-4:]), ("none", ())])
def test_what_fills_an_empty_column(setting, cards):
    assert tuple(card for card in DECK if fills_empty_column(Rules(empty_column=setting), card)) == cards


def test_a_position_has_the_rules_places_and_each_card_once():
    assert is_position(RULES, START)
    assert is_position(STANDARD, deal(1))
    for wrong in (
        replace(START, columns=START.columns[:2]),
        replace(START, cells=START.cells[:1]),
        replace(START, home=(*START.home, 0)),
        replace(START, home=(13, 13, 11, 10)),
        replace(START, home=(13, 12, 10, 10)),
        replace(START, cells=(CARD_BY_NAME["Kb"], None)),
        replace(START, cells=(CARD_BY_NAME["KH"], None)),
    ):
        assert not is_position(RULES, wrong)
    assert not is_position(STANDARD, replace(deal(1), home=(0, 0, 0, -1)))


def test_won_means_all_52_home():
    assert is_won(Position.parse("13 13 13 13 ; ;", 0))
    assert not is_won(Position.parse("13 13 12 13 ; ; KH", 0))


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Move(Place("column", -1), ONE), "there is no column 0"),
        (Move(ONE, Place("column", 3)), "there is no column 4"),
        (Move(ONE, Place("cell", 2)), "there is no cell 3"),
        (Move(HOME, FREE_CELL), "cards never leave a foundation"),
        (Move(ONE, ONE), "a card must move to another place"),
        (Move(ONE, FREE_CELL, 0), "a move takes at least one card"),
        (Move(ONE, FREE_CELL, -1), "a move takes at least one card"),
        (Move(THREE, FREE_CELL), "column 3 is empty"),
        (Move(FREE_CELL, ONE), "cell 2 is empty"),
        (Move(TWO, THREE, 3), "column 2 does not hold 3 cards"),
        (Move(ONE, FREE_CELL, 2), "a run moves only to a column"),
        (Move(ONE, HOME, 2), "a run moves only to a column"),
        (Move(ONE, HOME), "QS is not next on its foundation"),
        (Move(ONE, FULL_CELL), "cell 1 is taken"),
        (Move(ONE, THREE, 3), "the last 3 cards of column 1 are not a run"),
        (Move(ONE, TWO), "QS does not go on QH: columns are built down in alternate colours"),
        (Move(TWO, ONE), "QH does not go on QS: columns are built down in alternate colours"),
        (Move(ONE, TWO, 2), "KH does not go on QH: columns are built down in alternate colours"),
        (Move(ONE, THREE), "QS may not fill an empty column, which takes only a king"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(move, rule):
    assert broken_rule(RULES, START, move) == rule
    with pytest.raises(IllegalMoveError) as raised:
        apply_move(RULES, START, move)
    assert str(raised.value) == rule


def test_a_run_may_fill_an_empty_column_only_if_its_first_card_may():
    start = Position.parse("13 13 10 10 ; ; JH KH KS ; QS QH JS ;", 2)
    assert (
        broken_rule(RULES, start, Move(TWO, THREE, 2))
        == "QH may not fill an empty column, which takes only a king"
    )


def test_every_move_of_one_position_and_where_it_leads():
    assert {
        (str(move.source), str(move.target), move.count): str(apply_move(RULES, START, move))
        for move in legal_moves(RULES, START)
    } == {
        ("column 1", "cell 2", 1): "13 13 10 10 ; KS QS ; JH KH ; JS QH ;",
        ("column 1", "column 3", 2): "13 13 10 10 ; KS ; JH ; JS QH ; KH QS",
        ("column 2", "cell 2", 1): "13 13 10 10 ; KS QH ; JH KH QS ; JS ;",
        ("cell 1", "column 3", 1): "13 13 10 10 ; ; JH KH QS ; JS QH ; KS",
        ("cell 1", "cell 2", 1): "13 13 10 10 ; - KS ; JH KH QS ; JS QH ;",
    }
    assert len(successors(RULES, START)) == 3
    assert len(successors(replace(RULES, sequence_move="unlimited"), START)) == 4


def test_a_card_goes_to_its_own_foundation():
    start = Position.parse("12 12 12 12 ; KC KD ; KH ; KS", 2)
    homes = [
        apply_move(Rules(2, 2), start, Move(place, HOME)).home for place in (FULL_CELL, FREE_CELL, ONE, TWO)
    ]
    assert homes == [(13, 12, 12, 12), (12, 13, 12, 12), (12, 12, 13, 12), (12, 12, 12, 13)]
    assert str(HOME) == "home"


def test_the_legal_moves_are_all_those_that_break_no_rule():
    for rules, start in games(NARROW, 1):
        tried = [Move(*move) for move in product(places(rules), places(rules), range(1, 5))]
        legal = [move for move in legal_moves(rules, start) if move.count < 5]
        assert len(legal) == len(set(legal))
        assert set(legal) == {move for move in tried if broken_rule(rules, start, move) is None}


def test_every_move_leads_to_a_position():
    for rules, start in [*games(NARROW, 1), *games(WIDE, 1)[:18]]:
        assert is_position(rules, start)
        assert all(is_position(rules, apply_move(rules, start, move)) for move in basic_moves(rules, start))


def test_the_order_of_cells_and_columns_does_not_matter():
    for rules, start in games(NARROW, 1):
        turned = replace(start, cells=start.cells[::-1], columns=(*start.columns[1:], start.columns[0]))
        assert canonical(turned) == canonical(start)
        assert is_position(rules, canonical(start))
        assert set(canonical(start).columns) == set(start.columns)
        assert successors(rules, turned) == successors(rules, start)
