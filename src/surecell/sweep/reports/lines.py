"""A report as JSON lines: each game with its start, its verdict and its moves, for a program to deal from."""

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

from surecell.game.settings import settings_of
from surecell.judging.bare import solution_from
from surecell.judging.json_moves import move_fields
from surecell.sweep.audit import Audit, Hearer
from surecell.sweep.folder import Folder
from surecell.sweep.rechecking import form_rules
from surecell.sweep.records import SOLVED, VERDICTS, Record, Variant


class Lines:
    def __init__(self, file: BinaryIO, together: list[Variant]) -> None:
        self.file, self.names_folders = file, len(together) > 1

    def begin(self, folder: Folder) -> Hearer:
        shared: dict[str, Any] = {"rules": settings_of(folder.variant.rules)}
        if folder.variant.has_hidden_cards:
            shared["knows_face_down_cards"] = True
        if self.names_folders:
            shared["folder"] = str(folder.path)

        def add(variant: Variant, records: Iterable[Record]) -> None:
            for record in records:
                self.file.write(f"{json.dumps(fields_of(variant, record) | shared)}\n".encode())

        return add

    def finish(self, audits: list[Audit]) -> None:
        """The lines are written as they come."""


def fields_of(variant: Variant, record: Record) -> dict[str, Any]:
    game, moves = variant.game(record.deal), None
    if record.kind == SOLVED:
        moves = move_fields(solution_from(game, record.evidence, form_rules(game.rules, record)))
    fields = {
        "id": str(variant.name(record.deal)),
        "start": str(game.start),
        "verdict": VERDICTS[record.kind],
    }
    return fields | ({"ease": record.ease} if variant.hardness else {}) | {"moves": moves}
