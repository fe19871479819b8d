"""`python -m surecell.checker`."""

import os
import re
import runpy
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import surecell
from support import patience_files
from support.forgeries import lost_endgame
from surecell.spec.patience import PatienceRules

SAMPLES = Path(__file__).parents[1] / "samples"
STANDARD = "columns=8 cells=4 build=alternate-colour empty-column=any sequence-move=limited"


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the module as a program, in this process."""

    def run_module(*arguments):
        monkeypatch.delitem(sys.modules, "surecell.checker.__main__", raising=False)
        monkeypatch.setattr(sys, "argv", ["checker", *map(str, arguments)])
        with pytest.raises(SystemExit) as raised:
            runpy.run_module("surecell.checker", run_name="__main__")
        return raised.value.code, *capsys.readouterr()

    return run_module


def test_a_valid_solution_exits_0_and_says_what_it_is_about(run):
    lines = (SAMPLES / "solution-1.txt").read_text().splitlines()
    said = [f"Valid: this game is won in {len(lines) - 4} moves.", f"rules {STANDARD}", "deal 1", lines[3]]
    assert run(SAMPLES / "solution-1.txt") == (0, "\n".join(said) + "\n", "")


def test_a_valid_certificate_exits_0_and_its_start_is_not_echoed_raw(run, tmp_path):
    lines = lost_endgame().text().decode().splitlines()
    (tmp_path / "file").write_bytes(lost_endgame().text().replace(b"; KS ;", b";\rKS\x1c;"))
    said = ["Valid: this game cannot be won. No move leaves a set of 20 positions.", lines[1], lines[3]]
    assert run(tmp_path / "file") == (0, "\n".join(said) + "\n", "")


@pytest.mark.parametrize(
    ("start", "known"),
    [("<JS> QS KS", True), ("JS KS | QS |", True), ("JS QS KS | |", False), ("JS KS | | QS", False)],
)
def test_a_verdict_says_if_it_rests_on_face_down_cards(run, tmp_path, start, known):
    rules = PatienceRules(1, 0, build="suit", stock="draw-3")
    line = f"13 13 13 10 ; ; {start}"
    (tmp_path / "file").write_bytes(patience_files.closure_of(rules, line)._replace(start=line).text())
    status, out, _ = run(tmp_path / "file")
    assert status == 0 and ("cannot be won, with the face-down cards known. No move" in out) == known


def test_a_verdict_says_if_it_rests_on_the_cards_of_a_reserve_and_states_every_setting(run, tmp_path):
    rules = PatienceRules(1, 0, "suit", reserve=1)
    lost = patience_files.closure_of(rules, "13 13 13 9 ; ; JS | reserve TS QS KS")
    (tmp_path / "file").write_bytes(lost.text())
    status, out, _ = run(tmp_path / "file")
    assert status == 0 and "with the face-down cards known" in out
    assert "passes=unlimited deal-when=always reserve=1 refill=none base=1 ranks=13 suits=4\n" in out


def test_a_verdict_says_that_it_holds_whatever_the_unseen_cards_are(run):
    status, out, _ = run(SAMPLES / "unseen-view-text-1.cert")
    assert status == 0 and "cannot be won, whatever the unseen cards are, as no play turns one up." in out


def test_a_certificate_says_that_safe_moves_are_forced(run):
    status, out, _ = run(SAMPLES / "binary-2.cert")
    assert status == 0 and " positions, with safe moves forced.\n" in out


@pytest.mark.parametrize("name", ["length-text-1.cert", "length-binary-1.cert"])
def test_a_certificate_about_length_says_what_it_shows(run, name, tmp_path):
    status, out, _ = run(SAMPLES / name)
    assert (status, out.splitlines()[0]) == (0, "Valid: if this game can be won, it takes at least 69 moves.")
    (tmp_path / "file").write_bytes(
        (SAMPLES / "length-text-1.cert").read_bytes().replace(b"least 69", b"least 70")
    )
    assert run(tmp_path / "file")[0] == 1


def test_an_invalid_file_exits_1(run, tmp_path):
    (tmp_path / "file").write_bytes(lost_endgame()._replace(members=()).text())
    status, out, err = run(tmp_path / "file")
    assert (status, out.splitlines()[0], err) == (1, "Invalid: the start is not a member", "")


def test_an_unreadable_file_exits_2(run, tmp_path):
    path = tmp_path / "file"
    assert run(path) == (2, "", f"{path}: No such file or directory\n")
    path.write_text("surecell certificate 3")
    assert run(path) == (2, "", f"{path}: line 1: this checker reads version 1 or 2, not '3'\n")


@pytest.mark.parametrize(
    ("arguments", "status"), [([], 2), (["a", "b"], 2), (["--plain"], 2), (["-h"], 0), (["--help"], 0)]
)
def test_usage(run, arguments, status):
    ran = run(*arguments)
    assert ran[:2] == (status, "") and ran[2].startswith("usage: python -m surecell.checker FILE")


@pytest.mark.parametrize(
    ("error", "status", "cause"),
    [
        (MemoryError, 3, "out of memory, so the verdict is unknown"),
        (KeyboardInterrupt, 130, "interrupted"),
        (IndexError, 4, "a fault in the checker: IndexError()"),
    ],
)
def test_no_crash_reads_as_a_verdict(run, monkeypatch, error, status, cause):
    def crash(stream):
        raise error

    monkeypatch.setattr("surecell.checker.verdict.judge", crash)
    assert run(__file__) == (status, "", f"{__file__}: {cause}\n")


def test_importing_the_program_does_not_run_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "surecell.checker.__main__", raising=False)
    assert import_module("surecell.checker.__main__").main(["--help"]) == 0


@pytest.mark.parametrize(
    ("sample", "package"),
    [
        *((name, "freecell") for name in ("solution-1.txt", "text-1.cert", "binary-1.cert")),
        ("patience-binary-1.cert", "patience"),
    ],
)
def test_a_fresh_process_loads_only_the_core_one_package_and_the_standard_library(sample, package):
    """`-S` leaves every installed package out of reach."""
    ran = subprocess.run(
        [sys.executable, "-S", "-v", "-m", "surecell.checker", SAMPLES / sample],
        env=os.environ | {"PYTHONPATH": str(Path(surecell.__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stdout[:6]) == (0, "Valid:")
    loaded = set(re.findall(r"(?m)^import '(.*?)' #", ran.stderr))
    others = {name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names}
    own = {package, *(f"{package}.{name}" for name in ("rules", "moves", "game"))}
    own |= {"patience.settings", "patience.positions"} if package == "patience" else set()
    assert {name for name in others if not name.startswith("surecell.checker.core")} == {
        "surecell",
        "surecell.checker",
        *(f"surecell.checker.{name}" for name in ("verdict", *own)),
    }


def test_the_verdict_on_views_says_that_they_are_views(run):
    status, out, _ = run(SAMPLES / "view-binary-1.cert")
    assert status == 0 and "No move leaves a set of 3 views." in out


def test_a_name_stays_text(run):
    assert run("a\nValid\x1b[K") == (2, "", "'a\\nValid\\x1b[K': No such file or directory\n")


def test_a_packed_file_is_named_as_one(run):
    status, _, err = run(SAMPLES.parent / "sweep/sample-1/evidence/0000/4983.cert.gz")
    assert status == 2 and "unpack it with gunzip" in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
def test_a_verdict_that_cannot_be_written_exits_2(run, monkeypatch):
    sample = SAMPLES / "solution-1.txt"
    said = f"{sample}: the verdict cannot be written: "
    monkeypatch.setattr(sys, "stdout", None)
    assert run(sample) == (2, "", f"{said}the output is closed\n")
    with Path("/dev/full").open("w") as full:  # Closing flushes, as Python does when it exits.
        monkeypatch.setattr(sys, "stdout", full)
        assert run(sample) == (2, "", f"{said}No space left on device\n")
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert run(sample) == (2, "", "")
