import re
from pathlib import Path

import pytest

from support.fc_solve import FORMS, fc_solve, needs_fc_solve
from surecell import PRESETS, InternalError, Rules, deal, verify, write_board
from surecell.standin import flag_files
from surecell.standin.arguments import read_arguments

BOARD = write_board(deal(24))


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", Rules()),
        ("--freecells-num 2 --stacks-num 9 -g bakers_game", PRESETS["bakers_game"]),
        ("--preset bakers_game --freecells-num 2", Rules(cells=2, build="suit")),
        ("--decks-num 2 --game seahaven", PRESETS["seahaven_towers"]),
        ("-g simple_simon -g fan", PRESETS["fan"]),
        (
            "-g eight_off --sequences-are-built-by alternate_color --empty-stacks-filled-by all",
            Rules(cells=8),
        ),
        ("--freecells-num 1 --reset", Rules()),
        (
            "-l lg -to 01ABCDE -me a-star -sp r:tf -nst -opt -seed 3 --sequence-move unlimited",
            PRESETS["relaxed_freecell"],
        ),
    ],
)
def test_rule_flags_apply_from_left_to_right(flags, rules):
    assert read_arguments(flags.split()).rules == rules


def test_flags_may_come_from_a_file(cli):
    Path("flags").write_text('#!/bin/sh\nfc-solve -g "bakers_game" \\\n  --freecells-num 5\n')
    assert read_arguments(["--read-from-file", "1,flags"]).rules == Rules(cells=5, build="suit")
    Path("loop").write_text("--read-from-file loop")
    assert "name itself" in cli("fc-solve", "--read-from-file", "loop").err


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_a_solution_that_we_read_back(cli, form):
    ran = cli("fc-solve", *form.split(), stdin=BOARD)
    assert ran.status == 0
    assert verify(ran.out.encode(), 24)
    assert not verify(ran.out.encode(), 25)


@pytest.mark.slow
@needs_fc_solve
@pytest.mark.parametrize("form", [*FORMS, "-sam -m", "-m -sam", "-sn", "-m -snx -sn -i"])
def test_each_form_has_the_kinds_of_line_that_fc_solve_prints(cli, form):
    def kinds(text):
        lines = (
            re.sub(r"(10|\w)[CDHS]\b|\b[1-8a-d][1-8a-dh](v\w)?\b|\d+|(?<=-)[A-Z]", "", line)
            for line in text.split("\n")
        )
        return {line.replace(" ", "") for line in lines}

    assert kinds(cli("fc-solve", *form.split(), stdin=BOARD).out) == kinds(fc_solve(deal(24), form))


def test_the_answer_can_go_to_a_file(cli):
    Path("board").write_text(BOARD)
    assert cli("fc-solve", "-m", "-o", "out", "board") == (0, "", "")
    assert verify("out", 24)


def test_flags_after_the_board_are_ignored_aloud(cli):
    ran = cli("fc-solve", "-", "-m", stdin=BOARD)
    assert "Move" not in ran.out
    assert "ignoring" in ran.err


def test_lines_are_columns_even_if_they_look_like_rows(cli):
    rows = Path(__file__).parents[1] / "notation/cases/rows-blank-line.board"
    ran = cli("fc-solve", "-p", "-t", rows)
    assert ": AD JS 4S QC 7C 6D JH TD\n" in ran.out
    assert "looks like rows" in ran.err


@pytest.mark.parametrize(
    ("flags", "board", "message"),
    [
        ("--bogus", BOARD, 'Unknown option "--bogus"'),
        ("--max-iters", BOARD, "requires an argument"),
        ("--max-iters many", BOARD, "whole number"),
        ("-g chess", BOARD, "no game 'chess'"),
        ("--sequences-are-built-by suits", BOARD, "not 'suits'"),
        ("-g simple_simon --freecells-num 1", BOARD, "after simple_simon"),
        ("-g klondike", BOARD, "use surecell solve --game klondike"),
        ("-g der_katz", BOARD, "the cards of one deck, but the rules have two"),
        ("", BOARD * 2, "the cards of two decks, but the rules have one"),
        ("--decks-num 3", BOARD, "1 or 2 decks"),
        ("--freecells-num 9", BOARD, "0 to 8 cells"),
        ("--stacks-num 9", BOARD, "has 8 columns, but the rules have 9"),
        ("nowhere.board", "", "nowhere.board"),
        ("-o no/such/folder", BOARD, "cannot write"),
        ("", "", "no cards"),
        ("", BOARD.replace("4C", "4D"), "4C missing"),
    ],
)
def test_every_error_is_one_line_and_status_255(cli, flags, board, message):
    ran = cli("fc-solve", *flags.split(), stdin=board)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (255, "", 1)
    assert message in ran.err


@pytest.fixture
def presetrc(cli, monkeypatch):
    """A user's presetrc, on a machine without fc-solve."""
    monkeypatch.setenv("HOME", str(Path.cwd()))
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("FREECELL_SOLVER_PRESETRC", raising=False)
    Path(".freecell-solver").mkdir()
    return Path(".freecell-solver/presetrc")


def test_a_users_preset_sets_rules_in_its_place(presetrc, monkeypatch):
    Path("kept").mkdir()
    Path("kept/suit.sh").write_text("run 1 -l none --sequences-are-built-by suit")
    presetrc.write_text(
        "dir=kept/\nname=none\nname=ve\ncommand=--freecells-num 0\n"
        "name=suit\ncommand=--read-from-file 2,suit.sh\n"
    )
    for flags, rules in [
        ("-l none", Rules(cells=0)),
        ("--load-config ve", Rules(cells=0)),
        ("-l none --freecells-num 2", Rules(cells=2)),
        ("--freecells-num 2 -l suit", Rules(cells=0, build="suit")),
        ("-l video-editing", Rules()),
    ]:
        assert read_arguments(flags.split()).rules == rules
    Path("first").write_text("name=none\r\ncommand=--freecells-num 1\r\n")
    monkeypatch.setenv("FREECELL_SOLVER_PRESETRC", "first")
    assert read_arguments(["-l", "suit"]).rules == Rules(cells=1, build="suit")


@pytest.mark.parametrize(
    ("name", "message"), [("nonsense", "'nonsense'"), ("loop", "name itself"), ("tlm", "the rules have 10")]
)
def test_a_preset_that_cannot_be_followed_exits_255(cli, presetrc, name, message):
    presetrc.write_text("name=loop\ncommand=-l loop\n")
    ran = cli("fc-solve", "-l", name, stdin=BOARD)
    assert (ran.status, ran.out) == (255, "") and message in ran.err


@needs_fc_solve
def test_the_presets_that_we_know_without_fc_solve_are_its_own(monkeypatch):
    installed = {name: read_arguments(["-l", name]) for name in flag_files.SHIPPED}
    monkeypatch.setattr(flag_files, "presetrc_files", list)
    assert installed == {name: read_arguments(["-l", name]) for name in flag_files.SHIPPED}


@pytest.mark.parametrize("fault", [IndexError(), MemoryError(), InternalError("refused")])
def test_a_fault_of_ours_exits_255(cli, monkeypatch, fault):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr("surecell.cli.commands.fc_solve.game_for", fail)
    assert cli("fc-solve", stdin=BOARD)[:2] == (255, "")
