"""The console examples on the pages about notations, variants and fc-solve. `...` stands for any text."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["notations.md", "variants.md", "fc-solve.md"])
def test_the_examples_print_what_the_page_shows(cli, page):
    blocks = "".join(re.findall(r"```console\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE)
    assert examples
    for line, shown in examples:
        command, _, file = line.partition(" > ")
        program, *arguments = shlex.split(command)
        if program == "printf":
            out, err = arguments[0].replace("\\n", "\n"), ""
        else:
            _, out, err = cli(*arguments)
        if file:
            Path(file).write_text(out)
        pattern = ".*".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, err + ("" if file else out), re.DOTALL), line
