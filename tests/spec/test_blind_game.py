"""The suit-blind game forbids nothing that is real."""

from pathlib import Path
from random import Random

import pytest

import surecell
from support.checker_runs import Table, place_number
from support.drawn_games import NARROW, games
from surecell.checker.core.tableau import LEGAL
from surecell.checker.freecell import rules as checker
from surecell.spec.blind import (
    ALL_CLASSES,
    CardClass,
    apply_blind_move,
    as_moved,
    blind_steps,
    blind_successors,
    foundations_for,
    only_reorders,
)
from surecell.spec.deals import deal
from surecell.spec.rules import (
    CARD_BY_NAME,
    HOME,
    STANDARD,
    Move,
    Place,
    Position,
    Rules,
    apply_move,
    basic_moves,
    cards_at,
    is_won,
    successors,
    with_card_home,
    with_cards,
)

SOME = frozenset(Random(1).sample(sorted(ALL_CLASSES), 13))


def test_a_class_is_a_rank_and_a_colour():
    assert {str(each) for each in ALL_CLASSES} == {
        rank + colour for rank in "A23456789TJQK" for colour in "rb"
    }
    landed = [
        str(as_moved({CardClass(7, True)}, CARD_BY_NAME[name])) for name in ("7H", "7D", "7r", "7S", "8H")
    ]
    assert landed == ["7r", "7r", "7r", "7S", "8H"]
    assert str(as_moved(ALL_CLASSES, CARD_BY_NAME["7C"])) == "7b"


@pytest.mark.parametrize(
    ("line", "card", "suits"),
    [
        ("5 5 5 5 ; ;", "6r", [1, 2]),
        ("5 5 5 5 ; ;", "6b", [0, 3]),
        ("5 5 4 5 ; ;", "6r", [1]),
        ("5 5 5 5 ; ; 6H Kb", "6r", [1]),
        ("5 5 5 5 ; 6D ;", "6r", [2]),
        ("5 5 5 5 ; 6r ;", "6r", [1, 2]),
        ("5 5 5 5 ; 6D ;", "6D", [1]),
        ("5 4 5 5 ; 6D ;", "6D", []),
    ],
)
def test_which_foundations_take_a_card(line, card, suits):
    assert foundations_for(Position.parse(line, 1), CARD_BY_NAME[card]) == suits


def test_every_card_of_a_run_loses_its_suit_and_reordering_is_no_move():
    rules = Rules(3, 2, empty_column="kings", sequence_move="unlimited")
    start = Position.parse("13 13 10 11 ; QH ; JH KH QS ; KS ;", 2)
    assert sorted(map(str, blind_steps(rules, ALL_CLASSES, start))) == [
        "13 13 10 11 ; ; JH KH QS ; KS Qr ;",
        "13 13 10 11 ; QH ; JH ; KS ; Kr Qb",
        "13 13 10 11 ; QH Kb ; JH KH QS ; ;",
        "13 13 10 11 ; QH Qb ; JH KH ; KS ;",
        "13 13 10 12 ; QH ; JH KH ; KS ;",
    ]


def test_with_no_blind_class_it_is_the_real_game():
    for rules, start in games(NARROW, 1):
        assert blind_successors(rules, frozenset(), start) == successors(rules, start)


def followed_blindly(rules, blind, start, moves):
    """Play real moves, and each one's blind move in the spec and in the checker. Returns the blind end."""
    real, shadow, table = start, start, Table(rules, blind)
    for move in moves:
        suit = cards_at(real, move.source)[-1].suit
        real, row = apply_move(rules, real, move), table.row(shadow)
        if move.target == HOME:
            after = with_card_home(with_cards(shadow, move.source, cards_at(shadow, move.source)[:-1]), suit)
        else:
            after = apply_blind_move(rules, blind, shadow, move)
        numbers = place_number(rules, move.source), place_number(rules, move.target, suit), move.count
        assert checker.broken_rule(table.rules, table.piles, row, *numbers) == LEGAL
        assert table.position(table.after(row, *numbers)) == after
        if move.target != HOME and only_reorders(shadow, move):
            after = apply_move(rules, shadow, move)
        else:
            assert after in blind_steps(rules, blind, shadow)
        shadow = after
        assert shadow.home == real.home
    return shadow


def place_named(words):
    return HOME if words == "home" else Place(words.split()[0], int(words.split()[1]) - 1)


@pytest.mark.parametrize("blind", [ALL_CLASSES, SOME], ids=["all", "some"])
def test_a_real_solution_is_a_blind_one_move_by_move(blind):
    lines = (Path(__file__).parents[1] / "samples" / "solution-1.txt").read_text().splitlines()[4:]
    moves = [Move(*map(place_named, line.partition(" from ")[2].split(" to "))) for line in lines]
    assert is_won(followed_blindly(STANDARD, blind, deal(1), moves))


def test_random_play_is_blind_play_under_every_setting():
    chance, played = Random(1), 0
    for rules, start in games(((3, 1), (4, 2)), 1, 24):
        position, moves = start, []
        while rules.build != "suit" and len(moves) < 10 and (legal := list(basic_moves(rules, position))):
            moves.append(chance.choice(legal))
            position = apply_move(rules, position, moves[-1])
        followed_blindly(rules, chance.choice([ALL_CLASSES, SOME]), start, moves)
        played += len(moves)
    assert played > 50


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [STANDARD, Rules(build="rank", empty_column="kings"), Rules(cells=3, sequence_move="unlimited")],
    ids=["standard", "rank and kings", "unlimited"],
)
def test_the_solvers_solutions_are_blind_ones(rules):
    solutions = [surecell.solve(number, rules, fast=True).solution for number in range(1, 7)]
    assert any(solutions)
    for solution in filter(None, solutions):
        assert is_won(followed_blindly(rules, ALL_CLASSES, solution.game.start, solution.moves))
