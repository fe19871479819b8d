"""`surecell puzzle`: statuses, JSON, files and playing."""

import sys
from functools import partial
from pathlib import Path

import pytest

OWN = """
from dataclasses import dataclass
from support.counting import Counting

@dataclass(frozen=True)
class At:
    number: int

class Own(Counting):
    def start(self):
        print("noise")
        return At(0)
    def moves(self, at):
        return [(name, At(after)) for name, after in super().moves(at.number)]
    def won(self, at):
        return at == At(self.goal)
    def encode(self, at):
        return str(at.number)

def highest(at):
    assert isinstance(at, At)
    return -at.number

def twos(rules, at):
    return [At(at.number + 2)] if at.number + 2 <= rules.top else []
"""


@pytest.fixture
def puzzle(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("own.py").write_text(OWN)
    Path("level").write_text("8 8\n")
    return partial(cli, "puzzle")


def test_what_solve_prints_is_a_solution(puzzle):
    solved = puzzle("solve", "theseus", "first-steps")
    for data in (solved.out, solved.out.replace("\n", "\r\n").encode("utf-16")):
        ran = puzzle("verify", "theseus", "-", "--level", "first-steps", "--json", stdin=data)
        assert (solved.status, ran.status, ran.json["length"]) == (0, 0, 6)
    ran = puzzle("verify", "theseus", "-", "--json", stdin=solved.out.replace("2. left", "2. down"))
    assert (ran.status, ran.json["verdict"], ran.json["move"]) == (1, "invalid", 2)


def test_json_is_one_object_whatever_the_puzzle_prints(puzzle):
    ran = puzzle("solve", "own.py:Own", "level", "--order", "own.py:highest", "--json")
    about = {"rules": {"puzzle": "counting"}, "level": "8 8\n", "start": "0", "deal": None}
    assert ran.json == {"verdict": "solved", "moves": ["add 6", "add 2"], **about}
    assert ran.err == "noise\n"


def test_a_certificate_is_written_only_for_an_unwinnable_level(puzzle):
    assert puzzle("certify", "theseus", "first-steps", "-o", "file").status == 1
    assert puzzle("certify", "theseus", "no-way-out", "-o", "file", "--max-positions", 40).status == 3
    assert puzzle("solve", "theseus", "no-way-out", "-o", "file").status == 1
    assert not Path("file").exists()
    assert puzzle("certify", "theseus", "no-way-out", "-o", "file").status == 0
    assert puzzle("solve", "theseus", "no-way-out", "--certificate", "same", "--json").json["positions"] == 41
    assert Path("file").read_text() == Path("same").read_text()
    assert puzzle("check", "theseus", "file", "--json").json["positions"] == 41
    assert puzzle("check", "theseus", "file", "--level", "courtyard").status == 1
    assert puzzle("check", "sliding-tiles", "file").status == 1
    assert puzzle("check", "theseus", "-", stdin=Path("file").read_text().rpartition('\n"')[0]).status == 1
    assert puzzle("verify", "theseus", "file").status == 2


def test_a_file_never_causes_code_to_be_loaded(puzzle):
    Path("named.py").write_text("open('loaded', 'w').close()")
    ran = puzzle("check", "theseus", "-", stdin="surecell puzzle-certificate 1\npuzzle named.py:Named\n")
    assert ran.status == 1 and "'named.py:Named', not 'theseus'" in ran.out and not Path("loaded").exists()


def test_a_files_text_cannot_redraw_the_terminal(puzzle):
    ran = puzzle(
        "check",
        "theseus",
        "-",
        stdin='surecell puzzle-certificate 1\npuzzle a\x1b\nlevel "\\u001b[2J\\ud800"',
    )
    assert ran.status == 1 and "\x1b" not in ran.out and r"\x1b[2J\ud800" in ran.out


def test_test_moves_takes_a_function_from_the_puzzles_own_file(puzzle):
    ran = puzzle("test-moves", "own.py:Own", "level", "own.py:twos", "--json")
    assert (ran.status, ran.json["fault"], ran.json["start"], ran.json["moves"]) == (1, "missing", "0", [])
    ran = puzzle("test-moves", "own.py:Own", "level", "own.py:twos", "--claim", "keeps-wins")
    assert ran[:2] == (
        0,
        "Upheld: the claim 'keeps-wins' holds at every unwon position of this level: 4 positions.\n",
    )


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("solve chess level", "there is no puzzle 'chess': give freecell, sliding-tiles, theseus"),
        ("solve own.py level", "FILE.py:NAME"),
        ("solve own.py:twos level", "is not a class"),
        ("solve own.py:At level", "no method 'start'"),
        ("solve own.py:Own absent", "absent: No such file"),
        ("solve theseus absent", "absent: no such file, and theseus comes with only courtyard,"),
        ("solve theseus level", "level: line 1: expected corners"),
        ("solve own.py:Own level -o level", "would overwrite the level"),
        ("certify own.py:Own level -o own.py", "would overwrite the source code"),
        ("check theseus level", "level: line 1: expected 'surecell puzzle-certificate 1'"),
        ("test-moves theseus courtyard own.py:absent", "defines no 'absent'"),
        ("play theseus -", "standard input"),
    ],
)
def test_bad_input_is_one_line_and_exits_2(puzzle, arguments, error):
    ran = puzzle(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and error in ran.err


def test_a_game_that_is_played_to_the_end_is_checked_and_saved(puzzle):
    typed = "undo l restart hint up hint undo down l LEFT r r u right".replace(" ", "\n")
    ran = puzzle("play", "theseus", "first-steps", "-o", "mine", stdin=typed)
    said = ["No move has been", "Try left.", "has caught", "cannot be won from here", "'down' is not a legal"]
    assert ran.status == 0 and all(words in ran.out for words in said)
    assert puzzle("verify", "theseus", "mine", "--level", "first-steps", "--json").json["length"] == 6


@pytest.mark.parametrize("typed", ["add\nhint\n", "add\nhint\nquit\nadd 2\nadd 6\n"])
def test_an_unfinished_game_exits_1(puzzle, typed):
    ran = puzzle("play", "own.py:Own", "level", "-o", "mine", "--max-positions", 1, stdin=typed)
    assert ran.status == 1 and not Path("mine").exists()
    assert "'add' could be add 2 or add 6." in ran.out and "There is no hint: the limit" in ran.out
