"""Holding one game's work to its limits."""

import sys
import time

from surecell import memory
from surecell.limits import Limits, Progress
from surecell.solver.watch import LimitReachedError


def clock() -> float:
    # Importing the solver's jit would load Numba, and until it is imported nothing of ours has compiled.
    compiling_seconds = getattr(sys.modules.get("surecell.solver.jit"), "compiling_seconds", lambda: 0.0)
    return time.monotonic() - compiling_seconds()


class Watcher:
    """The solver's `Watch` for one game. It also passes on the progress."""

    MARGIN = 16 << 20  # For what is allocated between two looks at the memory.

    def __init__(self, limits: Limits | None, progress: Progress | None = None) -> None:
        limits = limits or Limits()
        self.max_positions = int(min(limits.max_positions or 2**62, 2**62))
        self.max_memory = int(min(limits.max_memory or memory.default_limit(), 2**62))
        self.timeout, self.progress = limits.timeout, progress
        self.began = clock()
        self.stage, self.done = "hunting", 0

    def pulse(self, stage: str, done: int, total: int) -> None:
        self.stage, self.done = stage, done
        if self.progress:
            self.progress(stage, done, total)
        if self.timeout is not None and clock() - self.began > self.timeout:
            raise LimitReachedError(f"the limit of {self.timeout:g} seconds was reached")

    def spare_memory(self) -> int:
        return self.max_memory - self.MARGIN - memory.in_use()

    def reserve(self, size: int) -> None:
        if size > self.spare_memory():
            raise LimitReachedError(f"the limit of {self.max_memory / 2**20:,.0f}M of memory was reached")

    def explain(self, stop: Exception) -> str:
        """Why the work stopped, and how far it had come."""
        cause = "memory ran out" if isinstance(stop, MemoryError) else str(stop)
        return f"{cause} while {self.stage}" + (f", at {self.done:,} positions" if self.done else "")
