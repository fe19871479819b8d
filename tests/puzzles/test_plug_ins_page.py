"""What docs/puzzles.md says of plug-ins holds, with an author's own functions compiled in earnest."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support.puzzle_pages import commands_in, files_in
from surecell import InputError

PAGE = (Path(__file__).parents[2] / "docs/puzzles.md").read_text().split("\n## Plug-ins\n")[1]
FILES = files_in(PAGE)


@pytest.fixture(autouse=True)
def the_pages_files(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    yield
    sys.modules.pop("line", None)


def edited(old, new):
    assert old in FILES["line.py"]
    Path("line.py").write_text(FILES["line.py"].replace(old, new))


@pytest.mark.slow
def test_the_commands_print_what_is_shown_and_compile_only_once(cli):
    for command, shown in commands_in(PAGE):
        assert cli(*shlex.split(command))[:2] == (0, shown)
        del sys.modules["line"]  # As in a new process: the module's name is part of the cache's key.
    script = "import sys, surecell.puzzles as p; p.solve(*sys.argv[1:]); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, "line.py:Line", "long.txt"]) == b"False\n"
    cli("puzzle", "certify", "line.py:Line", "-", "-o", "short.cert", stdin="oo.o.oo 1")
    header = re.search("surecell binary-puzzle[^`]*", PAGE)[0]
    assert Path("short.cert").read_bytes().startswith(header.encode())
    assert cli("puzzle", "check", "line.py:Line", "short.cert", "--plain").status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("range(1, len(row) - 1)", "range(1, len(row))", r"raised IndexError.*\(line\.py, line 7\)"),
        ("pegs = 0", "pegs = none", r"cannot compile.*'none' is not defined \(in won\)"),
        ("pegs = 0", "pegs = row.sise", r"cannot compile.*'sise'.*\(line\.py, line 28\)"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_place(cli, old, new, words):
    edited(old, new)
    ran = cli("puzzle", "solve", "line.py:Line", "six.txt")
    assert ran.status == 2 and re.search(words, ran.err.splitlines()[-1])


def test_a_global_that_follows_the_level_is_refused(cli):
    from surecell.puzzles.level import open_level
    from surecell.puzzles.plugged import Plugged

    edited("settings[0]", "LEFT")
    Path("line.py").write_text(
        Path("line.py").read_text().replace("self.left = int", 'self.left = globals()["LEFT"] = int')
    )
    first = Plugged(open_level("line.py:Line", b"oo. 1"))
    with pytest.raises(InputError, match="won reads a global that has changed"):
        Plugged(open_level(first.level.rules, b"oo. 2"))
