"""Measure Surecell, beside Debian's fc-solve where it can do the same work, and print the ratios.

    python benchmarks/compare.py                 # all parts but `largest`
    python benchmarks/compare.py sweep startup
    python benchmarks/compare.py hard --against OLDER    # a checkout whose run.py has made its .venv

Run it on an idle machine. Times are those of whole processes, with a warm cache, checking included.
"""

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click

import surecell

SURECELL = [sys.executable, "-m", "surecell"]
OLDER_COMMAND = ".venv/bin/surecell"
FIRST_DEAL = 1_000_001  # The weights are fitted on deals from 100,000,000.
NEEDED_256_GB = [219837216, 1252215044, 2255988055, 2901685480, 2902413565, 4260084873, 6687921694]
NEEDED_256_GB += [6825625742, 7489392343]
BLIND_GAME_IS_WON = [472883268, 1648519227, 2631025155, 4031781602, 4635380376, 8344494472]


class Run(NamedTuple):
    seconds: float
    processor: float
    megabytes: float
    output: str


def run(*command: object) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def sweep(rounds: int) -> None:
    first, last = FIRST_DEAL, FIRST_DEAL + 99_999
    for _ in range(rounds):
        theirs = run("freecell-solver-range-parallel-solve", first, last, last, "-l", "lg")
        one, two = (run(*SURECELL, "sweep", f"{first}-{last}", "--jobs", jobs) for jobs in (1, 2))
        print("100,000 deals, in seconds and processor seconds:")
        for name, done in (("fc-solve", theirs), ("one core", one), ("two cores", two)):
            print(f"  {name}: {done.seconds:.1f}, {done.processor:.1f}")
        print(f"  {theirs.seconds / one.seconds:.2f} times fc-solve,", end=" ")
        print(f"{theirs.processor / one.processor:.2f} in processor time;", end=" ")
        print(f"two cores {one.seconds / two.seconds:.2f} times one", flush=True)


def lengths(rounds: int) -> None:
    surecell.solve(1)
    for fast in (True, False):
        began = time.perf_counter()
        solutions = [surecell.solve(number, fast=fast).solution for number in range(1, 101)]
        mean = statistics.mean(len(solution.moves) for solution in solutions if solution)
        seconds = (time.perf_counter() - began) / 100
        print(f"deals 1-100{', --fast' if fast else ''}: {mean:.2f} moves, {seconds:.3f} s a deal")


def certify_each(numbers: list[int], *flags: object) -> None:
    older = click.get_current_context().params["against"]
    for number in numbers:
        arguments = ["certify", number, "-o", "certificate", "--json", *flags]
        done = run(*SURECELL, *arguments)
        answer = json.loads(done.output)
        size = Path("certificate").stat().st_size / answer["positions"]
        said = f"certify {number}: {done.seconds:.1f} s ({done.processor:.1f} of processor),"
        said += f" {done.megabytes:.0f} MB, {answer['positions']:,} positions of {size:.2f} bytes,"
        said += f" {len(answer['blind'])} classes blind"
        if older:
            was = run(older / OLDER_COMMAND, *arguments)
            said += f"; {was.seconds / done.seconds:.1f} times as fast as the older checkout"
            said += f" ({was.processor / done.processor:.1f} in processor time, {was.megabytes:.0f} MB)"
        print(said, flush=True)


def hard(rounds: int) -> None:
    certify_each([644258958, *NEEDED_256_GB, *BLIND_GAME_IS_WON])


def largest(rounds: int) -> None:
    certify_each([384243], "--cells", 2)


def exhaust(rounds: int) -> None:
    for _ in range(rounds):  # Each in a fresh process, whose memory is all its own.
        print(run(sys.executable, Path(__file__).with_name("exhaust.py")).output, end="")


def startup(rounds: int) -> None:
    older = click.get_current_context().params["against"]
    programs = [SURECELL, [older / OLDER_COMMAND]] if older else [SURECELL]
    for arguments in ("solve 24 -o solution", "solve 24 --fast", "--help", "deal 24", "verify solution"):
        turns = [[run(*each, *arguments.split()).seconds for each in programs] for _ in range(5 * rounds)]
        now, *was = map(statistics.median, zip(*turns, strict=True))
        print(f"surecell {arguments}: {now:.2f} s", *(f"(the older checkout: {each:.2f} s)" for each in was))


PARTS: dict[str, Callable[[int], None]] = {
    part.__name__: part for part in (sweep, hard, exhaust, startup, largest, lengths)
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", default=3, help="How often to repeat what is noisy.")
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="An older checkout, which also runs each `certify` and each command of `startup`.",
)
def main(parts: tuple[str, ...], rounds: int, against: Path | None) -> None:
    parts = parts or tuple(name for name in PARTS if name != "largest")
    if "sweep" in parts and not shutil.which("freecell-solver-range-parallel-solve"):
        raise click.ClickException("fc-solve is missing: apt install freecell-solver-bin")
    # An installed copy has its bytecode; a checkout has none where PYTHONDONTWRITEBYTECODE is set.
    packages = [Path(surecell.__file__).parent, *([against / "src/surecell"] if against else [])]
    for source in (each for package in packages for each in package.iterdir()):
        (compileall.compile_dir if source.is_dir() else compileall.compile_file)(source, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run(*SURECELL, "solve", 1)  # These two compile whatever is not cached yet.
        run(*SURECELL, "sweep", "11980-11990")
        if against:
            run(against / OLDER_COMMAND, "certify", BLIND_GAME_IS_WON[-1], "-o", "certificate")
        for name in sorted(
            parts, key=list(PARTS).index
        ):  # `lengths` last: children would inherit its memory.
            PARTS[name](rounds)


if __name__ == "__main__":
    main()
