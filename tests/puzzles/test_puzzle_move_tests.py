"""Testing a move function against a puzzle's own."""

import os
import time

import pytest

from support.counting import Counting, counting_with
from surecell import InputError
from surecell.puzzles import check_moves


def by(*steps):
    return lambda rules, number: [number + step for step in steps if number + step <= rules.top]


@pytest.mark.parametrize(
    ("steps", "faults"),
    [
        ((6, 2, 2, 0), [None, None, None]),
        ((2,), ["missing", None, None]),
        ((2, 4, 6), ["illegal", None, None]),
        ((6,), ["missing", None, "loses-win"]),
        ((2, 3, 6), ["illegal", "illegal", "illegal"]),
    ],
)
def test_each_claim(steps, faults):
    for claim, fault in zip(("exact", "legal", "keeps-wins"), faults, strict=True):
        report = check_moves(Counting, b"20 24", by(*steps), claim=claim)
        assert (report.fault, bool(report), report.complete) == (fault, not fault, not fault)
        assert report.verdict == ("counterexample" if fault else "upheld")
        assert fault or report.positions == 12


def test_the_rules_own_moves_may_be_offered_with_their_names():
    assert check_moves(Counting, b"20 24", Counting("20 24").moves).complete


def test_a_near_fault_comes_with_a_shortest_way_to_it():
    report = check_moves(
        Counting, b"99 99", lambda rules, number: [] if number == 18 else by(2, 6)(rules, number)
    )
    assert (report.start, report.moves) == ("18", ("add 6",) * 3)


def test_random_walks_find_a_deep_fault_and_the_seed_repeats_them():
    def near_only(number):
        return [number + 2, number + 6] if number < 300 else []

    first, again, other = (
        check_moves(Counting, b"1 9999", near_only, effort=0.05, seed=seed) for seed in (1, 1, 2)
    )
    assert first == again and first.moves != other.moves and first.positions > 100
    assert sum(int(move[-1]) for move in first.moves) == int(first.start) >= 300


def test_a_large_level_is_upheld_but_not_complete():
    report = check_moves(Counting, b"1 9999", by(2, 6), effort=0.01)
    assert (report.verdict, report.positions, report.complete) == ("upheld", 40, False)


@pytest.mark.parametrize(("steps", "claim"), [((1,), "legal"), ((2,), "keeps-wins")])
def test_a_bound_gives_unknown(steps, claim):
    assert check_moves(Counting, b"9000 9999", by(*steps), claim=claim, effort=0.01).verdict == "unknown"


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda number: 1 / 0, "raised"),
        (lambda number: os._exit(0), "died"),
        (lambda number: [[number]], "nonsense"),
        (lambda number: range(10**9), "nonsense"),
    ],
)
def test_misbehaviour_is_a_counterexample(function, fault):
    report = check_moves(counting_with(encode=lambda _, number: f"{number:d}"), b"20 24", function)
    assert (report.verdict, report.fault, report.start) == ("counterexample", fault, "0")


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_hang_is_a_counterexample():
    assert check_moves(Counting, b"20 24", lambda number: time.sleep(600), timeout=1).fault == "hung"


@pytest.mark.parametrize(
    ("members", "error"),
    [
        ({"encode": lambda _, number: str(number % 8)}, "for two different positions"),
        ({"canonical": lambda _, number: number % 8}, "canonical is no symmetry"),
    ],
)
def test_the_puzzles_own_encoding_and_symmetry_are_tested(members, error):
    with pytest.raises(InputError, match=error):
        check_moves(counting_with(**members), b"7 12", by(2, 6))


def test_a_true_symmetry_passes():
    assert check_moves("freecell", b"1", lambda rules, position: rules.moves(position), effort=0.001)


@pytest.mark.parametrize("settings", [{"claim": "all"}, {"effort": 0}, {"timeout": float("nan")}])
def test_bad_settings(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        check_moves(Counting, b"20 24", by(2, 6), **settings)
