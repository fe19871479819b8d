"""`surecell prove` on its real obligations, of which only the quickest are run here."""

import re
import sys
from pathlib import Path

import pytest

pytest.importorskip("z3")
pytest.importorskip("crosshair")

from surecell.checker.core.tableau import builds_on
from surecell.proofs.catalogue import OBLIGATIONS
from surecell.proofs.symbolic.patching import SHIPPED, Twin

TRUST_PAGE = Path(__file__).parents[2] / "docs" / "trust.md"


def test_an_obligation_is_listed_with_its_prover_bounds_and_time(cli):
    ran = cli("prove", "checker-refuses", "checker-refuses")
    assert ran.status == 0
    assert re.match(r"checker-refuses: proved \(Z3, 1 broken twin refuted, \d+\.\d s\)\n", ran.out)
    assert "Bounds: one layout of 8 columns" in ran.out
    assert "Models: piles as lists" in ran.out
    assert "Proved 1 of 1 obligation in" in ran.out


def test_json(cli):
    ran = cli("prove", "wins-alike", "--json")
    (outcome,) = ran.json["obligations"]
    assert (ran.status, ran.json["verdict"], outcome["prover"]) == (0, "proved", "CrossHair")
    keys = ["name", "claim", "bounds", "prover", "models", "verdict", "reason", "refuted_twins", "seconds"]
    assert list(outcome) == keys


@pytest.mark.slow
def test_two_jobs_keep_the_order(cli):
    ran = cli("prove", "wins-alike", "checker-refuses", "--jobs", 2, "--json")
    assert ran.status == 0
    assert [each["name"] for each in ran.json["obligations"]] == ["wins-alike", "checker-refuses"]


def test_a_fault_in_the_shipped_code_is_shown_with_its_counterexample(cli):
    with Twin(builds_on, "rank_of(card) + 1 != rank_of(parent)", "False").in_place():
        ran = cli("prove", "checker-accepts")
    assert ran.status == 1
    assert "checker-accepts: refuted" in ran.out
    assert re.search(r"from column \d to column \d: it is false for .* rank = \d", " ".join(ran.out.split()))


def test_a_proof_leaves_the_shipped_code_as_it_was(cli):
    def snapshot():
        modules = [module for name, module in sys.modules.items() if name.startswith(SHIPPED)]
        values = [(name, value) for module in modules for name, value in vars(module).items()]
        return [(name, id(value), id(getattr(value, "__code__", None))) for name, value in values]

    before = snapshot()
    assert cli("prove", "checker-refuses").status == 0
    assert snapshot() == before


def test_an_unknown_name_is_bad_usage(cli):
    ran = cli("prove", "wins-alike", "nonsense")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err == "surecell: there is no obligation 'nonsense'; 'surecell prove --list' names them\n"


@pytest.mark.parametrize("package", ["z3", "crosshair"])
def test_without_the_extra_it_says_what_to_install(cli, monkeypatch, package):
    monkeypatch.setitem(sys.modules, package, None)
    ran = cli("prove")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert 'pip install ".[proofs]"' in ran.err


def test_the_list_and_the_trust_page_name_every_obligation(cli):
    assert [each["name"] for each in cli("prove", "--list", "--json").json["obligations"]] == list(
        OBLIGATIONS
    )
    assert re.findall(r"^(\S+) \(", cli("prove", "--list").out, re.MULTILINE) == list(OBLIGATIONS)
    rows = re.findall(r"^\| `([a-z-]+)` \|", TRUST_PAGE.read_text(), re.MULTILINE)
    assert rows == list(OBLIGATIONS)


@pytest.mark.parametrize("name", OBLIGATIONS)
def test_each_twin_still_fits_its_function(name):
    assert OBLIGATIONS[name].twins
    for twin in OBLIGATIONS[name].twins:
        assert twin.code().co_varnames == twin.function.__code__.co_varnames
