"""`hint` on the patiences, against brute force on the spec."""

import random
from dataclasses import replace
from functools import partial

import pytest

import surecell
from support.patiences import CLASSICS, FAMILY, endgame, random_play, reachable
from surecell import DRAW, PATIENCES, REDEAL, Game, Move, PatiencePosition, Place, Solution, hint
from surecell.answers.hinting import way_back, win_by
from surecell.cli.hints import move_lines
from surecell.display.turns import steps_of
from surecell.spec import patience
from surecell.spec.rules import HOME

COLUMN = [Place("column", number) for number in range(5)]


def game_of(name, line, **settings):
    start = PatiencePosition.parse(line)
    return Game(replace(PATIENCES[name], columns=len(start.columns), **settings), start)


def can_win(rules, position):
    return any(map(patience.is_won, reachable(position, partial(patience.successors, rules), 3000)))


def assert_sorted_as_by_brute_force(game):
    rules, start, found = game.rules, game.start, hint(game)
    after = {move: patience.apply_move(rules, start, move) for move in patience.legal_moves(rules, start)}
    same = patience.canonical(rules, start)
    wins = {
        move: can_win(rules, each) for move, each in after.items() if patience.canonical(rules, each) != same
    }
    assert set(found.keeps) == {move for move in wins if wins[move]}
    assert set(found.loses) == {move for move in wins if not wins[move]}
    for move in found.keeps:
        win, first = found.evidence[move], patience.expand(rules, start, move)
        assert list(win.moves[: len(first)]) == first
        assert surecell.verify(str(win).encode(), game)
    for move in found.loses:
        lost = found.evidence[move]
        assert surecell.check(lost.data, lost.game)
        assert patience.canonical(rules, lost.game.start) in (same, patience.canonical(rules, after[move]))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSICS)
def test_endgames_are_sorted_as_brute_force_sorts_them(name):
    rules, rng = replace(FAMILY[name], columns=2, cells=min(FAMILY[name].cells, 1)), random.Random(name)
    if rules.foundations == "worry-back":  # Or brute force would take every card back.
        rules = replace(rules, **{"empty_column": "none"} if "klondike" in name else {"foundations": "stay"})
    found = [assert_sorted_as_by_brute_force(Game(rules, endgame(rules, 4, rng))) for _ in range(4)]
    assert any(each.keeps for each in found)


def test_a_draw_can_lose():
    game = game_of("klondike_by_threes", "9 10 13 13 ; ; QD ; QC JD | KC JC KD | TC", foundations="stay")
    found = assert_sorted_as_by_brute_force(game)
    assert (found.verdict, DRAW in found.loses) == ("solved", True)

    loss = hint(game, after=[Move(COLUMN[1], HOME), DRAW, REDEAL, DRAW]).loss
    assert (loss.lost_after, str(loss.turn)) == (2, "draw KC JC KD")


def test_empty_columns_differ_while_a_stock_deals_to_them():
    game = game_of("gypsy", "13 13 13 12 13 13 13 10 ; ; ; ; JS QS | KS KS |", foundations="stay")
    found = assert_sorted_as_by_brute_force(game)
    assert list(move_lines(game, found.keeps)) == [
        "31    QS from column 3 to column 1",
        "32    QS from column 3 to column 2",
        "deal  deal KS KS",
    ]


def test_a_win_is_renamed_by_face_down_cards_too():
    game = game_of("gypsy", "13 13 12 11 13 13 12 11 ; ; <KH> QS ; KH QS ; KS ; KS ;")
    swapped = game_of("gypsy", "13 13 12 11 13 13 12 11 ; ; KH QS ; <KH> QS ; ; KS ; KS")
    rest = (Move(COLUMN[0], COLUMN[2], 2), *(Move(COLUMN[each], HOME) for each in (2, 2, 1, 1, 3, 4)))
    win = win_by(game, Move(COLUMN[2], COLUMN[4]), Solution(swapped, rest))
    assert win.moves[1] == Move(COLUMN[1], COLUMN[2], 2)


def test_a_win_keeps_the_foundation_that_a_card_comes_back_from():
    game = game_of("klondike", "13 13 13 11 ; ; QS ; KS ;")
    first, back = Move(COLUMN[0], HOME), Move(Place("home", 2), COLUMN[0])
    rest = (back, Move(COLUMN[0], HOME), Move(COLUMN[1], HOME))
    after = Game(game.rules, patience.apply_move(game.rules, game.start, first))
    assert win_by(game, first, Solution(after, rest)).moves == (first, *rest)


@pytest.mark.parametrize("name", ["klondike_by_threes", "gypsy"])
def test_a_way_back_ends_where_it_began(name):
    found = 0
    for position, move in random_play(FAMILY[name], surecell.deal(3, FAMILY[name]), 25, seed=3):
        game = Game(FAMILY[name], position)
        if line := way_back(game, move):
            assert (line[0], steps_of(game, line)[-1].after) == (move, position)
            found += 1
    assert found


def test_going_round_by_threes_may_pass_the_start_by():
    game = game_of("klondike_by_threes", "9 10 13 13 ; ; QD ; QC JD | KC JC KD | TC")
    assert way_back(game, DRAW) is None
    assert way_back(replace(game, rules=replace(game.rules, stock="draw-1")), DRAW) == [
        *[DRAW] * 3,
        REDEAL,
        DRAW,
    ]


def test_a_won_game_has_no_moves_though_cards_could_come_back():
    found = hint(game_of("klondike", "13 13 13 13 ; ; ; ;"))
    assert (found.verdict, found.keeps, found.recommended) == ("solved", (), None)
