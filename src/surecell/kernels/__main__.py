"""`python -m surecell.kernels` fills the user's cache. Given a folder, it builds for a wheel there."""

import shutil
import sys
from functools import partial
from pathlib import Path

from surecell.base.errors import InputError, InternalError
from surecell.kernels.building import builders
from surecell.kernels.loading import libraries
from surecell.kernels.loading.targets import native_targets, this_target

if __name__ == "__main__":
    wheel = Path(sys.argv[1]) if sys.argv[1:] else None
    targets = native_targets() if wheel else [this_target()]
    jobs = [builders.Job(kernel, target) for kernel in builders.all_kernels() for target in targets]
    try:
        builders.fill_cache(jobs, partial(print, flush=True))
    except (InputError, InternalError) as error:
        sys.exit(str(error))
    if wheel:
        for kernel, target in jobs:
            folder = wheel / libraries.shipped_folder(target) / libraries.name_of(kernel)
            shutil.copytree(libraries.cached_folder(kernel, target), folder, dirs_exist_ok=True)
