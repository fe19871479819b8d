"""Move functions of the patiences: faults are caught and explained, and sound ones pass."""

import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import surecell
from support import patience_functions
from support.patience_functions import FAULTY, SOUND, THREES, plain
from support.patiences import FAMILY
from surecell import InputError, PatiencePosition, legal_moves
from surecell.movetest import assert_moves, assert_position, check_moves
from surecell.movetest.adapters import lines_in
from surecell.spec.patience import canonical, is_position, successors

EVERYDAY = {"a draw of three reversed", "no worry-back", "single cards home", "columns sorted"}


def everyday_or_slow(names, everyday):
    return [name if name in everyday else pytest.param(name, marks=pytest.mark.slow) for name in names]


@pytest.mark.parametrize("name", everyday_or_slow(FAULTY, EVERYDAY))
def test_a_faulty_function_is_caught(name, monkeypatch):
    monkeypatch.setattr("surecell.movetest.running.trial.SHRINKING", 0)
    monkeypatch.setattr("surecell.movetest.running.engine.FRESH", 1)
    game, claim, fault, words, function = FAULTY[name]
    rules = FAMILY[game]
    found = check_moves(function, rules, claim=claim).counterexample
    assert found.fault == fault
    assert words in found.reason

    # The counterexample holds by the spec alone.
    after = PatiencePosition.parse(found.successor, rules.cells) if fault != "impossible" else None
    if fault == "loses-win":
        assert surecell.verify(str(found.solution).encode(), found.position, rules)
    elif after is None:
        assert not all(is_position(rules, each) for each in function(rules, found.position))
    else:
        offered = {canonical(rules, each) for each in function(rules, found.position)}
        is_in = [canonical(rules, after) in each for each in (successors(rules, found.position), offered)]
        assert is_in == [fault == "missing", fault != "missing"]


@pytest.mark.parametrize("name", everyday_or_slow(SOUND, {"columns sorted where no stock deals"}))
def test_a_sound_function_passes_a_short_run(name):
    game, claim, function = SOUND[name]
    report = assert_moves(function, FAMILY[game], claim=claim, effort=0.02, seed=1)
    assert report.successors > report.positions > 3


@pytest.mark.slow
@pytest.mark.parametrize("game", FAMILY)
def test_the_spec_upholds_every_claim(game):
    rules = FAMILY[game]
    assert check_moves(successors, rules, effort=0.01)
    assert check_moves(legal_moves, rules, claim="exact-runs", effort=0.01, seed=1)
    assert check_moves(legal_moves, rules, claim="keeps-wins", effort=0.01).counterexample is None


@pytest.mark.slow
@pytest.mark.parametrize(("name", "cards"), [("a draw of three reversed", 2), ("no card turned up", 3)])
def test_a_counterexample_is_shrunk(name, cards):
    game, claim, _, _, function = FAULTY[name]
    found = check_moves(function, FAMILY[game], claim=claim).counterexample
    assert 52 - sum(found.position.home) <= cards


def program(name):
    path = Path(patience_functions.__file__)
    run = shlex.join([sys.executable, "-m", f"support.{path.stem}", THREES, name])
    return f"cd {shlex.quote(str(path.parents[1]))} && {run}"


LINE = "13 13 10 12 ; ; <KH> KS ; ; ; ; ; ; | JH QH |"


def test_a_program_is_asked_about_a_given_position(cli):
    arguments = ("test-moves", "--game", THREES, "--position", LINE, "--timeout", 60, "--command")
    ran = cli(*arguments, program("a draw of three reversed"))
    assert ran.status == 1
    assert "the claim 'exact' for Klondike by threes: the function offers an illegal move" in ran.out
    assert "a draw turns JH QH onto the waste, which leaves QH playable" in ran.out
    fields = cli(*arguments, program("plain"), "--json").json
    assert (fields["verdict"], fields["rules"]["stock"]) == ("upheld", "draw-3")


def test_the_manuals_answer_is_the_right_one():
    page = (Path(__file__).parents[2] / "docs" / "testing-moves.md").read_text()
    line, answer = re.findall(r"^reads +(.*)\nwrites +(.*)", page, re.MULTILINE)[-1]
    rules = replace(FAMILY["klondike"], columns=2, foundations="stay")
    assert_position(lambda _: lines_in(rules, answer), line, rules)


@pytest.mark.parametrize(
    ("answer", "lines"),
    [
        ("", []),
        (" | ", []),
        ("0 ; A | 1 ; B |", ["0 ; A", "1 ; B"]),
        ("0 ; A | S | | 1 ; B | | W | 2 ; C", ["0 ; A | S |", "1 ; B | | W", "2 ; C"]),
        ("| 0 ; A | S | W | | 1 ; B | | |", ["0 ; A | S | W", "1 ; B | |"]),
    ],
)
def test_the_bars_of_a_line_are_told_from_those_between_lines(answer, lines):
    assert [line.strip() for line in lines_in(FAMILY[THREES], answer)] == lines


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (surecell.deal(1), "a successor is a PatiencePosition"),
        (PatiencePosition((13,) * 4, (), [()] * 7, (1,) * 7), "does not fit columns"),
        (PatiencePosition((13,) * 4, (), [()] * 7, (), ["KS"]), "'KS' is not a card"),
        ("13 13 13 13 ; ; | KS", "ends in"),
        ("13 13 10 12 ; ; <KH> KS ; ; ; ; ; ; | JH | JH", "JH is doubled, QH is lost"),
    ],
)
def test_a_malformed_answer_is_explained(answer, words):
    with pytest.raises(AssertionError, match=words):
        assert_position(lambda _: [answer], LINE, FAMILY[THREES])


def test_a_position_of_another_game_is_refused():
    with pytest.raises(InputError, match="has a stock, but the rules have none"):
        check_moves(plain, FAMILY["yukon"], positions=[LINE])


@pytest.mark.slow
def test_a_compiled_function_is_refused():
    with pytest.raises(InputError, match="only FreeCell's positions are given as arrays"):
        assert_position(pytest.importorskip("numba").njit(lambda board: board), LINE, FAMILY[THREES])
