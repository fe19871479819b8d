"""How many processors this process can keep busy."""

import math
import os

from surecell.base import cgroups


def processor_count() -> int:
    """Those that it may run on, or fewer if its share of their time is less. A part counts as one."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *map(math.ceil, cgroups.processor_quotas())])
