"""`python -m surecell.kernels` fills the user's cache. Given a folder, it builds for a wheel there."""

import sys
from functools import partial
from pathlib import Path

from surecell.base.errors import InputError
from surecell.kernels import building
from surecell.kernels.targets import native_targets

if __name__ == "__main__":
    say = partial(print, flush=True)
    try:
        if sys.argv[1:]:
            building.build_for_wheel(native_targets(), Path(sys.argv[1]), say)
        else:
            building.fill_cache(say)
    except InputError as error:
        say(str(error))
        sys.exit(1)
