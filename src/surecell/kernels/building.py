"""Find every kernel, and build libraries of them."""

import os
import re
import shutil
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from inspect import unwrap
from pathlib import Path
from types import FunctionType
from typing import Any

import portalocker

from surecell.base.files import explaining_writes
from surecell.kernels import jit, libraries
from surecell.kernels.libraries import name_of
from surecell.kernels.signatures import signature_of
from surecell.kernels.storing import keep, store
from surecell.kernels.targets import Target, this_target

Say = Callable[[str], None]
DECLARES = re.compile(r"^ *from surecell\.kernels\.jit import .*\bkernel\b", re.MULTILINE)
OURS = re.compile(r"(\w+-)?[0-9a-f]{32}(\.lock)?")
KEPT_SECONDS = 30 * 24 * 3600


def all_kernels() -> list[FunctionType]:
    """Raises TypeError if any has a gap in its signature, or is where no library would have it."""
    package = libraries.HERE.parent
    for path in sorted(package.glob("*/**/*.py")):
        layer, *rest = path.relative_to(package).with_suffix("").parts
        if layer == "solver" or DECLARES.search(path.read_text("utf-8")):
            if layer not in libraries.LAYERS:
                raise TypeError(f"{path}: kernels may be only in {', '.join(libraries.LAYERS)}")
            import_module(".".join([package.name, layer, *rest]).removesuffix(".__init__"))
    for kernel in jit.KERNELS:
        signature_of(unwrap(kernel))
    if shared := [name for name, count in Counter(map(name_of, jit.KERNELS)).items() if count > 1]:
        raise TypeError(f"two kernels have the name {shared[0]}")
    return jit.KERNELS


def translate(kernel: FunctionType) -> dict[str, Any]:
    """This leaves Numba unfit for anything else in the process."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        if (name, os.environ[name]) != ("NUMBA_BOUNDSCHECK", "1"):
            del os.environ[name]  # No other setting is part of a library's key.
    from surecell.kernels import translating

    translating.put_off_optimising()
    return {name_of(kernel): translating.translated(kernel, name_of(kernel))}


def translate_and_keep(kernel: FunctionType) -> dict[str, Any]:
    """Numba's work is the same for every target, since nothing is optimised yet. The cache keeps it."""
    modules = translate(kernel)
    keep(modules[name_of(kernel)].as_bitcode(), libraries.BITCODE, libraries.cached_folder(kernel))
    return modules


def build_for_wheel(targets: list[Target], folder: Path, say: Say) -> list[Path]:
    """One library of all the kernels for each target. Nothing is taken from the cache."""
    kernels, modules = all_kernels(), dict[str, Any]()
    for number, kernel in enumerate(kernels, 1):
        say(f"Compiling kernel {number} of {len(kernels)}: {kernel.__name__}")
        modules |= translate(kernel)
    return [store(modules, target, folder / libraries.shipped_folder(target)) for target in targets]


def fill_cache(say: Say) -> None:
    """Build the kernels that the cache lacks. Raises InputError if it cannot be written to."""
    folders, cache = (
        {kernel: libraries.cached_folder(kernel) for kernel in all_kernels()},
        libraries.cache_folder(),
    )

    def missing() -> list[FunctionType]:
        return [kernel for kernel, folder in folders.items() if not libraries.intact_file(folder)]

    if not missing():
        return
    say(f"Compiling the kernels with Numba, once, into {cache}")
    # Those with the same sources wait for one another. Those with others need not.
    lock = cache / f"{libraries.digest(map(bytes, folders.values()))}.lock"
    with explaining_writes(cache):
        cache.mkdir(parents=True, exist_ok=True)
        held = lock.open("w")
    with held:
        portalocker.lock(held, portalocker.LockFlags.EXCLUSIVE)
        wanted = missing()
        for number, kernel in enumerate(wanted, 1):
            if not libraries.intact_file(folders[kernel]):
                say(f"  {number} of {len(wanted)}: {kernel.__name__}")
                store(translate_and_keep(kernel), this_target(), folders[kernel])
        forget_old(cache, set(folders.values()))


def forget_old(cache: Path, current: set[Path]) -> None:
    for path in set(cache.iterdir()) - current:
        with suppress(OSError):
            if OURS.fullmatch(path.name) and path.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
