"""The search of games with a hole and no building, against brute force on short decks."""

from dataclasses import replace
from random import Random

import pytest

import surecell
from surecell import PATIENCES, Limits, PatiencePosition, PatienceRules
from surecell.solver.options import SearchOptions
from surecell.solver.patience import hole
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import is_won, pack_of
from surecell.spec.patience_blind import as_member, blind_successors

PLAIN = PatienceRules(2, 0, "none", "none", foundations="hole", ranks=5)


def random_start(rules, rng):
    """Nine cards are out of the hole, in any places, and some are face down."""
    cards = pack_of(rules)
    rng.shuffle(cards)
    cells = [cards.pop() if rng.random() < 0.5 else None for _ in range(rules.cells)]
    stock = [cards.pop() for _ in range(2 * (rules.stock == "hole"))]
    piles = [[] for _ in range(rules.columns + rules.reserve)]
    for _ in range(9 - len(stock) - rules.cells):
        rng.choice(piles).append(cards.pop())
    columns, reserve = piles[: rules.columns], piles[rules.columns :]
    hidden = [rng.randrange(len(column) or 1) for column in columns]
    home = (0,) * 4 * rules.decks
    return PatiencePosition(home, cells, columns, hidden, stock, (), reserve, cards, ranks=rules.ranks)


def reached(rules, start):
    members = [as_member(rules, start)]
    for member in members:
        members += blind_successors(rules, ALL_CLASSES, member) - set(members)
    return members


@pytest.mark.parametrize(
    "settings",
    [
        {"columns": 4},
        {"stock": "hole", "foundations": "hole-no-wrap"},
        {"stock": "hole", "reserve": 1},
        {"cells": 1},
        {"cells": 2, "columns": 1, "reserve": 1, "foundations": "hole-no-wrap", "ranks": 4},
        {"decks": 2, "columns": 4, "ranks": 4},
    ],
    ids=str,
)
def test_the_verdict_is_brute_forces_and_a_loss_lists_just_what_play_reaches(settings):
    rng, rules, verdicts = Random(str(settings)), replace(PLAIN, **settings), set()
    assert hole.applies(rules, SearchOptions())
    for _ in range(12):
        members = reached(rules, start := random_start(rules, rng))
        result = surecell.solve(start, rules, fast=True, seed=rng.randrange(2))
        assert result.verdict == ("solved" if any(map(is_won, members)) else "unwinnable"), start
        assert result.verdict == "solved" or result.certificate.positions == len(members)
        verdicts.add(result.verdict)
    assert verdicts == {"solved", "unwinnable"}


@pytest.mark.parametrize(("game", "number"), [("golf", 4), ("black_hole", 3), ("worm_hole", 1)])
def test_a_whole_deal_is_won_unless_a_limit_comes_first(game, number):
    assert surecell.solve(number, PATIENCES[game], fast=True).verdict == "solved"
    assert surecell.solve(number, PATIENCES[game], limits=Limits(max_positions=20)).verdict == "unknown"


def test_games_in_which_more_than_ranks_matter_are_left_to_the_general_search():
    assert not hole.applies(replace(PLAIN, build="rank"), SearchOptions())
    assert not hole.applies(replace(PLAIN, reserve=1, refill="reserve"), SearchOptions())
    assert not hole.applies(replace(PLAIN, foundations="stay"), SearchOptions())
    assert not hole.applies(replace(PLAIN, cells=1), SearchOptions(exact=True))
