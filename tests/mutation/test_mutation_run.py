"""The mutation run can tell a killed mutant from a survivor, and holds the stated reasons to account."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def run(monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    import mutate

    return mutate


def test_each_mutant_has_one_fault_and_leaves_the_others_alone(run):
    results = {}
    for mutant in run.mutants_of("a.py", "def f(x: int | None):\n    return x + 1"):
        names = {}
        exec(mutant.code("a.py"), names)
        results[mutant.name] = names["f"](10)
    assert results == {
        "a.py f: x + 1 => x - 1": 9,
        "a.py f: 1 => 2 in x + 1": 12,
        "a.py f: 1 => 0 in x + 1": 10,
    }


def test_a_survivor_needs_a_reason_and_a_reason_needs_a_survivor(run):
    outcomes = {"a": "survived", "b": "survived", "c": "killed", "d": "timed out", "e": None}
    assert list(run.complaints(outcomes, dict.fromkeys("bcdef", "Why."))) == [
        "no reason is stated for: a",
        *(f"not a survivor: {name}" for name in "cdf"),
    ]
