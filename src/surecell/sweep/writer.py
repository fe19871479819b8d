"""Writing a sweep's folder. Every file is replaced whole, in an order that leaves it sound at any moment."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from surecell.base.errors import InputError
from surecell.base.files import PathLike, explaining_writes, writing
from surecell.base.limits import Limits, Progress
from surecell.sweep import table
from surecell.sweep.asking import Asked, all_of
from surecell.sweep.bank import Bank, empty_bank
from surecell.sweep.blocks import DamagedError
from surecell.sweep.deal_sets import DealSet
from surecell.sweep.folder import (
    EVIDENCE,
    GAMES,
    LOCK,
    MANIFEST,
    VERSION,
    Folder,
    block_name,
    certificate_name,
    games_name,
    locked,
    read_folder,
)
from surecell.sweep.records import FILED, Record, Variant

SCRATCH = ".*.????????.part"  # What `writing` leaves if its process is killed.


class FolderWriter:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def write(self, name: str, data: bytes) -> None:
        path = self.folder.path / name
        with explaining_writes(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with writing(path) as file:
            file.write(data)

    def declare(self, folder: Folder) -> None:
        """Only ever in today's version, which may hold parts of the older ones."""
        self.write(MANIFEST, folder.manifest())
        self.folder = replace(folder, version=VERSION)

    def unfinish(self) -> None:
        if self.folder.finished:
            self.declare(replace(self.folder, finished=False))

    def known(self, block: int) -> dict[int, Record]:
        """What need not be swept again. A damaged file is set aside, so that its deals are."""
        try:
            records = self.folder.records(block)
        except DamagedError as error:
            self.unfinish()
            path = self.folder.path / block_name(block)
            with explaining_writes(path):
                path.replace(path.with_suffix(".damaged"))
            logging.getLogger("surecell").warning("%s/%s. It is set aside.", self.folder.path, error)
            return {}
        return {
            deal: record
            for deal, record in records.items()
            if record.kind != FILED or (self.folder.path / certificate_name(deal)).is_file()
        }

    def keep(self, parts: Mapping[int, bytes], certificates: Mapping[int, bytes], limits: Limits) -> None:
        """Add a part to each of some blocks, after the filed certificates that they speak of."""
        if self.folder.finished or self.folder.limits != limits:
            self.declare(replace(self.folder, finished=False, limits=limits))
        for deal, data in certificates.items():
            self.write(certificate_name(deal), data)
        for block, part in parts.items():
            self.write(block_name(block), (self.folder.bytes_of(block_name(block)) or b"") + part)

    def shelve(self, bank: Bank) -> None:
        """Write the files of games that are not yet as they should be."""
        for block, data in enumerate(bank.files()):
            name = games_name(block)
            if not (path := self.folder.path / name).is_file() or path.read_bytes() != data:
                self.write(name, data)

    def with_games(self, bank: Bank, variant: Variant, limits: Limits, stack: ExitStack) -> Asked:
        """Add a bank's games to the folder's. Returns them by their numbers there."""
        old, contents = self.folder, bank.contents()
        if old.variant.contents == contents or not old.deals.count:
            if not old.deals.count:
                self.declare(
                    Folder(old.path, replace(variant, contents=contents), all_of(bank), False, None, limits)
                )
            self.shelve(bank)
            return Asked(all_of(bank), None, bank)
        kept = stack.enter_context(empty_bank(bank.source if bank.source == old.variant.source else None))
        try:
            old.require_games()
            kept.take(map(old.games, old.deals.blocks()))
            kept.take(bank.blocks())
        except DamagedError as error:
            raise InputError(
                f"{old.path}: {error}; sweeping just the same games as before mends that"
            ) from None
        except InputError as error:
            raise InputError(
                f"{old.path}: {error} in this folder; give another id, or another folder"
            ) from None
        if kept.size > old.deals.count:
            self.shelve(kept)  # First, as files may have more games than the manifest counts, but no fewer.
            kept.hide_cards = bank.hide_cards or old.variant.has_hidden_cards
            grown = replace(variant, contents=kept.contents())
            self.declare(Folder(old.path, grown, all_of(kept), False, None, limits))
        return Asked(kept.numbers_of(bank), None, kept)

    def finish(self, progress: Progress) -> None:
        """Write the table of all that the folder holds."""
        if self.folder.version != VERSION:
            self.unfinish()  # No audit may meet the new table under the old manifest.
        rows, deals = 0, self.folder.deals
        with writing(self.folder.path / table.NAME) as file:
            file.write(table.lines_of([table.header_of(self.folder.variant)]).encode())
            for block in self.folder.blocks_present():
                known = self.known(block)
                variant = self.folder.at(block).variant if deals.in_block(block) else self.folder.variant
                some = [table.row_of(variant, known[deal]) for deal in deals.in_block(block) if deal in known]
                file.write(table.lines_of(some).encode())
                rows += len(some)
                progress("writing the table", rows, deals.count)
        self.declare(replace(self.folder, finished=rows == deals.count))


@contextmanager
def writing_folder(
    name: PathLike, variant: Variant, asked: Asked, limits: Limits
) -> Iterator[tuple[FolderWriter, Asked]]:
    """Make a folder or take one up again, and hold it against other sweeps. It numbers any listed games."""
    path = Path(name)
    with explaining_writes(name):
        if not os.fspath(name) or (path.exists() and not path.is_dir()):
            raise InputError(f"{os.fspath(name) or repr('')}: cannot write there, as it is not a folder")
        path.mkdir(parents=True, exist_ok=True)
        is_empty = all(entry.name == LOCK or entry.match(f".{MANIFEST}.*.part") for entry in path.iterdir())
        if not is_empty and not (path / MANIFEST).exists():
            raise InputError(f"{path}: not empty and not a sweep's folder, as it has no {MANIFEST}")
    with locked(path, to_write=True), ExitStack() as stack:
        old = read_folder(path) if (path / MANIFEST).exists() else Folder(path, variant, DealSet([]), False)
        if (old.variant.rules, old.variant.layout) != (variant.rules, variant.layout):
            advice = f"; to resume it, give {flags}" if (flags := old.variant.flags()) else ""
            raise InputError(f"{path}: this folder holds a sweep of {old.variant}, not of {variant}{advice}")
        if old.variant.listed != variant.listed:
            held = "games that go by ids" if old.variant.listed else "deals by Surecell's own numbers"
            raise InputError(f"{path}: this folder holds {held}, and these are not such; give another folder")
        if old.variant.hardness != variant.hardness:
            made = "with" if old.variant.hardness else "without"
            raise InputError(f"{path}: this folder was swept {made} --hardness, so resume it {made}")
        if old.variant != variant:
            made = "with" if old.variant.short else "without"
            raise InputError(f"{path}: this folder was swept {made} --short, and lengths are not mixed")
        with explaining_writes(path):
            for scratch in [
                *path.glob(SCRATCH),
                *path.glob(f"{EVIDENCE}/*/{SCRATCH}"),
                *path.glob(f"{GAMES}/*/{SCRATCH}"),
            ]:
                scratch.unlink()
        writer, together = FolderWriter(old), DealSet([*old.deals.spans, *asked.deals.spans])
        if asked.bank:
            asked = writer.with_games(asked.bank, variant, limits, stack)
        elif together.count > old.deals.count:
            drawn = asked.sample if together.count == asked.deals.count else None
            writer.declare(Folder(path, variant, together, False, drawn, limits))
        yield writer, asked
