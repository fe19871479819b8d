"""Kernels that a factory of ours has closed over somebody else's functions.

No other process can be counted on to load those, so they are built in this one. Every index is checked.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from inspect import unwrap
from pathlib import Path
from types import FunctionType
from typing import Any

import numba

from surecell.base.errors import InputError
from surecell.kernels.building import translating
from surecell.kernels.building.storing import store
from surecell.kernels.loading import libraries
from surecell.kernels.loading.reach import is_fully_known, reached
from surecell.kernels.loading.signatures import caller, signature_of
from surecell.kernels.loading.targets import this_target
from surecell.kernels.plug_ins import UncompilableError


def built(kernel: FunctionType, may_keep: bool) -> Callable[..., Any]:
    """The kernel, which is left in the cache if its key can be relied on."""
    name, folder = libraries.name_of(kernel), libraries.cached_folder(kernel)
    settings = {each for each in os.environ if each.startswith("NUMBA_")} - {"NUMBA_BOUNDSCHECK"}
    with checking_bounds(), naming_faults(kernel):
        if may_keep and not settings and is_fully_known(kernel):
            # The cache may be unwritable, and the code may need what only Numba's own process has.
            with suppress(InputError, TypeError):
                store(translating.translated(kernel, name), name, this_target(), folder)
            if library := libraries.load(folder):
                return caller(name, signature_of(unwrap(kernel)), library(name))
        return translating.just_in_time(kernel)


@contextmanager
def checking_bounds() -> Iterator[None]:
    config: Any = numba.config
    config.reload_config()
    before, config.BOUNDSCHECK = config.BOUNDSCHECK, 1
    try:
        yield
    finally:
        config.BOUNDSCHECK = before


@contextmanager
def naming_faults(kernel: FunctionType) -> Iterator[None]:
    try:
        yield
    except (numba.core.errors.NumbaError, numba.core.errors.UnsupportedBytecodeError) as error:
        raise UncompilableError(in_one_line(str(error), kernel)) from error


def in_one_line(message: str, kernel: FunctionType) -> str:
    """Numba's message runs to pages, a level for each call. The innermost has the cause, and often a line."""
    if "NRT required" in message:
        return "it makes a list, a string or an array, which compiled code cannot"
    *outer, innermost = re.split(
        r"Failed in nopython mode pipeline.*", re.sub(r"\x1b\[[0-9;]*m", "", message)
    )
    theirs = [each for each in reached(kernel) if not each.__module__.startswith("surecell.")]
    files, names = (
        {Path(each.__code__.co_filename).name for each in theirs},
        {each.__name__ for each in theirs},
    )
    lines = [(Path(file).name, line) for file, line in re.findall(r'File "(.*)", line (\d+)', innermost)]
    callers = re.findall(r">>> (\w+)\(", "".join(outer))[::-1]
    places = [f" ({file}, line {line})" for file, line in lines if file in files]
    places += [f" (in {name})" for name in callers if name in names]
    return innermost.strip().partition("\n")[0][:200] + "".join(places[:1])
