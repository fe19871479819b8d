"""`report`: audit each folder once, and pass what the checker accepts to each file that is asked for."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, Protocol

from surecell.base.errors import InputError
from surecell.base.files import PathLike, is_same_file, name_of, writing
from surecell.base.limits import Progress
from surecell.sweep import table
from surecell.sweep.audit import Audit, Findings, Hearer, audited
from surecell.sweep.folder import Folder, locked, read_folder, read_folders
from surecell.sweep.records import Record, Variant
from surecell.sweep.reports.lines import Lines
from surecell.sweep.reports.rates import markdown, rates_of
from surecell.sweep.reports.rows import Rows
from surecell.sweep.reports.summary import Summary, Summing
from surecell.sweep.threads import thread_count

FIGURES = ".svg", ".pdf", ".png"


class Form(Protocol):
    def begin(self, folder: Folder) -> Hearer:
        """Returns what is to be given the folder's accepted records."""

    def finish(self, audits: list[Audit]) -> None: ...


class InvalidFolderError(Exception):
    """Leaves the block that writes, so that the files are dropped."""


def report_sweeps(
    folders: Iterable[PathLike],
    output: PathLike | Iterable[PathLike],
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> tuple[Audit, ...]:
    """Write a file, or several, each as its name ends. Returns each folder's audit.

    .csv has a row for each deal, and .jsonl its start and its moves too. .md is a table of the win rates,
    .svg, .pdf and .png a figure of them, and .html a page with both. If any audit is "invalid", nothing
    is written.
    """
    kept, threads, audits = read_folders(folders), thread_count(jobs), []
    paths, together = [each.path for each in kept], [each.variant for each in kept]
    outputs = [output] if isinstance(output, str | os.PathLike) else list(output)
    require_distinct(paths, outputs)
    with suppress(InvalidFolderError), ExitStack() as files:
        forms = [form_for(each, files.enter_context(writing(each)), together) for each in outputs]
        with_wins = any(isinstance(form, Lines) for form in forms)
        for path in paths:
            with locked(path, to_write=False):
                folder = read_folder(path)
                hear = partial(tell_each, [form.begin(folder) for form in forms])
                audits.append(audited(Findings(folder), False, threads, progress, hear, with_wins))
        if any(audit.verdict == "invalid" for audit in audits):
            raise InvalidFolderError
        for form in forms:
            form.finish(audits)
    return tuple(audits)


def tell_each(hearers: list[Hearer], variant: Variant, records: list[Record]) -> None:
    for hear in hearers:
        hear(variant, records)


def require_distinct(paths: list[Path], outputs: list[PathLike]) -> None:
    if not paths or not outputs:
        raise InputError(f"there are no {'files to write' if paths else 'folders to report on'}")
    seen = set()
    for path in paths:
        if path.resolve() in seen:
            raise InputError(f"{name_of(path)}: this folder is given twice")
        seen.add(path.resolve())
        for output in outputs:
            if is_same_file(path / table.NAME, output):
                raise InputError(f"{name_of(output)}: writing there would overwrite the sweep's own table")


def form_for(output: PathLike, file: BinaryIO, together: list[Variant]) -> Form:
    suffix = Path(output).suffix.lower()
    if suffix in (".csv", ".jsonl"):
        return (Rows if suffix == ".csv" else Lines)(file, together)
    if suffix not in (".html", ".htm", ".md", *FIGURES):
        raise InputError(
            f"{name_of(output)}: a report's name must end in .csv, .jsonl, .html, .md, .svg, .pdf or .png"
        )
    return Summing(file, together, writer_of(suffix))


def writer_of(suffix: str) -> Callable[[list[Summary]], bytes]:
    if suffix == ".md":
        return lambda sweeps: markdown(rates_of(sweeps)).encode()
    try:
        from surecell.sweep.reports import figures, page
    except ImportError as error:
        raise InputError(
            f'pages and figures need Matplotlib and Jinja ({error}): in a clone, run pip install ".[report]"'
        ) from None
    return partial(figures.rates_file, kind=suffix[1:]) if suffix in FIGURES else page.page_of
