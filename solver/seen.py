"""The table of the positions that a search has seen, each as a key: a hash of 64 bits.

Two of n positions share a key with a chance of n * n / 2^65. A complete search then overlooks one, the
checker refuses the certificate, and the search is made again with another salt.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.jit import inlined, kernel

VACANT = 0


@inlined
def first_slot(table: Words, key: int) -> int:
    return ((((key >> 32) & 0xFFFFFFFF) * len(table)) >> 32) & 0x7FFFFFFF


@inlined
def enter(table: Words, key: int) -> bool:
    """Put a key in a table that has room. Returns whether it is new."""
    key += key == VACANT
    slot = first_slot(table, key)
    while (table[slot] != VACANT) & (table[slot] != key):
        slot = (slot or len(table)) - 1
    is_new = table[slot] == VACANT
    table[slot] = key
    return bool(is_new)


@inlined
def enter_again(table: Words, slot: int) -> None:
    key = table[slot]
    if key != VACANT:
        table[slot] = VACANT
        enter(table, key)


@kernel
def spread(table: Words, first: int, last: int) -> None:
    """After a table has grown at its end, move the keys of its old slots, the last ones first.

    A first slot grows with the table, and a search for room goes down from there. So it ends at the
    latest where the key was, and passes none that has yet to move. Only a key whose search goes round
    from slot 0 to the end may, so those at the end are entered once more when all have moved.
    """
    for slot in range(last - 1, first - 1, -1):
        enter_again(table, slot)
    slot = len(table) - 1
    while first == 0 and table[slot] != VACANT:
        enter_again(table, slot)
        slot -= 1
