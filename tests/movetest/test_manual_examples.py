"""The examples of docs/testing-moves.md, run as they are written."""

import re
import runpy
from pathlib import Path

import pytest

from surecell.movetest import check_moves

PAGE = (Path(__file__).parents[2] / "docs" / "testing-moves.md").read_text()
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def brief_shrinking(monkeypatch):
    """No test here looks at a counterexample's size."""
    monkeypatch.setattr("surecell.movetest.running.trial.SHRINKING", 2_000)


def blocks(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```(\w+)\n(.*?)^```", section, re.MULTILINE | re.DOTALL)


def test_the_walk_through(cli):
    file, statuses = Path("my_moves.py"), []
    for language, text in blocks("Testing a pruning rule"):
        if language == "python":
            file.write_text(text)
        elif language == "diff":
            old, new = (
                "".join(line[1:] for line in text.splitlines(True) if line[0] != sign) for sign in "+-"
            )
            assert file.read_text().count(old) == 1
            file.write_text(file.read_text().replace(old, new))
        else:
            command, verdict = text.splitlines()[:2]
            # A pass takes all the work that it is given.
            ran = cli(*command.split()[2:], *(["--effort", 0.2] if verdict.startswith("Upheld") else []))
            assert ran.out.startswith(re.split(" in [0-9.]", verdict)[0])
            statuses.append(ran.status)
    assert statuses == [1, 0]


def test_the_numba_example(tmp_path):
    [(_, source)] = blocks("Numba functions")
    file = tmp_path / "compiled.py"
    file.write_text(source)
    report = check_moves(f"{file}:to_cells", claim="legal", effort=0.05, timeout=2)
    assert report
    assert report.successors > report.positions

    file.write_text(source.replace("after[column, height - 1] = -1", "pass"))
    assert "is doubled" in check_moves(f"{file}:to_cells", claim="legal").counterexample.reason

    file.write_text(
        source.replace(
            "    found = []", "    while board[0, 0] >= 0:\n        board[1, 0] += 1\n    found = []"
        )
    )
    assert check_moves(f"{file}:to_cells", timeout=1.5).counterexample.fault == "hung"


def test_the_pytest_example(tmp_path):
    [(_, source)] = blocks("In a test suite")
    file = tmp_path / "example.py"
    file.write_text(source.replace("seed=1", "seed=1, effort=0.02"))
    tests = [test for name, test in runpy.run_path(str(file)).items() if name.startswith("test_")]
    assert len(tests) == 2
    for test in tests:
        test()
