"""Operations on the bits of a word: plain Python when called directly, one instruction when compiled.

building/intrinsics.py has the instructions.
"""

from typing import Any

from surecell.kernels.inlining import inlined


def count_bits(word: int) -> int:
    return int(word).bit_count()


def lowest_bit(word: int) -> int:
    """The number of the lowest set bit, of which there must be one."""
    return int(word & -word).bit_length() - 1


def highest_bit(word: int) -> int:
    """The number of the highest set bit, or -1."""
    return int(word).bit_length() - 1


def prefetch(array: Any, index: int) -> None:
    """Ask the processor to start fetching an element that will soon be read."""


@inlined
def mixed(state: int, word: int) -> int:
    """One round of a hash. The product wraps at 64 bits, so this has a meaning only when compiled."""
    state = (state ^ word) * 0x2545F4914F6CDD1D
    return state ^ ((state >> 32) & 0xFFFFFFFF)
