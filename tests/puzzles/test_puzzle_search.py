"""Orders and limits; and no mistake in a puzzle's code passes for a verdict."""

import subprocess
import sys
from dataclasses import dataclass
from itertools import count

import pytest

from support.counting import Counting, counting_with
from surecell import InputError, InternalError, Limits, puzzles
from surecell.base import memory
from surecell.puzzles import pace, solving
from surecell.puzzles.search import Found

ENDLESS = b"1 1000000000000"


def test_each_order_decides_the_solution():
    assert puzzles.solve(Counting, b"18 18").moves == ("add 6",) * 3
    scored = counting_with(score=lambda self, number: -number if number % 6 else number)
    by_score = puzzles.solve(scored, b"18 18").moves
    assert by_score == puzzles.solve(scored, b"18 18", order="score").moves != ("add 6",) * 3
    assert by_score == puzzles.solve(Counting, b"18 18", order=scored("1 1").score).moves
    assert puzzles.solve(scored, b"18 18", order="breadth-first").moves == ("add 6",) * 3


def test_one_seed_gives_one_solution():
    def by(seed):
        return puzzles.solve(Counting, b"100 100", order="random", seed=seed).moves

    assert by(1) == by(1) != by(2)


@pytest.mark.parametrize("order", ["breadth-first", "random", lambda number: -number, lambda _: float("nan")])
def test_every_order_finds_the_same_closed_set(order):
    result = puzzles.solve(Counting, b"7 20", order=order)
    assert (result.verdict, result.positions) == ("unwinnable", 11)
    assert puzzles.check(Counting, result.data, b"7 20").positions == 11


@pytest.mark.parametrize(
    ("order", "error"),
    [
        ("score", "has no score"),
        ("best", "no order 'best'"),
        (lambda _: None, "gave no number"),
        (3, "not a function"),
    ],
)
def test_a_bad_order(order, error):
    with pytest.raises(InputError, match=error):
        puzzles.solve(Counting, b"7 20", order=order)


def test_symmetric_positions_count_once_and_a_solution_keeps_the_real_moves():
    def moves(self, number):
        return [(f"to {after}", after) for after in (number - 2, number + 2) if abs(after) <= self.top]

    mirrored = counting_with(
        moves=moves,
        won=lambda self, number: abs(number) == self.goal,
        canonical=lambda _, number: abs(number),
    )
    assert puzzles.solve(mirrored, b"3 8").positions == 5
    assert puzzles.solve(mirrored, b"4 8").moves == ("to -2", "to -4")


def test_a_won_start_needs_no_moves():
    assert puzzles.solve(Counting, b"0 0").moves == ()


def test_the_limit_on_positions_is_exact(tmp_path):
    assert puzzles.solve(Counting, b"7 20", limits=Limits(max_positions=11)).verdict == "unwinnable"
    result = puzzles.solve(Counting, b"7 20", limits=Limits(max_positions=10))
    assert result.reason == "the limit of 10 positions was reached by one search, after 10 positions in all"
    assert result.verdict == "unknown"
    with pytest.raises(InputError, match="nothing to save"):
        result.save(tmp_path / "file")


@pytest.mark.timeout(300)
def test_time_and_memory_end_an_endless_search():
    assert "0.03 seconds" in puzzles.solve(Counting, ENDLESS, limits=Limits(timeout=0.03)).reason
    limits = Limits(max_memory=memory.in_use() + (20 << 20))
    assert "of memory was reached while searching" in puzzles.solve(Counting, ENDLESS, limits=limits).reason


def test_the_limits_hold_while_checking(monkeypatch):
    def progress(stage, done, total):
        if (stage, done, total) == ("checking", 5, 11):
            monkeypatch.setattr("surecell.base.watcher.clock", lambda: float("inf"))

    monkeypatch.setattr(pace, "SECONDS_BETWEEN_LOOKS", -1)
    result = puzzles.solve(Counting, b"7 20", limits=Limits(timeout=1000), progress=progress)
    assert result.verdict == "unknown" and result.reason.endswith("while checking, after 11 positions in all")


def test_running_out_of_memory_is_unknown():
    def moves(self, number):
        raise MemoryError

    certificate = puzzles.solve(Counting, b"7 20").data
    assert puzzles.solve(counting_with(moves=moves), b"7 20").verdict == "unknown"
    assert puzzles.check(counting_with(moves=moves), certificate).verdict == "unknown"


class Box:
    number = 0


@dataclass(unsafe_hash=True)
class ValueBox:
    number: int = 0


def make_and_take_back(self, box):
    box.number += 2
    yield "add 2", box
    box.number -= 2


IN_PLACE = {
    "moves": make_and_take_back,
    "won": lambda _, box: box.number == 8,
    "encode": lambda _, box: str(box.number),
}


@pytest.mark.parametrize(
    ("members", "error"),
    [
        ({"name": "two words"}, "needs a `name`"),
        ({"won": None}, "no method 'won'"),
        ({"moves": puzzles.Puzzle.moves}, "no method 'moves'"),
        ({"__init__": lambda self: None}, "reading the input raised TypeError"),
        ({"start": lambda _: [0]}, "start must give immutable positions"),
        ({"start": lambda _: Box(), **IN_PLACE}, "start must give positions that compare by value"),
        ({"start": lambda _: ValueBox(), **IN_PLACE}, "must make new positions"),
        ({"won": lambda *_: None}, "won must give True or False, not None"),
        ({"won": lambda *_: sys.exit(0)}, "won raised SystemExit"),
        ({"moves": lambda *_: None}, "moves raised TypeError"),
        ({"moves": lambda *_: 1 / 0}, r"moves raised ZeroDivisionError.*\(test_puzzle_search.py, line"),
        ({"moves": lambda *_: next(iter(()))}, "moves raised StopIteration"),
        ({"moves": lambda *_: [2]}, "pairs of a move's name and a position"),
        ({"moves": lambda *_: [("a\n2. b", 2)]}, "names of one short line"),
        ({"moves": lambda *_: [("a", None)]}, "moves must give positions"),
        ({"moves": lambda *_: (("a", each) for each in count())}, "more than 100,000 moves"),
        ({"moves": lambda *_: [("a", 2), ("a", 8)]}, "names several moves"),
        ({"encode": lambda _, number: number}, "encode must give a string"),
        ({"encode": lambda _, number: str(min(number, 2))}, "encodes two different positions"),
        ({"encode": lambda *_: "x" * 5000}, "does not fit the file"),
        ({"canonical": lambda *_: None}, "canonical must give positions"),
    ],
)
def test_a_mistake_in_a_winnable_puzzle_is_an_error(members, error):
    with pytest.raises(InputError, match=error):
        puzzles.solve(counting_with(**members), b"8 8")


@pytest.mark.parametrize("goal", [None, "T 3,3 M 1,3"])
def test_a_search_that_lies_is_caught(monkeypatch, goal):
    monkeypatch.setattr(solving, "search", lambda *_: Found({"T 3,3 M 1,3": None}, goal))
    with pytest.raises(InternalError, match="the checker refused"):
        puzzles.solve("theseus", "first-steps")


def test_any_encoding_survives_the_file():
    puzzle = counting_with(encode=lambda _, number: f'# "é\ud800\n{number} ')
    assert puzzles.solve(puzzle, b"7 20").positions == 11


def test_a_puzzle_loads_neither_numba_nor_hypothesis():
    code = (
        "import sys; from surecell.cli.main import run; run(['puzzle', 'solve', 'theseus', 'no-way-out']);"
        "print(sys.modules.keys() & {'numba', 'numpy', 'hypothesis'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("41 positions.\nset()\n")
