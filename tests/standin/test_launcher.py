import os
import subprocess
from importlib.metadata import distribution
from pathlib import Path

import pytest

from surecell import deal, verify, write_board
from surecell.standin import launcher

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the mock of fc-solve is a shell script")


def launch(folders, *arguments, stdin=""):
    environment = os.environ | {"PATH": os.pathsep.join(map(str, folders))}
    return subprocess.run(
        ["fc-solve", *arguments], env=environment, input=stdin, capture_output=True, text=True
    )


@pytest.fixture
def real(tmp_path):
    """A mock of the real program, which shows what it was given."""
    path = tmp_path / "real" / "fc-solve"
    path.parent.mkdir()
    path.write_text('#!/bin/sh\nread -r board\necho "real: $* < $board"\nexit 7\n')
    path.chmod(0o755)
    return path


def test_the_command_installs_a_launcher_that_solves(cli, tmp_path):
    ran = cli("install-fc-solve", "my bin")
    assert ran.status == 0
    assert "first on PATH" in ran.out
    assert "freecell_solver" in ran.err
    assert verify(launch([tmp_path / "my bin"], "-m", stdin=write_board(deal(24))).stdout.encode(), 24)


def test_games_that_we_refuse_go_to_the_real_program_past_any_launcher(tmp_path, real):
    folders = [launcher.install(tmp_path / name).parent for name in ("one", "two")]
    ran = launch([*folders, real.parent], "-m", "--decks-num", "3", stdin="4C 2C\n")
    assert (ran.returncode, ran.stdout) == (7, "real: -m --decks-num 3 < 4C 2C\n")

    alone = launch(folders, "--decks-num", "3")
    assert alone.returncode == 255
    assert "1 or 2 decks" in alone.stderr


def test_only_the_launcher_hands_games_over(cli, real, monkeypatch):
    monkeypatch.setenv("PATH", str(real.parent))
    assert cli("fc-solve", "--decks-num", "3").status == 255


def test_a_launcher_replaces_itself_and_nothing_else(cli, tmp_path, real):
    assert launcher.install(tmp_path) == launcher.install(tmp_path)
    before = real.read_text()
    Path("linked").mkdir()
    Path("linked/fc-solve").symlink_to(real)
    for folder in (real.parent, "linked", real):
        assert cli("install-fc-solve", folder).status == 2
    assert real.read_text() == before


def test_installing_surecell_adds_no_program_of_that_name():
    assert [entry.name for entry in distribution("surecell").entry_points if "scripts" in entry.group] == [
        "surecell"
    ]
