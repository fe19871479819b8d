"""Faulty move functions are caught in the default run, and sound ones are not."""

from typing import get_args

import pytest

import surecell
from support.brute_force import reachable
from support.move_functions import FAULTY, SOUND, plain
from surecell.movetest import assert_moves, check_moves
from surecell.movetest.boards.kinds import Kind
from surecell.spec.rules import (
    STANDARD,
    Position,
    Rules,
    canonical,
    is_position,
    is_won,
    legal_moves,
    successors,
)

EVERYDAY = {
    "king goes on ace",
    "column 7 never goes to column 3",
    "runs are not single moves",
    "exact runs: limit adds a column instead of doubling",
    "full cell overwritten",
    "run limit counts the destination as empty",
    "every foundation move forced",
}


@pytest.mark.parametrize(
    "name", [name if name in EVERYDAY else pytest.param(name, marks=pytest.mark.slow) for name in FAULTY]
)
def test_a_faulty_function_is_caught(name, monkeypatch):
    # The run is the default one; only the shrinking that follows it is cut short.
    monkeypatch.setattr("surecell.movetest.running.trial.SHRINKING", 2_000)
    claim, fault, function = FAULTY[name]
    report = check_moves(function, claim=claim)
    found = report.counterexample
    assert not report
    assert found.fault == fault

    # The counterexample holds by the spec alone.
    offered = {canonical(after) for after in function(found.position)}
    after = canonical(Position.parse(found.successor, 4))
    if fault == "loses-win":
        assert surecell.verify(str(found.solution).encode(), found.position)
        assert not can_win(function, found.position)
    elif fault == "impossible":
        assert not is_position(STANDARD, after)
    else:
        legal = successors(STANDARD, found.position)
        if claim == "exact-runs":
            moves = legal_moves(STANDARD, found.position)
            legal = {canonical(surecell.apply_move(STANDARD, found.position, move)) for move in moves}
        assert (after in legal, after in offered) == (fault == "missing", fault != "missing")
    if "counts the destination" in name:
        assert "over the limit" in found.reason


def can_win(function, start):
    """By the function's own moves, until a card goes home; then by any."""
    seen, waiting = {start}, [start]
    while waiting:
        for after in set(function(waiting.pop())) - seen:
            seen.add(after)
            if after.home == start.home:
                waiting.append(after)
            elif is_won(after) or surecell.solve(after, fast=True).verdict != "unwinnable":
                return True
    return False


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_function_passes_a_short_run(name):
    claim, function = SOUND[name]
    report = assert_moves(function, claim=claim, effort=0.02, seed=1)
    assert report.positions > 10
    assert report.successors > report.positions


@pytest.mark.census
@pytest.mark.parametrize("name", ["runs and Raymond's autoplay", "plain", "runs and eager autoplay"])
def test_a_sound_function_passes_the_default_run(name):
    claim, function = SOUND[name]
    report = assert_moves(function, claim=claim)
    assert report.positions > 1000
    assert set(report.kinds) == set(get_args(Kind))
    assert min(report.kinds.values()) > 25  # Under keeps-wins, the rarest kinds are one draw in 24.
    assert min(report.features.values()) > 50


ODD_RULES = [Rules(1, 0), Rules(2, 1, sequence_move="unlimited"), Rules(18, 8, "rank")]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*dict.fromkeys(surecell.PRESETS.values()), *ODD_RULES], ids=str)
def test_the_spec_upholds_every_claim_in_every_game(rules):
    assert check_moves(successors, rules, effort=0.005)
    assert check_moves(legal_moves, rules, claim="exact-runs", effort=0.005)
    assert check_moves(legal_moves, rules, claim="keeps-wins", effort=0.01).counterexample is None


@pytest.mark.slow
def test_a_counterexample_is_shrunk_and_a_seed_repeats_it():
    function = FAULTY["only kings fill a column"][2]
    report = check_moves(function, seed=7)
    assert sum(report.counterexample.position.home) == 50
    assert check_moves(function, seed=7) == report
    assert (
        check_moves(plain, seed=1, effort=0.01).successors
        != check_moves(plain, seed=2, effort=0.01).successors
    )


def test_a_search_that_reaches_its_bound_is_undecided_and_no_failure(monkeypatch):
    monkeypatch.setattr("surecell.movetest.claims.reach.MOST_POSITIONS", 1)
    monkeypatch.setattr("surecell.movetest.claims.reach.FEWER_POSITIONS", 1)
    report = check_moves(SOUND["two moves at once"][1], claim="legal", effort=0.02)
    assert report.counterexample is None
    assert report.undecided > report.positions / 2
    assert report.verdict == "unknown"
    assert f"Undecided:  {report.undecided} " in str(report)


def test_a_counterexample_never_rests_on_the_solvers_moves(monkeypatch):
    monkeypatch.setattr("surecell.movetest.boards.tables.play_each", lambda *_: 0)
    with pytest.raises(surecell.InternalError, match="the solver's moves and the spec's differ"):
        check_moves(plain, claim="legal", positions=["13 13 12 11 ; ; KH KS QS" + " ;" * 7])


def test_a_solver_that_reaches_its_limit_refutes_nothing(monkeypatch):
    def give_up(position, rules, **_):
        return surecell.Result(verdict="unknown", game=surecell.Game(rules, position))

    monkeypatch.setattr("surecell.movetest.claims.oracle.solve", give_up)
    report = check_moves(FAULTY["every foundation move forced"][2], claim="keeps-wins", effort=0.2)
    assert report.counterexample is None
    assert report.undecided > 0


def test_going_round_in_circles_loses_a_win():
    rules = Rules(2, 1)

    def never_home(position):
        return [after for after in successors(rules, position) if after.home == position.home]

    found = check_moves(never_home, rules, claim="keeps-wins").counterexample
    assert (found.fault, sum(found.position.home)) == ("loses-win", 51)
    assert found.move.endswith("to home")
    assert any(map(is_won, reachable(rules, found.position)))


def test_the_helper_fails_with_the_report():
    with pytest.raises(AssertionError, match="does not go on"):
        assert_moves(FAULTY["colour ignored"][2])
