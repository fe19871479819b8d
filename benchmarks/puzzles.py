"""The sliding tiles, compiled against plain: the processor time of some commands.

python benchmarks/puzzles.py [--against PYTHON] [--larger]

"Work" leaves out the start-up, which is the same for a board of any size.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# Solved breadth first, this level takes nearly all the positions of its board.
FAR = "8 6 7\n2 5 4\n3 . 1\n"
COMMANDS = {
    "certify odd": "certify sliding-tiles odd -o odd.cert",
    "check it": "check sliding-tiles odd.cert",
    "solve, breadth first": "solve sliding-tiles far.txt --order breadth-first",
}
LARGER = {"certify 2 by 5": "certify sliding-tiles ten.txt -o ten.cert"}


# A command on the smallest board loads all that the measured one needs.
TIMED = """
import sys, time
from surecell.cli.main import run
flags = ["--plain"] * ("--plain" in sys.argv)
assert run("puzzle certify sliding-tiles four.txt -o four.cert".split() + flags) == 0
ready = time.process_time()
assert run(["puzzle", *sys.argv[1:]]) == 0
print(time.process_time(), time.process_time() - ready)
"""


def seconds(python: str, words: list[str], folder: str) -> tuple[float, float]:
    """Of the whole process, and of the work."""
    # An installed package has its bytecode, whatever this shell says.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
    said = subprocess.check_output([python, "-c", TIMED, *words], cwd=folder, env=environment, text=True)
    whole, work = map(float, said.split()[-2:])
    return whole, work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PYTHON", help="one that has another Surecell; default: --plain")
    parser.add_argument("--larger", action="store_true", help="add a board of 1,814,400 positions")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        for folder in ours, theirs:
            Path(folder, "far.txt").write_text(FAR)
            Path(folder, "four.txt").write_text("2 1\n3 .\n")
            Path(folder, "ten.txt").write_text("1 2 3 4 5\n6 7 9 8 .\n")
        other, flags = (asked.against, []) if asked.against else (sys.executable, ["--plain"])
        seconds(other, ["list"], theirs)
        print(f"{'':22}{'work':>24}{'whole command':>26}")
        for name, command in (COMMANDS | (LARGER if asked.larger else {})).items():
            fast = min(seconds(sys.executable, command.split(), ours) for _ in range(3))
            slow = seconds(other, command.split() + flags, theirs)
            ratios = [f"{slow[at]:9.2f} /{fast[at]:5.2f} s = {slow[at] / fast[at]:4.1f}" for at in (1, 0)]
            print(f"{name:22}{' '.join(ratios)}")


if __name__ == "__main__":
    main()
