"""Every way in which a proof can fall short is a failure, from the prover up to the exit status."""

import pytest

pytest.importorskip("z3")
pytest.importorskip("crosshair")

from surecell.proofs import catalogue
from surecell.proofs.symbolic import paths
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import every, number
from surecell.proofs.symbolic.with_crosshair import Contract
from surecell.proofs.symbolic.with_z3 import ForAll


def double(x):
    return x + x


BROKEN, HARMLESS = Twin(double, "x + x", "x + 1"), Twin(double, "x + x", "2 * x")


def is_even():
    return double(number("x", 0, 99)) % 2 == 0


def is_even_given(least):
    assume(number("x", 0, 99) >= least)
    return is_even()


def has_no_factors():
    one, other = number("one", 2, 2**24), number("other", 2, 2**24)
    return one * other != 16777213 * 16777199


def doubles(x: int) -> int:
    """
    pre: x > 1
    post: __return__ == 2 * x
    """
    return double(x)


def has_endless_paths(x: int) -> int:
    """post: __return__ >= 0"""
    steps = 0
    while steps < x:
        steps += 1
    return steps


def has_impossible_premise(x: int) -> int:
    """
    pre: x > 1 and x < 1
    post: __return__ == 2 * x
    """
    return double(x)


def is_false(x: int) -> int:
    """post: __return__ != 1234"""
    return double(x)


def raises(x: int) -> int:
    """post: True"""
    return 1 // x


@pytest.fixture
def prove(cli, monkeypatch):
    """Run `surecell prove --json` on nothing but some attempts."""

    def run(*attempts, twins=(BROKEN,)):
        obligations = [
            Obligation(name=f"toy-{i}", claim="A toy.", bounds="none", prover="Z3", attempt=each, twins=twins)
            for i, each in enumerate(attempts)
        ]
        monkeypatch.setattr(catalogue, "OBLIGATIONS", {each.name: each for each in obligations})
        return cli("prove", "--json", "--jobs", 1)

    return run


def ending(ran):
    return ran.status, ran.json["verdict"], ran.json["obligations"][0]["reason"]


@pytest.mark.parametrize(
    "attempt",
    [
        ForAll(is_even),
        ForAll(is_even, bit_heavy=True),
        ForAll(is_even_given, lambda: [(98,)]),
        Contract(doubles),
    ],
)
def test_a_true_claim_with_a_refuted_twin_is_proved(prove, attempt):
    assert ending(prove(attempt)) == (0, "proved", None)
    assert double(5) == 10


@pytest.mark.parametrize(
    ("attempt", "status", "verdict", "reason"),
    [
        (ForAll(lambda: double(number("x", 0, 99)) != 84), 1, "refuted", "false for x = 42"),
        (ForAll(lambda: None), 1, "refuted", "false for any input"),
        (ForAll(is_even_given, lambda: [(0,), (100,)]), 4, "faulty", "case 100: no input meets the premises"),
        (ForAll(is_even, lambda: []), 4, "faulty", "no cases"),
        (ForAll(lambda: every([1 // int(number("x", 0, 1))])), 4, "faulty", "ZeroDivisionError"),
        (Contract(is_false), 1, "refuted", "is_false(617)"),
        (Contract(has_endless_paths, most_paths=5), 3, "unknown", "Not confirmed"),
        (Contract(has_impossible_premise), 4, "faulty", "Unable to meet precondition"),
        (Contract(double), 4, "faulty", "no contract"),
        (Contract(raises), 4, "faulty", "ZeroDivisionError"),
    ],
)
def test_a_claim_that_is_not_shown_fails(prove, attempt, status, verdict, reason):
    ran = prove(attempt)
    assert ending(ran)[:2] == (status, verdict)
    assert reason in ending(ran)[2]


@pytest.mark.parametrize("bit_heavy", [False, True])
def test_unknown_from_z3_fails(prove, monkeypatch, bit_heavy):
    monkeypatch.setattr(paths, "STEPS_PER_QUERY", 1000)
    status, verdict, reason = ending(prove(ForAll(has_no_factors, bit_heavy=bit_heavy)))
    assert (status, verdict) == (3, "unknown")
    assert "Z3 answered unknown" in reason


def test_too_many_paths_fail(prove, monkeypatch):
    monkeypatch.setattr(paths, "MOST_PATHS", 5)
    ran = prove(ForAll(lambda: int(number("x", 0, 9)) < 10))
    assert ending(ran) == (3, "unknown", "there are more than 5 paths")


@pytest.mark.parametrize("attempt", [ForAll(is_even), Contract(doubles)])
@pytest.mark.parametrize(
    ("twins", "reason"),
    [
        ((), "no broken twin"),
        ((BROKEN, HARMLESS), "was not refuted: it was proved too"),
        ((Twin(double, "x + x", "x.nonsense"),), "AttributeError"),
        ((Twin(double, "x * 2", "x"),), "update the twin"),
    ],
)
def test_a_twin_without_a_counterexample_fails(prove, attempt, twins, reason):
    ran = prove(attempt, twins=twins)
    assert ending(ran)[:2] == (4, "faulty")
    assert reason in ending(ran)[2]
    assert double(5) == 10


def test_an_empty_list_fails(prove):
    ran = prove()
    assert (ran.status, ran.json) == (4, {"verdict": "faulty", "obligations": []})


def test_one_failure_fails_the_run_and_the_rest_are_still_tried(prove, cli):
    ran = prove(ForAll(lambda: False), ForAll(is_even))
    assert ran.status == 1
    assert [each["verdict"] for each in ran.json["obligations"]] == ["refuted", "proved"]
    ran = cli("prove", "--jobs", 1)
    assert ran.status == 1
    assert "Why: it is false" in ran.out
    assert ran.out.endswith("Not proved: toy-0.\n")
