"""Klondike's solutions and certificates of views, before Coq's kernel and before the extracted checker."""

import gzip
import random
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from support.view_files import closed_set, line_of, text_file
from support.views import NINE_SETTINGS, random_kind, random_rules, random_start
from surecell import InternalError, coq
from surecell.coq import extracted, klondike, theorems, toolchain
from surecell.game.games import Game, numbered_game
from surecell.game.presets import PATIENCES
from surecell.judging.checking import Report
from surecell.spec import views
from surecell.spec.patience import PatiencePosition

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("library")]


def closure(rules, start, kind):
    return closed_set(views.view_of(rules, start, start, *kind), partial(views.successors, rules, start), 15)


def certificate(rules, start, members):
    return text_file(rules, start, members).decode()


RULES = replace(PATIENCES["klondike_by_threes"], columns=2)
START = PatiencePosition.parse("13 13 8 9 ; ; <9H> QS ; <TH> <TS> KS | KH JS JH QH |")
MEMBERS = closure(RULES, START, ({START.stock[-1]}, False))
LOST = certificate(RULES, START, MEMBERS)


@pytest.fixture
def judged(monkeypatch):
    """What the extracted checker says of a text, with no Python checker before it."""
    program = toolchain.extracted_checker()
    monkeypatch.setattr(toolchain, "extracted_checker", lambda: program)
    return lambda text, about=None: extracted.run_extracted([text], about)


