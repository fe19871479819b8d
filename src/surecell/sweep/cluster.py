"""Running chunks on Dask distributed. They travel by value both ways, so no disk is shared."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from surecell.base.errors import InputError
from surecell.sweep.records import HARD, LAST, UNKNOWN, Note, Record
from surecell.sweep.tasks import Chunk, ChunkVerdicts, parts_of
from surecell.sweep.workers import Workers

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2.0
USABLE_MEMORY = 0.7  # Dask pauses a worker at 0.8 of its limit, and kills it at 0.95.


def dask() -> Any:
    try:
        return import_module("distributed")
    except ImportError:
        raise InputError(
            'a scheduler needs Dask distributed: in a clone, run pip install ".[cluster]"'
        ) from None


def decide_on_worker(chunk: Chunk) -> ChunkVerdicts:
    from surecell.sweep.chunk import Host, decide_chunk

    worker = dask().get_worker()
    task, limit = worker.state.tasks[worker.get_current_task()], worker.memory_manager.memory_limit

    def pulse(stage: str, done: int, total: int) -> None:
        if task.state == "cancelled":  # Dask cannot stop a thread, and the client that wanted this has gone.
            raise CancelledError

    return decide_chunk(chunk, Host(worker.state.nthreads, pulse, int(USABLE_MEMORY * (limit or 0)) or None))


def given_up(chunk: Chunk) -> ChunkVerdicts:
    """For a chunk that several workers died on. Its deals go on one by one, and a rerun retries them."""
    note = Note(min(chunk.round, HARD), chunk.limits, "the workers that took it died").encoded()
    records = [Record(deal, UNKNOWN, len(note), 0, note) for deal in chunk.deals]
    parts = parts_of(chunk.variant, records) if chunk.keep else {}
    if chunk.round == LAST:
        return ChunkVerdicts(unknown=chunk.deals, parts=parts)
    return ChunkVerdicts(put_aside=chunk.deals, parts=parts)


class Cluster:
    def __init__(self, address: str, client: Any) -> None:
        self.address, self.client, self.executor = address, client, client.get_executor(pure=False)
        self.counted_at, self.count = float("-inf"), -1

    def lost(self) -> InputError:
        return InputError(f"{self.address}: the scheduler was lost, or it cancelled the work")

    @contextmanager
    def talking(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise self.lost() from None
            raise

    def threads(self) -> int:
        """Workers come and go, so they are counted again now and then."""
        if time.monotonic() - self.counted_at > RECOUNT_SECONDS:
            with self.talking():
                count = sum(self.client.nthreads().values())
            if count == 0 and self.count != 0:
                logging.getLogger("surecell").warning("Waiting for a worker to join %s.", self.address)
            self.counted_at, self.count = time.monotonic(), count
        return max(1, self.count)

    def submit(self, chunk: Chunk) -> Future[ChunkVerdicts]:
        with self.talking():
            future: Future[ChunkVerdicts] = self.executor.submit(decide_on_worker, chunk)
        return future

    def result(self, chunk: Chunk, future: Future[ChunkVerdicts]) -> ChunkVerdicts:
        if future.cancelled():
            raise self.lost()
        error = future.exception()
        if isinstance(error, dask().KilledWorker):
            return given_up(chunk)
        if isinstance(error, ImportError) or isinstance(error and error.__cause__, ImportError):
            cause = error if isinstance(error, ImportError) else error and error.__cause__
            raise InputError(
                f"{self.address}: the scheduler and each worker need Surecell installed: {cause}"
            )
        return future.result()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    distributed = dask()
    if not address.strip():  # Given no address, Dask would start a cluster of its own.
        raise InputError("the scheduler's address is empty")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{address}: cannot reach a Dask scheduler there: {cause}") from None
    try:
        cluster = Cluster(address, client)
        yield Workers(cluster.threads, cluster.submit, cluster.result)
    finally:
        client.close()
