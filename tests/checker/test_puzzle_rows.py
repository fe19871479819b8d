"""A puzzle's binary certificate, on a counter that runs round a ring."""

import io
import struct
import zlib

import pytest

from surecell.checker.core import closure as rows
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.reading import RejectedError, UnreadableError
from surecell.checker.puzzle import CERTIFICATE, SOLUTION, PlugIn, judge, read_file
from surecell.checker.puzzle.plug_ins import functions_of

ON = 1 | 1 << 29 | 1 << 30  # It pops and pushes.


class Ring:
    """A level is the ring's size. Square 3 is won."""

    def __init__(self, level):
        self.size = int(level)

    def start(self):
        return 0

    def moves(self, square):
        return [("on", (square + 1) % self.size)]

    def won(self, square):
        return square == 3


def list_moves(size, row, moves):
    moves[0] = 1
    return 1


def play(size, row, move, after):
    after[0] = (row[0] + move) % size


def canonical(size, row, standard):
    standard[0], standard[1] = row[0], 0  # The second byte means nothing.


FUNCTIONS = functions_of(list_moves, play, canonical, lambda size, row: row[0] == 3)


def read(level, steps, width=2, form=CERTIFICATE, version=1):
    head = f'surecell binary-puzzle-certificate {version}\npuzzle ring\nlevel "{level}"\nwidth {width}\n'
    data = f"{head}positions {len(steps) + 1}\n".encode() + struct.pack(f"<{len(steps)}I", *steps)
    return read_file(io.BytesIO(data + struct.pack("<I", zlib.crc32(data))), form)


def judged(file, size, is_trusted):
    """`size` is the ring's as the plug-in has it."""
    plug_in = PlugIn(
        FUNCTIONS, rows.loops_over(FUNCTIONS), size, 1, lambda square: bytes([square, 9]), is_trusted, PLAIN
    )
    return judge(file, "ring", Ring, None, lambda ring: plug_in)


@pytest.mark.parametrize("is_trusted", [True, False])
def test_the_steps_must_name_a_closed_set_with_no_win(is_trusted):
    assert judged(read(3, [ON] * 2), 3, is_trusted) == judged(read(3, [ON] * 4), 3, is_trusted) == 3
    with pytest.raises(RejectedError, match="leads out of the set"):
        judged(read(3, [ON]), 3, is_trusted)
    with pytest.raises(RejectedError, match="is won"):
        judged(read(4, [ON] * 3), 4, is_trusted)


@pytest.mark.parametrize(("level", "words"), [(4, "is won"), (2, "cannot be reached")])
def test_a_wrong_plug_in_deceives_only_those_who_trust_it(level, words):
    assert judged(read(level, [ON] * 2), 3, True) == 3
    with pytest.raises(RejectedError, match=words):
        judged(read(level, [ON] * 2), 3, False)


def test_the_file_must_fit_the_plug_in():
    for width in 1, 1024:
        with pytest.raises(RejectedError, match=f"have {width} bytes, and the plug-in's 2"):
            judged(read(3, [ON] * 2, width), 3, True)
    with pytest.raises(RejectedError, match="needs the puzzle's plug-in"):
        judge(read(3, [ON] * 2), "ring", Ring)


@pytest.mark.parametrize("changes", [{"width": 0}, {"width": 1025}, {"form": SOLUTION}, {"version": 2}])
def test_another_header_is_unreadable(changes):
    with pytest.raises(UnreadableError):
        read(3, [], **changes)