def test_the_extracted_checker_gives_the_specs_verdicts(judged):
    """On closed sets, on those without a member, and on those with members of a second kind too."""
    chance, seen = random.Random(1), Counter()
    for setting in NINE_SETTINGS * 10:
        rules = random_rules(chance, *setting, chance.choice([2, 3]))
        start = random_start(rules, chance.choice([6, 12]), chance)
        first, second = (closure(rules, start, random_kind(start, chance)) for _ in range(2))
        both = list(dict.fromkeys(first[: len(first) // 2] + second))
        for kind, members in {"closed": first, "cut": first[:-1], "two kinds": both}.items():
            holds = views.shows_unwinnable(rules, start, set(members))
            said = judged(certificate(rules, start, members), (rules, start))
            expected = (f"valid {len(members)}\n", "") if holds else ("", "check_views refuses it\n")
            assert (said.stdout, said.stderr) == expected, certificate(rules, start, members)
            seen[kind, holds] += len(members) > 1
    del seen["cut", True]
    assert len(seen) == 5
    assert min(seen.values()) >= 3, seen


def test_no_member_can_be_left_out(judged):
    assert judged(LOST).stdout == "valid 3\n"
    for member in MEMBERS:
        others = [each for each in MEMBERS if each != member]
        assert judged(certificate(RULES, START, others)).stderr == "check_views refuses it\n"


FORGERIES = {
    "a won member": ("x..?", "x..?\n- ; 0 0 ; ...?", 1, "check_views refuses it"),
    "a member that reaches too little": ("ox.?", "oo.?", 1, "check_views refuses it"),
    "another start": ("<9H> QS", "<QS> 9H", 1, "check_views refuses it"),
    "a doubled card": ("<9H>", "<TH>", 1, "check_views refuses it"),
    "a missing card": ("13 13 8", "13 12 8", 1, "check_views refuses it"),
    "a suitless card": ("<9H>", "<9r>", 1, "suitless"),
    "drawing one": ("draw-3", "draw-1", 1, "check_views refuses it"),
    "building by rank": ("alternate-colour", "rank", 1, "check_views refuses it"),
    "face-up cards that are no run": ("<9H>", "9H", 1, "not a run"),
    "a column that ends face down": ("QS ;", "<QS> ;", 1, "not a run"),
    "a column more": ("columns=2", "columns=3", 1, "does not fit"),
    "a cell": ("cells=0", "cells=1", 1, "do not cover cells=1"),
    "two decks": ("decks=1", "decks=2", 1, "do not cover decks=2"),
    "any cards move together": ("=unlimited", "=face-up", 1, "do not cover sequence-move=face-up"),
    "a stock that deals": ("draw-3", "deal", 1, "do not cover stock=deal"),
    "whole suits": ("worry-back", "whole-suits", 1, "do not cover foundations=whole-suits"),
    "too many dealt cards": ("2 3 ; x..?", "3 3 ; x..?", 1, "more dealt cards"),
    "a short talon": ("x..?", "x..", 2, "a sign for each card"),
    "a column too few": ("2 3 ; x..?", "2 ; x..?", 2, "for each column"),
}


@pytest.mark.parametrize(("old", "new", "status", "cause"), FORGERIES.values(), ids=FORGERIES)
def test_the_extracted_checker_refuses_a_forgery(judged, old, new, status, cause):
    assert LOST.count(old) == 1
    said = judged(LOST.replace(old, new))
    assert (said.returncode, said.stdout) == (status, "")
    assert cause in said.stderr


def test_the_extracted_checker_is_bound_to_the_game_that_is_asked_about(judged):
    mirrored = replace(START, columns=START.columns[::-1], hidden=START.hidden[::-1])
    assert judged(LOST, (RULES, mirrored)).returncode == 0
    for about in [
        (replace(RULES, stock="draw-1"), START),
        (RULES, replace(START, stock=START.stock[::-1])),
        (RULES, replace(START, stock=START.stock[1:], waste=START.stock[:1])),
        (RULES, replace(START, hidden=(1, 1))),
    ]:
        assert "another game" in judged(LOST, about).stderr


def source_for(game, members):
    lines = tuple(line_of(game.start, each) for each in members)
    return theorems.theorem_for(theorems.Evidence(Report(verdict="valid", game=game), views=lines)).source


def test_the_kernel_proves_a_loss_and_refuses_its_forgeries():
    source = source_for(Game(RULES, START), MEMBERS)
    assert "Theorem start_unwinnable : ~ can_be_won klondike_by_threes start." in source
    assert theorems.have_checked(source)
    won = replace(MEMBERS[0], dealt=(0, 0), left=frozenset(), reachable=frozenset())
    for forged in [
        source_for(Game(RULES, START), MEMBERS[:-1]),
        source_for(Game(RULES, START), [*MEMBERS, won]),
        source.replace("klondike_by_threes", "klondike"),
        source.replace("klondike_by_threes start", "klondike_by_threes (klondike_deal 1)"),
    ]:
        with pytest.raises(InternalError, match="check_views"):
            theorems.have_checked(forged)


@pytest.mark.parametrize(
    ("flags", "name", "variant"),
    [
        ("klondike_by_threes", "klondike_by_threes_5", "klondike_by_threes"),
        ("klondike --no-worry-back --build rank", "deal_5", "(Variant ByRank KingsOnly DrawOne Stay)"),
    ],
)
def test_a_solution_is_proved(cli, flags, name, variant):
    assert cli("solve", 5, "--game", *flags.split(), "--fast", "-o", "win.txt").status == 0
    ran = cli("coq", "win.txt", "-o", "Win.v", "--json")
    assert (ran.status, ran.json["proved"], ran.json["theorem"]) == (0, True, f"{name}_winnable")
    assert ran.json["statement"] == f"can_be_won {variant} (klondike_deal 5)"
    with pytest.raises(InternalError, match="check_win"):
        theorems.have_checked(Path("Win.v").read_text().replace("klondike_deal 5", "klondike_deal 6"))


def test_another_patiences_solution_is_refused_by_name(cli):
    assert cli("solve", 5, "--game", "yukon", "--fast", "-o", "win.txt").status == 0
    ran = cli("coq", "win.txt")
    assert (ran.status, ran.out) == (2, "")
    assert "not yukon" in ran.err


@pytest.mark.parametrize("command", [["coq"], ["check", "--verified"]])
@pytest.mark.parametrize("settings", [{"passes": 3}, {"stock": "draw-2"}])
def test_views_of_a_stock_that_coq_does_not_know_are_refused(cli, command, settings):
    Path("lost.cert").write_bytes(text_file(replace(RULES, **settings), START, MEMBERS))
    ran = cli(*command, "lost.cert")
    assert (ran.status, ran.out) == (2, "")
    assert "covers only FreeCell, its one-deck presets and Klondike" in ran.err


def test_a_deal_is_named_only_with_its_columns_in_order():
    game = numbered_game(68, layout="klondike_by_threes")
    mirrored = replace(game.start, columns=game.start.columns[::-1], hidden=game.start.hidden[::-1])
    assert (klondike.deal_number(game), klondike.deal_number(replace(game, start=mirrored))) == (68, None)


def sample(name):
    return (Path(__file__).parents[1] / "samples" / name).read_bytes()


@pytest.mark.parametrize("form", ["plain", "as edited", "binary"])
def test_a_file_of_views_is_proved_and_verified(cli, form):
    edited = (
        "\ufeff" + LOST.replace(" decks=1", "").replace("\n", "\r\n\r\n# A note\r\n") + LOST.splitlines()[-1]
    )
    data = sample("view-binary-1.cert") if form == "binary" else edited if form == "as edited" else LOST
    proved = cli("coq", "-", "--json", stdin=data)
    assert (proved.status, proved.json["proved"]) == (0, True)
    assert proved.json["statement"].startswith("~ can_be_won klondike_by_threes ")
    verified = cli("check", "--verified", "-", "--json", stdin=data)
    assert (verified.status, verified.json["verified"]) == (0, True)


def test_a_deal_that_only_the_counting_view_closes_is_verified(cli):
    data = gzip.decompress(sample("view-525.cert.gz"))
    assert coq.check_verified(data, 525, PATIENCES["klondike_by_threes"])
    assert coq.prove(data, run=False).statement == "~ can_be_won klondike_by_threes (klondike_deal 525)"
    assert cli("coq", "-", "--deal", 68, "--game", "klondike_by_threes", stdin=data).status == 1


def test_too_many_views_for_a_theorem_are_unknown(monkeypatch):
    monkeypatch.setattr(theorems, "MOST_VIEWS", 2)
    report = coq.prove(LOST.encode(), run=False).report
    assert (report.verdict, report.reason.split(";")[0]) == (
        "unknown",
        "a theorem is made for at most 2 views, not 3",
    )
