"""The processors that kernels are compiled for."""

import os
import platform
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Target(NamedTuple):
    name: str
    processor: str  # As LLVM calls it.
    needs: str = ""  # What it has that not every processor of its platform does, as Linux lists it.
    triple: str | None = None  # None is this machine's.
    checks_bounds: bool = False


X86_64_V3 = "cx16 lahf_lm popcnt pni ssse3 sse4_1 sse4_2 avx avx2 bmi1 bmi2 f16c fma abm movbe xsave"


def native_targets() -> list[Target]:
    """Those of this platform, the fastest first. The last runs on all of its processors."""
    if platform.machine().lower() in ("x86_64", "amd64") and sys.maxsize > 1 << 32:
        return [Target("x86-64-v3", "x86-64-v3", X86_64_V3), Target("x86-64", "x86-64")]
    return [Target(platform.machine().lower(), "generic")]


@cache
def this_target() -> Target:
    targets = native_targets()
    has = set() if os.environ.get("SURECELL_PLAIN_PROCESSOR") == "1" else processor_flags()
    target = next(target for target in targets if has.issuperset(target.needs.split()))
    return target._replace(checks_bounds=os.environ.get("NUMBA_BOUNDSCHECK") == "1")


def processor_flags() -> set[str]:
    """What the processor has and the system allows. Only Linux is asked."""
    try:
        with Path("/proc/cpuinfo").open() as lines:
            return next((set(line.split()) for line in lines if line.startswith("flags")), set())
    except OSError:
        return set()
