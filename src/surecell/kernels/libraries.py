"""Where compiled kernels are kept: all together in a wheel, or one by one in the user's cache.

A library's folder is named after what it was made from, so stale code is never found. Its file is
named after its own bytes, so damaged code is never loaded.
"""

import ctypes
import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from inspect import unwrap
from pathlib import Path
from types import FunctionType

from surecell.kernels.reach import reached
from surecell.kernels.signatures import signature_of
from surecell.kernels.targets import Target, this_target

HERE = Path(__file__).parent
SHIPPED = HERE / "built"
LAYERS = ("spec", "checker", "kernels", "solver")  # A wheel's kernels are made from these alone.
LINKED, UNLINKED, BITCODE = ".so", ".o", ".bc"

Library = Callable[[str], int]
"""The address of the entry with a name."""


def name_of(kernel: FunctionType) -> str:
    return f"{kernel.__module__}.{kernel.__qualname__}"


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:32]


def checks_bounds() -> bool:
    return os.environ.get("NUMBA_BOUNDSCHECK") == "1"


def sources() -> list[Path]:
    return [path for layer in LAYERS for path in sorted((HERE.parent / layer).rglob("*.py"))]


def shipped_folder(target: Target) -> str:
    """Keyed by the text of the sources, which is the same under every Python."""
    return f"{target.name}-{digest(map(Path.read_bytes, sources()))}"


@cache
def shipped() -> Library | None:
    if not SHIPPED.is_dir() or checks_bounds():
        return None
    return load(SHIPPED / shipped_folder(this_target()))


@cache
def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("SURECELL_KERNEL_CACHE") or platformdirs.user_cache_dir("surecell"), "kernels")


@cache
def compiler() -> list[bytes]:
    """All else that decides what a kernel is compiled to. Importing Numba to ask would take too long."""
    specs = filter(None, map(find_spec, ("numba", "llvmlite")))
    versions = [Path(str(spec.origin)).with_name("_version.py") for spec in specs]
    ours = [HERE / name for name in ("translating.py", "intrinsics.py", "emitting.py")]
    settings = sys.platform, sys.implementation.cache_tag, this_target(), checks_bounds()
    return [repr(settings).encode(), *(path.read_bytes() for path in versions + ours if path.exists())]


def cached_folder(kernel: FunctionType) -> Path:
    """Keyed by what the kernel reaches, so that an edit elsewhere leaves it alone."""
    meaning = [name_of(kernel), repr(signature_of(unwrap(kernel))), *reached(kernel).values()]
    return cache_folder() / f"{kernel.__name__}-{digest([*compiler(), *map(str.encode, meaning)])}"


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
