"""The settings beyond Klondike's, each on a position small enough to work out by hand."""

import pytest

from surecell.spec.patience import (
    DEAL,
    DRAW,
    REDEAL,
    TO_HOLE,
    PatiencePosition,
    PatienceRules,
    apply_move,
    broken_rule,
    expand,
    is_position,
    is_won,
    pack_of,
)
from surecell.spec.rules import UNSEEN, Move

FROM_RESERVE = {"reserve": 1, "refill": "reserve"}
THEN_WASTE = {"reserve": 1, "refill": "reserve-then-waste", "stock": "draw-1"}
THEN_STOCK = {"refill": "waste-then-stock", "stock": "draw-1"}
SPIDER = {"build": "rank", "sequence_move": "one-suit", "foundations": "whole-suits", "ranks": 2, "suits": 2}
GOLF = {"build": "none", "foundations": "hole-no-wrap", "stock": "hole"}
WHOLE = {"sequence_move": "whole-column"}
NO_GAPS = {"stock": "deal", "deal_when": "no-empty-column"}


def game(settings, line):
    position = PatiencePosition.parse(line)
    return PatienceRules(len(position.columns), 0, **settings), position


def move_of(move):
    return Move.parse(move) if isinstance(move, str) else move


@pytest.mark.parametrize(
    ("settings", "before", "move", "after"),
    [
        ({"stock": "draw-2"}, "13 13 13 10 ; ; | KS QS JS |", DRAW, "13 13 13 10 ; ; | JS | KS QS"),
        (
            {"stock": "draw-1", "passes": 2},
            "13 13 13 11 ; ; | | KS QS",
            REDEAL,
            "13 13 13 11 ; ; | KS QS | | redeals 1",
        ),
        (
            {"reserve": 2},
            "13 13 13 10 ; ; | reserve KS ; QS JS",
            "reserve 2 to home",
            "13 13 13 11 ; ; | reserve KS ; QS",
        ),
        (
            FROM_RESERVE,
            "13 13 13 10 ; ; JS | reserve KS QS",
            "column 1 to home",
            "13 13 13 11 ; ; QS | reserve KS",
        ),
        (THEN_WASTE, "13 13 13 12 ; ; | | KS | reserve", "waste to column 1", "13 13 13 12 ; ; KS | reserve"),
        (THEN_STOCK, "13 13 13 10 ; ; JS | KS | QS", "column 1 to home", "13 13 13 11 ; ; QS | KS |"),
        (THEN_STOCK, "13 13 13 10 ; ; JS | KS QS |", "column 1 to home", "13 13 13 11 ; ; KS | QS |"),
        ({"base": 3}, "13 13 13 11 ; ; 2S AS | base 3", "column 1 to home", "13 13 13 12 ; ; 2S | base 3"),
        (
            {"base": "dealt"},
            "13 13 11 10 ; ; 2H AH ; 2S AS KS | base 3",
            "column 2 to column 1",
            "13 13 11 10 ; ; 2H AH KS ; 2S AS | base 3",
        ),
        (
            {"ranks": 2, "empty_column": "kings"},
            "2 2 2 0 ; ; AS 2S ; | ranks 2",
            "column 1 to column 2",
            "2 2 2 0 ; ; AS ; 2S | ranks 2",
        ),
        (
            WHOLE,
            "13 13 12 11 ; ; KH QS ; ; KS",
            "2 cards from column 1 to column 2",
            "13 13 12 11 ; ; ; KH QS ; KS",
        ),
        (
            SPIDER,
            "2 0 0 0 ; ; 2S AS 2H AH 2S AS | ranks 2 | suits 2",
            "2 cards from column 1 to home",
            "2 2 0 0 ; ; 2S AS 2H AH | ranks 2 | suits 2",
        ),
        (NO_GAPS, "13 13 13 10 ; ; KS ; QS | JS |", DEAL, "13 13 13 10 ; ; KS JS ; QS"),
    ],
)
def test_a_legal_move(settings, before, move, after):
    rules, position = game(settings, before)
    moved = apply_move(rules, position, move_of(move))
    assert str(moved) == after
    assert moved == PatiencePosition.parse(after)
    assert is_position(rules, position)
    assert is_position(rules, moved)


