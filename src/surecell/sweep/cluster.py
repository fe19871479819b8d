"""Running chunks on Dask distributed. They travel by value both ways, so no disk is shared."""

import hashlib
import logging
import os
import pickle
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, cast

from surecell.base.errors import InputError, InternalError
from surecell.sweep.records import HARD, UNKNOWN, Note, Record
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


@cache
def build_name() -> str:
    """The version, and a digest of the source: many commits share one version number."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    paths = [Path(folder, name) for folder, _, names in os.walk(root, followlinks=True) for name in names]
    for path in sorted(paths, key=Path.as_posix):
        if path.suffix in (".py", ".toml") or path.name == "weights.json":
            digest.update(path.read_text("utf-8").encode())
    return f"Surecell {metadata.version('surecell')} (source {digest.hexdigest()[:12]})"


def task_for(wanted: str) -> Callable[..., Any]:
    """What the workers run. A nested function travels as its code, so even a stranger can run this one."""

    def sweep(pickled_chunk: bytes | None = None) -> ChunkVerdicts | Exception | str | None:
        """A string says what the worker has instead of our Surecell."""
        try:
            ours = import_module("surecell.sweep.cluster")
        except ImportError as error:
            return f"no Surecell that it can load ({error})"
        found: str = ours.build_name() if hasattr(ours, "build_name") else "an older Surecell"
        if found != wanted:
            return found
        return ours.outcome_of(pickled_chunk) if pickled_chunk else None

    sweep.__annotations__ = {}  # They would travel too, and name our classes.
    return sweep


def outcome_of(pickled_chunk: bytes) -> ChunkVerdicts | Exception:
    """An error is sent back as a plain copy: Dask's client waits for ever on one that it cannot unpickle."""
    try:
        return decide_on_worker(pickle.loads(pickled_chunk))
    except CancelledError:
        raise
    except MemoryError:
        return MemoryError()
    except InputError as error:
        return InputError(str(error))
    except InternalError as error:
        return InternalError(str(error))
    except (Exception, SystemExit):
        return InternalError(f"a worker failed:\n{traceback.format_exc()}")


def decide_on_worker(chunk: Chunk) -> ChunkVerdicts:
    from surecell.sweep.chunk import Host, decide_chunk

    worker = dask().get_worker()
    task, limit = worker.state.tasks[worker.get_current_task()], worker.memory_manager.memory_limit

    def progress(stage: str, done: int, total: int) -> None:
        if task.state == "cancelled":  # Dask cannot stop a thread, and the client that wanted this has gone.
            raise CancelledError

    return decide_chunk(
        chunk, Host(worker.state.nthreads, progress, int(USABLE_MEMORY * (limit or 0)) or None)
    )


def given_up(chunk: Chunk) -> ChunkVerdicts:
    """For a chunk whose workers died. Dask blames all that a worker held, even what was only queued there.

    So its deals go on one by one, and are unknown only if the workers had nothing else. A rerun retries them.
    """
    note = Note(min(chunk.round, HARD), chunk.limits, "the workers that took it died").encoded()
    records = [Record(deal, UNKNOWN, len(note), 0, note) for deal in chunk.deals]
    parts = parts_of(chunk.variant, records) if chunk.keep else {}
    if chunk.alone:
        return ChunkVerdicts(unknown=chunk.deals, parts=parts)
    return ChunkVerdicts(put_aside=chunk.deals, parts=parts)


class Cluster:
    def __init__(self, address: str, client: Any) -> None:
        self.address, self.client, self.executor = address, client, client.get_executor(pure=False)
        self.counted_at, self.count = float("-inf"), -1
        self.task = task_for(build_name())

    def stranger(self, worker: str, found: str) -> InputError:
        return InputError(f"{self.address}: {worker} has {found}, but each needs this {build_name()}")

    def require_same_build(self) -> None:
        """Of the workers that are there now. One that joins later is asked with each chunk."""
        with self.talking():
            answers = self.client.run(self.task, on_error="ignore")  # One that is dying is no stranger.
        for worker, found in sorted(answers.items()):
            if found:
                raise self.stranger(f"the worker {worker}", found)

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
            future: Future[ChunkVerdicts] = self.executor.submit(self.task, pickle.dumps(chunk))
        return future

    def result(self, chunk: Chunk, future: Future[ChunkVerdicts]) -> ChunkVerdicts:
        if future.cancelled():
            raise self.lost()
        error = future.exception()
        if isinstance(error, dask().KilledWorker):
            return given_up(chunk)
        if isinstance(answer := cast(ChunkVerdicts | Exception | str, future.result()), str):
            raise self.stranger("a worker", answer)
        if isinstance(answer, Exception):
            raise answer
        return answer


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
        cluster.require_same_build()
        yield Workers(cluster.threads, cluster.submit, cluster.result)
    finally:
        client.close()
