"""The one way to colour a terminal or move its cursor."""

import sys
from collections.abc import Iterable
from typing import IO, Any, cast

from rich.console import Console
from rich.segment import Segment

from surecell.base.harmless import Styled, harmless


class StyledStream:
    def __init__(self, stream: IO[str]) -> None:
        self.stream, self.flush, self.isatty = stream, stream.flush, stream.isatty
        self.encoding = getattr(stream, "real_encoding", None) or getattr(stream, "encoding", None)

    def write(self, text: str) -> int:
        return self.stream.write(Styled(text))


class HarmlessConsole(Console):
    """Rich's own escape sequences reach the terminal, and none in the text that it draws."""

    def __init__(self, *, stderr: bool = False, **settings: Any) -> None:
        super().__init__(file=cast(IO[str], StyledStream(sys.stderr if stderr else sys.stdout)), **settings)

    def render(self, *arguments: Any, **settings: Any) -> Iterable[Segment]:
        for segment in super().render(*arguments, **settings):
            yield segment if segment.control else segment._replace(text=harmless(segment.text))

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1, which is a verdict.
