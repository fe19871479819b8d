"""A sweep's folder: what it is about, where each file is, and reading them."""

import json
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from surecell.base.errors import InputError
from surecell.base.files import PathLike, opened
from surecell.base.limits import Limits
from surecell.base.rereading import FREE_GROWTH, MOST_GROWTH, rereadable
from surecell.certificates.views import MEMBER
from surecell.certificates.writing import step_bytes
from surecell.checker.core.reading import LONGEST_LINE, UnreadableError
from surecell.game.dealing import is_plain_layout
from surecell.game.presets import PATIENCES, preset_named
from surecell.game.settings import narrowed, rules_from, settings_of, widened
from surecell.game.sources import PROGRAMS
from surecell.sweep.bank import Contents, Games, digest_of, games_file, games_in
from surecell.sweep.blocks import LARGEST_BLOCK, DamagedError, read_block
from surecell.sweep.deal_sets import BLOCK, DealSet, Sample
from surecell.sweep.records import Record, Variant, limit_fields

FORMAT = "surecell sweep"
VERSION = 4
MANIFEST, LOCK, EVIDENCE, GAMES = "sweep.json", "lock", "evidence", "games"
BLOCKS_TOGETHER = 1000  # Blocks to a subfolder.


@dataclass(frozen=True)
class Folder:
    path: Path
    variant: Variant
    deals: DealSet
    """All that any sweep into this folder has been asked about."""
    finished: bool
    """Every deal has a record, and the table is up to date."""
    sample: Sample | None = None
    """How the deals were drawn, if together they are one sample."""
    limits: Limits | None = None
    """Those of the latest sweep that added evidence. Version 1 does not say."""
    version: int = VERSION
    """That of the manifest as it was read, and so of the table."""

    def manifest(self) -> bytes:
        sample = self.sample
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "rules": settings_of(self.variant.rules),
            "layout": self.variant.layout,
            "short": self.variant.short,
            "limits": self.limits and limit_fields(self.limits),
            "sample": sample and {"of": sample.of.spans, "size": sample.size, "seed": sample.seed},
            "finished": self.finished,
            "deals": self.deals.spans,
        }
        if self.variant.hardness:
            fields["hardness"] = True
        if self.variant.contents:
            fields["games"] = self.variant.contents._asdict()
        return f"{json.dumps(fields)}\n".encode()

    def blocks_present(self) -> Iterator[int]:
        """The blocks that have a file, in order. It takes no time over those that a sweep never reached."""
        shelves = [path for path in (self.path / EVIDENCE).glob("*") if is_number(path.name)]
        for shelf in sorted(shelves, key=lambda path: int(path.name)):
            names = [path.stem for path in shelf.glob("*.block") if is_number(path.stem)]
            blocks = {int(shelf.name) * BLOCKS_TOGETHER + int(name) for name in names}
            yield from sorted(block for block in blocks if (self.path / block_name(block)).parent == shelf)

    def size_of(self, name: str) -> int | None:
        """None if the file is not there. Raises DamagedError for a pipe or a device, which may never end."""
        try:
            status = (self.path / name).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(f"{self.path / name}: {error.strerror or error}") from None
        if not stat.S_ISREG(status.st_mode):
            raise DamagedError(f"{name} is not an ordinary file")
        return status.st_size

    def at(self, block: int) -> "Folder":
        """The folder with the games of this block to hand, if they are listed. Raises DamagedError."""
        return replace(self, variant=self.variant.holding(self.games(block))) if self.variant.listed else self

    def games(self, block: int) -> Games:
        if (data := self.bytes_of(name := games_name(block))) is None:
            raise DamagedError(f"{name} is missing")
        try:
            return games_in(data, block, self.deals.count)
        except (ValueError, RecursionError) as error:
            raise DamagedError(f"{name}: {error}") from None

    def require_games(self) -> None:
        """Raises DamagedError unless the listed games are those that the manifest speaks of."""
        digest = digest_of(games_file(dict(self.games(block).values())) for block in self.deals.blocks())
        if self.variant.contents and digest != self.variant.contents.sha256:
            raise DamagedError(f"the files in {GAMES}/ have changed since they were swept")

    def bytes_of(self, name: str) -> bytes | None:
        """None if there is no such file. Raises DamagedError."""
        if (size := self.size_of(name)) is None:
            return None
        if size > LARGEST_BLOCK:
            raise DamagedError(f"{name} has over {LARGEST_BLOCK:,} bytes")
        with opened(self.path / name) as file:
            return file.read()

    def records(self, block: int) -> dict[int, Record]:
        """Empty if the block has no file. Raises DamagedError."""
        data = self.bytes_of(block_name(block))
        try:
            return {} if data is None else read_block(self.variant, block, data)
        except DamagedError as error:
            raise DamagedError(f"{block_name(block)}: {error}") from None

    @contextmanager
    def filed_certificate(self, record: Record) -> Iterator[BinaryIO]:
        """It is unpacked only as far as it is read. Raises DamagedError."""
        name = certificate_name(record.deal)
        if (size := self.size_of(name)) is None:
            raise DamagedError(f"{name} is missing")
        needed = step_bytes(self.variant.rules) * record.size
        if needed > FREE_GROWTH + MOST_GROWTH * size:
            raise DamagedError(f"{name} is too small for {record.size:,} positions")
        most = MEMBER.size * record.size  # A view takes more bytes than any step.
        try:
            with rereadable(self.path / name, most + LONGEST_LINE) as stream:
                yield stream
        except InputError as error:
            raise DamagedError(str(error)) from None
        except UnreadableError as error:
            raise DamagedError(f"{name} cannot be read: {error}") from None


