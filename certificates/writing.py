"""A certificate's bytes, in either form. docs/formats.md defines both."""

import io
import zlib
from collections.abc import Iterable, Iterator, Set

from surecell.checker import reading, verdict
from surecell.checker.rules import new_piles
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.lines import header_lines
from surecell.spec.rules import Position, Rules

VERSION = 1


def blind_words(blind: Set[CardClass]) -> str:
    return "all" if blind == ALL_CLASSES else " ".join(map(str, sorted(blind))) or "none"


def binary_form(
    rules: Rules, start: Position, deal: int | None, blind: Set[CardClass], steps: bytes
) -> bytes:
    """The certificate whose members are the start and one for each little-endian 16-bit step."""
    *game, start_line = header_lines(rules, start, deal)
    lines = [f"{reading.BINARY} {VERSION}", *game, f"blind {blind_words(blind)}", start_line]
    header = encoded([*lines, f"positions {len(steps) // 2 + 1}"])
    return b"".join([header, steps, zlib.crc32(steps, zlib.crc32(header)).to_bytes(4, "little")])


def text_form(binary: bytes, engine: verdict.Engine = verdict.PLAIN) -> Iterator[bytes]:
    """The text form of a certificate that `binary_form` wrote, a part at a time."""
    stream = io.BytesIO(binary)
    lines, piles = reading.Lines(stream), new_piles()
    header = reading.read_header(lines)
    yield unnumbered(binary[: stream.tell()].replace(reading.BINARY.encode(), reading.TEXT.encode(), 1))
    start = reading.read_position(lines, header.start, header.rules, piles)
    members, size = verdict.read_members(lines, header, piles, start, engine), len(start)
    for first in range(0, len(members), 1024 * size):
        engine.pulse("writing", first // size, len(members) // size)
        rows = range(first, min(first + 1024 * size, len(members)), size)
        part = (reading.position_line(header.rules, piles, members[at : at + size]) for at in rows)
        yield unnumbered(encoded(part))


def unnumbered(lines: bytes) -> bytes:
    """Less each `-` for an empty cell. No move names a cell in the text form, so it lists only cards."""
    return lines.replace(b"- ", b"")


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
