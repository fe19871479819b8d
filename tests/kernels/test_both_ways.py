"""The libraries give what Numba's own JIT gives, and spare the commands its import."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from surecell.cli.main import run
for line in sys.argv[1:]:
    print(run(line.split()))
print("imported", *sorted({"numba", "numpy"} & set(sys.modules)))
"""
ONE_GAME = ["solve 24", "certify 11982 -o lost", "check lost", "hint 24"]


def outcome(lines, folder, **settings):
    folder.mkdir(exist_ok=True)
    command, environment = [sys.executable, "-c", PROGRAM, *lines], os.environ | settings
    *said, imported = subprocess.check_output(command, cwd=folder, env=environment, text=True).splitlines()
    return said, (folder / "lost").read_bytes(), imported


def test_the_commands_for_one_game_import_neither_numba_nor_numpy(tmp_path):
    assert outcome(ONE_GAME, tmp_path, SURECELL_JIT="0")[2] == "imported"


OTHER_RULES = ["solve 24 --game seahaven", "certify 1 --cells 0 -o other"]


@pytest.mark.parametrize(
    "more", [pytest.param([], marks=pytest.mark.slow), pytest.param(OTHER_RULES, marks=pytest.mark.census)]
)
def test_the_jit_finds_the_same_moves_and_certificates(tmp_path, more):
    lines = [*ONE_GAME, "solve 617 --fast", *more]
    built = outcome(lines, tmp_path / "built", SURECELL_JIT="0")
    lazily = outcome(lines, tmp_path / "lazily", SURECELL_JIT="1")
    assert built[:2] == lazily[:2]
    assert [line for line in built[0] if line.isdigit()] == ["0"] * len(lines)
    assert "numba" in lazily[2] and "numba" not in built[2]
