"""The kernels as a side module that Pyodide loads.

`python -m surecell.kernels.webassembly FOLDER MODULE...` writes an object file for each kernel of the
modules. It starts from the bitcode that the native build left in the cache. No pass has run over that,
so it holds no size or offset of a pointer, and addresses may become 32 bits wide. Integers stay at 64.
"""

import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from types import FunctionType

from surecell.base.errors import InputError, InternalError
from surecell.base.limits import Progress
from surecell.kernels import building, jit, libraries
from surecell.kernels.libraries import BITCODE, LINKED, UNLINKED, intact_file, name_of
from surecell.kernels.storing import keep
from surecell.kernels.targets import Target

# It has the name that `this_target` gives in Pyodide, which so finds the library as it would a wheel's.
TARGET = Target("wasm32", "generic", triple="wasm32-unknown-emscripten", linker=())
LINKER_FLAGS = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all")
OLDEST_LINKER = 19  # The oldest that has been tried.
CANNOT_WRITE = 2  # The exit status of a builder that cannot write to the cache.


def find_linker() -> str | None:
    """Debian keeps a newer one than its default under a numbered name."""
    names = [*(f"wasm-ld-{version}" for version in range(40, OLDEST_LINKER - 1, -1)), "wasm-ld"]
    return next(filter(None, map(shutil.which, names)), None)


def side_module(modules: list[str], linker: str, progress: Progress) -> tuple[str, bytes]:
    """A library of the kernels that `modules` define, and its path within `libraries.SHIPPED`."""
    with TemporaryDirectory() as folder:
        compile_elsewhere(modules, Path(folder), progress)
        objects = sorted(path.name for path in Path(folder).iterdir())
        command = [linker, *LINKER_FLAGS, *objects, "-o", "kernels.so"]
        ran = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if ran.returncode:
            said = ran.stderr.strip().partition("\n")[0]
            raise InputError(f"{linker} failed; version {OLDEST_LINKER} or later is needed. It said: {said}")
        library = Path(folder, "kernels.so").read_bytes()
    return f"{libraries.shipped_folder(TARGET)}/{libraries.file_name(library, LINKED)}", library


def compile_elsewhere(modules: list[str], folder: Path, progress: Progress) -> None:
    """Translating leaves Numba unfit for anything else, and this process may know other kernels."""
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_BOUNDSCHECK"}
    environment["PYTHONPATH"] = os.pathsep.join(map(str, sys.path))
    command = [sys.executable, "-P", "-m", __name__, str(folder), *modules]
    with TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors
        ) as builder:
            try:
                for line in builder.stdout or ():
                    progress("compiling", *map(int, line.split()))
                builder.wait()
            finally:
                builder.kill()
        errors.seek(0)
        if builder.returncode == CANNOT_WRITE:
            raise InputError(errors.read().strip().rpartition("\n")[2])
        if builder.returncode:
            raise InternalError(f"the kernels could not be compiled to WebAssembly:\n{errors.read()}")


def object_file(kernel: FunctionType) -> Path:
    """From the cache, which gets it if it lacks it."""
    home = libraries.cached_folder(kernel)
    folder = home / f"{TARGET.name}-{libraries.digest([repr(TARGET).encode()])}"
    if found := intact_file(folder, [UNLINKED]):
        return found
    from llvmlite import binding as llvm

    from surecell.kernels import emitting

    if bitcode := intact_file(home, [BITCODE]):
        modules = {name_of(kernel): llvm.parse_bitcode(bitcode.read_bytes())}
    else:
        modules = building.translate_and_keep(kernel)
    return keep(emitting.object_code(modules, TARGET), UNLINKED, folder)


def write_objects(folder: Path, modules: list[str]) -> None:
    """Prints how many are done, and their total, before each."""
    for module in modules:
        import_module(module)
    kernels = [kernel for kernel in jit.KERNELS if kernel.__module__ in modules]
    for number, kernel in enumerate(kernels):
        print(number, len(kernels), flush=True)
        shutil.copyfile(object_file(kernel), folder / f"{number:04}{UNLINKED}")


if __name__ == "__main__":
    try:
        write_objects(Path(sys.argv[1]), sys.argv[2:])
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(CANNOT_WRITE)
