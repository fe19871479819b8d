"""A run's place in a Hypothesis suite: --hypothesis-seed, the example database, and @given around it."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis.database import InMemoryExampleDatabase

from support.move_functions import plain
from surecell.movetest import assert_moves, check_moves, rule_settings
from surecell.spec.rules import successors


def test_the_default_seed_gives_way_to_hypothesis_seed(monkeypatch):
    with_five, with_six = (check_moves(plain, seed=seed, effort=0.005) for seed in (5, 6))
    monkeypatch.setattr("hypothesis.core.global_force_seed", 5)
    assert check_moves(plain, effort=0.005) == with_five
    assert check_moves(plain, seed=6, effort=0.005) == with_six


@pytest.mark.slow
def test_a_seed_repeats_a_run_whatever_else_is_imported(tmp_path):
    (tmp_path / "numbers_.py").write_text(f"ALL = {[*range(1000), *(bytes(n) for n in range(1, 99))]}")
    run = (
        "from surecell import legal_moves; from surecell.movetest import check_moves;"
        " print(check_moves(legal_moves, claim='legal', effort=0.03))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", start + run], cwd=tmp_path)
        for start in ("", "import numbers_; ")
    )
    assert first.startswith(b"Upheld")
    assert first == second


def test_a_counterexample_is_remembered_until_it_is_mended(monkeypatch):
    database, is_mended = InMemoryExampleDatabase(), False
    profile = settings(derandomize=False, database=database)
    monkeypatch.setattr("surecell.movetest.running.engine.settings", lambda **ours: settings(profile, **ours))
    monkeypatch.setattr("surecell.movetest.running.trial.SHRINKING", 0)

    def function(position):
        return plain(position) if is_mended or not all(position.cells) else []

    found = check_moves(function, seed=3).counterexample
    assert check_moves(function, seed=4, effort=1e-6)
    report = check_moves(function, effort=1e-6)
    assert report.counterexample == found
    assert "an earlier run" in str(report)

    is_mended = True
    assert check_moves(function, effort=1e-6).kinds["remembered"] == 1
    assert "remembered" not in check_moves(function, effort=1e-6).kinds


@settings(max_examples=2, suppress_health_check=[])
@given(rule_settings())
def test_a_whole_run_fits_inside_given(rules):
    assert assert_moves(successors, rules, effort=0.002).positions > 1
