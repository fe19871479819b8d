"""Both forms of a certificate of views, from its members as the binary one has them: docs/klondike.md."""

import struct
import zlib
from collections.abc import Iterator

from surecell.certificates.writing import encoded
from surecell.game.settings import header_lines
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.views import talon

BINARY_VIEWS = "surecell binary-view-certificate"
MEMBER = struct.Struct("<QI")
LINES_AT_ONCE = 1024


def binary_form(rules: PatienceRules, start: PatiencePosition, members: bytes) -> bytes:
    lines = [f"{BINARY_VIEWS} 1", *header_lines(rules, start, None)]
    header = encoded([*lines, f"members {len(members) // MEMBER.size}"])
    return b"".join([header, members, zlib.crc32(members, zlib.crc32(header)).to_bytes(4, "little")])


def text_form(rules: PatienceRules, start: PatiencePosition, members: bytes) -> Iterator[bytes]:
    """A part at a time."""
    yield encoded(["surecell view-certificate 1", *header_lines(rules, start, None)])
    places, size = range(len(talon(start))), LINES_AT_ONCE * MEMBER.size

    def line_of(key: int, marks: int) -> str:
        heights = [key >> 45 + 4 * suit & 15 for suit in range(4)]
        home = "-" if heights == [15] * 4 else " ".join(map(str, heights))
        dealt = " ".join(str(key >> 3 * column & 7) for column in range(rules.columns))
        signs = "".join(("ox" if key >> 21 + place & 1 else ".?")[marks >> place & 1] for place in places)
        return f"{home} ; {dealt} ; {signs}".rstrip() + (f" ; {marks >> 24}" if marks >> 24 else "")

    for first in range(0, len(members), size):
        yield encoded(line_of(*member) for member in MEMBER.iter_unpack(members[first : first + size]))
