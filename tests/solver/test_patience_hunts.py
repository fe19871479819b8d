"""The hunts of the patiences: their scores, their plans, and FreeCell's hunts where cards may come back."""

import random
from dataclasses import replace

import pytest

from support.patiences import endgame, random_rules
from surecell import PATIENCES, Limits, PatiencePosition, PatienceRules, deal, solve
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, zeros
from surecell.solver.options import SearchOptions
from surecell.solver.patience import plans
from surecell.solver.patience.features import FEATURES
from surecell.solver.patience.hunt import hunt, new_scratch
from surecell.solver.patience.lines import positions_along, spelt_out
from surecell.solver.patience.macros import EVERY_COLUMN, list_any, play_macro
from surecell.solver.patience.rows import row_of, settings_of
from surecell.solver.patience.score import CHILD, appraise
from surecell.solver.patience.shares import SHARE_SIZE
from surecell.solver.worry_back import plain_win, without_worry_back
from surecell.spec.patience import is_won


def wins(rules, start, line):
    """The spec raises an error if a move is illegal."""
    return is_won(list(positions_along(rules, start, line))[-1])


def test_a_child_that_borrows_its_parents_shares_is_scored_as_if_it_did_not():
    rng, children = random.Random(0), 0
    weights = plans.as_words({name: rng.randint(1, 99) for name in FEATURES})
    for _ in range(80):
        rules = random_rules(rng)
        settings, row = settings_of(rules), row_of(rules, endgame(rules, rng.randint(6, 20), rng))
        shares = [[0] * SHARE_SIZE for _ in range(2 * CHILD)]
        scratch, child = new_scratch(len(row)), zeros(Bytes, len(row))
        appraise(settings, weights, row, True, EVERY_COLUMN, shares, 0)
        for macro in scratch.macros[: list_any(settings, row, True, rng.random() < 0.5, scratch.macros)]:
            changed = play_macro(settings, row, macro, child, scratch.spare, scratch.line)[2]
            borrowed, afresh = (
                appraise(settings, weights, child, True, places, shares, CHILD)
                for places in (changed, EVERY_COLUMN)
            )
            assert borrowed == afresh, rules
            children += 1
    assert children > 100


@pytest.mark.parametrize("kind", [plans.BEAM, plans.STEPS])
def test_a_hunts_win_is_legal_however_it_turns_the_stock(kind):
    rng, won = random.Random(1), 0
    while won < 25:
        rules = random_rules(rng)
        start = endgame(rules, rng.randint(6, 16), rng)
        if start.stock and not is_won(start):
            mode = kind.mode(plans.fitted()[plans.family_of(rules)], 10, 0)
            if line := hunt(settings_of(rules), row_of(rules, start), mode, 2000, Watcher(None)).line:
                assert wins(rules, start, spelt_out(rules, start, line)), (rules, start)
                won += 1


def test_every_family_has_weights_of_known_features():
    assert {plans.family_of(rules) for rules in PATIENCES.values()} <= set(plans.PLANS) == set(plans.fitted())
    assert {name for weights in plans.fitted().values() for name in weights} <= set(FEATURES)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("gargantua", 1),
        ("raglan", 2),
        *(pytest.param(name, 2, marks=pytest.mark.slow) for name in ("limited", "maria")),
    ],
)
def test_the_fitted_hunts_win_within_few_positions(name, number):
    assert solve(number, PATIENCES[name], fast=True, limits=Limits(max_positions=40_000)).verdict == "solved"


@pytest.mark.parametrize("together", ["limited", "unlimited"])
def test_freecells_hunts_win_a_game_in_which_cards_may_come_back(together):
    rules = PatienceRules(sequence_move=together, foundations="worry-back")
    start = deal(1, rules)
    assert wins(rules, start, plain_win(rules, start, Watcher(None), SearchOptions()))


@pytest.mark.parametrize(
    "change",
    [
        {"decks": 2},
        {"stock": "deal"},
        {"reserve": 1},
        {"base": 2},
        {"ranks": 8},
        {"build": "none"},
        {"sequence_move": "one-suit"},
    ],
)
def test_freecells_hunts_are_given_no_other_game(change):
    rules = PatienceRules(foundations="worry-back")
    start = deal(1, rules)
    assert without_worry_back(rules, start)
    assert not without_worry_back(rules, replace(start, hidden=(1,) * 8))
    assert not without_worry_back(replace(rules, **change), start)


def test_no_face_down_card_moves_in_a_game_without_building():
    rules = PatienceRules(2, 0, "none", sequence_move="unlimited")
    assert solve(PatiencePosition.parse("13 13 13 11 ; ; <QS> KS ;"), rules).verdict == "unwinnable"
