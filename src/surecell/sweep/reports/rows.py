"""A report as one tidy table: a row for each deal of each folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from surecell.base.harmless import harmless_line
from surecell.spec.lines import settings_of
from surecell.spec.rules import STANDARD
from surecell.sweep import table
from surecell.sweep.audit import Audit
from surecell.sweep.folder import VERSION, Folder
from surecell.sweep.records import Record

HEADER = ",".join(["folder", "layout", *settings_of(STANDARD), "short", "finished", table.HEADERS[VERSION]])


def inert_name(path: Path) -> str:
    """The same path, spelled so that no spreadsheet takes it for a formula and no command for a flag."""
    name = harmless_line(str(path))
    return name if name[0].isalnum() or name[0] in "./_" else f"./{name}"


class Rows:
    def __init__(self, file: BinaryIO) -> None:
        self.file, self.shared = file, ""
        file.write(f"{HEADER}\n".encode())

    def begin(self, folder: Folder) -> None:
        # The name comes first and is always quoted, so it stays one field even where ; is the separator.
        name, variant = inert_name(folder.path).replace('"', '""'), folder.variant
        facts = [variant.layout, *settings_of(variant.rules).values(), variant.short, folder.finished]
        self.shared = f'"{name}",' + ",".join(map(str, facts)).lower()

    def add(self, records: Iterable[Record]) -> None:
        self.file.write(
            "".join(f"{self.shared},{table.row_of(each, VERSION)}\n" for each in records).encode()
        )

    def end(self, audit: Audit) -> None:
        """Each row says all that is known of its folder."""

    def finish(self) -> None:
        """The rows are written as they come."""
