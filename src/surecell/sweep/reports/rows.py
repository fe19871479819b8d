"""A report as one tidy table: a row for each deal of each folder."""

import csv
from collections.abc import Iterable, Sequence
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

from surecell.base.harmless import harmless_line
from surecell.game.play import is_freecell
from surecell.game.settings import all_settings, settings_of
from surecell.sweep import table
from surecell.sweep.audit import Audit, Hearer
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
        ids, eases = any(each.listed for each in together), any(each.hardness for each in together)
        self.header = [*["id"] * ids, *table.HEADER, *["ease"] * eases]
        if all(each.listed for each in together):
            self.header.remove("deal")
        file.write(table.lines_of([["folder", *self.facts(together[0]), "finished", *self.header]]).encode())

    def facts(self, variant: Variant) -> dict[str, int | str]:
        all_in_sight = all(is_freecell(each.rules) for each in self.together)
        hidden = {} if all_in_sight else {"knows_face_down_cards": variant.has_hidden_cards}
        return {**settings_shown(variant, self.together), **hidden, "short": variant.short}

    def begin(self, folder: Folder) -> Hearer:
        # The name comes first and is always quoted, so it stays one field even where ; is the separator.
        facts = [str(each).lower() for each in (*self.facts(folder.variant).values(), folder.finished)]
        shared = table.lines_of([[inert_name(folder.path)]], ",", quoting=csv.QUOTE_ALL)
        shared += table.lines_of([facts], ",")

        # A column that only other folders have is read from an empty field, after the row's own.
        own = table.header_of(folder.variant)
        pick = itemgetter(*(own.index(name) if name in own else -1 for name in self.header))

        def add(variant: Variant, records: Iterable[Record]) -> None:
            rows = (pick([*table.row_of(variant, record), ""]) for record in records)
            lines = table.lines_of(rows).splitlines(keepends=True)
            self.file.write("".join(shared + line for line in lines).encode())

        return add

    def finish(self, audits: list[Audit]) -> None:
        """The rows are written as they come."""
