"""What the searches that store every position share: limits, and arrays that grow as positions come."""

from abc import ABC, abstractmethod
from enum import IntEnum
from typing import Any

from surecell.base.limits import too_many_positions
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, grown, zeros
from surecell.solver.queues import ROWS_USED, new_queues
from surecell.solver.seen import spread

MOST_POSITIONS = 1_000_000_000
POSITIONS_AT_ONCE = 1 << 17
HUGE_PAGE = 1 << 18  # In slots. Huge pages speed a table up, and Linux gives them best to whole ones.
# Up to so many positions: how full the table is after it grows, and before. Sparse is faster.
LOADS = {1 << 21: (0.2, 0.55), 1 << 23: (0.45, 0.7), 2 * MOST_POSITIONS: (0.62, 0.82)}
COUNT, SALT = range(2)


class Ending(IntEnum):
    OPEN = 0  # There is more to search.
    WON = 1  # The last position stored is won.
    CLOSED = 2  # Every position is stored, and none is won.


class StoredSearch(ABC):
    """A search that can be run a part at a time."""

    store: Any  # A NamedTuple that begins with `parents`, `moves`, `table` and `waiting`, and has `counters`.
    watch: Watcher
    ending: Ending
    most_at_once: int  # How far `explore` may go past what is enough.
    counted = 0  # The positions that the watcher has heard of.

    @abstractmethod
    def explore(self, enough: int) -> int:
        """Go on until more than `enough` positions are stored, or for a moment. Returns an Ending."""

    @property
    def count(self) -> int:
        return int(self.store.counters[COUNT])

    def next_stop(self, positions: int) -> int:
        return self.count + min(3 * self.count + 2000, POSITIONS_AT_ONCE)

    def run(self, positions: int = MOST_POSITIONS) -> Ending:
        """Search until there is an ending or more than `positions` are stored."""
        limit = min(self.watch.max_positions, MOST_POSITIONS)
        while self.ending == Ending.OPEN and self.count <= positions:
            self.watch.count("searching")
            enough = min(self.next_stop(positions), limit)
            self.grow(enough + self.most_at_once)
            self.ending = Ending(self.explore(enough))
            is_over = self.ending == Ending.OPEN and self.count > limit
            self.watch.held = limit if is_over else self.count
            self.watch.searched += self.watch.held - self.counted
            self.counted = self.watch.held
            if is_over:
                raise too_many_positions(limit)
        return self.ending

    def grow(self, positions: int) -> None:
        """Grow in place and in small steps, so that little memory is ever idle and none is held twice."""
        parents, moves, table, waiting = self.store[:4]
        coming, old_slots = positions - self.count, len(table)
        slots = slots_for(positions, old_slots)
        self.watch.reserve(coming * (4 + moves.itemsize + waiting.rows.strides[0]) + 8 * (slots - old_slots))
        self.store = self.store._replace(
            parents=at_least(parents, positions),
            moves=at_least(moves, positions),
            table=grown(table, slots) if slots > old_slots else table,
            waiting=waiting._replace(rows=at_least(waiting.rows, waiting.counters[ROWS_USED] + coming)),
        )
        if slots > old_slots:
            for first in reversed(range(0, old_slots, 64 * POSITIONS_AT_ONCE)):
                self.watch.count("searching")
                spread(self.store.table, first, min(first + 64 * POSITIONS_AT_ONCE, old_slots))

    def keep_only_the_tree(self) -> None:
        """Give back the memory of all but the parents and the moves. The search cannot be run afterwards."""
        self.store = self.store._replace(table=zeros(Words, 1), waiting=new_queues(0, 0, 0))


def slots_for(positions: int, slots: int) -> int:
    """The size that a table of `slots` should have."""
    emptiest, fullest = next(loads for most, loads in LOADS.items() if positions < most)
    if positions <= fullest * slots:
        return slots
    slots = int(positions / emptiest)
    return slots if slots < HUGE_PAGE else slots - slots % -HUGE_PAGE


def at_least(view: Words, rows: int) -> Words:
    """Room that is never written takes no memory, so some is added to spare."""
    return view if rows <= len(view) else grown(view, rows + rows // 4)
