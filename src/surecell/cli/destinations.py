"""The files that a command writes: refusing bad ones before any long work, and accounting for them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from surecell.base.errors import InputError
from surecell.base.files import awaited, is_device, is_same_file, name_of, require_writable


def require_apart(solution: str | None, certificate: str | None) -> None:
    """For a command that writes both."""
    if solution is None or certificate is None or is_device(solution):
        return
    if os.path.realpath(solution) == os.path.realpath(certificate):
        raise InputError(f"{name_of(solution)}: the solution and the certificate need a file each")


def require_outputs(*paths: str | None, **read: str | None) -> None:
    """Refuse paths that cannot be written, or that would overwrite a file `read`, named by what it holds."""
    read.setdefault("board", click.get_current_context().params.get("board"))  # That of `start_flags`.
    for path in paths:
        if path == "-":
            raise InputError("give a file to write to, not '-': standard output is for the verdict")
        if path is not None:
            require_writable(path)
            awaited[path] = False
            for noun, file in read.items():
                if file and is_same_file(file, path):
                    raise InputError(f"{path}: writing there would overwrite the {noun.replace('_', ' ')}")


def failures_of(saves: Sequence[Callable[[], None]]) -> str:
    """One file that cannot be written does not cost the others, which may have taken as long to find."""
    failures = []
    for save in saves:
        try:
            save()
        except InputError as failure:
            failures.append(str(failure))
    return "; ".join(failures)


def save_all(saves: Sequence[Callable[[], None]]) -> None:
    if failures := failures_of(saves):
        raise InputError(failures)


@contextmanager
def accounting() -> Iterator[None]:
    """If a command fails, as when its last output cannot be written, its message names those that were."""
    try:
        yield
    except InputError as error:
        if written := [name_of(path) for path, is_written in awaited.items() if is_written]:
            were = "was" if len(written) == 1 else "were"
            raise InputError(f"{error}; {' and '.join(written)} {were} written") from None
        raise
    finally:
        awaited.clear()
