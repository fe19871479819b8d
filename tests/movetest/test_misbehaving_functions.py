"""Functions that raise, hang, die or answer nonsense, and each form that an answer may take."""

import itertools
import os
import time
from dataclasses import replace

import pytest

from support.move_functions import plain
from surecell.movetest import check_moves
from surecell.spec.rules import HOME, Card, Move, Place, Position, Rules, basic_moves, successors


def at_the_queen_of_hearts(misbehave):
    return lambda position: misbehave() if position.home[2] < 12 else plain(position)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("misbehave", "fault", "words"),
    [
        (lambda: [][0], "raised", "IndexError: list index out of range"),
        (lambda: exit(0), "raised", "SystemExit"),
        (lambda: os._exit(0), "died", "exited with status 0"),
        (lambda: os.kill(os.getpid(), 9), "died", "signal 9"),
    ],
)
def test_a_failure_is_named_and_shrunk(misbehave, fault, words):
    found = check_moves(at_the_queen_of_hearts(misbehave)).counterexample
    assert found.fault == fault
    assert words in found.reason
    assert found.position.home == (13, 13, 11, 13)
    assert fault != "raised" or __file__ in found.traceback


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_hang_is_named_and_shrunk():
    found = check_moves(at_the_queen_of_hearts(lambda: time.sleep(600)), timeout=1.5, seed=2).counterexample
    assert found.fault == "hung"
    assert found.position.home == (13, 13, 11, 13)


@pytest.mark.parametrize(
    ("function", "fault", "words"),
    [
        (lambda position: None, "nonsense", "answered None"),
        (lambda position: position, "nonsense", "a list of successors"),
        (lambda position: [(1, 2)], "nonsense", "(1, 2)"),
        (lambda position: ["hello"], "nonsense", "a position line is"),
        (lambda position: ["13 13 13 12 ; Kb ;"], "nonsense", "Kb is no card of this game"),
        (lambda position: [Move(0, 1)], "nonsense", "a Move"),
        (lambda position: itertools.repeat(position), "nonsense", "more than 20,000"),
        (lambda position: [replace(position, cells=(Card(14, 0),))], "nonsense", "is not a card"),
        (lambda position: [replace(position, home="KKKK")], "nonsense", "malformed"),
        (lambda position: [replace(position, home=(13, 13, 13))], "impossible", "four foundations"),
        (lambda position: [replace(position, columns=())], "impossible", "8 columns, not 0"),
        (lambda position: [Move(HOME, Place("cell"))], "illegal", "never leave a foundation"),
        (lambda position: [Move(Place("column"), Place("home", 3))], "illegal", "with no number"),
        (lambda position: [Move(Place("column", 8), HOME)], "illegal", "there is no column 9"),
    ],
)
def test_a_bad_answer_is_explained(function, fault, words):
    report = check_moves(function, claim="legal")
    assert report.counterexample.fault == fault
    assert words in str(report)


@pytest.mark.parametrize(
    "function",
    [
        successors,
        basic_moves,
        lambda rules, position: [
            Position(list(after.home), list(after.cells), list(map(list, after.columns)))
            for after in successors(rules, position)
        ],
        lambda position, rules: map(str, successors(rules, position)),
        lambda rules, position: [[move] for move in basic_moves(rules, position)],
    ],
)
def test_each_signature_and_form_of_answer(function):
    assert check_moves(function, Rules(5, 2, "rank"), effort=0.01)


@pytest.mark.slow
def test_a_function_is_not_heard_while_its_failure_shrinks(capfd):
    def crash():
        os.write(2, b"a long stack\n")
        os._exit(1)

    assert check_moves(at_the_queen_of_hearts(crash)).counterexample.fault == "died"
    assert capfd.readouterr().err == "a long stack\n"
