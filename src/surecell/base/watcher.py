"""Holding one game's work to its limits."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from surecell.base import memory
from surecell.base.clock import clock
from surecell.base.limits import LimitReachedError, Limits, Progress
from surecell.base.plurals import counted


class Watcher:
    """What a search or a check reports to while it runs. It also passes on the progress."""

    MARGIN = 16 << 20  # For what is allocated between two looks at the memory.

    def __init__(self, limits: Limits | None, progress: Progress | None = None, earlier: int = 0) -> None:
        """`earlier` is the positions of other games' searches, if this one goes on with their count."""
        limits = limits or Limits()
        self.max_positions = int(min(limits.max_positions or 2**62, 2**62))
        self.max_memory = int(min(limits.max_memory or memory.default_limit(), 2**62))
        self.timeout, self.progress = limits.timeout, progress
        self.began, self.stage = clock(), "hunting"
        self.searched = earlier
        """The positions that all searches have stored. Each adds its own as it goes, so it only grows."""
        self.needless = earlier
        """Those of them that the verdict did not need, such as the ones that only shortened a win."""
        self.held = 0
        """The size of the latest complete search."""

    @property
    def needed(self) -> int:
        """The same on every run, whatever the cores."""
        return self.searched - self.needless

    @contextmanager
    def after_the_verdict(self) -> Iterator[None]:
        before = self.searched
        yield
        self.needless += self.searched - before

    def count(self, stage: str, more: int = 0) -> None:
        """Hear that a search has stored so many more positions. May raise LimitReachedError."""
        self.searched += more
        self.report(stage, self.searched, 0)

    def report(self, stage: str, done: int, total: int) -> None:
        """Hear of progress, several times a second. May raise LimitReachedError."""
        self.stage = stage
        if self.progress:
            self.progress(stage, done, total)
        if self.seconds_left() < 0:
            raise self.out_of_time()

    def seconds_left(self) -> float:
        return math.inf if self.timeout is None else self.began + self.timeout - clock()

    def out_of_time(self) -> LimitReachedError:
        return LimitReachedError("time", counted(self.timeout or 0, "second"))

    def spare_memory(self) -> int:
        return self.max_memory - self.MARGIN - memory.in_use()

    def reserve(self, size: int) -> None:
        """Hear that so many more bytes are about to be taken. May raise LimitReachedError."""
        if size > self.spare_memory():
            raise LimitReachedError("memory", f"{self.max_memory / 2**20:,.0f}M of memory")

    def explain(self, stop: Exception) -> str:
        """Why the work stopped, and how far it had come."""
        cause = "memory ran out" if isinstance(stop, MemoryError) else str(stop)
        # The limit on positions is for each search, so the count of them all may be far above it.
        is_of_one = isinstance(stop, LimitReachedError) and stop.limit == "positions"
        when = "by one search" if is_of_one else f"while {self.stage}"
        so_far = f", after {counted(self.searched, 'position')} in all" if self.searched else ""
        return f"{cause} {when}{so_far}"
