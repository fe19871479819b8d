"""Holding a walk over a puzzle's positions to the limits, whether the search's or the checker's."""

import time

from surecell.base.watcher import Watcher

SECONDS_BETWEEN_LOOKS = 0.01
# A hash table that grows takes its new space all at once, and under this much for each entry.
GROWTH_BYTES = 128


class Pace:
    """Tells the watcher of a walk. Both walks ask `won` once of each new position: `done` counts that."""

    def __init__(self, watch: Watcher, stage: str, total: int = 0) -> None:
        self.watch, self.stage, self.done, self.total = watch, stage, 0, total
        self.next_look = 0.0

    def look(self) -> None:
        if time.monotonic() > self.next_look:
            self.report()
            self.watch.reserve(GROWTH_BYTES * self.done)
            self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS

    def report(self) -> None:
        self.watch.report(self.stage, self.done if self.total else self.watch.searched, self.total)


class SearchPace(Pace):
    """A walk whose positions add to the watcher's one count."""

    def __init__(self, watch: Watcher) -> None:
        super().__init__(watch, "searching")
        self.earlier = watch.searched

    def count(self) -> None:
        self.watch.searched = self.earlier + min(self.done, self.watch.max_positions)

    def report(self) -> None:
        self.count()
        self.watch.count(self.stage)
