"""A report as one tidy table: a row for each deal of each folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from surecell.base.harmless import harmless_line
from surecell.game.settings import settings_of, widened
from surecell.spec.rules import STANDARD
from surecell.sweep import table
from surecell.sweep.audit import Audit
from surecell.sweep.folder import Folder
from surecell.sweep.records import Record, Variant


def settings_shown(variant: Variant, has_patience: bool) -> dict[str, int | str]:
    """In a report with any patience, every sweep has a patience's settings."""
    return {
        "layout": variant.layout,
        **settings_of(widened(variant.rules) if has_patience else variant.rules),
    }


def inert_name(path: Path) -> str:
    """The same path, spelled so that no spreadsheet takes it for a formula and no command for a flag."""
    name = harmless_line(str(path))
    return name if name[0].isalnum() or name[0] in "./_" else f"./{name}"


class Rows:
    def __init__(self, file: BinaryIO, has_patience: bool) -> None:
        self.file, self.has_patience, self.shared = file, has_patience, ""
        facts = self.facts(Variant(STANDARD, "freecell"))
        file.write(f"folder,{','.join(facts)},finished,{table.HEADER}\n".encode())

    def facts(self, variant: Variant) -> dict[str, int | str]:
        hidden = {"knows_face_down_cards": variant.has_hidden_cards} if self.has_patience else {}
        return {**settings_shown(variant, self.has_patience), **hidden, "short": variant.short}

    def begin(self, folder: Folder) -> None:
        # The name comes first and is always quoted, so it stays one field even where ; is the separator.
        name, variant = inert_name(folder.path).replace('"', '""'), folder.variant
        facts = [*self.facts(variant).values(), folder.finished]
        self.shared = f'"{name}",' + ",".join(map(str, facts)).lower()

    def add(self, records: Iterable[Record]) -> None:
        self.file.write("".join(f"{self.shared},{table.row_of(each)}\n" for each in records).encode())

    def end(self, audit: Audit) -> None:
        """Each row says all that is known of its folder."""

    def finish(self) -> None:
        """The rows are written as they come."""
