"""The hunts prove nothing, so these tests are about how well they do. Work is counted, never timed."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import surecell
from surecell.base.watcher import Watcher
from surecell.game.games import numbered_game
from surecell.movetest.boards.strategies import positions, rule_settings
from surecell.solver.freecell.batch_search import hunt_deals
from surecell.solver.freecell.decide import SearchOptions, first_win
from surecell.solver.freecell.hunts import plans
from surecell.solver.freecell.hunts.score import FEATURES, sum_of_ranks
from surecell.solver.freecell.hunts.summary import summary_of
from surecell.solver.freecell.positions import board
from surecell.spec.rules import DECK, STANDARD, builds_on


def as_set(cards):
    return sum(1 << board.card_of(*card) for card in set(cards))


@settings(max_examples=60)
@given(rule_settings().flatmap(lambda rules: st.tuples(st.just(rules), positions(rules, any_position=True))))
def test_an_summary_has_the_cards_that_the_spec_sees(game_and_start):
    rules, start = game_and_start
    summary = summary_of(*board.set_up(rules, start))
    tops = [column[-1] for column in start.columns if column]
    assert summary.tops == as_set(tops)
    assert summary.in_cells == as_set(filter(None, start.cells))
    assert summary.wanted == as_set(card for card in DECK for top in tops if builds_on(rules, card, top))


def test_ranks_are_summed_from_an_ace_of_0():
    assert [sum_of_ranks(as_set([card])) for card in DECK] == [card.rank - 1 for card in DECK]
    assert sum_of_ranks(board.CARDS) == 4 * sum(range(13))


def test_the_weights_file_has_every_hunt_and_only_known_features():
    used = {hunt.weights for hunts in plans.QUICK_HUNTS.values() for hunt in hunts}
    assert set(plans.tuned_weights()) == used | {"short"}
    assert all(set(weights) <= set(FEATURES) for weights in plans.tuned_weights().values())


def test_standard_deals_are_won_among_few_positions():
    (batch,) = hunt_deals(STANDARD, np.arange(1, 2001), 10**6)
    assert (batch.sizes > 0).all()
    assert batch.searched.mean() < 80


@pytest.mark.parametrize(
    ("preset", "least"),
    [("seahaven_towers", 28), ("fan", 14), ("beleaguered_castle", 21), ("bakers_dozen", 27)],
)
def test_the_quick_hunts_win_most_winnable_deals_of_each_family(preset, least):
    games = [numbered_game(number, None, preset) for number in range(1, 31)]
    lines = [first_win(game.rules, game.start, Watcher(None), SearchOptions()) for game in games]
    assert sum(line is not None for line in lines) >= least


@pytest.mark.parametrize("number", [17, 29])
def test_hard_deals_of_fan_are_won(number):
    game = numbered_game(number, None, "fan")
    limits = surecell.Limits(max_positions=1_000_000)
    assert surecell.solve(game.start, game.rules, fast=True, limits=limits).verdict == "solved"


@pytest.mark.census
def test_the_shipped_weights_are_what_the_fitting_gives(tmp_path):
    script = Path(__file__).parents[2] / "benchmarks" / "fit_weights.py"
    subprocess.run([sys.executable, script, "first", "-o", tmp_path / "weights.json"], check=True)
    assert json.loads((tmp_path / "weights.json").read_text())["first"] == plans.tuned_weights()["first"]
