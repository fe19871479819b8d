"""Reading the lists in tests/api/released/, and the files that their command lines name."""

import re
import shutil
from pathlib import Path

TESTS = Path(__file__).parents[1]

# JD can go home, which loses.
TIGHT = "7 10 11 7 ; KH KD JS JC ; QS ; KC ; TC ; QD 8C 9S ; KS ; TS ; QC JD ; 8S QH 9C\n"

FUNCTIONS = """
from surecell import apply_move, legal_moves

def right(rules, position):
    return [apply_move(rules, position, move) for move in legal_moves(rules, position) if move.count == 1]

def none(position):
    return []

def own(puzzle, position):
    return list(puzzle.moves(position))

def leap(number):
    return [-1]

class Endless:
    name = "endless"
    def __init__(self, level): pass
    def start(self): return 0
    def moves(self, number): return [("on", number + 1)]
    def won(self, number): return False
    def encode(self, number): return str(number)
"""


def entries(name):
    """A list's lines, without comments, with continuations joined and each `$NAME = words` put in place."""
    text = (TESTS / "api" / "released" / name).read_text("utf-8")
    lines = [line for line in re.sub(r"\n +", " ", text).splitlines() if line and line[0] != "#"]
    groups = dict(line.split(" = ") for line in lines if line[0] == "$")
    return [re.sub(r"\$\w+", lambda name: groups[name[0]], line) for line in lines if line[0] != "$"]


def lay_out_files(folder):
    solution = (TESTS / "samples/solution-1.txt").read_text()
    certificate = (TESTS / "samples/text-1.cert").read_text()
    files = {
        "won.txt": solution,
        "wrong.txt": solution.replace("1. 3D from column 6", "1. 3D from column 5"),
        "lost.cert": certificate,
        "wrong.cert": "".join(certificate.splitlines(keepends=True)[:5]),
        "maze.txt": (TESTS / "puzzles/samples/solution-1.txt").read_text(),
        "maze.cert": (TESTS / "puzzles/samples/certificate-1.txt").read_text(),
        "tight.board": TIGHT,
        "last.board": "13 13 13 12 ; ; KS ; ; ; ; ; ; ;\n",
        "last.txt": "1h\n",
        "mine.py": FUNCTIONS,
        "junk.txt": "junk\n",
        "empty.txt": "",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    for name in ("swept", "unfinished", "damaged"):
        shutil.copytree(TESTS / "sweep/sample-1", folder / name)
    manifest = folder / "unfinished/sweep.json"
    manifest.write_text(manifest.read_text().replace('"finished": true', '"finished": false'))
    (folder / "damaged/evidence/0000/4983.cert.gz").write_text("junk")


def keys_in(value):
    """The path of every key, such as `moves.card`. A list adds nothing to the path."""
    if isinstance(value, list):
        return {path for each in value for path in keys_in(each)}
    if isinstance(value, dict):
        return {*value, *(f"{key}.{path}" for key, each in value.items() for path in keys_in(each))}
    return set()
