"""The core commands, as a user meets them: what they print, and their exit statuses."""

import subprocess
import sys
from pathlib import Path

import pytest

from surecell.cli import commands
from surecell.cli.main import run

STANDARD = {
    "columns": 8,
    "cells": 4,
    "build": "alternate-colour",
    "empty-column": "any",
    "sequence-move": "limited",
}


def test_deal_prints_a_column_a_line(cli):
    assert " ".join(line.split()[0] for line in cli("deal", 1).out.splitlines()) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert cli("deal", -2).out.splitlines()[0] == "AS KS QS JS TS 9S 8S"


def test_what_solve_prints_verifies_for_its_deal_alone(cli):
    solved = cli("solve", 24, "--fast")
    assert solved.status == 0
    assert cli("verify", "-", "--deal", 24, stdin=solved.out).status == 0
    assert cli("verify", "-", "--deal", 25, stdin=solved.out).status == 1


def test_solve_as_json(cli):
    answer = cli("solve", 24, "--fast", "--json").json
    assert (answer["verdict"], answer["deal"], answer["rules"]) == ("solved", 24, STANDARD)
    assert sum(move["to"] == "home" for move in answer["moves"]) == 52
    assert {tuple(move) for move in answer["moves"]} == {("card", "from", "to")}
    assert {move["from"] for move in answer["moves"]} >= {"column:1", "column:8", "cell:1"}


def test_a_board_from_a_file_or_a_pipe(cli):
    Path("board").write_text(cli("deal", 7).out)
    answer = cli("solve", "board", "--fast", "-o", "solution", "--json").json
    assert answer == cli("solve", "-", "--fast", "--json", stdin=Path("board").read_text()).json
    assert answer["deal"] is None
    assert (
        cli("verify", "solution", "--board", "board").status
        == cli("verify", "solution", "--deal", 7).status
        == 0
    )


def test_an_unwinnable_deal(cli):
    ran = cli("solve", 781948, "-o", "solution", "--certificate", "lost")
    assert ran.status == 1 and "deal 781948 cannot be won" in ran.out
    assert not Path("solution").exists()
    assert cli("check", "lost", "--deal", 781948, "--json").json["positions"] == 5994


@pytest.mark.parametrize("form", [[], ["--text"]])
def test_a_certificate_holds_for_its_own_game_alone(cli, form):
    made = cli("certify", 100, "--cells", 0, "-o", "lost", "--json", *form)
    assert (made.status, made.json["verdict"]) == (0, "unwinnable")
    assert Path("lost").read_bytes().startswith(b"surecell certificate 2\n") == bool(form)
    assert "deal 100 (cells=0) cannot be won" in cli("check", "lost").out
    for flags in (
        [],
        ["--plain"],
        ["--cells", 0],
        ["--build", "alternate-colour"],
        ["--deal", 100, "--cells", 0],
    ):
        assert cli("check", "lost", "--json", *flags).json["positions"] == made.json["positions"]
    for flags in (["--deal", 100], ["--cells", 1], ["--game", "freecell"], ["--deal", 101, "--cells", 0]):
        refused = cli("check", "lost", "--json", *flags)
        assert (refused.status, refused.json["verdict"]) == (1, "invalid")


def test_certify_writes_nothing_without_a_certificate(cli):
    assert cli("certify", 1, "-o", "lost").status == 1
    assert cli("certify", 11982, "-o", "lost", "--max-positions", 100).status == 3
    assert not Path("lost").exists()


def test_a_solution_may_spare_cells_but_not_add_them(cli):
    cli("solve", 1, "--fast", "--cells", 3, "-o", "three")
    cli("solve", 11982, "--fast", "--cells", 5, "-o", "five")
    assert cli("verify", "three", "--deal", 1).status == 0
    assert cli("verify", "five", "--deal", 11982).status == 1
    assert "(cells=5)" in cli("verify", "five").out


def test_a_flag_overrides_the_preset_in_either_order(cli):
    one = cli("deal", 1, "--cells", 2, "--game", "bakers_game", "--json").json
    assert one == cli("deal", 1, "--game", "bakers_game", "--cells", 2, "--json").json
    assert one["rules"] == STANDARD | {"cells": 2, "build": "suit"}


