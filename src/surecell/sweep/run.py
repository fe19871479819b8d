"""Share a sweep's chunks among threads, and add up their tallies."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING

from surecell.errors import InputError
from surecell.games import deal
from surecell.limits import Limits, Progress
from surecell.spec.rules import STANDARD, Rules

if TYPE_CHECKING:
    from surecell.sweep.chunk import Tally

CHUNK = 500


@dataclass(frozen=True, kw_only=True)
class Census:
    """The checked verdicts of a sweep. The lists of deal numbers are sorted."""

    rules: Rules
    solved: int
    unwinnable: tuple[int, ...]
    unknown: tuple[int, ...]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def distinct_deals(deals: Iterable[int]) -> Sequence[int]:
    """The deals, each once. Raises InputError if one is no deal."""
    numbers = deals if isinstance(deals, range) else sorted({number.__index__() for number in deals})
    for number in [*numbers[:1], *numbers[-1:], *([0] if 0 in numbers else [])]:
        deal(number)
    return numbers


def sweep_deals(
    deals: Iterable[int],
    rules: Rules = STANDARD,
    *,
    jobs: int | None = None,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Census:
    """Decide every deal, with `jobs` threads: by default, one for each core. The limits are for each deal."""
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    numbers = distinct_deals(deals)
    solved, unwinnable, unknown = 0, [], []
    for tally in tallies(numbers, rules, jobs or usable_cores(), limits or Limits()):
        solved += tally.solved
        unwinnable += tally.unwinnable
        unknown += tally.unknown
        if progress:
            progress("sweeping", solved + len(unwinnable) + len(unknown), len(numbers))
    return Census(
        rules=rules, solved=solved, unwinnable=tuple(sorted(unwinnable)), unknown=tuple(sorted(unknown))
    )


def tallies(numbers: Sequence[int], rules: Rules, jobs: int, limits: Limits) -> Iterator["Tally"]:
    """Each chunk's tally as it is finished. Threads will do, as the kernels release the interpreter."""
    from surecell.sweep.chunk import decide_chunk

    abandoned = threading.Event()

    def pulse(stage: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise CancelledError

    size = max(1, min(CHUNK, len(numbers) // (4 * jobs)))
    running: set[Future[Tally]] = set()
    pool = ThreadPoolExecutor(jobs)
    try:
        for first in range(0, len(numbers), size):
            running.add(pool.submit(decide_chunk, rules, numbers[first : first + size], limits, pulse))
            while running and (len(running) >= 2 * jobs or first + size >= len(numbers)):
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in finished)
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
