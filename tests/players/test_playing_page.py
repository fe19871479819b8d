"""The examples of docs/playing.md do what it says."""

import doctest
import re
import shlex
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")


def test_the_commands(cli):
    examples = re.findall(r"^\$ surecell (.*)\n((?:(?![$`]).*\n)*)", PAGE, re.MULTILINE)
    assert len(examples) == 4
    for command, shown in examples:
        # Tuning the solver may change which win or certificate it finds.
        shown = re.sub(
            r"Instead, .* begins|(?<=win in )\d+|(?<=won in )\d+|\d+ positions \(.*?\)", "...", shown
        )
        out = cli(*shlex.split(command)).out
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


def test_the_python(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGE, {}, "playing", None, 0))
    assert results.attempted
    assert not results.failed
