"""The positions that wait to be expanded: numbered queues, the lowest served first, each in order of coming.

A waiting position has a row, whose last word is its number with the next row of its queue above that. The
other words are the search's own. The rows that are free form a list of their own.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Numbers, Rows, Words, array_of, zeros
from surecell.kernels.bits import lowest_bit, prefetch
from surecell.kernels.jit import inlined

NOBODY = -1
BEST_QUEUE, FREE_ROW, ROWS_USED = range(3)


class Queues(NamedTuple):
    rows: Rows
    ends: Numbers  # The first and the last row of each queue that is in use.
    in_use: Words  # A bit for each queue.
    counters: Words


def new_queues(queues: int, rows: int, words: int) -> Queues:
    """`queues` is a multiple of 64 up to 65,536, and a position takes `words`."""
    ends, in_use = zeros(Numbers, 2 * queues), zeros(Words, queues // 64)
    return Queues(zeros(Rows, rows, words + 1), ends, in_use, array_of(Words, [0, NOBODY, 0]))


@inlined
def clear(waiting: Queues) -> None:
    for group in range(len(waiting.in_use)):
        waiting.in_use[group] = 0
    waiting.counters[FREE_ROW], waiting.counters[ROWS_USED] = NOBODY, 0


@inlined
def add_waiting(waiting: Queues, queue: int, number: int, words: int) -> int:
    """Returns the row, to which the caller writes the position."""
    rows, ends, in_use, counters = waiting
    row = int(counters[FREE_ROW])
    if row == NOBODY:
        row = counters[ROWS_USED]
        counters[ROWS_USED] = row + 1
    else:
        counters[FREE_ROW] = rows[row, words]
    rows[row, words] = number
    if (in_use[queue >> 6] >> (queue & 63)) & 1:
        rows[ends[2 * queue + 1], words] |= row << 32
    else:
        in_use[queue >> 6] |= 1 << (queue & 63)
        ends[2 * queue], counters[BEST_QUEUE] = row, min(counters[BEST_QUEUE], queue)
    ends[2 * queue + 1] = row
    return row


@inlined
def take_best(waiting: Queues, words: int) -> tuple[int, int]:
    """The next position's number, or NOBODY; and its row, which holds it until another is added."""
    rows, ends, in_use, counters = waiting
    queue = counters[BEST_QUEUE] & 0xFFFF  # The mask tells the compiler that this is no negative index.
    if not (in_use[queue >> 6] >> (queue & 63)) & 1:  # It is mostly still in use, which saves a search.
        group = queue >> 6
        while in_use[group] == 0:
            group += 1
            if group == len(in_use):
                return NOBODY, 0
        queue = counters[BEST_QUEUE] = (64 * group + lowest_bit(in_use[group])) & 0xFFFF
    row = int(ends[2 * queue] + 0)
    link = int(rows[row, words])
    ends[2 * queue] = link >> 32
    prefetch(rows[link >> 32], 0)
    prefetch(rows[link >> 32], words)
    if row == ends[2 * queue + 1]:
        in_use[queue >> 6] ^= 1 << (queue & 63)
    rows[row, words], counters[FREE_ROW] = counters[FREE_ROW], row
    return link & 0xFFFFFFFF, row
