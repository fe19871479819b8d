"""Time the first answer of a fresh clone with no compiled kernel, at some commits in turn.

    python3 benchmarks/first_answer.py d1ad0a1 HEAD

Run it on an idle machine. pip's own cache is used, so run it twice if that may be empty.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Times(NamedTuple):
    clock: float
    processor: float
    setting_up: float  # Of the clock's seconds, those before the first word of compiling.
    kernels: int


def first_answer(commit: str, command: list[str], folder: Path) -> Times:
    clone, cache = folder / "clone", folder / "cache"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", "--detach", commit], check=True, cwd=clone)
    began, setting_up, said = time.perf_counter(), 0.0, ""
    with subprocess.Popen(
        [sys.executable, "run.py", "surecell", *command],
        cwd=clone,
        env=os.environ | {"SURECELL_KERNEL_CACHE": str(cache)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        for line in process.stderr or ():
            said += line
            if line.startswith("Compiling") and not setting_up:
                setting_up = time.perf_counter() - began
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The command failed at {commit}:\n{said}")
    clock, kernels = time.perf_counter() - began, len(list(cache.rglob("*.bc")))
    return Times(clock, usage.ru_utime + usage.ru_stime, setting_up or clock, kernels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("commits", nargs="+", help="the first is what the others are compared with")
    parser.add_argument("--command", default="solve 24", type=shlex.split)
    given, first = parser.parse_args(), None
    for commit in given.commits:
        exact = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
        with tempfile.TemporaryDirectory() as folder:
            times = first_answer(exact, given.command, Path(folder))
        first = first or times
        print(
            f"{commit}: {times.clock:.1f} s, of which {times.setting_up:.1f} s to set up;"
            f" {times.processor:.1f} s of processor time; {times.kernels} kernels built."
            f" {first.clock / times.clock:.1f} times as soon, for 1/{first.processor / times.processor:.1f}"
            " of the processor time.",
            flush=True,
        )


if __name__ == "__main__":
    main()
