"""The kernels as a side module that Pyodide loads.

It is made from the same bitcode as the native libraries. No pass has run over that, so it holds no size
or offset of a pointer, and addresses may become 32 bits wide. Integers stay at 64.
"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.kernels.building import builders
from surecell.kernels.loading import libraries
from surecell.kernels.loading.reach import reached
from surecell.kernels.loading.targets import Target

# It has the name that `this_target` gives in Pyodide, which so finds the library as it would a wheel's.
TARGET = Target("wasm32", "generic", triple="wasm32-unknown-emscripten")
LINKER_FLAGS = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all")
OLDEST_LINKER = 19  # The oldest that has been tried.


def find_linker() -> str | None:
    """Debian keeps a newer one than its default under a numbered name."""
    names = [*(f"wasm-ld-{version}" for version in range(40, OLDEST_LINKER - 1, -1)), "wasm-ld"]
    return next(filter(None, map(shutil.which, names)), None)


def side_module(modules: list[str], linker: str, progress: Progress) -> tuple[str, bytes]:
    """A library of the kernels that are made of `modules` alone, and its path within `libraries.SHIPPED`."""
    jobs = [
        builders.Job(kernel, TARGET)
        for kernel in builders.all_kernels()
        if all(each.__module__ in modules for each in reached(kernel))
    ]
    builders.build_all(jobs, lambda done, total, _: progress("compiling", done, total))
    objects = [str(Path(str(job.file())).absolute()) for job in jobs]
    with TemporaryDirectory() as folder:
        command = [linker, *LINKER_FLAGS, *objects, "-o", "kernels.so"]
        ran = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if ran.returncode:
            said = ran.stderr.strip().partition("\n")[0]
            raise InputError(f"{linker} failed; version {OLDEST_LINKER} or later is needed. It said: {said}")
        library = Path(folder, "kernels.so").read_bytes()
    return f"{libraries.shipped_folder(TARGET)}/{libraries.file_name(library, libraries.LINKED)}", library
