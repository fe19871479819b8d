"""Have kernels built by other processes, so that Numba's memory and settings stay out of this one."""

import atexit
import dis
import json
import os
import re
import subprocess
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from inspect import unwrap
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from surecell.base.errors import InputError, InternalError
from surecell.base.processors import processor_count
from surecell.kernels.loading import libraries
from surecell.kernels.loading.libraries import KERNELS, name_of
from surecell.kernels.loading.signatures import signature_of
from surecell.kernels.loading.targets import Target, this_target

Say = Callable[[str], None]
DECLARES = re.compile(r"^ *from surecell\.kernels\.jit import .*\bkernel\b", re.MULTILINE)

# A builder is used again, since Numba starts slowly and kernels share most of their functions.
IDLE: dict[int, list[Any]] = {}  # By process: a fork must not use its parent's.
GIVEN_UP = threading.Event()  # The cache has refused a library.


class Job(NamedTuple):
    kernel: Any  # mypy would take a field that is a function for a method.
    target: Target = this_target()

    def file(self) -> Path | None:
        return libraries.intact_file(libraries.cached_folder(*self))


def all_kernels() -> list[FunctionType]:
    """Raises TypeError if any has a gap in its signature, or is where no library would have it."""
    package = libraries.HERE.parent
    for path in sorted(package.glob("*/**/*.py")):
        layer, *rest = path.relative_to(package).with_suffix("").parts
        if layer == "solver" or DECLARES.search(path.read_text("utf-8")):
            if layer not in libraries.LAYERS:
                raise TypeError(f"{path}: kernels may be only in {', '.join(libraries.LAYERS)}")
            import_module(".".join([package.name, layer, *rest]).removesuffix(".__init__"))
    for kernel in KERNELS:
        signature_of(unwrap(kernel))
    if shared := [name for name, count in Counter(map(name_of, KERNELS)).items() if count > 1]:
        raise TypeError(f"two kernels have the name {shared[0]}")
    return KERNELS


def build(job: Job) -> None:
    """Raises InputError if the cache cannot be written to, and InternalError for any other failure."""
    idle = IDLE.setdefault(os.getpid(), [])
    try:
        builder, is_new = idle.pop(), False
    except IndexError:
        builder, is_new = new_builder(), True
    reply = ""
    try:
        with suppress(OSError):
            print(json.dumps([name_of(job.kernel), job.target]), file=builder.stdin, flush=True)
            reply = builder.stdout.readline()
    finally:
        idle.append(builder) if reply else stop(builder)
    if not reply:
        if is_new or builder.returncode:
            raise InternalError(f"the builder of {name_of(job.kernel)} ended with {builder.returncode}")
        build(job)  # That one had been idle for too long.
    elif failure := json.loads(reply):
        raise (InputError if failure["is_refusal"] else InternalError)(failure["message"])


def new_builder() -> Any:
    # No setting of Numba's is part of a library's key.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    try:
        builder = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.builder"],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
    except OSError as error:
        raise InputError(f"no library of kernels can be built: {error}") from None
    atexit.register(stop, builder)
    return builder


def stop(builder: Any) -> None:
    builder.kill()
    builder.wait()
    with suppress(OSError):  # It may not have read the last request.
        builder.stdin.close()


def build_all(jobs: list[Job], report: Callable[[int, int, Job], None]) -> None:
    """Those that the cache lacks. Neighbours share functions, so two builders work from the two ends."""
    waiting = deque(job for job in jobs if not job.file())
    total = len(waiting)

    def work(take: Callable[[], Job]) -> None:
        try:
            with suppress(IndexError):  # None is left to take.
                while job := take():
                    report(total - len(waiting) - 1, total, job)
                    build(job)
        finally:
            waiting.clear()

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(work, waiting.pop) if processor_count() > 1 else None
        work(waiting.popleft)
    if other:
        other.result()


def fill_cache(jobs: list[Job], say: Say) -> None:
    build_all(jobs, lambda done, total, job: announce(say)(f"  {done + 1} of {total}: {job.kernel.__name__}"))


def build_on_demand(kernel: FunctionType, expected: list[Any], say: Say) -> None:
    """Returns when `kernel` is built or cannot be. Those of `expected` go on being built on another core."""

    def build_each(kernels: list[FunctionType]) -> None:
        with going_without(say):
            for each in kernels:
                build(Job(each))

    if not GIVEN_UP.is_set():
        found = dict.fromkeys(kernels_called(expected) if processor_count() > 1 else ())
        others = [each for each in found if each is not kernel and not Job(each).file()]
        beside = f", and beside it {', '.join(each.__name__ for each in others)}" if others else ""
        announce(say)(f"  {kernel.__name__}{beside}")
        threading.Thread(target=build_each, args=(others,), daemon=True).start()
        build_each([kernel])


@cache
def announce(say: Say) -> Say:
    say(f"Compiling with Numba, once, into {libraries.cache_folder()}")
    return say


def kernels_called(functions: list[Any], callers: tuple[Any, ...] = ()) -> Iterator[FunctionType]:
    """By these functions and those below them. One that is only named, as among alternatives, is left out."""
    for function in functions:
        if function in KERNELS:
            yield function
        elif function not in callers and function.__module__.startswith("surecell."):
            loads = [each for each in dis.get_instructions(function) if each.opname == "LOAD_GLOBAL"]
            called = [function.__globals__.get(each.argval) for each in loads if (each.arg or 0) & 1]
            below = [each for each in called if isinstance(each, FunctionType)]
            yield from kernels_called(below, (*callers, function))


@contextmanager
def going_without(say: Say) -> Iterator[None]:
    """Numba's JIT stands in for what cannot be built, and shows a fault in a kernel again."""
    try:
        with suppress(InternalError):
            yield
    except InputError as error:
        GIVEN_UP.set()
        say(str(error))
