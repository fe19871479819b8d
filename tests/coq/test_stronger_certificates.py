"""The extracted checkers judge forced certificates, and those about length, just as the spec does."""

import io
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from support.binary_certificates import as_binary
from support.endgames import LIMITED, SETTINGS, costs_below, distances, endgames
from support.forgeries import Claim, closure_of
from support.lengths import Length, length_of
from surecell.certificates.writing import text_form
from surecell.coq import extracted, toolchain
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Build, Rules, canonical
from surecell.spec.safe import shows_unwinnable
from surecell.spec.shortest import shows_no_shorter_win

pytestmark = pytest.mark.slow


@pytest.fixture
def said(library, monkeypatch):
    """The extracted checker's exit status and output."""
    program = toolchain.extracted_checker()
    monkeypatch.setattr(toolchain, "extracted_checker", lambda: program)

    def run(lines, about=None, shortest=False):
        done = extracted.run_extracted((f"{line}\n" for line in lines), about, shortest=shortest)
        assert "Fatal error" not in done.stderr
        return done.returncode, done.stdout

    return run


def version_2(rules, start, members, blind=frozenset(), forced=True):
    return Claim(rules, start, tuple(members), blind, forced=forced).text().decode().splitlines()


def about_length(*parts):
    return Length(*parts).text().decode().splitlines()


def test_forced_certificates(said):
    chance, met = Random(1), Counter()
    for rules, start in (game for setting in SETTINGS for game in endgames(setting, 8, 9)):
        blind = frozenset() if rules.build == Build.SUIT or chance.random() < 0.4 else ALL_CLASSES
        whole = list(costs_below(rules, start, blind=blind, forced=True, pick=chance.choice([0, -1])))
        holed = set(whole) - {chance.choice(whole)}
        for members, forced in ((set(whole), True), (set(whole), False), (holed, True)):
            holds = shows_unwinnable(rules, blind, start, members, forced=forced)
            expected = (0, f"valid {len(members)}\n") if holds else (1, "")
            assert said(version_2(rules, start, members, blind, forced), (rules, start)) == expected
            met[holds, forced, bool(blind)] += 1
    assert len(met) == 8, met


def test_certificates_about_length(said):
    chance, met = Random(2), Counter()
    for rules, start in (game for setting in LIMITED for game in endgames(setting, 8, 7)):
        shortest, forced = distances(rules, start)[canonical(start)] or 15, chance.random() < 0.5
        whole = costs_below(rules, start, shortest, forced=forced)
        member = chance.choice(list(whole))
        for costs, at_least in (
            (whole, shortest),
            (whole, shortest + 1),
            (costs_below(rules, start, shortest + 1, forced=forced), shortest + 1),
            (whole | {member: whole[member] + 1}, shortest),
            ({each: whole[each] for each in whole if each != member}, shortest),
        ):
            holds = shows_no_shorter_win(rules, start, costs, at_least, forced=forced)
            expected = (0, f"at-least {at_least} {len(costs)}\n") if holds else (1, "")
            assert said(about_length(rules, start, costs, at_least, forced), (rules, start), True) == expected
            met[holds, forced] += 1
    assert len(met) == 4, met


def test_a_length_is_bound_to_its_game_and_never_passes_for_unwinnable(said):
    costs = costs_below(STANDARD, deal(2), 69, forced=True)
    lines = about_length(STANDARD, deal(2), costs, 69, True, 2)
    assert said(lines, (STANDARD, deal(2)), True) == (0, f"at-least 69 {len(costs)}\n")
    assert said(lines) == (2, "")
    assert said(lines, (STANDARD, deal(3)), True) == (1, "")
    assert said(lines, (Rules(build="rank"), deal(2)), True) == (1, "")
    assert said([line.replace("=limited", "=unlimited") for line in lines], None, True) == (1, "")


@pytest.mark.parametrize(("build", "blind"), [("suit", frozenset()), ("alternate-colour", ALL_CLASSES)])
def test_the_commands_take_version_2_in_both_forms(cli, library, build, blind):
    rules = Rules(cells=0, build=build)
    claim = closure_of(rules, deal(5, rules), blind, 5, forced=True)
    assert cli("check", "-", stdin=claim._replace(forced=False).text()).status == 1
    for data in (claim.text(), as_binary(claim.text())):
        said = cli("check", "-", "--verified", "--json", stdin=data).json
        assert (said["verified"], said["forced"], said["positions"]) == (True, True, len(claim.members))
    assert cli("coq", "-", "--json", stdin=data).json["proved"]


def test_our_text_form_of_a_length_is_the_one_that_it_reads(said):
    claim = length_of(Rules(cells=1), deal(2, Rules(cells=1)), 69)
    lines = b"".join(text_form(io.BytesIO(claim.binary()))).decode().splitlines()
    assert said(lines, None, True) == (0, f"at-least 69 {len(claim.costs)}\n")


def test_the_manuals_example(said):
    blocks = (Path(__file__).parents[2] / "docs/formats.md").read_text().split("```")
    (example,) = [block for block in blocks if "text\nsurecell length-certificate" in block]
    assert said(example.splitlines()[1:], None, True) == (0, "at-least 8 2\n")


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("", "", 0),
        ("blind none", "blind all", 1),
        ("certificate 2", "certificate 1", 2),
        ("certificate 2", "certificate 3", 2),
        ("forced safe", "", 2),
        ("forced safe", "forced all", 2),
    ],
)
def test_the_header_of_version_2(said, old, new, status):
    rules = Rules(cells=0, build="suit")
    lines = version_2(rules, deal(1, rules), costs_below(rules, deal(1, rules), forced=True))
    assert said([line.replace(old, new) for line in lines])[0] == status
