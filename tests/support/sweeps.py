"""What the tests of sweeps share."""

import csv
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

from surecell.spec.rules import Rules
from surecell.sweep.blocks import write_part
from surecell.sweep.folder import block_name, read_folder

NO_CELLS = Rules(cells=0)

# A folder in version 1 of the format, with no cells. It must stay readable for ever, so never remake it.
SAMPLE = Path(__file__).parents[1] / "sweep" / "sample-1"
# Deals 164 and 1012 are solved; 3, 4, 5 and 1001 are lost; 4983 has a filed certificate; 883 is unknown.

# The same in version 2, with short solutions: a sample of 4 from 3-4,164,883,4983 with seed 2.
SAMPLE_2 = SAMPLE.with_name("sample-2")

# Version 3, of klondike_by_threes: see test_patiences.py.
SAMPLE_3 = SAMPLE.with_name("sample-3")


def copy_of_sample(path, sample=SAMPLE):
    return Path(shutil.copytree(sample, path))


def rows_of(folder):
    with (Path(folder) / "results.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def records_of(folder):
    kept = read_folder(folder)
    return {deal: each for block in kept.blocks_present() for deal, each in kept.records(block).items()}


def contents_of(folder):
    """All that two sweeps of the same deals have in common, which is all but the times."""
    records = {deal: record._replace(microseconds=0) for deal, record in records_of(folder).items()}
    files = {path.name: path.read_bytes() for path in Path(folder).glob("evidence/*/*.gz")}
    return records, files, [{**row, "seconds": ""} for row in rows_of(folder)]


def forge(folder, *records):
    """Overrule some records as a forger would: with good checksums, and with the table to match."""
    from surecell.sweep.writer import FolderWriter

    kept = read_folder(folder)
    for record in records:
        with (Path(folder) / block_name(record.deal // 1000)).open("ab") as file:
            file.write(write_part(kept.variant, [record]))
    FolderWriter(kept).finish(lambda *_: None)


def edit_manifest(folder, **changes):
    manifest = Path(folder) / "sweep.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def start(*arguments, **options):
    """A `surecell` command in a process of its own."""
    command = [sys.executable, "-m", "surecell", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def wait_until(condition, *processes):
    """Fails rather than hangs, and at once if one of the processes ends first."""
    for _ in range(12_000):
        if condition():
            return
        assert all(process.poll() is None for process in processes), "a process ended too soon"
        time.sleep(0.05)
    raise AssertionError("it never happened")
