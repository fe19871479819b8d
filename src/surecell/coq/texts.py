"""A valid certificate in the text form, which is the one that Coq's side reads."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from surecell.base.limits import Progress
from surecell.certificates.writing import text_form
from surecell.checker.core.forms import BINARY, read_header
from surecell.checker.core.reading import Lines
from surecell.coq.klondike import is_klondike
from surecell.game.games import Game
from surecell.game.settings import header_lines
from surecell.judging import checking, evidence

VIEWS = "surecell view-certificate 1"
HEADER_LINES = 3  # That one, the rules and the start.


def text_of(stream: BinaryIO, game: Game, plain: bool, progress: Progress | None) -> Iterator[str]:
    """A part at a time, with every setting stated. `game` is the one that the file is about."""
    if is_klondike(game.rules):
        yield from (f"{line}\n" for line in (VIEWS, *header_lines(game.rules, game.start, None)))
        yield from (f"{line}\n" for line in view_lines(stream))
    else:
        yield from map(bytes.decode, text_form(stream, checking.engine_for(plain, progress), "verifying"))


def view_lines(stream: BinaryIO) -> Iterator[str]:
    """A line for each member of a certificate of views."""
    if checking.header_of(stream).form.startswith(BINARY):
        lines = (
            line for part in evidence.as_text(stream.read(), None) for line in part.decode().splitlines()
        )
        yield from islice(lines, HEADER_LINES, None)
    else:
        read_header(text := Lines(stream))
        yield from iter(text.next, "")
