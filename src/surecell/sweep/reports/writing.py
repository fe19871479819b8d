"""`report`: audit each folder, and pass what the checker accepts to a table or a page."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Protocol

from surecell.base.errors import InputError
from surecell.base.files import PathLike, is_same_file, name_of, writing
from surecell.base.limits import Progress
from surecell.sweep import table
from surecell.sweep.audit import Audit, Findings, audited
from surecell.sweep.folder import Folder, locked, read_folder, read_folders
from surecell.sweep.records import Record, Variant
from surecell.sweep.reports.rows import Rows
from surecell.sweep.threads import thread_count


class Form(Protocol):
    def begin(self, folder: Folder) -> Callable[[Iterable[Record]], None]:
        """Returns what is to be given the folder's accepted records."""

    def finish(self, audits: list[Audit]) -> None: ...


class InvalidFolderError(Exception):
    """Leaves the block that writes, so that the file is dropped."""


def report_sweeps(
    folders: Iterable[PathLike],
    output: PathLike,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> tuple[Audit, ...]:
    """Write a .csv file with a row for each deal, or a .html page. Returns each folder's audit.

    If any audit is "invalid", nothing is written.
    """
    kept, threads, audits = read_folders(folders), thread_count(jobs), []
    paths, together = [each.path for each in kept], [each.variant for each in kept]
    require_distinct(paths, output)
    with suppress(InvalidFolderError), writing(output) as file:
        form = form_for(output, file, together)
        for path in paths:
            with locked(path, to_write=False):
                folder = read_folder(path)
                audits.append(audited(Findings(folder), False, threads, progress, form.begin(folder)))
        if any(audit.verdict == "invalid" for audit in audits):
            raise InvalidFolderError
        form.finish(audits)
    return tuple(audits)


def require_distinct(paths: list[Path], output: PathLike) -> None:
    if not paths:
        raise InputError("there are no folders to report on")
    seen = set()
    for path in paths:
        if path.resolve() in seen:
            raise InputError(f"{name_of(path)}: this folder is given twice")
        seen.add(path.resolve())
        if is_same_file(path / table.NAME, output):
            raise InputError(f"{name_of(output)}: writing there would overwrite the sweep's own table")


def form_for(output: PathLike, file: BinaryIO, together: list[Variant]) -> Form:
    suffix = Path(output).suffix.lower()
    if suffix == ".csv":
        return Rows(file, together)
    if suffix not in (".html", ".htm"):
        raise InputError(f"{name_of(output)}: a report's name must end in .csv or .html")
    try:
        from surecell.sweep.reports.page import Page
    except ImportError as error:
        raise InputError(
            f'a page needs Matplotlib and Jinja ({error}): in a clone, run pip install ".[report]"'
        ) from None
    return Page(file, together)
