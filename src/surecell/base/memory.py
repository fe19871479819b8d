"""How much memory this process has, and how much the machine can give it."""

import os
import sys
from functools import cache
from typing import Any

from surecell.base import cgroups


@cache
def process(pid: int) -> Any:
    import psutil

    return psutil.Process(pid)


@cache
def mallinfo() -> Any:
    """Pyodide's heap never shrinks, so only its allocator knows how much of it is taken."""
    import ctypes

    class Heap(ctypes.Structure):
        _fields_ = (
            ("before", ctypes.c_size_t * 7),
            ("taken", ctypes.c_size_t),
            ("after", ctypes.c_size_t * 2),
        )

    return ctypes.CFUNCTYPE(Heap)(("mallinfo", ctypes.CDLL(None)))


def in_use() -> int:
    if sys.platform == "emscripten":
        return int(mallinfo()().taken)
    return int(process(os.getpid()).memory_info().rss)


def free() -> int:
    if sys.platform == "emscripten":  # A browser does not say. The page's worker sets a cap, and keeps to it.
        return int(os.environ["SURECELL_TAB_MEMORY"]) - in_use()
    import psutil

    return min([int(psutil.virtual_memory().available), *cgroups.free_memory()])


def default_limit() -> int:
    """Four fifths of what the process could have."""
    return (in_use() + free()) * 4 // 5