def is_number(name: str) -> bool:
    return name.isascii() and name.removeprefix("-").isdecimal()


def block_name(block: int) -> str:
    return f"{EVIDENCE}/{block // BLOCKS_TOGETHER:04d}/{block % BLOCKS_TOGETHER:03d}.block"


def games_name(block: int) -> str:
    return f"{GAMES}/{block // BLOCKS_TOGETHER:04d}/{block % BLOCKS_TOGETHER:03d}.json"


def certificate_name(deal: int) -> str:
    return f"{EVIDENCE}/{deal // BLOCK // BLOCKS_TOGETHER:04d}/{deal}.cert.gz"


def deals_in(pairs: Any) -> DealSet:
    spans = [(first, last) for first, last in pairs]
    if not spans:
        raise ValueError("it lists no deals")
    if not all(type(first) is type(last) is int and first <= last for first, last in spans):
        raise ValueError("the deals must be pairs of a first and a last")
    return DealSet(spans)


def sample_in(fields: Any) -> Sample:
    if not type(fields["size"]) is type(fields["seed"]) is int:
        raise ValueError("a sample's size and seed must be whole numbers")
    return Sample(deals_in(fields["of"]), fields["size"], fields["seed"])


def variant_in(fields: Any) -> Variant:
    """A setting that is always stated may not be left out, as its default could be another game's."""
    rules = rules_from(stated := fields["rules"])
    if stated.keys() != settings_of(rules).keys():
        rules = widened(rules)
    if stated.keys() != settings_of(rules).keys():
        raise ValueError(f"the rules must be {', '.join(settings_of(rules_from(stated)))}")
    layout = preset_named(fields["layout"])
    layout, sorts = (
        "freecell" if is_plain_layout(layout) and layout not in PATIENCES else layout,
        (fields["short"], fields["hardness"]),
    )
    if "games" not in fields:
        return Variant(Variant(rules, layout).game(1).rules, layout, *sorts)
    contents = Contents(**fields["games"])
    if fields["deals"] != [[1, contents.size]] or contents.source not in (None, *PROGRAMS):
        raise ValueError("its deals are not its games, or they are an unknown program's")
    return Variant(narrowed(rules), layout, *sorts, True, contents)


def read_folder(path: PathLike) -> Folder:
    manifest = Path(path) / MANIFEST
    try:
        if not stat.S_ISREG(manifest.stat().st_mode):
            raise ValueError("it is not an ordinary file")
        fields = json.loads(manifest.read_bytes())
        if fields["format"] != FORMAT:
            raise ValueError(f"its format is not '{FORMAT}'")
        if (version := fields["version"]) not in range(1, VERSION + 1):
            raise ValueError(f"this Surecell reads versions 1 to {VERSION}, not {version!r}")
        if version == 1:
            fields |= {"short": False, "limits": None, "sample": None}
        fields.setdefault("hardness", False)
        for flag in ("finished", "short", "hardness"):
            if not isinstance(fields[flag], bool):
                raise ValueError(f"'{flag}' must be true or false")
        return Folder(
            Path(path),
            variant_in(fields),
            deals_in(fields["deals"]),
            fields["finished"],
            None if fields["sample"] is None else sample_in(fields["sample"]),
            None if fields["limits"] is None else Limits(**fields["limits"]),
            version,
        )
    except (FileNotFoundError, NotADirectoryError):
        cause = f"not a sweep's folder, as it has no {MANIFEST}" if Path(path).exists() else "no such folder"
        raise InputError(f"{os.fspath(path)}: {cause}") from None
    except OSError as error:
        raise InputError(f"{manifest}: {error.strerror or error}") from None
    except KeyError as error:
        raise InputError(f"{manifest}: {error} is missing") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{manifest}: cannot be used: {error}") from None


def read_folders(paths: Iterable[PathLike]) -> list[Folder]:
    if isinstance(paths, str | os.PathLike):
        raise TypeError("give a list of folders, not one folder")
    return [read_folder(path) for path in paths]


@contextmanager
def locked(path: PathLike, *, to_write: bool) -> Iterator[None]:
    """Keep out all others, or only writers. The system lets go of the lock however the process ends."""
    import portalocker
    from portalocker import LockFlags

    lock = Path(path) / LOCK
    # Path.is_file would raise for a name that is too long; reading the folder says what is wrong with it.
    if not to_write and not os.path.isfile(lock):  # noqa: PTH113
        yield  # A copy may have no lock, and may be read-only.
        return
    try:
        file = lock.open("ab" if to_write else "rb")
    except OSError as error:
        raise InputError(f"{lock}: {error.strerror or error}") from None
    with file:
        try:
            portalocker.lock(
                file, (LockFlags.EXCLUSIVE if to_write else LockFlags.SHARED) | LockFlags.NON_BLOCKING
            )
        except portalocker.AlreadyLocked:
            raise InputError(f"{os.fspath(path)}: in use by a sweep or an audit that is running") from None
        except portalocker.LockException as error:
            raise InputError(f"{lock}: cannot lock it: {error}") from None
        yield
