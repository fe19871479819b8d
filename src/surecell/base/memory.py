"""How much memory this process has, and how much the machine can give it."""

import os
from functools import cache
from typing import Any

from surecell.base import cgroups


@cache
def process(pid: int) -> Any:
    import psutil

    return psutil.Process(pid)


def in_use() -> int:
    return int(process(os.getpid()).memory_info().rss)


def free() -> int:
    import psutil

    return min([int(psutil.virtual_memory().available), *cgroups.free_memory()])


def default_limit() -> int:
    """Four fifths of what the process could have."""
    return (in_use() + free()) * 4 // 5