def test_a_rejection_names_the_move(cli):
    lines = cli("solve", 1, "--fast").out.splitlines()
    unfinished = cli("verify", "-", "--json", stdin="\n".join(lines[:10]))
    assert (unfinished.status, unfinished.json["move"]) == (1, None)
    wrong = cli("verify", "-", "--json", stdin="\n".join([*lines[:4], "1. 6S from column 1 to home"]))
    assert (wrong.status, wrong.json["move"]) == (1, 1) and "foundation" in wrong.json["reason"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["solve", 0], "", "no deal 0"),
        (["solve", 2**33], "", "no deal 8589934592"),
        (["deal", "abc"], "", "'abc' is not a deal number"),
        (["solve", "absent"], "", "absent: No such file"),
        (["solve", "."], "", "directory"),
        (["solve", "-"], "", "no cards"),
        (["solve", "-"], ": AS 2S\n: 3S ZZ\n", "line 2"),
        (["solve", "--fsat", 1], "", "--fsat"),
        (["solve", 1, "--cells", 9], "", "--cells"),
        (["solve", 1, "--game", "no_such_game"], "", "freecell"),
        (["solve", 1, "--max-memory", "lots"], "", "500M"),
        (["solve", 1, "-o", "absent/solution"], "", "folder does not exist"),
        (["solve", 1, "-o", "x" * 300], "", "cannot write there"),
        (["puzzle", "solve", "x" * 300 + ".py:Own", "level"], "", "no such file"),
        (["install-fc-solve", "~no-such-user/bin"], "", "no such home folder"),
        (["certify", 11982], "", "-o"),
        (["check", "-"], b"\x00\xff\xfe", "not text"),
        (["check", "-"], "surecell certificate 3\n", "version"),
        (["verify", "-"], "surecell solution 1\nrules cells=4\n", "line 2"),
        (["verify", "-", "--deal", 1, "--board", "b"], "", "not both"),
        (["sweep", "9-3"], "", "not a range"),
        (["frobnicate"], "", "frobnicate"),
    ],
)
def test_bad_input_gets_one_line_and_exits_2(cli, arguments, stdin, cause):
    ran = cli(*arguments, stdin=stdin)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize("arguments", ["solve -", "puzzle play theseus first-steps"])
def test_a_closed_standard_input_is_bad_input(arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert run(arguments.split()) == 2
    assert capsys.readouterr().err == "surecell: standard input is closed\n"


@pytest.mark.parametrize(("command", "flag"), [("verify", "--expand"), ("replay", "--html")])
def test_the_board_that_was_asked_about_is_not_overwritten(cli, command, flag):
    Path("board").write_text(board := cli("deal", 7).out)
    cli("solve", 7, "--fast", "-o", "won")
    assert cli(command, "won", "--board", "board", flag, "board").status == 2
    assert Path("board").read_text() == board


def test_a_board_is_not_overwritten_with_its_solution(cli):
    Path("board").write_text(board := cli("deal", 7).out)
    assert cli("solve", "board", "-o", "board").status == 2
    assert Path("board").read_text() == board


def test_the_help_lists_every_command_and_imports_none(cli):
    modules = [path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py")]
    listed = [line.split()[0] for line in cli("--help").out.partition("Commands:\n")[2].splitlines()]
    assert listed == sorted(name.replace("_", "-") for name in modules)
    program = "import sys; from surecell.cli.main import run; run(['--help']); print(*sys.modules)"
    assert "surecell.cli.commands." not in subprocess.check_output([sys.executable, "-c", program], text=True)


def test_the_light_commands_load_nothing_heavy(cli):
    cli("solve", 1, "--fast", "-o", "solution")
    cli("certify", -1, "-o", "small")
    program = """if True:
        import sys
        from surecell.cli.main import run
        statuses = [run(line.split()) for line in ("--help", "deal 1", "verify solution", "check small")]
        print(statuses, {"numba", "numpy", "rich", "hypothesis", "z3"} & set(sys.modules))"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout.splitlines()[-1] == "[0, 0, 0, 0] set()"
