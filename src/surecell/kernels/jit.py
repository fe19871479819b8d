"""`@kernel`: a plain function that Python calls as machine code. docs/solver.md says how to write one."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import unwrap
from types import FunctionType
from typing import Any, cast

from surecell.base.clock import compiling
from surecell.kernels.inlining import Function, helper, inlined
from surecell.kernels.loading import libraries
from surecell.kernels.loading.libraries import KERNELS
from surecell.kernels.loading.reach import enclosed_by
from surecell.kernels.loading.signatures import caller, signature_of

__all__ = ["KERNELS", "expect", "fill_cache", "helper", "inlined", "kernel"]

OUR_MODULES = tuple(f"surecell.{layer}." for layer in libraries.LAYERS)
LOADING = threading.Lock()
EXPECTED: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Its annotations are its signature. Its code is found, or made, when it is first called.

    A factory may close it over other functions. The builder finds only what importing a module makes.
    """
    compiled = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with LOADING:
                compiled = compiled or machine_code(cast(FunctionType, call))
        return compiled(*arguments)

    enclosed = enclosed_by(cast(FunctionType, function))
    functions = [each for each in (function, *enclosed) if isinstance(each, FunctionType)]
    if enclosed:  # Each kernel that a factory makes needs a name of its own.
        names = [
            libraries.name_of(each) if isinstance(each, FunctionType) else repr(each) for each in enclosed
        ]
        call.__qualname__ = f"{function.__name__}_{libraries.digest(map(str.encode, names))[:12]}"
    if all(str(each.__module__).startswith(OUR_MODULES) for each in functions):
        KERNELS.append(cast(FunctionType, call))
    return cast(Function, helper(call))


def expect(*functions: Callable[..., Any]) -> None:
    """Say what is about to be called. Should a kernel have to be built first, theirs are built beside it."""
    EXPECTED.update(functions)


def machine_code(kernel: FunctionType) -> Callable[..., Any]:
    name, signature = libraries.name_of(kernel), signature_of(unwrap(kernel))
    may_keep = os.environ.get("SURECELL_JIT") != "1"
    if kernel not in KERNELS and kernel.__module__.startswith(OUR_MODULES):
        if may_keep and (library := libraries.load(libraries.cached_folder(kernel))):
            return caller(name, signature, library(name))
        with waiting() as say:
            say(f"Compiling {kernel.__name__} for the plug-in.")
            from surecell.kernels.building.foreign import built

            return built(kernel, may_keep)
    if kernel in KERNELS and may_keep:
        library = libraries.shipped(kernel) or libraries.load(libraries.cached_folder(kernel))
        if not library:
            with waiting() as say:
                from surecell.kernels.building.builders import build_on_demand

                build_on_demand(kernel, [EXPECTED.pop() for _ in range(len(EXPECTED))], say)
            library = libraries.load(libraries.cached_folder(kernel))
        if library:
            return caller(name, signature, library(name))
    with waiting() as say:
        say(f"Compiling {kernel.__name__} for this run only.")
        from surecell.kernels.building.translating import just_in_time

        return just_in_time(kernel)


def fill_cache() -> None:
    """Make sure that no kernel will have to be compiled, if that can be done."""
    from surecell.kernels.building import builders

    with waiting() as say, builders.going_without(say):
        lacking = [each for each in builders.all_kernels() if not libraries.shipped(each)]
        builders.fill_cache(list(map(builders.Job, lacking)), say)


@contextmanager
def waiting() -> Iterator[Callable[[str], None]]:
    """Stops the clock that limits are held to, and gives the means to say why."""
    import logging

    compiling.begin()
    try:
        yield logging.getLogger("surecell").info
    finally:
        compiling.end()
