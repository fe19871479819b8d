"""`python -m surecell.kernels` fills the user's cache. Given a folder, it builds for a wheel there."""

import shutil
import sys
from functools import partial
from pathlib import Path

from surecell.base.errors import InputError, InternalError
from surecell.kernels.building import builders
from surecell.kernels.loading import libraries
from surecell.kernels.loading.targets import native_targets

if __name__ == "__main__":
    say, kernels = partial(print, flush=True), builders.all_kernels()
    try:
        if not sys.argv[1:]:
            builders.fill_cache(kernels, say)
        else:
            for kernel, target in builders.fill_cache(kernels, say, *native_targets()):
                folder = Path(sys.argv[1], libraries.shipped_folder(target), libraries.name_of(kernel))
                shutil.copytree(libraries.cached_folder(kernel, target), folder, dirs_exist_ok=True)
    except (InputError, InternalError) as error:
        sys.exit(str(error))
