"""Every row of two tables of inputs with their right results: our cases, and other programs' test files.

In a table, `start` is `msN` (the FreeCell layout of deal N), `self`, `embedded` or another file.
"""

import csv
import re
from pathlib import Path

import pytest

from surecell import PRESETS, deal, read_board, write_board

CASES = Path(__file__).parent / "cases"


def rows_of(folder):
    with (folder / "expected.tsv").open(newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def verify_row(cli, folder, row, *more):
    start = row["start"]
    if start.startswith("ms"):
        Path("start.board").write_text(write_board(deal(int(start[2:]))))
    board = [] if start == "embedded" else ["--board", "start.board" if start[:2] == "ms" else folder / start]
    return cli("verify", folder / row["file"], *board, *row["flags"].split(), *more, "--json")


def check_solution(cli, folder, row):
    ran, expected = verify_row(cli, folder, row), row["expected"]
    assert ran.status == (0 if expected.startswith("valid") else 1), ran
    if match := re.match("illegal at move ([0-9]+)", expected):
        assert ran.json["move"] == int(match[1])
    elif expected.startswith("incomplete"):
        assert ran.json["move"] is None
        assert "unfinished" in ran.json["reason"]
    elif expected.startswith("rejected"):
        assert "another position" in ran.json["reason"]
    else:
        assert expected.startswith("valid")
    if "do not leave" in expected:
        assert "never leave a foundation" in ran.json["reason"]
    if "no autoplay" in expected:
        assert "no autoplay" in ran.json["reading"]
    if "horne autoplay" in expected:
        assert "horne autoplay after each move" in ran.json["reading"]
    if "= 1 card" in expected:
        assert "takes one card" in ran.json["reading"]
    if "only by trying counts" in expected:
        assert "whichever number" in ran.json["reading"]
        for fixed in ("one", "longest", "cells"):
            assert verify_row(cli, folder, row, "--to-empty", fixed).status == 1
    if match := re.search("with raymond: illegal at move ([0-9]+)", expected):
        assert verify_row(cli, folder, row, "--autoplay", "raymond").json["move"] == int(match[1])


def check_board(cli, folder, row):
    file, expected = folder / row["file"], row["expected"]
    if row["start"].startswith("ms"):
        assert read_board(file.read_bytes()) == deal(int(row["start"][2:]))
    if expected.startswith("same board"):
        return
    if expected == "board ok":
        assert len(read_board(file.read_bytes()).columns) == 8
        return
    ran = cli("solve", file, "--fast", "--json", *row["flags"].split())
    statuses = {"winnable": 0, "unwinnable": 1, "bad": 2, "usage": 2, "unknown": 3}
    assert ran.status == statuses[expected.split()[0]], ran
    if ran.status == 2:
        assert len(ran.err.splitlines()) == 1
        for words in re.findall("no cards|[2-9ATJQK][CDHS] (?:twice|missing)|line [0-9]+", expected):
            assert words in ran.err
    if expected.startswith("usage"):
        assert "no_such_game" in ran.err and all(name in ran.err for name in PRESETS)


def check_row(cli, folder, row):
    (check_board if row["file"].endswith(".board") else check_solution)(cli, folder, row)


@pytest.mark.parametrize("row", rows_of(CASES), ids=lambda row: f"{row['file']} {row['flags']}")
def test_our_case(cli, row):
    check_row(cli, CASES, row)


@pytest.mark.slow
def test_other_programs_files(cli, reference_data):
    rows = rows_of(reference_data / "peer-files")
    assert rows
    for row in rows:
        print(row)
        check_row(cli, reference_data / "peer-files", row)
