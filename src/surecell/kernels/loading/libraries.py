"""Where compiled kernels are kept: in a wheel, or in the user's cache.

A library's folder is named after what it was made from, so stale code is never found. Its file is
named after its own bytes, so damaged code is never loaded.
"""

import ctypes
import hashlib
import os
import platform
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from inspect import unwrap
from pathlib import Path
from types import FunctionType

from surecell.kernels.loading.reach import reached
from surecell.kernels.loading.signatures import signature_of
from surecell.kernels.loading.targets import Target, this_target

HERE = Path(__file__).parents[1]
SHIPPED = HERE / "built"
LAYERS = ("spec", "checker", "kernels", "solver")  # A wheel's kernels are made from these alone.
LINKED, UNLINKED, BITCODE = ".so", ".o", ".bc"
KERNELS: list[FunctionType] = []  # Those that libraries are built for, as far as they have been imported.

Library = Callable[[str], int]
"""The address of the entry with a name."""


def name_of(kernel: FunctionType) -> str:
    return f"{kernel.__module__}.{kernel.__qualname__}"


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:32]


def sources() -> list[Path]:
    return [path for layer in LAYERS for path in sorted((HERE.parent / layer).rglob("*.py"))]


@cache
def shipped_folder(target: Target) -> str:
    """Keyed by the text of the sources, which is the same under every Python."""
    return f"{target.name}-{digest(map(Path.read_bytes, sources()))}"


def shipped(kernel: FunctionType) -> Library | None:
    """A wheel has a library for each kernel. The static site has one for all."""
    if not SHIPPED.is_dir() or this_target().checks_bounds:
        return None
    return load(SHIPPED / shipped_folder(this_target()) / name_of(kernel)) or shipped_together()


@cache
def shipped_together() -> Library | None:
    return load(SHIPPED / shipped_folder(this_target()))


@cache
def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("SURECELL_KERNEL_CACHE") or platformdirs.user_cache_dir("surecell"), "kernels")


@cache
def translator() -> list[bytes]:
    """All else that decides what a kernel is translated to. Importing Numba to ask would take too long."""
    specs = filter(None, map(find_spec, ("numba", "llvmlite")))
    versions = [Path(str(spec.origin)).with_name("_version.py") for spec in specs]
    ours = [HERE / "building" / name for name in ("translating.py", "intrinsics.py")]
    settings = sys.platform, platform.machine(), sys.implementation.cache_tag
    files = [*filter(Path.exists, versions), *ours]
    return [repr(settings).encode(), *map(Path.read_bytes, files)]


def bitcode_folder(kernel: FunctionType) -> Path:
    """Keyed by what the kernel reaches, so that an edit elsewhere leaves it alone."""
    meaning = [name_of(kernel), repr(signature_of(unwrap(kernel))), *reached(kernel).values()]
    return cache_folder() / f"{kernel.__name__}-{digest([*translator(), *map(str.encode, meaning)])}"


def cached_folder(kernel: FunctionType, target: Target | None = None) -> Path:
    """The same bitcode gives every target's library, with bounds checks and without."""
    target = target or this_target()
    key = digest([repr(target).encode(), (HERE / "building/emitting.py").read_bytes()])
    return bitcode_folder(kernel) / f"{target.name}-{key}"


def file_name(data: bytes, suffix: str) -> str:
    return digest([data]) + suffix


def intact_file(folder: Path, suffixes: Iterable[str] = (LINKED, UNLINKED)) -> Path | None:
    for path in [path for suffix in suffixes for path in folder.glob("*" + suffix)]:
        with suppress(OSError):
            if path.name == file_name(path.read_bytes(), path.suffix):
                return path
    return None


def load(folder: Path) -> Library | None:
    with suppress(OSError):  # The system may refuse to read the folder, or to run code from it.
        if path := intact_file(folder):
            return load_linked(path) if path.suffix == LINKED else load_unlinked(path)
    return None


def load_linked(path: Path) -> Library:
    library = ctypes.CDLL(str(path))
    return lambda name: ctypes.cast(library[name], ctypes.c_void_p).value or 0


@cache  # The code lasts only as long as its engine.
def load_unlinked(path: Path) -> Library:
    """For machines that have no linker. It costs the import of llvmlite."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(str(path))
    engine.finalize_object()
    return lambda name: int(engine.get_function_address(name))
