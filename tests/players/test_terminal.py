"""What `replay` and `solve` print: plain into a pipe, drawn and coloured on a terminal."""

import sys
from pathlib import Path

import click
import pytest

from support.plays import CASES

SAMPLE = Path(__file__).parents[1] / "samples" / "solution-1.txt"
RED_JACK = "\x1b[1;31mJ♦\x1b[0m"


@pytest.fixture
def terminal(cli, monkeypatch):
    def run_command(*arguments):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        return cli(*arguments)

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return run_command


def test_piped_replay_is_plain_and_draws_each_turn(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    ran = cli("replay", SAMPLE)
    assert ran.status == 0
    assert ran.out.isascii()
    assert "\x1b" not in ran.out
    assert "\n1. 3D from column 6 to cell 1\n\ncells 3D  --  --  --  " in ran.out
    assert "\n23-25. JH TC from column 6 to column 4\n" in ran.out
    assert "home KC  KD  KH  KS" in ran.out
    assert ran.out.endswith(cli("verify", SAMPLE).out)


def test_a_terminal_gets_coloured_suits_and_the_moved_card_marked(terminal):
    out = terminal("replay", SAMPLE).out
    assert RED_JACK in out
    assert "\x1b[1mJ♣\x1b[0m" in out
    assert "cells \x1b[1;7;31m3♦" in out


@pytest.mark.parametrize(
    "arguments", [["replay", SAMPLE], ["hint", 1, "--after", "2a 2b 2c"], ["solve", 1, "--fast"]]
)
def test_no_color(terminal, monkeypatch, arguments):
    assert RED_JACK in terminal(*arguments).out
    monkeypatch.setenv("NO_COLOR", "1")
    out = terminal(*arguments).out
    assert "J♦  2♦  9♥" in out
    assert "\x1b" not in out


def test_solve_draws_on_a_terminal_only(cli, terminal, monkeypatch):
    piped = cli("solve", 1, "--fast").out
    assert cli("verify", "-", "--deal", 1, stdin=piped).status == 0
    monkeypatch.setenv("NO_COLOR", "1")
    drawn = terminal("solve", 1, "--fast").out
    labels = [line.split(".")[0].strip() for line in drawn.splitlines() if " from " in line]
    assert any("-" in label for label in labels)
    assert f"won in {labels[-1]} moves" in drawn
    assert len(labels) < piped.count(" from ") == int(labels[-1])
    assert terminal("solve", 1, "--fast", "-o", "-").out == piped
    assert terminal("solve", 1, "--fast", "--format", "surecell").out == piped


def test_a_rejected_solution_stops_at_its_bad_move(cli):
    ran = cli("replay", CASES / "11982-five-cells.txt", "--deal", 11982)
    assert ran.status == 1
    assert "\n5. ILLEGAL (Move a card from stack 0 to freecell 4): there is no cell 5\n" in ran.out
    assert ran.out.count("home ") == 6


def test_autoplay_is_named(cli):
    assert "home by autoplay)" in cli("replay", CASES / "autoplay-horne.txt").out


def test_json_is_the_verdict_of_verify(cli):
    arguments = [CASES / "11982-five-cells.txt", "--deal", 11982, "--json"]
    assert cli("replay", *arguments) == cli("verify", *arguments)


@pytest.mark.parametrize("start", ["JD JD", "JD", "Jr KD"])
def test_a_start_that_is_not_the_deck_is_not_drawn(cli, start):
    text = SAMPLE.read_text().replace("JD KD", start, 1)
    for more in ([], ["--html", "page.html"]):
        ran = cli("replay", "-", *more, stdin=text)
        assert (ran.status, ran.out[:8]) == (1, "Invalid:")


@pytest.mark.parametrize(
    ("keys", "caption"),
    [
        ([" ", "\x1b[C\x1b[C", "\x1b[D", "x", "q"], "2. 2♣ from column 6 to cell 2"),
        (["G", " ", "b", "g", "b", "\x1b"], "Start"),
        (["\x1b[F", ""], "126. "),
    ],
)
def test_stepping_by_key(terminal, monkeypatch, keys, caption):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(click, "getchar", iter(keys).__next__)
    ran = terminal("replay", SAMPLE, "--step")
    assert ran.status == 0
    assert ran.out.rpartition("\x1b[?1049l")[2].removeprefix("\x1b[?25h").startswith(caption)


@pytest.mark.parametrize(
    ("arguments", "text", "complaint"),
    [
        ([], "#1\n2a\n#2\n2a\n", "several solutions"),
        ([], "2a 2b", "--deal"),
        (["--step"], "#1\n2a\n", "needs a terminal"),
        (["--html", "moves.txt"], "#1\n2a\n", "overwrite the solution"),
        (["--html", "no/page.html"], "#1\n2a\n", "folder does not exist"),
        (["--html", "-", "--json"], "#1\n2a\n", "both want standard output"),
    ],
)
def test_bad_input(cli, tmp_path, arguments, text, complaint):
    (tmp_path / "moves.txt").write_text(text)
    ran = cli("replay", "moves.txt", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert complaint in ran.err
    assert (tmp_path / "moves.txt").read_text() == text