@pytest.mark.parametrize(
    ("settings", "line", "move", "rule"),
    [
        ({"stock": "draw-1", "passes": 2}, "13 13 13 12 ; ; | | KS | redeals 1", REDEAL, "no pass"),
        ({"reserve": 1}, "13 13 13 12 ; ; KS | reserve", "column 1 to reserve 1", "to the reserve"),
        ({"reserve": 1}, "13 13 13 11 ; ; | reserve QS KS", "reserve 1 to home", "not next"),
        ({"reserve": 1}, "13 13 13 12 ; ; | reserve KS", "reserve 2 to column 1", "no reserve 2"),
        (THEN_WASTE, "13 13 13 11 ; ; QS KS ; | reserve", "column 1 to column 2", "empty column"),
        ({"base": 3}, "13 13 12 0 ; ; 2H ; 3S | base 3", "column 1 to column 2", "does not go on"),
        (
            {"base": 3, "empty_column": "kings"},
            "13 13 13 10 ; ; KS ; | base 3",
            "column 1 to column 2",
            "empty",
        ),
        (WHOLE, "13 13 12 11 ; ; KS QS ; KH", "column 1 to column 2", "whole column"),
        (NO_GAPS, "13 13 13 11 ; ; KS ; | QS |", DEAL, "while a column is empty"),
        (GOLF, "0 0 0 0 ; ; KS | hole AS", "column 1 to home", "not one rank"),
        (GOLF, "0 0 0 0 ; ; 3S ; 2H | hole AS", "column 2 to column 1", "no card is played"),
        (GOLF, "0 0 0 0 ; ; 3S ; | hole AS", "home to column 2", "never leave"),
        (GOLF, "0 0 0 0 ; ; 3S | 4S | | hole AS", DRAW, "to the hole"),
        ({"stock": "draw-1"}, "13 13 13 12 ; ; | KS |", TO_HOLE, "to the waste"),
    ],
)
def test_a_rule_is_named(settings, line, move, rule):
    assert rule in broken_rule(*game(settings, line), move_of(move))


def test_the_hole():
    rules, position = game(GOLF | {"ranks": 3}, "0 0 0 0 ; ; 2H | 3C 3D | | hole AS | ranks 3")
    assert str(apply_move(rules, position, TO_HOLE)) == "0 0 0 0 ; ; 2H | 3D | | hole AS 3C | ranks 3"
    assert not is_won(position)
    assert is_won(apply_move(rules, position, Move.parse("column 1 to home")))
    wrapping = game({"foundations": "hole"}, "0 0 0 0 ; ; KS | hole AS")
    assert broken_rule(*wrapping, Move.parse("column 1 to home")) is None


def test_a_run_that_wraps_is_carried_card_by_card():
    rules, position = game({"base": 3}, "13 13 11 10 ; ; 2H ; AS KD ; | base 3")
    assert len(expand(rules, position, Move.parse("2 cards from column 2 to column 1"))) == 3


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        (FROM_RESERVE, "13 13 13 12 ; ; | reserve KS"),
        ({"reserve": 2}, "13 13 13 12 ; ; | reserve KS"),
        ({"stock": "draw-1"}, "13 13 13 12 ; ; KS | redeals 1"),
        ({"base": 3}, "13 13 13 12 ; ; KS"),
        ({"foundations": "hole"}, "13 13 13 12 ; ; | hole KS"),
        ({}, "13 13 13 11 ; ; <??> KS"),
    ],
)
def test_what_is_no_position(settings, line):
    assert not is_position(*game(settings, line))


def test_packs_and_unseen_cards():
    assert list(map(str, pack_of(PatienceRules(**SPIDER)))) == [
        "AH",
        "AH",
        "AS",
        "AS",
        "2H",
        "2H",
        "2S",
        "2S",
    ]
    position = PatiencePosition.parse(line := "13 13 13 10 ; ; <??> KS | ?? |")
    assert (str(position), position.stock) == (line, (UNSEEN,))
