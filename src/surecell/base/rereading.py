"""Files that are read more than once, as certificates are, even if they are pipes or packed with gzip."""

import gzip
import io
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, BinaryIO, cast

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of, opened

LARGEST_COPY = 2 << 30  # Twice the largest binary certificate.
GZIP_MARK = b"\x1f\x8b"
# Deal 11982's certificate packs 3.5-fold, and 35-fold as text. A forged one reaches 1,000-fold.
MOST_GROWTH, FREE_GROWTH = 100, 1 << 20
MOST_LINES = 2  # For each packed byte. That text has a fifth of a line.
AT_ONCE = 1 << 16


class Copied(io.RawIOBase):
    """A stream that cannot seek, kept in a scratch file as far as it has been read.

    So a reader that refuses the first line has cost no more than that line.
    """

    def __init__(self, more: Callable[[], bytes], copy: IO[bytes], name: str, largest: int) -> None:
        self.more, self.copy, self.name, self.largest = more, copy, name, largest
        self.at = self.size = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def copy_past(self, offset: int) -> None:
        while self.size <= offset and (part := self.more()):
            self.copy.seek(self.size)
            self.size += self.copy.write(part)
            if self.size > self.largest:
                raise InputError(
                    f"{self.name}: at most {self.largest:,} bytes are taken from a pipe or a packed file"
                )

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            self.copy_past(self.largest)
        self.at = offset + (0, self.at, self.size)[whence]
        return self.at

    def readinto(self, buffer: Any) -> int:
        self.copy_past(self.at)
        self.copy.seek(self.at)
        part = self.copy.read(len(buffer))
        buffer[: len(part)] = part
        self.at += len(part)
        return len(part)


class Unpacked(io.BufferedReader):
    """A gzip file's contents. Whoever holds them in memory must mind that they may be far larger than it."""


def unpacking(packed: BinaryIO, name: str) -> Callable[[], bytes]:
    """A function that gives the next part of a gzip file's contents, which may not outgrow the file."""
    begin, file = packed.tell(), gzip.GzipFile(fileobj=packed, mode="rb")
    lines = 0

    def more() -> bytes:
        nonlocal lines
        try:
            part = file.read(AT_ONCE)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{name}: this gzip file is damaged or cut short") from None
        if file.tell() > FREE_GROWTH + MOST_GROWTH * (packed.tell() - begin):
            raise InputError(
                f"{name}: it unpacks to over {MOST_GROWTH} times its size; if you trust it, gunzip it first"
            )
        lines += part.count(b"\n")
        if lines > FREE_GROWTH + MOST_LINES * (packed.tell() - begin):
            raise InputError(f"{name}: it has too many lines for its size; if you trust it, gunzip it first")
        return part

    return more


@contextmanager
def rereadable(source: Source, largest: int = LARGEST_COPY) -> Iterator[BinaryIO]:
    """The source as a stream in which one can seek, unpacked if it is a gzip file.

    Reading raises InputError past `largest` bytes of a pipe or of a packed file's contents.
    """
    name = name_of(source)
    with opened(source) as given, ExitStack() as scratch:

        def copied(more: Callable[[], bytes], kind: type[io.BufferedReader] = io.BufferedReader) -> BinaryIO:
            copy = scratch.enter_context(tempfile.SpooledTemporaryFile(FREE_GROWTH))
            return cast(BinaryIO, kind(Copied(more, copy, name, largest), AT_ONCE))

        stream = given if given.seekable() else copied(lambda: given.read(AT_ONCE))
        begin, mark = stream.tell(), stream.read(len(GZIP_MARK))
        stream.seek(begin)
        yield copied(unpacking(stream, name), Unpacked) if mark == GZIP_MARK else stream
