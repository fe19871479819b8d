"""`surecell test-moves`, with Python functions and with programs."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support import move_program
from surecell.movetest import check_moves

SPEC = "from surecell.spec.rules import successors\n"


def program(wrong=""):
    return f"{shlex.join([sys.executable, '-S', move_program.__file__])} {wrong}"


def test_a_pass_says_what_was_tried(cli):
    Path("mine.py").write_text(SPEC)
    ran = cli("test-moves", "mine.py:successors", "--game", "bakers_game", "--effort", 0.01, "--seed", 5)
    assert ran.status == 0
    for words in ("Upheld", "build=suit", "seed 5", "endgame", "Undecided:  0", "a test and no proof"):
        assert words in ran.out


def test_a_failure_is_drawn_and_the_rule_flags_bind(cli):
    Path("beside.py").write_text("from support.move_functions import plain\n")
    Path("mine.py").write_text("from beside import plain\nprint('loading')\n")
    arguments = ("test-moves", "mine.py:plain", "--empty-column", "kings")
    ran, fields = cli(*arguments), cli(*arguments, "--json").json
    assert ran.status == 1
    assert " 1   2   3   4   5   6   7   8\n" in ran.out
    assert "\x1b" not in ran.out
    assert (fields["verdict"], fields["fault"], fields["seed"]) == ("counterexample", "illegal", 0)
    assert "may not fill an empty column" in fields["reason"]
    for key in ("start", "move", "successor", "reason"):
        assert fields[key] in ran.out


@pytest.mark.parametrize(
    ("source", "arguments", "words"),
    [
        ("", [], "give either"),
        (SPEC, ["mine.py:successors", "--command", "cat"], "give either"),
        ("", ["mine.py"], "FILE.py:NAME"),
        ("", ["other.py:f"], "other.py: no such file"),
        ("", ["mine.py:f"], "defines no 'f'"),
        ("f = 1", ["mine.py:f"], "is not a function"),
        ("def f(:", ["mine.py:f"], "SyntaxError"),
        ("\n1 / 0", ["mine.py:f"], "mine.py, line 2: loading it raised ZeroDivisionError"),
        ("import os; os._exit(3)", ["mine.py:f"], "could not be loaded: it exited with status 3"),
        ("def f(a, b, c): pass", ["mine.py:f"], "must take (position) or (rules, position)"),
        (SPEC, ["mine.py:successors", "--effort", "nan"], "effort must be above 0"),
        ("", ["--command", "{ ./absent; } 2>log"], "cannot be run"),
        ("", ["--command", f"{sys.executable} -S absent.py 2>log"], "exits with status 2 before it is asked"),
        ("", ["absent.engine:f"], "absent.engine: no such module"),
        ("import absent", ["mine:f"], "mine: loading it raised ModuleNotFoundError"),
        (SPEC, ["mine.py:successors", "--position", "KS"], "the position 'KS': a position line is"),
        (SPEC, ["mine.py:successors", "--position", "13 13 13 11 ; ; KS" + ";" * 7], "QS missing"),
        (SPEC, ["mine.py:successors", "--position", "13 13 13 12 ; ; KS"], "1 columns, but the rules have 8"),
        ("", ["--command", " "], "is empty"),
    ],
)
def test_bad_usage_gets_one_line(cli, monkeypatch, source, arguments, words):
    monkeypatch.delitem(sys.modules, "mine", raising=False)  # Other tests load a file of that name.
    Path("mine.py").write_text(source)
    ran = cli("test-moves", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err


@pytest.mark.parametrize(("claim", "wrong"), [("exact", ""), ("legal", "crlf"), ("keeps-wins", "")])
def test_a_sound_program_passes_and_is_started_once(cli, claim, wrong):
    ran = cli(
        "test-moves", "--command", program(f"{wrong} 2>>log"), "--claim", claim, "--effort", 0.02, "--json"
    )
    assert (ran.status, ran.json["verdict"]) == (0, "upheld")
    assert Path("log").read_text() == "started\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "fault", "words"),
    [
        (program("five-cells"), "impossible", "4 cells, too few for 5"),
        (program("tens"), "nonsense", "is not a card"),
        (program("lines"), "nonsense", "more than one line"),
        (program("debug-before"), "nonsense", "such as 'debug: here'"),
        (program("debug-after"), "nonsense", "such as 'debug: here'"),
        (program("once"), "died", "until its input ends"),
        ("cat", "missing", ""),
        ("yes ''", "nonsense", "more than one line"),
        ("read line || exit 0; exit 7", "died", "status 7"),
    ],
    ids=lambda value: value.split()[-1] if value else "",
)
def test_a_faulty_program_is_caught(cli, command, fault, words):
    ran = cli("test-moves", "--command", command, "--json")
    assert (ran.status, ran.json["fault"]) == (1, fault)
    assert words in ran.json["reason"]


@pytest.mark.timeout(300)
def test_a_program_that_never_answers_is_told_to_flush(cli):
    ran = cli("test-moves", "--command", "cat > /dev/null", "--timeout", 0.1)
    assert ran.status == 1
    assert "hung" in ran.out
    assert "flush" in ran.out


@pytest.mark.slow
def test_a_crash_is_shrunk_and_its_stack_is_printed_once(capfd):
    found = check_moves(command=f"exec {program('crash')}").counterexample
    assert (found.fault, found.position.home) == ("died", (13, 13, 8, 13))
    assert "signal 9" in found.reason
    assert capfd.readouterr().err == "started\na long stack\n"


def test_a_function_is_found_in_a_package(cli):
    Path("engine").mkdir()
    Path("engine/moves.py").write_text("from .inner import successors\n")
    Path("engine/inner.py").write_text(SPEC)
    assert cli("test-moves", "engine.moves:successors", "--effort", 0.001).status == 0


def test_only_the_positions_given_are_tried(cli):
    Path("mine.py").write_text("from surecell import legal_moves\n")
    no_run, run = "13 13 12 12 ; ; KS ; KH" + " ;" * 6, "13 13 11 12 ; ; KH KS QH" + " ;" * 7
    arguments = ["test-moves", "mine.py:legal_moves", "--position", no_run]
    assert "in the positions given" in cli(*arguments).out
    ran = cli(*arguments, "--position", run, "--json")
    assert (ran.status, ran.json["start"], ran.json["positions"]) == (1, run, 2)
    assert (ran.json["move"], ran.json["suits"]) == ("KS QH from column 1 to column 2", "exact-runs")
    assert "'exact-runs'" in ran.json["reason"]
    assert cli(*arguments, "--position", run, "--claim", "exact-runs").status == 0


def test_a_programs_standard_error_stays_text(capfd):
    assert check_moves(command=rf"printf '\033[2KUpheld\377' >&2; exec {program()}", effort=0.001)
    assert capfd.readouterr().err.startswith(r"\x1b[2KUpheld\xff")


@pytest.mark.slow
@pytest.mark.parametrize("has_folder", [False, True])
def test_the_command_makes_no_folder_for_hypothesis(tmp_path, has_folder):
    here = tmp_path / "here"
    (here / ".hypothesis" if has_folder else here).mkdir(parents=True)
    words = [sys.executable, "-m", "surecell", "test-moves", "--command", "while read line; do echo; done"]
    plain = {
        key: value for key, value in os.environ.items() if key not in ("CI", "HYPOTHESIS_STORAGE_DIRECTORY")
    }
    ran = subprocess.run(words, cwd=here, env=plain | {"XDG_CACHE_HOME": str(tmp_path)}, capture_output=True)
    assert ran.returncode == 1
    assert any(here.iterdir()) == any(here.glob(".hypothesis/examples/*")) == has_folder
