"""The limits that Slurm, systemd or a container put on this process, under cgroups of version 1 or 2.

Passing a limit on memory kills the process, whatever the machine has free. A group is bound by its own
limits and by those of every group above it.
"""

import re
from functools import cache
from pathlib import Path, PurePosixPath

ROOT = Path("/")


def lines_in(path: Path) -> list[str]:
    try:
        return path.read_text(errors="surrogateescape").splitlines()
    except OSError:
        return []


def numbers_in(*paths: Path) -> list[int]:
    """A missing file, "max" and -1 all mean that there is no limit, and give no number."""
    words = [word for path in paths for line in lines_in(path) for word in line.split()]
    return [int(word) for word in words if word.isdecimal()]


@cache
def groups(root: Path, controller: str) -> list[Path]:
    """The folders of this process's group and of its ancestors, as far up as they are mounted."""
    own, found = {}, []
    for line in lines_in(root / "proc/self/cgroup"):
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in lines_in(root / "proc/self/mountinfo"):
        mount, _, system = line.partition(" - ")
        kind, *_, options = system.split(" ")
        if kind not in own or (kind == "cgroup" and controller not in options.split(",")):
            continue
        top, place = map(unescaped, mount.split(" ")[3:5])
        # A container may show only its own group, under another name than the process is told.
        below = own[kind].relative_to(top) if own[kind].is_relative_to(top) else PurePosixPath()
        if ".." not in below.parts:
            found += [root / place.lstrip("/") / each for each in (below, *below.parents)]
    return found


def unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path)


# Each limit's file, and what memory.stat calls the memory that the kernel cannot take back.
# Past memory.high a process is not killed, but all but stopped.
MEMORY_FILES = {
    "memory.max": ("anon", "shmem"),
    "memory.high": ("anon", "shmem"),
    "memory.limit_in_bytes": ("total_rss", "total_shmem"),
}


def free_memory() -> list[int]:
    """For each limit, the bytes that its group's processes have not yet taken."""
    free = []
    for group in groups(ROOT, "memory"):
        for name, kinds in MEMORY_FILES.items():
            for limit in numbers_in(group / name):
                counts = (line.partition(" ") for line in lines_in(group / "memory.stat"))
                free.append(max(limit - sum(int(size) for kind, _, size in counts if kind in kinds), 0))
    return free


def processor_quotas() -> list[float]:
    """For each limit, how many processors' worth of time it allows."""
    quotas = [
        numbers_in(*(group / name for name in names))
        for group in groups(ROOT, "cpu")
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"])
    ]
    return [quota[0] / quota[1] for quota in quotas if len(quota) == 2]
