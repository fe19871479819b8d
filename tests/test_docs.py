"""The manual's examples print what it shows, where `...` stands for any text, and its links lead somewhere.

The pages that are left out here need files or programs of their own, and have their own tests.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {page.stem: page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


@pytest.mark.parametrize("page", ["README", "commands", "games", "notations", "playing", "sweeps"])
def test_the_commands(cli, page):
    blocks = "".join(re.findall(r"```console\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL))
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE)
    assert examples
    for line, shown in examples:
        command, _, file = line.partition(" > ")
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(*arguments).write_text(shown)
            continue
        if program == "printf":
            out, err = arguments[0].replace("\\n", "\n"), ""
        else:
            _, out, err = cli(*arguments)
        if file:
            Path(file).write_text(out)
        # Tuning the solver may change which win it finds.
        shown = re.sub(r"(?<=w[io]n in )\d+", "...", shown)
        pattern = ".*".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, err + ("" if file else out), re.DOTALL), (line, out, err)


@pytest.mark.parametrize("page", ["api", "games", "playing", "solver", "sweeps"])
def test_the_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_links():
    for page in PAGES.values():
        for file, heading in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_the_readme_lists_every_page():
    readme = PAGES["README"].read_text("utf-8")
    assert all(f"({PAGES[name].relative_to(ROOT).as_posix()})" in readme for name in set(PAGES) - {"README"})
