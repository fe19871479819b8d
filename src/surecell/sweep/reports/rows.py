"""A report as one tidy table: a row for each deal of each folder."""

import csv
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from surecell.base.harmless import harmless_line
from surecell.game.play import is_freecell
from surecell.game.settings import all_settings, settings_of
from surecell.sweep import table
from surecell.sweep.audit import Audit
from surecell.sweep.folder import Folder
from surecell.sweep.records import Record, Variant


def settings_shown(variant: Variant, together: Sequence[Variant]) -> dict[str, int | str]:
    """Every sweep of a report shows each setting that any of them states."""
    stated = {key for each in together for key in settings_of(each.rules)}
    return {"layout": variant.layout} | {
        key: value for key, value in all_settings(variant.rules).items() if key in stated
    }


def inert_name(path: Path) -> str:
    """The same path, spelled so that no spreadsheet takes it for a formula and no command for a flag."""
    name = harmless_line(str(path))
    return name if name[0].isalnum() or name[0] in "./_" else f"./{name}"


class Rows:
    def __init__(self, file: BinaryIO, together: Sequence[Variant]) -> None:
        self.file, self.together = file, together
        file.write(table.lines_of([["folder", *self.facts(together[0]), "finished", *table.HEADER]]).encode())

    def facts(self, variant: Variant) -> dict[str, int | str]:
        all_in_sight = all(is_freecell(each.rules) for each in self.together)
        hidden = {} if all_in_sight else {"knows_face_down_cards": variant.has_hidden_cards}
        return {**settings_shown(variant, self.together), **hidden, "short": variant.short}

    def begin(self, folder: Folder) -> Callable[[Iterable[Record]], None]:
        # The name comes first and is always quoted, so it stays one field even where ; is the separator.
        facts = [str(each).lower() for each in (*self.facts(folder.variant).values(), folder.finished)]
        shared = table.lines_of([[inert_name(folder.path)]], ",", quoting=csv.QUOTE_ALL)
        shared += table.lines_of([facts], ",")

        def add(records: Iterable[Record]) -> None:
            lines = table.lines_of(map(table.row_of, records)).splitlines(keepends=True)
            self.file.write("".join(shared + line for line in lines).encode())

        return add

    def finish(self, audits: list[Audit]) -> None:
        """The rows are written as they come."""
