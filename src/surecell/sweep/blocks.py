"""A block file's bytes: one or more parts end to end, each with the records of some deals."""

import math
import struct
import zlib
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise

from surecell.base.rereading import MOST_GROWTH
from surecell.certificates.views import MEMBER
from surecell.certificates.writing import step_bytes
from surecell.checker.core.reading import MOST_MEMBERS, MOST_MOVES
from surecell.checker.freecell.batches import FORCED
from surecell.game.play import AnyRules, is_freecell
from surecell.game.settings import in_words, settings_of, widened
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.records import (
    CLOSED,
    FILED,
    KNOWN_FACTS,
    MOST_VIEWS,
    SOLVED,
    UNKNOWN,
    VIEWS,
    Record,
    Variant,
    most_closed,
    read_note,
)

MAGIC = b"SCP4"  # A folder that a sweep has taken up again may hold older parts too.
# An index has all the deals, then their kinds, sizes, microseconds and, from version 2, positions searched.
INDEXES = {b"SCP1": "qBIQ", b"SCP2": "qBIQQ", b"SCP3": "qBIQQ", MAGIC: "qBIQQ"}
HEAD = struct.Struct("<4sIII")  # The magic, the number of deals, and the bytes of index and of evidence.
LARGEST = {UNKNOWN: 1 << 16, SOLVED: MOST_MOVES, FILED: MOST_MEMBERS, VIEWS: MOST_VIEWS}

# A file's evidence may outgrow the file only as real evidence does. Notes are short, but nearly all alike.
FREE, FREE_EACH = 1 << 16, 256
LARGEST_BLOCK = 64 << 20  # Packed or not. A block of the largest CLOSED records has 40 million bytes.


class DamagedError(Exception):
    """A file in a sweep's folder is not as it was written. The message says how."""


def index_format(magic: bytes, count: int, hardness: bool) -> str:
    """Like beside like compresses best."""
    return "<" + "".join(f"{count}{code}" for code in INDEXES[magic] + "d" * hardness)


def rules_of_part(variant: Variant, magic: bytes) -> AnyRules:
    """Version 3 has a patience's forms, even for rules that are plain FreeCell's."""
    return widened(variant.rules) if magic == b"SCP3" else variant.rules


def checksum(variant: Variant, part: bytes) -> bytes:
    """It covers the rules too, so that a sweep never resumes from a file that was made for others."""
    settings = settings_of(rules_of_part(variant, part[:4]))
    rules = [in_words(settings)] if part.startswith(MAGIC) else map(str, settings.values())
    words = [*rules, variant.layout, *["short"] * variant.short]
    words += ["hardness"] * variant.hardness + ["listed"] * variant.listed
    return zlib.crc32(part, zlib.crc32(" ".join(words).encode())).to_bytes(4, "little")


def write_part(variant: Variant, records: Sequence[Record]) -> bytes:
    deals, kinds, sizes, times, pieces, searched, eases = zip(*records, strict=True)
    form, shares = index_format(MAGIC, len(deals), variant.hardness), eases if variant.hardness else ()
    known = (math.nan if ease is None else ease for ease in shares)
    fields = struct.pack(form, *deals, *kinds, *sizes, *times, *searched, *known)
    index, plain = zlib.compress(fields, 1), b"".join(pieces)
    evidence = zlib.compress(plain, 1)
    if len(plain) > FREE_EACH * len(deals) + MOST_GROWTH * len(evidence):  # It would be taken for a forgery.
        evidence = zlib.compress(plain, 0)
    part = HEAD.pack(MAGIC, len(deals), len(index), len(evidence)) + index + evidence
    return part + checksum(variant, part)


def read_block(variant: Variant, block: int, data: bytes) -> dict[int, Record]:
    """Each deal's record. A later part overrules an earlier one, as when an unknown deal was retried."""
    records, at = dict[int, Record](), 0
    room = min(FREE + MOST_GROWTH * len(data), LARGEST_BLOCK)
    while at < len(data) or not at:
        if len(data) - at < HEAD.size or data[at : at + 4] not in INDEXES:
            raise DamagedError(f"byte {at}: no part begins here")
        magic, count, index_size, evidence_size = HEAD.unpack_from(data, at)
        index, evidence, end = accumulate([at + HEAD.size, index_size, evidence_size])
        if data[end : end + 4] != checksum(variant, data[at:end]):
            raise DamagedError(f"byte {at}: the part is damaged, cut short or made for other rules")
        room += FREE_EACH * count
        try:
            part = read_part(variant, magic, count, data[index:evidence], data[evidence:end], room)
        except (ValueError, zlib.error) as error:
            raise DamagedError(f"byte {at}: {error}") from None
        for record in part:
            if record.deal // BLOCK != block:
                raise DamagedError(f"byte {at}: deal {record.deal} belongs in another file")
            records[record.deal] = record
            room -= len(record.evidence)
        at = end + 4
    return records


def read_part(
    variant: Variant, magic: bytes, count: int, index: bytes, evidence: bytes, room: int
) -> list[Record]:
    """Nothing is inflated unless the evidence would fit in `room` bytes."""
    if not 1 <= count <= BLOCK:
        raise ValueError(f"a part has 1 to {BLOCK} deals, not {count}")
    rules, form = rules_of_part(variant, magic), index_format(magic, count, variant.hardness)
    fields = struct.unpack(form, inflated(index, struct.calcsize(form)))
    deals, kinds, sizes, times, *others = (fields[at : at + count] for at in range(0, len(fields), count))
    if variant.hardness:
        if any(ease < 0 or ease > 1 for ease in others[-1]):
            raise ValueError("an ease is a share, from 0 to 1")
        others[-1] = tuple(None if math.isnan(ease) else ease for ease in others[-1])
    if len(set(deals)) < count:
        raise ValueError("the part has a deal twice")
    ends = list(accumulate(map(partial(evidence_bytes, rules), kinds, sizes), initial=0))
    if ends[-1] > room:
        raise ValueError(f"the index lists {ends[-1]:,} bytes of evidence, too many for a file of this size")
    evidence = inflated(evidence, ends[-1])
    pieces = [evidence[first:last] for first, last in pairwise(ends)]
    known_facts = KNOWN_FACTS if is_freecell(rules) else KNOWN_FACTS & ~FORCED
    for deal, kind, piece in zip(deals, kinds, pieces, strict=True):
        if kind == UNKNOWN:
            read_note(piece)
        elif kind == CLOSED and int.from_bytes(piece[:4], "little") & ~known_facts:
            raise ValueError(f"the certificate of deal {deal} is of a sort that this Surecell does not know")
    return list(map(Record, deals, kinds, sizes, times, pieces, *others))


def evidence_bytes(rules: AnyRules, kind: int, size: int) -> int:
    largest, word = most_closed(rules) if kind == CLOSED else LARGEST.get(kind, 0), step_bytes(rules)
    if not 1 <= size <= largest and (kind, size) != (SOLVED, 0):
        raise ValueError(f"there is no evidence of kind {kind} and size {size}")
    return (size, word * size, 4 + word * (size - 1), 0, MEMBER.size * size)[kind]


def inflated(data: bytes, size: int) -> bytes:
    stream = zlib.decompressobj()
    found = stream.decompress(data, size + 1)
    if len(found) != size or not stream.eof or stream.unused_data:
        raise ValueError(f"expected {size} bytes once inflated")
    return found
