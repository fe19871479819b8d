import doctest
import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "sweeps.md"


def test_the_commands_print_what_the_page_shows(cli):
    examples = re.search(r"```console\n(.*?)```", PAGE.read_text(), re.DOTALL)[1].split("$ surecell ")[1:]
    assert len(examples) == 3
    for example in examples:
        command, _, shown = example.partition("\n")
        assert cli(*command.split())[:2] == (0, shown)


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False)
    assert (failed, attempted) == (0, 7)
