"""This machine's cores. Threads will do, as the kernels release the interpreter."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager

from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.base.processors import processor_count

TICK_SECONDS = 0.5  # The longest wait for work before progress is told again.


def thread_count(jobs: int | None) -> int:
    """By default, one for each core that this process may use."""
    if jobs is None:
        return processor_count()
    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    return jobs


@contextmanager
def thread_pool(threads: int) -> Iterator[tuple[ThreadPoolExecutor, Progress]]:
    """A pool, and a progress for its work to call, which raises once the block is left."""
    abandoned, pool = threading.Event(), ThreadPoolExecutor(threads)

    def progress(stage: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise CancelledError

    try:
        yield pool, progress
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
