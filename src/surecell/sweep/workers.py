"""Handing chunks to workers, a bounded number at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from typing import NamedTuple

from surecell.sweep.tasks import Chunk, ChunkVerdicts
from surecell.sweep.threads import TICK_SECONDS, thread_pool

IN_FLIGHT = 2  # Chunks to a thread: one that runs, and one that is ready.


class Workers(NamedTuple):
    threads: Callable[[], int]
    submit: Callable[[Chunk], Future[ChunkVerdicts]]
    result: Callable[[Chunk, Future[ChunkVerdicts]], ChunkVerdicts] = lambda chunk, future: future.result()


@contextmanager
def local_workers(threads: int) -> Iterator[Workers]:
    with thread_pool(threads) as (pool, progress):

        def submit(chunk: Chunk) -> Future[ChunkVerdicts]:
            from surecell.sweep.chunk import Host, decide_chunk

            return pool.submit(decide_chunk, chunk, Host(threads, progress))

        yield Workers(lambda: threads, submit)


def finished_chunks(
    workers: Workers, chunks: Iterator[Chunk], tick: Callable[[], None], alone: bool = False
) -> Iterator[ChunkVerdicts]:
    """Each chunk's verdicts as it comes in. What a chunk leaves is handed out again, in halves."""
    running: dict[Future[ChunkVerdicts], Chunk] = {}
    again: deque[Chunk] = deque()
    while True:
        most = 1 if alone else IN_FLIGHT * workers.threads()
        while len(running) < most and (chunk := again.popleft() if again else next(chunks, None)):
            running[workers.submit(chunk)] = chunk
        if not running:
            return
        for future in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
            chunk = running.pop(future)
            verdicts = workers.result(chunk, future)
            for stage, deals in verdicts.left.items():
                halves = deals[: len(deals) // 2], deals[len(deals) // 2 :]
                again += [
                    chunk._replace(deals=half, stage=stage, hunted=verdicts.hunted) for half in halves if half
                ]
            yield verdicts
        tick()
