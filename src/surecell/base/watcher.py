"""Holding one game's work to its limits."""

import math

from surecell.base import memory
from surecell.base.clock import clock
from surecell.base.limits import LimitReachedError, Limits, Progress


class Watcher:
    """What a search or a check reports to while it runs. It also passes on the progress."""

    MARGIN = 16 << 20  # For what is allocated between two looks at the memory.

    def __init__(self, limits: Limits | None, progress: Progress | None = None) -> None:
        limits = limits or Limits()
        self.max_positions = int(min(limits.max_positions or 2**62, 2**62))
        self.max_memory = int(min(limits.max_memory or memory.default_limit(), 2**62))
        self.timeout, self.progress = limits.timeout, progress
        self.began = clock()
        self.stage, self.done = "hunting", 0
        self.searched = 0
        """The positions that the finished searches stored. Shortening a win is not counted."""

    def report(self, stage: str, done: int, total: int) -> None:
        """Hear of progress, several times a second. May raise LimitReachedError."""
        self.stage, self.done = stage, done
        if self.progress:
            self.progress(stage, done, total)
        if self.seconds_left() < 0:
            raise self.out_of_time()

    def seconds_left(self) -> float:
        return math.inf if self.timeout is None else self.began + self.timeout - clock()

    def out_of_time(self) -> LimitReachedError:
        return LimitReachedError("time", f"{self.timeout:g} seconds")

    def spare_memory(self) -> int:
        return self.max_memory - self.MARGIN - memory.in_use()

    def reserve(self, size: int) -> None:
        """Hear that so many more bytes are about to be taken. May raise LimitReachedError."""
        if size > self.spare_memory():
            raise LimitReachedError("memory", f"{self.max_memory / 2**20:,.0f}M of memory")

    def explain(self, stop: Exception) -> str:
        """Why the work stopped, and how far it had come."""
        cause = "memory ran out" if isinstance(stop, MemoryError) else str(stop)
        return f"{cause} while {self.stage}" + (f", at {self.done:,} positions" if self.done else "")
