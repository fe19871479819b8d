"""The extracted checkers judge forced certificates, and those about length, just as the spec does."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from support.endgames import LIMITED, SETTINGS, costs_below, distances, endgames
from surecell.coq import extracted, toolchain
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.deals import deal
from surecell.spec.lines import header_lines, position_line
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


def forced_line(forced):
    return f"forced {'safe' if forced else 'none'}"


def version_2(rules, start, members, blind=False, forced=True):
    *game, start_line = header_lines(rules, start, None)
    header = [*game, f"blind {'all' if blind else 'none'}", forced_line(forced), start_line]
    return ["surecell certificate 2", *header, *map(position_line, members)]


def about_length(rules, start, costs, at_least, forced=True, number=None):
    *game, start_line = header_lines(rules, start, number)
    members = [f"{cost} : {position_line(member)}" for member, cost in costs.items()]
    header = [*game, forced_line(forced), f"at-least {at_least}", start_line]
    return ["surecell length-certificate 1", *header, *members]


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
    lines = about_length(STANDARD, deal(2), costs, 69, number=2)
    assert said(lines, (STANDARD, deal(2)), True) == (0, f"at-least 69 {len(costs)}\n")
    assert said(lines) == (2, "")
    assert said(lines, (STANDARD, deal(3)), True) == (1, "")
    assert said(lines, (Rules(build="rank"), deal(2)), True) == (1, "")
    assert said([line.replace("=limited", "=unlimited") for line in lines], None, True) == (1, "")


def test_the_manuals_example(said):
    blocks = (Path(__file__).parents[2] / "docs/coq.md").read_text().split("```")
    (example,) = [block for block in blocks if "length-certificate" in block]
    assert said(example.splitlines()[1:], None, True) == (0, "at-least 3 1\n")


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
