"""The steps of a binary certificate, each of which names a member by one move from an earlier one."""

import sys
import zlib
from array import array
from collections.abc import Callable, Iterator
from typing import Any

from surecell.checker.core.cards import Ints
from surecell.checker.core.reading import MOST_MEMBERS, Lines, UnreadableError

STEPS_AT_ONCE = 1 << 15  # Of two bytes.
STACK_DEPTH = 64

Steps = tuple[int, Ints, Ints, int]  # The first member to write, the steps, the stack and its depth.


def read_steps(lines: Lines, size: int) -> Iterator[Ints]:
    """A binary certificate's steps of `size` bytes, in batches. Nothing is allocated on the file's word."""
    stated = lines.integer(lines.value(lines.next(), "positions"), "a count", 1, MOST_MEMBERS)
    for part in read_sealed(lines, size * (stated - 1), f"{stated} positions"):
        yield words_of(part, size)


def read_sealed(lines: Lines, size: int, contents: str) -> Iterator[bytes]:
    """The `size` bytes between the header and the checksum, in parts, once the file is seen to be whole."""
    stream = lines.stream
    first, needed = stream.tell(), size + 4
    stream.seek(first + needed)
    found = "more" if stream.read(1) else stream.seek(0, 2) - first  # A pipe may have no end to look for.
    if found != needed:
        raise lines.error(f"{contents} take {needed} bytes, but {found} follow")
    parts = [min(2 * STEPS_AT_ONCE, size - done) for done in range(0, size, 2 * STEPS_AT_ONCE)]
    stream.seek(first)
    checksum = lines.checksum
    for part in parts:
        checksum = zlib.crc32(stream.read(part), checksum)
    if checksum != int.from_bytes(stream.read(4), "little"):
        raise UnreadableError(f"byte {first + size}: the checksum is wrong, so the file is damaged")
    stream.seek(first)
    for part in parts:
        yield stream.read(part)


def words_of(data: bytes, size: int) -> Ints:
    words = array("H" if size == 2 else "i", data)
    if sys.byteorder == "big":
        words.byteswap()
    return words


def follower_of(functions: Any) -> Callable[..., tuple[int, int]]:
    """The first of the loops in closure.py, over a game's `Functions`."""
    is_legal, play, (_, store, load), pop = (
        functions.is_legal,
        functions.play,
        functions.packing,
        functions.pop,
    )
    push = 2 * pop

    def follow_steps(settings: Any, members: Any, scratch: Any, batch: Steps) -> tuple[int, int]:
        """Write a member for each step. Returns how many could be followed, and the stack's depth then.

        A step is a legal move from the member on top of the stack. It may then pop that one, and may push
        the new one.
        """
        (records, _), (row, after, _, _, moves, _), (first, steps, stack, depth) = members, scratch, batch
        for done in range(len(steps)):
            if not 0 < depth < STACK_DEPTH:
                return done, depth
            load(settings, records, stack[depth - 1], row)
            move = steps[done] & ~(pop | push)
            if not is_legal(settings, row, move, moves):
                return done, depth
            play(settings, row, move, after)
            store(settings, after, records, first + done)
            if steps[done] & pop:
                depth -= 1
            if steps[done] & push:
                stack[depth] = first + done
                depth += 1
        return len(steps), depth

    return follow_steps
