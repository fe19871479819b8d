"""Holding a walk over a puzzle's positions to the limits, whether the search's or the checker's."""

import time
from collections.abc import Hashable

from surecell.puzzles.level import Level, Moves
from surecell.watcher import Watcher

SECONDS_BETWEEN_LOOKS = 0.01
# A hash table that grows takes its new space all at once, and under this much for each entry.
GROWTH_BYTES = 128


class Paced(Level):
    """A level that tells the watcher of its work. Both walks ask `won` once of each new position."""

    def __init__(self, level: Level, watch: Watcher, stage: str, total: int = 0) -> None:
        vars(self).update(vars(level))
        self.watch, self.stage, self.done, self.total = watch, stage, 0, total
        self.look()

    def won(self, position: Hashable) -> bool:
        self.done += 1
        return super().won(position)

    def moves(self, position: Hashable) -> Moves:
        if time.monotonic() > self.next_look:
            self.look()
        return super().moves(position)

    def look(self) -> None:
        self.watch.pulse(self.stage, self.done, self.total)
        self.watch.reserve(GROWTH_BYTES * self.done)
        self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
