"""Standard output and standard error: nothing harmful passes, and no failed write goes unseen."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import IO, Any, TextIO, cast

from surecell.base.errors import InputError
from surecell.base.harmless import Styled, harmless


class Checked:
    """A stream, or None for a closed one. A failed write is an InputError, as it is for any other file."""

    def __init__(self, stream: IO[Any] | None, name: str) -> None:
        self.stream, self.name = stream, name

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(f"cannot write to {self.name}: {error.strerror or error}") from None

    def write(self, data: Any) -> int:
        with self.explaining():
            if self.stream is not None:
                self.stream.write(data)
            elif data:
                raise OSError("it is closed")
        return len(data)

    def flush(self) -> None:
        with self.explaining():
            if self.stream is not None:
                self.stream.flush()

    def isatty(self) -> bool:
        return self.stream is not None and self.stream.isatty()


class CheckedText(Checked):
    # Click would go round a stream that owned to ASCII. What the real one cannot carry is spelled out.
    encoding = "utf-8"

    @property
    def real_encoding(self) -> str:
        return getattr(self.stream, "encoding", None) or self.encoding

    @property
    def buffer(self) -> Checked:
        return Checked(getattr(self.stream, "buffer", None), self.name)

    def write(self, data: str) -> int:
        text = data if isinstance(data, Styled) else harmless(data)
        super().write(text.encode(self.real_encoding, "backslashreplace").decode(self.real_encoding))
        return len(data)

    def writelines(self, lines: Iterator[str]) -> None:
        for line in lines:
            self.write(line)


@contextmanager
def checked_streams() -> Iterator[None]:
    """Whoever closes standard error wants no remarks, but a result must go somewhere."""
    out = CheckedText(sys.stdout, "standard output")
    err = CheckedText(sys.stderr or io.StringIO(), "standard error")
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
        yield
