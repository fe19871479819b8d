"""What is known of each view that has been searched, whatever its kind, in one hash table.

A slot is two words: the key, which is 0 if the slot is vacant, and an entry. The entry holds the reach with
which the view is dead, its kind, and 1 + a bit of the reach with which it is alive. Each line of play rests
on one bit of the reach, so a view that is dead with two reaches is dead with both together.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import mixed
from surecell.kernels.jit import inlined, kernel

REACH, KIND_SHIFT, ALIVE_SHIFT, MEMBER = (1 << 25) - 1, 25, 51, 1 << 56
KIND, ALIVE_BIT = (1 << 26) - 1, 31


@inlined
def slot_of(table: Words, kind: int, key: int) -> int:
    """Where a view's key is, or would be put. The table's length is a power of two."""
    slot = (mixed(mixed(0, kind), key) << 1) & (len(table) - 1)
    while table[slot] != 0 and (table[slot] != key or kind_of(table[slot + 1]) != kind):
        slot = (slot + 2) & (len(table) - 1)
    return slot


@inlined
def kind_of(entry: int) -> int:
    return (entry >> KIND_SHIFT) & KIND


@kernel
def copy_entries(old: Words, table: Words) -> None:
    for index in range(0, len(old), 2):
        if old[index] != 0:
            slot = slot_of(table, kind_of(old[index + 1]), old[index])
            table[slot], table[slot + 1] = old[index], old[index + 1]
