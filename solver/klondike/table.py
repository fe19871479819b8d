"""What is known of each view that has been searched, whatever its kind, in one hash table.

A slot is two words: the key, which is 0 if the slot is vacant, and an entry. The entry holds the reach with
which the view is dead, its passes, its kind, and 1 + a bit of the reach with which it is alive. Each line
of play rests on one bit of the reach, so a view that is dead with two reaches is dead with both together.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import mixed
from surecell.kernels.jit import inlined, kernel
from surecell.solver.klondike.keys import LEFT_SHIFT, PASS, PASSES, PLACES, counted_in, turned_up

REACH, KIND_SHIFT, ALIVE_SHIFT, MEMBER = PASS - 1, 30, 57, 1 << 62
KIND, ALIVE_BIT = (1 << 27) - 1, 31


@inlined
def slot_of(table: Words, kind: int, key: int, passes: int) -> int:
    """Where a view's key is, or would be put. The table's length is a power of two.

    The hash leaves out the passes, so that views which differ only in those are fetched together.
    """
    slot = (mixed(mixed(0, kind), key) << 1) & (len(table) - 1)
    name = kind << KIND_SHIFT | passes
    while table[slot] != 0 and (
        table[slot] != key or table[slot + 1] & (KIND << KIND_SHIFT | PASSES) != name
    ):
        slot = (slot + 2) & (len(table) - 1)
    return slot


@inlined
def dead_cover(deal: Words, table: Words, kind: int, key: int, reach: int) -> int:
    """The slot of a dead view of this kind that covers this one, with the most passes; or -1."""
    slot, best, most = (mixed(mixed(0, kind), key) << 1) & (len(table) - 1), -1, (reach & PASSES) - 1
    while table[slot] != 0:
        entry = table[slot + 1]
        if table[slot] == key and kind_of(entry) == kind and entry & PASSES > most:
            beyond, left = reach & REACH & ~entry, (key >> LEFT_SHIFT) & PLACES
            if beyond and entry & PASSES > reach & PASSES:
                beyond &= ~turned_up(deal, left, counted_in(kind, left))
            if not beyond:
                best, most = slot, entry & PASSES
        slot = (slot + 2) & (len(table) - 1)
    return best


@inlined
def kind_of(entry: int) -> int:
    return (entry >> KIND_SHIFT) & KIND


@kernel
def copy_entries(old: Words, table: Words) -> None:
    for index in range(0, len(old), 2):
        if old[index] != 0:
            slot = slot_of(table, kind_of(old[index + 1]), old[index], old[index + 1] & PASSES)
            table[slot], table[slot + 1] = old[index], old[index + 1]
