"""docs/puzzles.md does what it says, up to the part on plug-ins."""

import doctest
import shlex
import sys
from pathlib import Path

import pytest

from support.puzzle_pages import blocks_in, commands_in, files_in
from surecell.puzzles.finding import shipped_levels

PAGE = (Path(__file__).parents[2] / "docs/puzzles.md").read_text().split("\n## Plug-ins\n")[0]
FILES = files_in(PAGE)


@pytest.fixture(autouse=True)
def the_pages_files(cli, tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("pegs", None)


def test_the_new_puzzle_takes_about_40_lines():
    assert len(FILES["pegs.py"].splitlines()) <= 40


def test_the_commands_print_what_is_shown(cli):
    for command, shown in commands_in(PAGE):
        assert cli(*shlex.split(command))[1:] == (shown, "")


def test_the_python_gives_what_is_shown():
    examples = doctest.DocTestParser().get_doctest(blocks_in(PAGE, "pycon"), {}, "puzzles.md", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, PAGE.count(">>> "))


def test_the_fast_function_is_upheld_once_it_is_mended(cli):
    Path("fast.py").write_text(FILES["fast.py"].replace("(-1, 0),", "(-1, 0), (1, 0),"))
    ran = cli("puzzle", "test-moves", "pegs.py:Pegs", "cross.txt", "fast.py:jumps", "--json")
    assert (ran.status, ran.json["complete"]) == (0, True)


def test_the_entry_point_installs_the_puzzle(cli, tmp_path):
    group, entry = blocks_in(PAGE, "toml").splitlines()
    (folder := tmp_path / "pegs-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: pegs\nVersion: 1\n")
    lines = [
        f"[{group.split(chr(34))[1]}]",
        entry.replace('"', ""),
        "theseus = pegs:Pegs",
        "gone = gone:Gone",
    ]
    (folder / "entry_points.txt").write_text("\n".join(lines))
    assert "pegs" in cli("puzzle", "list", "--json").json["puzzles"]
    assert cli("puzzle", "solve", "pegs", "cross.txt").status == 0
    assert cli("puzzle", "solve", "theseus", "first-steps").status == 0
    ran = cli("puzzle", "solve", "gone", "cross.txt")
    assert ran.status == 2 and "gone: loading gone:Gone raised ModuleNotFoundError" in ran.err


def test_the_maze_is_the_shipped_one():
    assert shipped_levels("theseus")["first-steps"].read_text() in PAGE
