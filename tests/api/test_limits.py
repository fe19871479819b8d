"""A limit gives "unknown", and never anything else."""

import os
import re
import signal
import subprocess
import sys

import pytest

import surecell
from support.patiences import FAMILY
from surecell import Limits
from surecell.base import memory
from surecell.checker.core import reading
from surecell.cli import progress
from surecell.solver.freecell.complete.exhaust import Exhaustion

ENDLESS = 4260084873  # Over a billion exact positions.


@pytest.mark.parametrize("most", [1, 2, 100, 35_098])
def test_too_few_positions(most):
    result = surecell.solve(11982, limits=Limits(max_positions=most))
    assert (result.verdict, result.certificate) == ("unknown", None)
    limit = "1 position" if most == 1 else f"{most:,} positions"
    said = re.fullmatch(
        f"the limit of {limit} was reached by one search, after (.*) positions in all", result.reason
    )
    assert int(said[1].replace(",", "")) >= most


def counts_heard(work, *arguments, **options):
    heard = []
    result = work(*arguments, progress=lambda stage, done, total: total or heard.append(done), **options)
    assert heard == sorted(heard) and len(set(heard)) > 3
    return result, heard[-1]


def test_a_patience_has_one_count_that_only_grows(without_views):
    limits = Limits(max_positions=20_000)
    result, last = counts_heard(surecell.solve, 2005, FAMILY["klondike_by_threes"], limits=limits)
    assert int(re.search("after (.*) positions in all", result.reason)[1].replace(",", "")) >= last > 20_000


def test_the_count_goes_on_through_shortening_and_through_the_searches_of_a_hint():
    result, last = counts_heard(surecell.solve, 1941)
    assert last > result.searched == surecell.solve(1941, fast=True).searched
    counts_heard(surecell.hint, 24)


@pytest.mark.parametrize(
    "command",
    ["solve 11982", "certify 11982 -o c", "hint 11982", "sweep 11982", "puzzle solve theseus no-way-out"],
)
def test_a_long_search_says_so_once_though_piped(cli, caplog, monkeypatch, command):
    assert cli(*command.split()).err == caplog.text == ""
    monkeypatch.setattr(progress, "LONG_SECONDS", 0)
    assert "Still working" not in cli(*command.split()).out
    cli(*command.split(), "--timeout", 100)
    unlimited, limited = caplog.messages
    assert unlimited.endswith("no time limit unless you give --timeout SECONDS.")
    assert limited.endswith("By --timeout, a search ends after 100 seconds.")


def test_infinity_is_no_limit():
    assert surecell.solve(1, fast=True, limits=Limits(max_positions=float("inf"))).verdict == "solved"


def test_memory_may_be_given_as_a_float():
    # So little that it, and no other bound, sets the size of the search for a shorter win.
    surecell.solve(1)
    assert surecell.solve(1, limits=Limits(max_memory=memory.in_use() + 6e7)).verdict == "solved"


def test_a_set_too_large_for_a_certificate(monkeypatch):
    monkeypatch.setattr(reading, "MOST_MEMBERS", 1000)
    result = surecell.solve(781948)
    assert result.verdict == "unknown" and "1,000 positions" in result.reason


def test_just_enough_positions():
    assert surecell.solve(11982, limits=Limits(max_positions=35_099)).verdict == "unwinnable"


@pytest.mark.parametrize("most", [1, 10, 300])
def test_a_winnable_deal_is_never_lost_for_want_of_positions(most):
    assert {surecell.solve(n, limits=Limits(max_positions=most)).verdict for n in (1, 2, 1941)} <= {
        "unknown",
        "solved",
    }


@pytest.mark.timeout(900)
def test_too_little_time():
    result = surecell.certify(ENDLESS, exact=True, limits=Limits(timeout=0.2))
    assert result.verdict == "unknown" and "0.2 seconds" in result.reason


def test_too_little_memory():
    result = surecell.solve(11982, limits=Limits(max_memory=1 << 20))
    assert result.verdict == "unknown" and "1M of memory" in result.reason


def test_a_failed_allocation(monkeypatch, cli, tmp_path):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(Exhaustion, "grow", fail)
    ran = cli("certify", 11982, "-o", "lost.cert")
    assert ran.status == 3 and "memory ran out while searching" in ran.out
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("limit", [{"timeout": 0}, {"timeout": float("nan")}, {"max_positions": -1}])
def test_a_limit_must_be_positive(limit):
    with pytest.raises(surecell.InputError, match="above 0"):
        Limits(**limit)


def test_progress_is_heard_through_every_stage():
    stages = set()
    surecell.certify(11982, progress=lambda stage, done, total: stages.add(stage))
    assert stages >= {"searching", "listing", "checking"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's account of memory")
def test_the_whole_process_stays_under_max_memory(tmp_path):
    surecell.certify(11982, exact=True)  # Compiling takes more memory than the limit below.
    peak = "print([line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line][0])"
    program = f"import sys; from surecell.cli.main import run; print(run(sys.argv[1:])); {peak}"
    arguments = ["certify", str(ENDLESS), "--exact", "-o", "big.cert", "--max-memory", "300M"]
    ran = subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    verdict, status, kilobytes = ran.stdout.splitlines()
    assert status == "3" and "300M of memory" in verdict
    assert 150 * 1024 < int(kilobytes) <= 300 * 1024
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.timeout(900)
def test_long_work_shows_progress_and_ctrl_c_stops_it(tmp_path):
    ours, theirs = os.openpty()
    command = [
        sys.executable,
        "-m",
        "surecell",
        "certify",
        str(ENDLESS),
        "--exact",
        "-o",
        "big.cert",
        "--timeout",
        "60",
    ]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
    ) as process:
        os.close(theirs)
        shown = b""
        while b"searching" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    os.close(ours)
    assert not list(tmp_path.iterdir())
