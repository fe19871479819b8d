import errno
import json
import os
import resource
import shutil
import signal
from pathlib import Path

import pytest

from support.sweeps import NO_CELLS, contents_of, copy_of_sample, records_of, rows_of, start, wait_until
from surecell import InputError, Limits, sweep_deals
from surecell.sweep import chunk
from surecell.sweep.audit import audit_sweep
from surecell.sweep.records import HARD, LAST, QUICK, UNKNOWN, Note

DEALS = [*range(994, 1003), 4983]  # With no cells, the last has a certificate in a file of its own.


@pytest.fixture
def swept(monkeypatch):
    """The deals that reach a worker."""
    deals, honest = [], chunk.decide_chunk
    monkeypatch.setattr(
        chunk, "decide_chunk", lambda work, host: deals.extend(work.deals) or honest(work, host)
    )
    return deals


def sweep_into(folder, deals=DEALS, **limits):
    return sweep_deals(deals, NO_CELLS, folder=folder, jobs=1, limits=Limits(**limits))


def test_the_table_has_a_row_for_each_deal(cli):
    ran = cli("sweep", "--deals-from", "-", "-o", "a/b", stdin="11982\n7\n-1\n")
    assert ran.status == 0 and "its evidence is in a/b" in ran.out
    lost, won, famous = rows_of("a/b")
    assert list(won) == ["deal", "verdict", "length", "positions", "seconds", "searched"]
    assert (lost["deal"], lost["verdict"], lost["length"]) == ("-1", "unwinnable", "")
    assert (won["deal"], won["verdict"], won["positions"]) == ("7", "solved", "")
    assert int(won["length"]) == cli("extract", "a/b", 7).out.count(" from ")
    assert (famous["deal"], famous["positions"]) == ("11982", "35099")
    assert cli("audit", "a/b").status == 0
    assert "Swept 2 deals; 1 verdict came from a/b, and only an audit" in cli("sweep", "7-8", "-o", "a/b").out
    assert cli("sweep", "7-9", "-o", "a/b", "--json").json["resumed"] == 2


def test_a_second_run_sweeps_nothing_and_a_wider_one_only_what_is_new(tmp_path, swept):
    first = sweep_into(tmp_path)
    table = (tmp_path / "results.csv").read_bytes()
    swept.clear()
    assert sweep_into(tmp_path) == first
    assert (swept, (tmp_path / "results.csv").read_bytes()) == ([], table)
    assert sweep_into(tmp_path, range(1001, 1006)).total == 5
    assert swept == [1003, 1004, 1005]
    assert [int(row["deal"]) for row in rows_of(tmp_path)] == [*range(994, 1006), 4983]
    assert audit_sweep(tmp_path).deals == ((994, 1005), (4983, 4983))


def test_a_stop_at_any_write_loses_nothing_and_counts_nothing_twice(tmp_path, monkeypatch, swept):
    """The folder is copied just before each file takes its name, as a kill at that moment would leave it."""
    stops, rename = [], Path.replace

    def copying(scratch, target):
        stops.append(shutil.copytree(tmp_path / "whole", tmp_path / f"stop {len(stops)}"))
        return rename(scratch, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying)
        expected = sweep_into(tmp_path / "whole")
    assert len(stops) >= 9
    for stop in stops:
        begun = (stop / "sweep.json").exists()
        done = records_of(stop) if begun else {}
        assert not begun or audit_sweep(stop).verdict == "unknown"
        swept.clear()
        assert sweep_into(stop) == expected
        assert sorted([*swept, *done]) == DEALS
        assert contents_of(stop) == contents_of(tmp_path / "whole")
        assert not list(stop.rglob("*.part"))


@pytest.mark.parametrize("writes", [0, 1, 3, 6, 8])
def test_a_full_disk_stops_it_and_loses_nothing(tmp_path, monkeypatch, swept, writes):
    left = iter(range(writes))

    def fsync(descriptor):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left on device"):
        patch.setattr(os, "fsync", fsync)
        sweep_into(tmp_path)
    done = records_of(tmp_path) if writes else {}
    assert bool(done) == (writes > 1) and not list(tmp_path.rglob("*.part"))
    assert sweep_into(tmp_path).unwinnable == DEALS
    assert records_of(tmp_path).items() >= done.items()
    assert audit_sweep(tmp_path)


@pytest.mark.slow
def test_writes_that_the_system_cuts_short(cli):
    assert cli("sweep", "11980-11983").status == 0  # Any compiling is done while files may still be large.

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    process = start("sweep", "11979-11986", "-o", "kept", "--jobs", 1, preexec_fn=small_files)
    out, err = process.communicate()
    assert (process.returncode, out, err.count("\n")) == (2, "", 1)
    assert "11982.cert.gz: cannot write there: File too large" in err
    assert cli("sweep", "11979-11986", "-o", "kept", "--json").json["unwinnable"] == [11982]
    assert cli("audit", "kept").status == 0


