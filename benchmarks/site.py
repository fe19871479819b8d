"""The static site in Chromium: its size, how soon it can be played, and how long two verdicts take.

Usage: python benchmarks/site.py [FOLDER]. Without a folder that `surecell site` wrote, it writes one.
Each visit is a first one, with a new profile, from a host on loopback that does not compress. The
verdicts are asked for through the page's own engine as soon as it has loaded, one after the other.
"""

import gzip
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import surecell

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.browser import Browser
from support.hosts import Host, asking
from support.table import Player

VISITS = 3
VERDICTS = {"deal 24 solved": (24, "solved"), "deal 11982 certified and checked": (11982, "unwinnable")}


def processor_seconds(browser: Browser) -> float:
    """Of the processes that run pages and their workers."""
    tab, browser.tab = browser.tab, {}
    processes = browser.call("SystemInfo.getProcessInfo")["processInfo"]
    browser.tab = tab
    return sum(process["cpuTime"] for process in processes if process["type"] == "renderer")


def visit(address: str) -> dict[str, tuple[float, float]]:
    """The seconds of each step, by the clock and in processor time."""
    with tempfile.TemporaryDirectory() as profile, closing(Browser(profile)) as browser:
        time.sleep(2)  # Until Chromium has finished starting.
        marks = [(time.perf_counter(), processor_seconds(browser))]
        Player(browser, address).open("game=freecell&deal=1")
        marks.append((time.perf_counter(), processor_seconds(browser)))
        browser.value(asking({"do": "games"}))  # Answered by the worker for searches, once that has loaded.
        marks.append((time.perf_counter(), processor_seconds(browser)))
        for number, verdict in VERDICTS.values():
            assert browser.value(asking({"do": "decide", "place": f"deal={number}"}))["verdict"] == verdict
            marks.append((time.perf_counter(), processor_seconds(browser)))
    steps = zip(["playable", "loaded", *VERDICTS], marks, marks[1:], strict=False)
    return {name: (after[0] - before[0], after[1] - before[1]) for name, before, after in steps}


def measure(folder: Path) -> None:
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    compressed = sum(len(gzip.compress(data, 6)) for data in files)
    print(f"{len(files)} files: {sum(map(len, files)) / 1e6:.1f} MB, {compressed / 1e6:.1f} MB with gzip")
    with Host(folder) as host:
        visits = [visit(host.address) for _ in range(VISITS)]
    for name in visits[0]:
        clock, processor = zip(*(each[name] for each in visits), strict=True)
        print(
            f"{name}: {statistics.median(clock):.2f} s ({min(clock):.2f} to {max(clock):.2f}),"
            f" {statistics.median(processor):.2f} s of processor time"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]) if sys.argv[1:] else surecell.write_site(Path(scratch, "site")).folder)
