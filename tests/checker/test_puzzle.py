"""The checker for any puzzle, on puzzles that are small graphs."""

import io
import json
import subprocess
import sys
from itertools import combinations, product
from pathlib import Path

import pytest

import surecell
from surecell.checker.core.reading import RejectedError, UnreadableError
from surecell.checker.puzzle import CERTIFICATE, SOLUTION, PuzzleFile, judge, read_file


class Graph:
    """A level is its edges, as in "ab bc". The start is a, w is won, and a move is named by its end."""

    def __init__(self, level):
        self.edges = level.split()

    def start(self):
        return "a"

    def moves(self, position):
        return [(f"to {end.lower()}", end) for begin, end in self.edges if begin == position]

    def won(self, position):
        return position == "w"

    def encode(self, position):
        return f"<{position}>"


class Merging(Graph):
    def encode(self, position):
        return f"<{position.lower()}>"


class Symmetric(Graph):
    def canonical(self, position):
        return position.upper()


def rejection(form, level, entries, puzzle=Graph):
    with pytest.raises(RejectedError) as raised:
        judge(PuzzleFile(form, "graph", level, entries), "graph", puzzle)
    return str(raised.value), raised.value.move


def members(letters):
    return [f"<{letter}>" for letter in letters]


def read(text, form):
    return read_file(io.BytesIO(text.encode()), form)


def test_both_forms_are_read():
    rest = ' 1\r\n# note\npuzzle  graph\nlevel "ab"\nlevel ""\n\nlevel " #\\u00e9"\n'
    level = "ab\n\n #é\n"
    assert read(f"surecell  puzzle-solution{rest}1. to b\n2.  level 3", SOLUTION) == (
        PuzzleFile(SOLUTION, "graph", level, ["to b", "level 3"])
    )
    assert read(f'surecell puzzle-certificate{rest}"#a"\n""\n"a\\nb"', CERTIFICATE) == (
        PuzzleFile(CERTIFICATE, "graph", level, ["#a", "", "a\nb"])
    )


@pytest.mark.parametrize(
    ("form", "text", "error"),
    [
        (SOLUTION, "", "line 1: 'surecell puzzle-solution 1' is missing"),
        (SOLUTION, f"{SOLUTION} 2\npuzzle p", "line 1: expected 'surecell puzzle-solution 1', found"),
        (SOLUTION, f"{CERTIFICATE} 1\npuzzle p", "line 1: expected 'surecell puzzle-solution 1', found"),
        (SOLUTION, f'{SOLUTION} 1\nlevel "a"', "line 2: expected the 'puzzle' line"),
        (SOLUTION, f"{SOLUTION} 1\npuzzle p\npuzzle q", "line 3: expected the '1.' line"),
        (SOLUTION, f'{SOLUTION} 1\npuzzle p\nlevels "a"', "line 3: expected the 'level' line"),
        (SOLUTION, f"{SOLUTION} 1\npuzzle p\nlevel 12", "line 3: expected a string in double quotes"),
        (SOLUTION, f"{SOLUTION} 1\npuzzle p\n1. a\n3. b", "line 4: expected the '2.' line"),
        (CERTIFICATE, f'{CERTIFICATE} 1\npuzzle p\n"a', "line 3: expected a string in double quotes"),
        (CERTIFICATE, f'{CERTIFICATE} 1\npuzzle p\n"a"\nlevel "b"', "line 4: expected a string in double"),
        (CERTIFICATE, f"{CERTIFICATE} 1\npuzzle p\n" + "[" * 4000, "line 3: expected a string in double"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_file_is_unreadable(form, text, error):
    with pytest.raises(UnreadableError) as raised:
        read(text, form)
    assert str(raised.value).startswith(error)


@pytest.mark.parametrize(
    "claim", [PuzzleFile(SOLUTION, "graph", "aw", ["to w"]), PuzzleFile(CERTIFICATE, "graph", "aa", ["<a>"])]
)
def test_a_claim_is_bound_to_its_puzzle_and_its_level(claim):
    assert judge(claim, "graph", Graph) == judge(claim, "graph", Graph, claim.level) == 1
    with pytest.raises(RejectedError, match="about the puzzle 'graph', not 'maze'"):
        judge(claim, "maze", Graph)
    for level in ("ab", ""):
        with pytest.raises(RejectedError, match="another level"):
            judge(claim, "graph", Graph, level)


def test_a_solution_is_replayed():
    level = "ab ab ac bw wc"
    assert judge(PuzzleFile(SOLUTION, "graph", level, ["to b", "to w"]), "graph", Graph) == 2
    assert rejection(SOLUTION, level, ["to w"]) == ("move 1: 'to w' is not a legal move", 1)
    assert rejection(SOLUTION, level, ["to c", "to w"]) == ("move 2: 'to w' is not a legal move", 2)
    assert rejection(SOLUTION, "aw aW", ["to w"]) == ("move 1: 'to w' names several moves", 1)
    for moves in ([], ["to b"], ["to b", "to w", "to c"]):
        assert rejection(SOLUTION, level, moves) == ("the moves end before the puzzle is won", None)


def test_a_certificate_is_exactly_the_reachable_set():
    level = "ab ac bd cd da ew"
    assert judge(PuzzleFile(CERTIFICATE, "graph", level, members("dcbaa")), "graph", Graph) == 4
    for gone in "abcd":
        reason, _ = rejection(CERTIFICATE, level, members("abcd".replace(gone, "")))
        assert reason == f"'<{gone}>' is reached, but is no member"
    assert rejection(CERTIFICATE, level, members("abcdfe"))[0] == "the member '<e>' cannot be reached"


def test_a_closed_set_with_a_win_is_rejected():
    assert (
        rejection(CERTIFICATE, "ab bw", members("abw"))[0] == "the position '<w>' can be reached, and is won"
    )


def test_an_encoding_that_merges_positions_cannot_hide_a_win():
    assert (
        rejection(CERTIFICATE, "ab aB Bw", members("ab"), Merging)[0]
        == "'<b>' encodes two different positions"
    )


def test_canonical_merges_symmetric_positions():
    assert judge(PuzzleFile(CERTIFICATE, "graph", "ab aB bA Ba", members("AB")), "graph", Symmetric) == 2


def test_no_file_and_no_encoding_proves_a_winnable_graph_lost():
    """Every graph on a, b, B and w, with every set of members."""
    edges = ["ab", "aB", "aw", "ba", "bB", "bw", "Bb", "Bw"]
    files = [members(chosen) for size in range(5) for chosen in combinations("abBw", size)]
    accepted = 0
    for kept in product((False, True), repeat=len(edges)):
        level, reached = [edge for edge, keep in zip(edges, kept, strict=True) if keep], {"a"}
        for _ in range(3):
            reached |= {end for begin, end in level if begin in reached}
        for puzzle, file in product((Graph, Merging), files):
            try:
                size = judge(PuzzleFile(CERTIFICATE, "graph", " ".join(level), file), "graph", puzzle)
            except RejectedError:
                continue
            assert "w" not in reached and size == len(reached)
            accepted += 1
    assert accepted > 64


def test_a_fresh_process_needs_only_the_checker_and_the_standard_library():
    code = "import sys, json, surecell.checker.puzzle; print(json.dumps(list(sys.modules)))"
    environment = {"PYTHONPATH": str(Path(surecell.__file__).parents[1])}
    loaded = json.loads(subprocess.check_output([sys.executable, "-S", "-c", code], env=environment))
    others = {name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {name for name in others if not name.startswith("surecell.checker")} == {"__main__", "surecell"}
