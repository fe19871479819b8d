"""Spider's own hunt: what it adds up move by move is what it would count afresh, and its wins are wins."""

import random
from dataclasses import replace

import pytest

from support.patiences import endgame
from surecell import PATIENCES, Limits, deal, is_won, solve
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Numbers, Words, row, zeros
from surecell.solver.patience.lines import positions_along
from surecell.solver.patience.spider import beam, hunt as spider, rows

SPIDER = PATIENCES["spider"]


def test_a_layers_costs_and_keys_are_those_of_its_positions():
    game, start = rows.game_and_row(SPIDER, deal(1, SPIDER), spider.fitted(), 0)
    search, layer, after = beam.new_beam(30), beam.new_layer(30), beam.new_layer(30)
    origins, fresh, none, first, size = zeros(Words, 2000), zeros(Words, 3), zeros(Numbers, 0), 0, 1
    row(layer.rows, 0)[:] = start
    beam.follow(game, row(layer.rows, 0), none, search.line, row(layer.facts, 0))
    for step in range(1, 40):
        kept = beam.advance(game, search, layer, first, size, step % 9 == 0 or not size, after, origins)[0]
        first, size, layer, after = first + size, kept, after, layer
        for index in range(size):
            beam.follow(game, row(layer.rows, index), none, search.line, fresh)
            assert list(fresh) == list(row(layer.facts, index))[:3]
    assert first > 500


def test_its_lines_win_under_any_rules_of_the_family():
    chance, won = random.Random(1), 0
    for _ in range(40):
        stock = chance.choice([{}, {"deal_when": "always"}, {"deal_when": "always", "stock": "none"}])
        pack = {
            "ranks": chance.choice([3, 6, 13]),
            "suits": chance.choice([1, 2, 4]),
            "base": chance.choice([1, 2]),
        }
        rules = replace(SPIDER, columns=chance.randint(2, 5), decks=chance.randint(1, 2), **stock, **pack)
        start = endgame(rules, 4, chance)
        assert spider.can_hunt(rules)
        if line := spider.hunt(rules, start, 20, 0, Watcher(None)).line:
            assert is_won([*positions_along(rules, start, line)][-1])
            won += 1
    assert won > 15


@pytest.mark.parametrize(
    "change", [{"cells": 1}, {"build": "suit"}, {"reserve": 1}, {"empty_column": "kings"}]
)
def test_it_leaves_other_rules_to_the_general_hunt(change):
    assert not spider.can_hunt(replace(SPIDER, **change))


def test_four_suits_are_won_and_a_small_limit_gives_unknown():
    assert solve(1, SPIDER, fast=True).verdict == "solved"
    assert solve(1, SPIDER, limits=Limits(max_positions=100)).verdict == "unknown"
