"""How much memory this process has, and how much the machine can give it."""

import os
from functools import cache
from pathlib import Path
from typing import Any

# A container's limit, under cgroups 2 and 1. Passing it kills the process, whatever the machine has free.
CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


@cache
def process(pid: int) -> Any:
    import psutil

    return psutil.Process(pid)


def in_use() -> int:
    return int(process(os.getpid()).memory_info().rss)


@cache
def container_limits() -> tuple[int, ...]:
    limits = []
    for path in CONTAINER_LIMITS:
        try:
            limits.append(int(path.read_text()))
        except (OSError, ValueError):  # No such file, or "max".
            continue
    return tuple(limits)


def default_limit() -> int:
    """Four fifths of what the process could have."""
    import psutil

    return min([in_use() + int(psutil.virtual_memory().available), *container_limits()]) * 4 // 5
