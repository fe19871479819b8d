"""A sweep's folder: what it is about, where each file is, and reading them."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from surecell.base.errors import InputError
from surecell.base.files import PathLike
from surecell.checker.reading import LONGEST_LINE
from surecell.spec.lines import settings_of
from surecell.spec.rules import STANDARD, Rules
from surecell.sweep.blocks import DamagedError, read_block
from surecell.sweep.deal_sets import BLOCK, DealSet
from surecell.sweep.records import Record, Variant, variant_of

FORMAT, VERSION = "surecell sweep", 1
MANIFEST, LOCK, EVIDENCE = "sweep.json", "lock", "evidence"
BLOCKS_TOGETHER = 1000  # Blocks to a subfolder.


@dataclass(frozen=True)
class Folder:
    path: Path
    variant: Variant
    deals: DealSet
    """All that any sweep into this folder has been asked about."""
    finished: bool
    """Every deal has a record, and the table is up to date."""

    def manifest(self) -> bytes:
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "rules": settings_of(self.variant.rules),
            "layout": self.variant.layout,
            "finished": self.finished,
            "deals": self.deals.spans,
        }
        return f"{json.dumps(fields)}\n".encode()

    def blocks_present(self) -> Iterator[int]:
        """The blocks that have a file, in order. It takes no time over those that a sweep never reached."""
        shelves = [path for path in (self.path / EVIDENCE).glob("*") if is_number(path.name)]
        for shelf in sorted(shelves, key=lambda path: int(path.name)):
            names = [path.stem for path in shelf.glob("*.block") if is_number(path.stem)]
            blocks = {int(shelf.name) * BLOCKS_TOGETHER + int(name) for name in names}
            yield from sorted(block for block in blocks if (self.path / block_name(block)).parent == shelf)

    def read(self, name: str) -> bytes | None:
        """A file's bytes, or None if it is not there."""
        try:
            return (self.path / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(f"{self.path / name}: {error.strerror or error}") from None

    def records(self, block: int) -> dict[int, Record]:
        """Empty if the block has no file. Raises DamagedError."""
        data = self.read(block_name(block))
        try:
            return {} if data is None else read_block(self.variant, block, data)
        except DamagedError as error:
            raise DamagedError(f"{block_name(block)}: {error}") from None

    def filed_certificate(self, record: Record) -> bytes:
        """Raises DamagedError."""
        name = certificate_name(record.deal)
        data, stream = self.read(name), zlib.decompressobj(16 + zlib.MAX_WBITS)
        if data is None:
            raise DamagedError(f"{name} is missing")
        try:
            certificate = stream.decompress(data, 2 * record.size + LONGEST_LINE)
        except zlib.error:
            raise DamagedError(f"{name} is damaged") from None
        if not stream.eof or stream.unused_data:
            raise DamagedError(f"{name} is cut short, or too long for {record.size:,} positions")
        return certificate


def is_number(name: str) -> bool:
    return name.isascii() and name.removeprefix("-").isdecimal()


def block_name(block: int) -> str:
    return f"{EVIDENCE}/{block // BLOCKS_TOGETHER:04d}/{block % BLOCKS_TOGETHER:03d}.block"


def certificate_name(deal: int) -> str:
    return f"{EVIDENCE}/{deal // BLOCK // BLOCKS_TOGETHER:04d}/{deal}.cert.gz"


def read_folder(path: PathLike) -> Folder:
    manifest = Path(path) / MANIFEST
    try:
        fields = json.loads(manifest.read_bytes())
        if fields["format"] != FORMAT:
            raise ValueError(f"its format is not '{FORMAT}'")
        if fields["version"] != VERSION:
            raise ValueError(f"this Surecell reads version {VERSION}, not {fields['version']!r}")
        if fields["rules"].keys() != settings_of(STANDARD).keys():
            raise ValueError(f"the rules must be {', '.join(settings_of(STANDARD))}")
        rules = Rules(**{key.replace("-", "_"): value for key, value in fields["rules"].items()})
        spans = [(first, last) for first, last in fields["deals"]]
        if not spans:
            raise ValueError("it lists no deals")
        if not all(type(first) is type(last) is int and first <= last for first, last in spans):
            raise ValueError("the deals must be pairs of a first and a last")
        if not isinstance(fields["finished"], bool):
            raise ValueError("'finished' must be true or false")
        return Folder(Path(path), variant_of(rules, fields["layout"]), DealSet(spans), fields["finished"])
    except (FileNotFoundError, NotADirectoryError):
        cause = f"not a sweep's folder, as it has no {MANIFEST}" if Path(path).exists() else "no such folder"
        raise InputError(f"{os.fspath(path)}: {cause}") from None
    except OSError as error:
        raise InputError(f"{manifest}: {error.strerror or error}") from None
    except KeyError as error:
        raise InputError(f"{manifest}: {error} is missing") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{manifest}: cannot be used: {error}") from None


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
