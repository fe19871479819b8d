"""Faults that Klondike engines have are found at the default effort, and a correct engine is upheld."""

from pathlib import Path

import pytest

import surecell
from support.klondike_functions import FAULTY, ONES, SOUND, THREES_STAYING, engine
from support.patiences import reachable
from surecell import PatiencePosition, apply_move, legal_moves
from surecell.movetest import assert_moves, assert_position, check_moves
from surecell.spec.patience import canonical, is_won

LONG_RUNS, LOW_CARDS = "no run of ten or more", "safe cards forced home from the waste"
SHIFTED = "9 8 8 11 ; ; ; ; ; ; ; ; | KC JC TD JD TC QD KS KH QH QS 9H TH KD QC | JH 9D"
COSTLY = {"runs never split", "no card comes back from home"}


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr("surecell.movetest.running.run.shrink", lambda *_: None)


def tier(name):
    marks = [] if name == LONG_RUNS else [pytest.mark.census if name in COSTLY else pytest.mark.slow]
    return pytest.param(name, marks=marks)


def assert_speaks_of_its_board(found, rules, function):
    """The move, what it gives, the offers and the solution all start from the position that is drawn."""
    position = found.position
    afters = {str(apply_move(rules, position, move)): move for move in legal_moves(rules, position)}
    offered = {canonical(rules, each) for each in function(rules, position)} - {canonical(rules, position)}
    assert len(found.offers) == len(offered)
    if found.move:
        move = afters[found.successor]
        assert found.move.endswith(f"from {move.source} to {move.target}")
        assert not found.solution or found.solution.moves[0] == move
    assert not found.solution or surecell.verify(str(found.solution).encode(), position, rules)


@pytest.mark.parametrize("name", [tier(name) for name in FAULTY])
def test_a_fault_is_found(name, no_shrinking):
    rules, claim, fault, function = FAULTY[name]
    found = check_moves(function, rules, claim=claim).counterexample
    assert found.fault == fault
    if fault in ("missing", "loses-win"):
        assert found.move
        assert_speaks_of_its_board(found, rules, function)


@pytest.mark.census
@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_found_with_nearly_every_seed(name, no_shrinking):
    rules, claim, fault, function = FAULTY[name]
    reports = [check_moves(function, rules, claim=claim, seed=seed) for seed in range(20)]
    tried = sorted(
        each.positions for each in reports if each.counterexample and each.counterexample.fault == fault
    )
    print(f"{name}: found with {len(tried)} seeds of 20, after {tried} positions")
    assert len(tried) >= (18 if name == "runs never split" else 19)


def test_a_function_is_followed_to_the_end_from_a_given_position():
    function, start = FAULTY[LOW_CARDS][-1], PatiencePosition.parse(SHIFTED)
    reached = reachable(start, lambda position: set(function(THREES_STAYING, position)))
    assert (len(reached), any(map(is_won, reached))) == (9, False)

    found = check_moves(function, THREES_STAYING, claim="keeps-wins", positions=[SHIFTED]).counterexample
    assert (found.fault, found.position, found.move) == ("loses-win", start, None)
    assert found.later.position in reached
    for each in found, found.later:
        assert_speaks_of_its_board(each, THREES_STAYING, function)
    with pytest.raises(AssertionError, match="cannot win"):
        assert_position(function, SHIFTED, THREES_STAYING, claim="keeps-wins")
    assert check_moves(engine, THREES_STAYING, claim="keeps-wins", positions=[SHIFTED])


def test_the_later_position_is_drawn_with_its_own_lines(cli):
    Path("low.py").write_text(f"from support.klondike_functions import FAULTY\nf = FAULTY[{LOW_CARDS!r}][-1]")
    words = ["test-moves", "low.py:f", "--game", "klondike_by_threes", "--no-worry-back"]
    words += ["--claim", "keeps-wins", "--position", SHIFTED]
    ran, fields = cli(*words), cli(*words, "--json").json
    first, second = ran.out.split("Its own moves lead on to this position")
    assert (ran.status, fields["start"], fields["move"]) == (1, SHIFTED, None)
    assert (f"Position: {SHIFTED}" in first, "Needed" in first) == (True, False)
    assert all(fields["later"][key] in second for key in ("start", "move", "successor", "reason"))


@pytest.mark.parametrize(
    "effort", [0.02, pytest.param(1, marks=pytest.mark.census)], ids=["briefly", "by default"]
)
@pytest.mark.parametrize("name", SOUND)
def test_an_engine_that_takes_face_up_cards_for_a_run_is_upheld(name, effort):
    rules, claim, function = SOUND[name]
    assert assert_moves(function, rules, claim=claim, effort=effort).positions > 10


def test_it_is_refuted_only_on_positions_that_no_deal_leads_to(cli, no_shrinking):
    assert "are not a run" in check_moves(engine, ONES, any_position=True).counterexample.reason
    Path("sound.py").write_text("from support.klondike_functions import engine")
    words = ["test-moves", "sound.py:engine", "--game", "klondike", "--effort", 0.02]
    assert (cli(*words).status, cli(*words, "--any-position").status) == (0, 1)
