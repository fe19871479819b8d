"""Opening users' files, and writing files so that they are whole or not there."""

import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from surecell.base.errors import InputError
from surecell.base.harmless import harmless_line

PathLike = str | os.PathLike[str]
Source = PathLike | bytes | BinaryIO
"""A file's path, its contents, or the file itself, open for reading bytes."""

unfinished: set[Path] = set()
"""The scratch files that any thread is writing now."""

awaited: dict[str, bool] = {}
"""The files that the running command was asked for, and whether each has been written yet."""


def name_of(source: Source) -> str:
    """What to call a file in a message."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str):
        return "the input"
    return "standard input" if name == "<stdin>" else harmless_line(name)


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    """The source as a stream, which may be a pipe without end. Any failure to read it is an InputError."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                yield file
        else:
            yield io.BytesIO(source) if isinstance(source, bytes) else source
    except OSError as error:
        raise InputError(f"{name_of(source)}: {error.strerror or error}") from None


@contextmanager
def explaining_writes(path: PathLike) -> Iterator[None]:
    """Any failure of the system's within the block is an InputError that names the path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name_of(path)}: cannot write there: {error.strerror or error}") from None


def require_writable(path: PathLike) -> None:
    """Refuse before a long search what could not be written after it."""
    with explaining_writes(path):
        target = Path(os.path.realpath(path))
        if target.is_dir():
            raise InputError(f"{name_of(path)}: cannot write there, as it is a folder")
        if is_device(path):
            return
        if not target.parent.is_dir():
            raise InputError(f"{name_of(path)}: cannot write there, as its folder does not exist")
        if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
            raise InputError(f"{name_of(path)}: cannot write there, as permission is denied")


def is_same_file(one: PathLike, other: PathLike) -> bool:
    """Do both name one ordinary file? Either may be no path at all, such as a long list of moves."""
    try:
        return Path(one).is_file() and Path(one).samefile(other)
    except OSError:
        return False


def is_device(path: PathLike) -> bool:
    return Path(path).exists() and not Path(path).is_file()


@contextmanager
def writing(path: PathLike) -> Iterator[BinaryIO]:
    """A scratch file, which can be read back, and becomes `path` only if the block ends well."""
    require_writable(path)
    with explaining_writes(path), (copied_to if is_device(path) else replacing)(path) as file:
        yield file
    if os.fspath(path) in awaited:
        awaited[os.fspath(path)] = True


@contextmanager
def copied_to(path: PathLike) -> Iterator[BinaryIO]:
    """A pipe or /dev/null must be written to, not replaced."""
    with tempfile.TemporaryFile() as copy:
        yield cast(BinaryIO, copy)
        copy.seek(0)
        with Path(path).open("wb") as device:
            shutil.copyfileobj(copy, device)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        unfinished.add(scratch)
        with scratch.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
        unfinished.discard(scratch)


def discard_unfinished() -> None:
    """For a process that is about to end without unwinding every thread."""
    for scratch in list(unfinished):
        with suppress(OSError):
            scratch.unlink()
