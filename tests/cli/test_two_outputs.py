"""When one output cannot be written, the other still is, and the message says so."""

import sys
from pathlib import Path

import pytest

from support.sweeps import SAMPLE_2

FULL = "/dev/full"
ENDGAME = "12 12 12 12 ; - - - - ; KC ; KD ; KH ; KS ; ; ; ;"
pytestmark = pytest.mark.skipif(not Path(FULL).exists(), reason="needs a device that is always full")


@pytest.mark.parametrize(("full", "other"), [("-o", "--certificate"), ("--certificate", "-o")])
@pytest.mark.parametrize("command", [["solve", ENDGAME, "--shortest"], ["hint", 1, "--after", "2a 2b 2c"]])
def test_one_of_two_files(cli, command, full, other):
    ran = cli(*command, full, FULL, other, "kept")
    assert ran.err.endswith(f"{FULL}: cannot write there: No space left on device; kept was written\n")
    assert ran.status == 2 and Path("kept").read_bytes().startswith(b"surecell ")


def test_neither_is_said_to_be_written(cli):
    ran = cli("solve", ENDGAME, "--shortest", "-o", FULL, "--certificate", FULL)
    assert (ran.status, ran.err.count("cannot write there"), ran.err.count("written")) == (2, 2, 0)


def test_a_printed_solution_is_not_lost_with_the_certificate(cli):
    ran = cli("solve", ENDGAME, "--shortest", "--certificate", FULL)
    assert ran.status == 2 and cli("verify", "-", stdin=ran.out).status == 0


def test_the_evidence_of_hardness(cli):
    Path("both/won-with-2.txt").mkdir(parents=True)
    ran = cli("solve", 3, "--fast", "-o", "kept", "--hardness-evidence", "both")
    assert ran.status == 2 and "Wrote both/lost-with-1.cert." in ran.err
    assert ran.err.endswith("won-with-2.txt: cannot write there, as it is a folder; kept was written\n")


@pytest.mark.parametrize(
    "command",
    [
        ["solve", 1],
        ["certify", 3, "--cells", 0],
        ["extract", SAMPLE_2, 164],
        ["report", SAMPLE_2],
        ["puzzle", "solve", "theseus", "first-steps"],
    ],
)
def test_a_file_and_standard_output(cli, monkeypatch, command):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        ran = cli(*command, "-o", "kept.csv")
    assert ran.err == "surecell: cannot write to standard output: it is closed; kept.csv was written\n"
