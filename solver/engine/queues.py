"""The positions that wait to be expanded: one queue for each score, the lowest served first.

A waiting row is the position's words, then its number, then the next row of its queue. The rows that are
free form a list of their own.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Numbers, Rows, Words, zeros
from surecell.kernels.bits import lowest_bit, prefetch
from surecell.kernels.jit import inlined
from surecell.solver.stored import BEST_QUEUE, FREE_ROW, NOBODY, ROWS_USED, SALT

LOWEST_SCORE, HIGHEST_SCORE = -(1 << 15), (1 << 15) - 1  # Any beyond them count as they do.
QUEUES = HIGHEST_SCORE - LOWEST_SCORE + 1


class Store(NamedTuple):
    """The positions seen, numbered from 0 as they came. A position's children are consecutive."""

    parents: Numbers
    moves: Numbers  # From the parent as it lay, not from its canonical form.
    table: Words  # Their keys, as in seen.py.
    waiting: Rows
    ends: Numbers  # The first and the last row of each queue that is in use.
    in_use: Words  # A bit for each queue.
    counters: Words


def new_store(words: int, salt: int) -> Store:
    counters = zeros(Words, SALT + 1)
    counters[BEST_QUEUE], counters[FREE_ROW], counters[SALT] = QUEUES - 1, NOBODY, salt
    return Store(
        parents=zeros(Numbers, 1),
        moves=zeros(Numbers, 1),
        table=zeros(Words, 2),
        waiting=zeros(Rows, 1, words + 2),
        ends=zeros(Numbers, 2 * QUEUES),
        in_use=zeros(Words, QUEUES // 64),
        counters=counters,
    )


@inlined
def add_waiting(store: Store, score: int, number: int, position: Words) -> None:
    counters, waiting, ends, size = store.counters, store.waiting, store.ends, len(position)
    queue, row = min(max(score, LOWEST_SCORE), HIGHEST_SCORE) - LOWEST_SCORE, counters[FREE_ROW]
    if row == NOBODY:
        row = counters[ROWS_USED]
        counters[ROWS_USED] = row + 1
    else:
        counters[FREE_ROW] = waiting[row, size + 1]
    for word in range(size):
        waiting[row, word] = position[word]
    waiting[row, size], waiting[row, size + 1] = number, row
    if not (store.in_use[queue >> 6] >> (queue & 63)) & 1:
        store.in_use[queue >> 6] |= 1 << (queue & 63)
        ends[2 * queue] = ends[2 * queue + 1] = row
        counters[BEST_QUEUE] = min(counters[BEST_QUEUE], queue)
    else:
        waiting[ends[2 * queue + 1], size + 1] = row
        ends[2 * queue + 1] = row


@inlined
def take_best(store: Store, position: Words) -> int:
    """Copy out the most promising position, and free its row. Returns its number; NOBODY if none waits."""
    counters, waiting, size = store.counters, store.waiting, len(position)
    group = counters[BEST_QUEUE] >> 6
    while store.in_use[group] == 0:
        group += 1
        if group == len(store.in_use):
            return NOBODY
    queue = counters[BEST_QUEUE] = 64 * group + lowest_bit(store.in_use[group])
    row = store.ends[2 * queue]
    following = store.ends[2 * queue] = waiting[row, size + 1]
    prefetch(waiting[following], 0)
    prefetch(waiting[following], size + 1)
    if row == store.ends[2 * queue + 1]:
        store.in_use[group] ^= 1 << (queue & 63)
    for word in range(size):
        position[word] = waiting[row, word]
    waiting[row, size + 1], counters[FREE_ROW] = counters[FREE_ROW], row
    return int(waiting[row, size])
