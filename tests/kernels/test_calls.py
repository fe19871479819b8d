"""Compiled code trusts what it is given, so a call must refuse whatever does not fit."""

import mmap
from array import array
from typing import NamedTuple

import numpy as np
import pytest

from surecell.kernels import arrays
from surecell.kernels.arrays import Codes, Rows, Words, array_of, grown, row, zeros
from surecell.kernels.building.builders import all_kernels
from surecell.kernels.loading import signatures
from surecell.solver.freecell.positions import board
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD


def laid_out(words):
    game = board.new_game(STANDARD)
    board.lay_out_kernel(game, board.layout_of(deal(24)), words)
    return board.position_of(game, memoryview(words))


@pytest.mark.parametrize("words", [zeros(Words, 32), array("q", [0]) * 32, np.zeros(32, np.int64)], ids=type)
def test_any_buffer_of_the_right_kind_will_do(words):
    assert laid_out(words) == deal(24)


@pytest.mark.parametrize(
    "words",
    [
        np.zeros(32, np.int32),
        np.zeros(32, np.uint64),
        np.zeros(32, np.float64),
        np.zeros(32, ">i8"),
        np.zeros((32, 1), np.int64),
        np.zeros(64, np.int64)[::2],
        zeros(Words, 32).toreadonly(),
        [0] * 32,
    ],
    ids=["narrow", "unsigned", "float", "big-endian", "two-dimensional", "strided", "read-only", "list"],
)
def test_any_other_is_refused(words):
    with pytest.raises(TypeError, match=r"is wanted|bytes-like"):
        laid_out(words)


def test_a_missing_argument_is_refused():
    with pytest.raises(TypeError, match="3 values are wanted, not 1"):
        board.lay_out_kernel(board.new_game(STANDARD))


class Room(NamedTuple):
    size: int
    cards: list[int]


def bare(count) -> int: ...
def no_result(count: int): ...
def vague(room: Room) -> None: ...
def gives_an_array(words: Words) -> tuple[int, Words]: ...


@pytest.mark.parametrize(
    ("function", "place"),
    [(bare, "bare: count"), (no_result, ": return"), (vague, "room.cards"), (gives_an_array, "only numbers")],
)
def test_a_gap_in_a_signature_is_named(function, place):
    with pytest.raises(TypeError, match=place):
        signatures.signature_of(function)


def test_the_kernels_of_the_solver_and_the_checker_are_found():
    assert {kernel.__module__.split(".")[1] for kernel in all_kernels()} >= {"solver", "checker"}


def test_arrays_have_their_shapes():
    rows = array_of(Rows, [[1, 2, 3], [4, 5, 6]])
    row(rows, 1)[0] = 9
    assert (rows.tolist(), row(rows, -1).tolist()) == ([[1, 2, 3], [9, 5, 6]], [9, 5, 6])
    assert (zeros(Rows, 0, 3).shape, zeros(Codes, 2).tobytes()) == ((0, 3), bytes(4))


@pytest.mark.parametrize(("before", "after"), [(0, 2), (2, 3), (2, 100_000), (100_000, 400_000)])
def test_growing_keeps_what_was_there(before, after):
    rows = zeros(Rows, before, 2)
    if before:
        rows[before - 1, 1] = 7
    old = rows.tobytes()
    assert grown(rows, after).tobytes() == old + bytes(16 * (after - before))


def test_memory_that_the_system_refuses_is_a_memory_error(monkeypatch):
    def refuse(*arguments, **named):
        raise OSError

    monkeypatch.setattr(mmap, "mmap", refuse)
    with pytest.raises(MemoryError):
        zeros(Words, arrays.MAPPED)


def test_a_large_array_grows_while_another_view_of_it_is_held():
    words = zeros(Words, 100_000)
    words[-1], held = 7, words[:1]
    longer = grown(words, 200_000)
    assert (len(longer), longer[99_999], longer[-1], held[0]) == (200_000, 7, 0, 0)
