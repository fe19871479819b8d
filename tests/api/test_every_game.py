"""Each preset is taken through each command."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import surecell
from surecell.game.presets import GAMES

DEALT = list(GAMES)
# Between them these have every rule that FreeCell and Klondike lack.
SAMPLED = "canfield_strict", "golf", "spider_1_suit", "thirty", "fortunes_favor", "vegas"
LIMIT = "--max-positions", 30_000


def sampled(names):
    return [
        pytest.param(name, marks=pytest.mark.slow if name in SAMPLED else pytest.mark.census)
        for name in names
    ]


@pytest.mark.parametrize("name", DEALT)
def test_a_deal_is_read_back_as_it_is_printed_or_drawn(cli, name):
    game = surecell.numbered_game(5, layout=name)
    for command in "deal", "show":
        assert surecell.read_board(cli(command, 5, "--game", name).out, game.rules) == game.start


def test_a_drawing_under_another_draw_is_read_back(cli):
    flags = "--game", "vegas", "--draw", 2, "--passes", 2
    drawn = cli("show", 5, *flags)
    assert cli("show", "-", *flags, stdin=drawn.out).out == drawn.out


@pytest.mark.parametrize("name", sampled(name for name in DEALT if name != "british_canister"))
def test_a_sweeps_evidence_is_taken_by_every_command(cli, name):
    """But for British Canister, of which too few deals can be won."""
    flags = "--game", name
    for last in 6, 60, 600:
        swept = cli("sweep", f"1-{last}", *flags, *LIMIT, "--jobs", 1, "-o", f"to{last}", "--json").json
        if swept["solved"]:
            break
    assert cli("report", f"to{last}", "-o", "report.csv").status == 0
    with Path("report.csv").open(encoding="utf-8-sig") as report:
        assert sum(row["verdict"] == "solved" for row in csv.DictReader(report)) == swept["solved"]

    won = min(set(range(1, last + 1)) - {*swept["unwinnable"], *swept["unknown"]})
    assert cli("extract", f"to{last}", won, "-o", "won.txt").status == 0
    assert cli("verify", "won.txt", "--deal", won, *flags).status == 0
    assert cli("verify", "won.txt", "--deal", won + 1, *flags).status == 1
    assert cli("replay", "won.txt", "--deal", won, *flags).status == 0
    for notation in "standard", "json":
        how = ["--json"] if notation == "json" else ["--format", notation]
        solved = cli("solve", won, *flags, "--fast", *how)
        assert cli("verify", "-", "--deal", won, *flags, stdin=solved.out).status == 0
    assert cli("hint", won, *flags, *LIMIT, "--json").json["verdict"] != "unwinnable"

    for lost in swept["unwinnable"][:1]:
        for form in [], ["--text"]:
            assert cli("certify", lost, *flags, *form, "-o", "lost.cert").status == 0
            assert cli("check", "lost.cert", "--deal", lost, *flags).status == 0
            assert cli("check", "lost.cert", "--deal", won, *flags).status == 1
        assert cli("explain", lost, *flags).status == 0


@pytest.mark.slow
def test_adding_a_preset_is_adding_a_file(tmp_path):
    shutil.copytree(Path(surecell.__file__).parent, tmp_path / "surecell")
    text = surecell.rule_file("golf").replace("Golf", "Putt Putt").replace("hole-no-wrap", "hole")
    (tmp_path / "surecell/game/presets/putt_putt.toml").write_text(text)

    def run(*words):
        command = [sys.executable, "-m", "surecell", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert "putt_putt" in run("games")
    assert "deal 1 of putt_putt is won" in run("solve", "1", "--game", "putt_putt", "--fast", "-o", "1.txt")
    assert "deal 1 of putt_putt is won" in run("verify", "1.txt")