@pytest.mark.slow
def test_kill_9_and_ctrl_c_and_a_folder_in_use(cli):
    arguments = ("sweep", "20001-32000", "--jobs", 1, "-o")
    expected = cli(*arguments, "whole", "--json").json
    done = {}
    for blocks, how, status in ((2, signal.SIGKILL, -9), (4, signal.SIGINT, 130), (6, signal.SIGKILL, -9)):
        with start(*arguments, "kept") as process:
            try:
                wait_until(lambda n=blocks: len(list(Path().glob("kept/*/*/*.block"))) >= n, process)
                process.send_signal(signal.SIGSTOP)
                for ran in (cli(*arguments, "kept"), cli("audit", "kept")):
                    assert ran.status == 2 and "in use" in ran.err
            finally:
                process.send_signal(how)
                process.send_signal(signal.SIGCONT)
            assert process.wait() == status
        assert records_of("kept").items() >= done.items()
        done = records_of("kept")
    assert cli(*arguments, "kept", "--json").json == expected | {"resumed": len(done)}
    assert records_of("kept").items() >= done.items()
    assert contents_of("kept") == contents_of("whole")


def test_a_folder_in_use_is_refused(tmp_path):
    refusals = []

    def intrude(*news):
        for intruder in (sweep_into, audit_sweep):
            with pytest.raises(InputError, match="in use") as refusal:
                intruder(tmp_path)
            refusals.append(refusal)

    sweep_deals([1], NO_CELLS, folder=tmp_path, progress=intrude)
    assert refusals and audit_sweep(tmp_path)


@pytest.mark.parametrize(
    ("made", "asked"),
    [(["--cells", 0], []), (["--game", "citadel"], ["--game", "streets_and_alleys"])],
    ids=["rules", "layout"],
)
def test_a_folder_made_for_other_rules_is_refused_and_left_alone(cli, made, asked):
    cli("sweep", 1, "-o", "kept", "--max-positions", 50, *made)
    before = {path: path.read_bytes() for path in Path("kept").rglob("*.*")}
    ran = cli("sweep", 2, "-o", "kept", *asked)
    assert ran.status == 2 and "this folder holds a sweep of" in ran.err
    assert {path: path.read_bytes() for path in Path("kept").rglob("*.*")} == before


def test_somebody_elses_folder_or_file_is_refused(cli):
    Path("mine").mkdir()
    Path("mine/results.csv").write_text("precious")
    assert "not empty and not a sweep's folder" in cli("sweep", 1, "-o", "mine").err
    assert "not a folder" in cli("sweep", 1, "-o", "mine/results.csv").err
    assert cli("sweep", 1, "-o", "mine/results.csv/under").status == 2
    with pytest.raises(InputError, match="no deals"):
        sweep_into("empty", [])
    assert [path.read_text() for path in Path("mine").iterdir()] == ["precious"]


def test_unknown_deals_are_retried_only_when_a_limit_is_raised(tmp_path, swept):
    assert sweep_into(tmp_path, [3, 4983], max_positions=1000).unknown == (4983,)
    swept.clear()
    assert sweep_into(tmp_path, [3, 4983], max_positions=1000).unknown == (4983,)
    assert sweep_into(tmp_path, [3, 4983], max_positions=500, timeout=5).unknown == (4983,)
    assert swept == []
    assert sweep_into(tmp_path, [3, 4983], max_positions=50_000).unwinnable == (3, 4983)
    assert swept == [4983]
    assert [row["verdict"] for row in rows_of(tmp_path)] == ["unwinnable"] * 2
    assert audit_sweep(tmp_path)


@pytest.mark.parametrize("name", ["max_positions", "max_memory", "timeout"])
def test_each_limit_can_be_raised(name):
    note = Note(LAST, Limits(**{name: 10}), "")
    assert [note.next_round(Limits(**{name: new})) for new in (9, 10, 11, None)] == [None, None, QUICK, QUICK]
    assert Note(LAST, Limits(), "").next_round(Limits()) is None
    assert Note(LAST, Limits(), "").next_round(Limits(max_memory=1 << 40)) == QUICK


def test_a_deal_that_was_put_aside_resumes_in_its_round(tmp_path, monkeypatch, swept):
    def stop(stage, done, total):
        if done == total:
            raise KeyboardInterrupt

    monkeypatch.setattr(chunk, "MOST_POSITIONS", {QUICK: 20_000, HARD: 10**6})
    with pytest.raises(KeyboardInterrupt):
        sweep_deals([3, 4983], NO_CELLS, folder=tmp_path, progress=stop)
    assert records_of(tmp_path)[4983].kind == UNKNOWN
    swept.clear()
    assert sweep_into(tmp_path, [3, 4983]).unwinnable == (3, 4983)
    assert swept == [4983]


def test_damaged_and_missing_files_are_swept_again(tmp_path, swept, caplog):
    folder = copy_of_sample(tmp_path / "kept")
    (folder / "evidence/0000/001.block").write_bytes(b"SCP1 and no more")
    (folder / "evidence/0000/4983.cert.gz").unlink()
    spans = json.loads((folder / "sweep.json").read_text())["deals"]
    sweep_into(
        folder, [deal for first, last in spans for deal in range(first, last + 1)], max_positions=50_000
    )
    assert swept == [1001, 1012, 4983]
    assert "001.block" in caplog.text and (folder / "evidence/0000/001.damaged").exists()
    assert audit_sweep(folder)
