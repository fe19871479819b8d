"""Limits on memory and processors, read from mock trees of /proc and /sys."""

import os
from types import SimpleNamespace

import psutil
import pytest

from surecell.base import cgroups, memory
from surecell.base.processors import processor_count

M = 1 << 20
UNIFIED = "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
SPLIT = (
    "36 27 0:32 / /sys/fs/cgroup rw - tmpfs tmpfs rw,mode=755\n"
    "37 36 0:33 {0} /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
    "40 36 0:36 {0} /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
    "46 36 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw"
)
MACHINES = {
    "no cgroups": ("", "", {}, 10_000, 64),
    "no limits": ("0::/a", UNIFIED, {"a/memory.max": "max", "a/cpu.max": "max 100000"}, 10_000, 64),
    "docker": ("0::/", UNIFIED, {"memory.max": 500 * M, "cpu.max": "150000 100000"}, 600, 2),
    "systemd, bound by a slice above": (
        "0::/user.slice/run:1.scope",
        UNIFIED,
        {
            "user.slice/memory.max": 900 * M,
            "user.slice/memory.stat": f"anon {300 * M}\nfile {500 * M}\nanon_thp {M}\nshmem {100 * M}",
            "user.slice/cpu.max": "300000 100000",
            "user.slice/run:1.scope/memory.max": 2000 * M,
            "user.slice/run:1.scope/cpu.max": "800000 100000",
            "other.slice/memory.max": M,
        },
        600,
        3,
    ),
    "throttled": ("0::/a", UNIFIED, {"a/memory.high": 400 * M, "a/cpu.max": "1000 100000"}, 500, 1),
    "slurm, version 1": (
        "4:memory:/slurm/job/step\n3:cpuset:/other\n2:cpu,cpuacct:/slurm/job\n0::/",
        SPLIT.format("/"),
        {
            "memory/memory.limit_in_bytes": 9223372036854771712,
            "memory/slurm/job/memory.limit_in_bytes": 700 * M,
            "memory/slurm/job/memory.stat": f"rss 0\ntotal_rss {200 * M}\ntotal_cache {400 * M}",
            "cpu,cpuacct/cpu.cfs_quota_us": -1,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
            "cpu,cpuacct/slurm/job/cpu.cfs_quota_us": 200000,
            "cpu,cpuacct/slurm/job/cpu.cfs_period_us": 50000,
        },
        600,
        4,
    ),
    "docker, version 1, which mounts only its own group": (
        "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc",
        SPLIT.format("/docker/abc"),
        {
            "memory/memory.limit_in_bytes": 300 * M,
            "cpu,cpuacct/cpu.cfs_quota_us": 9000000,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
        },
        400,
        64,
    ),
    "a blank in the mount's name": (
        "0::/a",
        UNIFIED.replace("/cgroup ", "/cgroup/my\\040tree "),
        {"my tree/a/memory.max": 100 * M},
        200,
        64,
    ),
    "outside the namespace": ("0::/../a", UNIFIED, {"memory.max": M}, 10_000, 64),
}


@pytest.mark.parametrize(("own", "mounts", "files", "most", "processors"), MACHINES.values(), ids=MACHINES)
def test_the_tightest_limit_holds(monkeypatch, tmp_path, own, mounts, files, most, processors):
    """The process holds 100M, on a machine of 64 processors with 9,900M free."""
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (tree | {"proc/self/cgroup": own, "proc/self/mountinfo": mounts}).items():
        if text:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(cgroups, "ROOT", tmp_path)
    monkeypatch.setattr(memory, "in_use", lambda: 100 * M)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=9_900 * M))
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(64)), raising=False)
    assert (memory.default_limit(), processor_count()) == (most * M * 4 // 5, processors)
