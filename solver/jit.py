"""How our functions are compiled and cached."""

import hashlib
import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable
from numpy.typing import NDArray

Words = NDArray[np.int64]
Numbers = NDArray[np.int32]
Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it can do without reference counts, which cost more than a move.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_kernels: list[Callable[..., Any]] = []


def helper(function: Function) -> Function:
    """A function that kernels call. It stays plain Python for every other caller, such as a proof."""
    register_jitable(**OPTIONS)(function)
    return function


def inlined(function: Function) -> Function:
    """A helper whose body costs less than passing its arrays would."""
    register_jitable(forceinline=True, **OPTIONS)(function)
    return function


def kernels_from(*sources: Path) -> Callable[[Function], Function]:
    """A decorator that compiles a function and caches it for as long as `sources` stay the same.

    Numba's own cache sees neither edits in other files nor the bounds-check setting. It names its
    files after the function, so both go into that name.
    """
    digest = hashlib.sha256(str(numba.config.BOUNDSCHECK).encode())
    for source in sorted(sources):
        digest.update(source.read_bytes())

    def compile_lazily(function: Function) -> Function:
        _kernels.append(function)
        function.__qualname__ += "_" + digest.hexdigest()[:12]
        try:
            return cast(Function, numba.njit(cache=True, nogil=True, **OPTIONS)(function))
        except RuntimeError:  # No folder can be written to: compile on every run.
            return cast(Function, numba.njit(nogil=True, **OPTIONS)(function))

    return compile_lazily


kernel = kernels_from(*Path(__file__).parent.glob("*.py"))


class CompileListener(event.Listener):  # type: ignore[misc]
    """Says once that compilation has begun, and times it. Numba compiles in one thread at a time."""

    def __init__(self) -> None:
        self.depth, self.began, self.seconds, self.announced = 0, 0.0, 0.0, False

    def on_start(self, compilation: Any) -> None:
        if self.depth == 0:
            if not self.announced and compilation.data["dispatcher"].py_func in _kernels:
                self.announced = True
                logging.getLogger("surecell").info("Compiling with Numba. This takes up to a minute, once.")
            self.began = time.monotonic()
        self.depth += 1

    def on_end(self, _: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.seconds += time.monotonic() - self.began


_listener = CompileListener()
event.register("numba:compile", _listener)


def compiling_seconds() -> float:
    """How long this process has spent compiling."""
    return _listener.seconds + (time.monotonic() - _listener.began if _listener.depth else 0.0)
