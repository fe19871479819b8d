"""What the public functions make of bad arguments. test_released_python.py lists them."""

from dataclasses import replace
from functools import partial

import pytest

import surecell


def test_a_private_name_is_not_offered():
    with pytest.raises(AttributeError):
        surecell.game_of  # noqa: B018


@pytest.mark.parametrize("number", [0, -3, 2**33])
def test_no_such_deal(number):
    with pytest.raises(surecell.InputError, match=f"no deal {number}"):
        surecell.solve(number)


@pytest.mark.parametrize("game", ["24", 24.0, True, None])
def test_a_game_of_another_type(game):
    with pytest.raises(TypeError, match="deal number"):
        surecell.solve(game)


def test_a_start_must_fit_the_rules_and_hold_the_deck():
    start = surecell.deal(1)
    with pytest.raises(surecell.InputError, match="8 columns, but the rules have 7"):
        surecell.solve(start, surecell.Rules(columns=7))
    with pytest.raises(surecell.InputError, match="JD missing"):
        surecell.solve(replace(start, columns=(start.columns[0][1:], *start.columns[1:])))
    with pytest.raises(surecell.InputError, match="AC twice"):
        surecell.solve(replace(start, home=(1, 0, 0, 0)))


@pytest.mark.parametrize("number", [11982, 0])
def test_a_verdict_never_names_a_deal_that_is_not_its_start(number):
    misnamed = surecell.Game(surecell.Rules(), surecell.deal(1), number)
    result = surecell.solve(misnamed, fast=True)
    assert (result.verdict, result.game.deal) == ("solved", None)
    for notation in ("surecell", "standard"):
        report = surecell.verify(result.solution.text(notation).encode(), misnamed)
        assert (report.verdict, report.game.deal) == ("valid", None)


def test_a_deal_keeps_its_name_in_any_order_of_columns():
    game = surecell.numbered_game(1)
    turned = replace(game, start=replace(game.start, columns=game.start.columns[::-1]))
    assert surecell.solve(turned, fast=True).game == turned


def test_a_won_game_needs_no_moves():
    won = surecell.Position((13, 13, 13, 13), (), ((),) * 8)
    assert surecell.solve(won).solution.moves == ()


def test_what_is_only_freecell_s_refuses_a_patience():
    yukon = surecell.PATIENCES["yukon"]
    for work in (
        surecell.hardness,
        partial(surecell.solve, shortest=True),
        partial(surecell.certify, forcing=True),
    ):
        with pytest.raises(surecell.InputError, match=r"only FreeCell .* not yukon"):
            work(1, yukon)


def test_the_turns_of_a_stock_have_public_names():
    klondike, gypsy = (surecell.numbered_game(1, layout=name) for name in ("klondike", "gypsy"))
    assert surecell.DEAL in surecell.legal_moves(gypsy.rules, gypsy.start)
    position = klondike.start
    for move in [*[surecell.DRAW] * 24, surecell.REDEAL]:
        position = surecell.apply_move(klondike.rules, position, move)
    assert position == klondike.start


def test_a_report_is_true_only_if_valid():
    solution = str(surecell.solve(1, fast=True).solution).encode()
    assert surecell.verify(solution, 1)
    assert not surecell.verify(solution, 2)
