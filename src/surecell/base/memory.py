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


def default_limit() -> int:
    """Four fifths of what the process could have."""
    import psutil

    return (in_use() + min([int(psutil.virtual_memory().available), *cgroups.free_memory()])) * 4 // 5
