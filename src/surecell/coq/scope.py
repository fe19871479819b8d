"""Coq knows FreeCell's rulebook alone."""

from contextlib import suppress
from typing import BinaryIO

from surecell.checker.core.reading import UnreadableError
from surecell.game.variants import freecell_rules
from surecell.judging import checking


def require_covered(stream: BinaryIO, work: str) -> None:
    """Refuse a patience's file by its header, before any long check. The stream is left where it was."""
    begin = stream.tell()
    with suppress(UnreadableError):  # It may be in another notation. If not, its reader will say so.
        freecell_rules(checking.rules_in(checking.header_of(stream)), work)
    stream.seek(begin)
