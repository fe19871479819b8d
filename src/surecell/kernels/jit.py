"""How our functions are compiled and cached."""

import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable
from numpy.typing import NDArray

from surecell.base.clock import compiling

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


@cache
def fingerprint(folder: Path) -> str:
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    state = [str(numba.config.BOUNDSCHECK).encode(), *map(Path.read_bytes, sources)]
    return hashlib.sha256(b"".join(state)).hexdigest()[:12]


def kernel(function: Function) -> Function:
    """Compile a function when it is first called, and cache it while the sources in its folder stay the same.

    Numba's own cache sees neither edits in other files nor the bounds-check setting. It names its
    files after the function, so both go into the name of a copy.
    """
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ += "_" + fingerprint(Path(function.__code__.co_filename).parent)
    _kernels.append(copy)
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **OPTIONS)(copy))
    except RuntimeError:  # No folder can be written to: compile on every run.
        return cast(Function, numba.njit(nogil=True, **OPTIONS)(copy))


class CompileListener(event.Listener):  # type: ignore[misc]
    """Says once that compilation has begun, and stops the clock for it."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        if not self.announced and compilation.data["dispatcher"].py_func in _kernels:
            self.announced = True
            logging.getLogger("surecell").info("Compiling with Numba. This takes up to a minute, once.")
        compiling.begin()

    def on_end(self, _: Any) -> None:
        compiling.end()


event.register("numba:compile", CompileListener())
