"""The exported strategies: what they draw, what they find in 100 examples, and how far it shrinks."""

from functools import partial
from random import Random
from typing import get_args

import pytest
from hypothesis import Phase, find, given, seed, settings, strategies as st
from hypothesis.errors import NoSuchExample

import surecell
from support.move_functions import counts_destination, counts_one_of_two, right_limit, variant
from surecell import Position, movetest
from surecell.movetest import assert_position, positions, rule_settings
from surecell.movetest.boards.kinds import Kind
from surecell.spec.rules import STANDARD, is_position

with_runs = variant(limit=right_limit)


def cards_out(position):
    return 52 - sum(position.home)


def differs(function, position):
    """Is there a successor, other than the position itself, that only one of the two offers?"""
    return any(not after.same_as(position) for after in {*function(position)} ^ {*with_runs(position)})


def found(strategy, condition, number, *, shrinks=True):
    phases = [Phase.generate, Phase.shrink] if shrinks else [Phase.generate]
    try:
        return find(
            strategy, condition, settings=settings(max_examples=100, phases=phases), random=Random(number)
        )
    except NoSuchExample:
        return None


@settings(max_examples=40)
@given(rule_settings(), st.integers(0, 52), st.data())
def test_max_cards_is_kept(rules, max_cards, data):
    position = data.draw(positions(rules, max_cards))
    assert is_position(rules, position)
    assert cards_out(position) <= max_cards


@settings(max_examples=10)
@given(rule_settings(), st.data())
def test_every_kind_is_exported(rules, data):
    for kind in get_args(Kind):
        position = data.draw(getattr(movetest, f"{kind.replace(' ', '_')}_positions")(rules))
        assert is_position(rules, position)
        assert kind != "endgame" or cards_out(position) <= 12


@settings(max_examples=20)
@given(movetest.tight_positions())
def test_tight_positions_are_winnable(position):
    assert surecell.solve(position, STANDARD, fast=True).verdict == "solved"


@pytest.mark.slow
def test_tight_positions_stay_winnable_as_they_shrink():
    def is_crowded(position):
        assert surecell.solve(position, fast=True).verdict == "solved"
        return all(position.cells) and all(position.columns)

    assert cards_out(found(movetest.tight_positions(), is_crowded, 0)) == 12


@pytest.mark.slow
@pytest.mark.parametrize("function", [counts_destination, counts_one_of_two], ids=["common", "rare"])
def test_a_wrong_run_limit_is_found_in_100_examples_and_shrunk(function):
    is_wrong = partial(differs, function)
    assert sum(found(positions(), is_wrong, number, shrinks=False) is not None for number in range(20)) >= 19
    # As found, these have over 30 cards. None with under 13 shows the fault; a very long run may not shorten.
    _, middle, largest = sorted(cards_out(found(positions(), is_wrong, number)) for number in range(3))
    assert middle <= 16
    assert largest <= 26


def test_a_failing_example_pastes_into_a_test():
    @seed(0)
    @settings(phases=[Phase.generate])
    @given(positions())
    def test(position):
        assert_position(counts_destination, position, claim="exact-runs")

    with pytest.raises(AssertionError, match="over the limit") as failure:
        test()
    [printed] = [line for note in failure.value.__notes__ for line in note.split("\n") if "position=" in line]
    pasted = eval(printed.strip().removeprefix("position=").rstrip(","), {"Position": Position})
    assert movetest.drawing(pasted) in str(failure.value)
    assert_position(with_runs, pasted, claim="exact-runs")
    with pytest.raises(AssertionError, match="over the limit"):
        assert_position(counts_destination, str(pasted), claim="exact-runs")


def test_a_patiences_failing_example_prints_as_one_line():
    @settings(phases=[Phase.generate])
    @given(movetest.played_positions(surecell.PATIENCES["klondike"]))
    def test(position):
        raise AssertionError(repr(position))

    with pytest.raises(AssertionError, match=r"^PatiencePosition\.parse") as failure:
        test()
    assert f"position={failure.value}," in "".join(failure.value.__notes__)
