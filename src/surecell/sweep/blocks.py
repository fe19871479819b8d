"""A block file's bytes: one or more parts end to end, each with the records of some deals."""

import struct
import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

from surecell.checker.reading import MOST_MEMBERS, MOST_MOVES
from surecell.spec.lines import settings_of
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.records import CLOSED, FILED, MOST_CLOSED, SOLVED, UNKNOWN, Record, Variant, read_note

MAGIC = b"SCP1"
HEAD = struct.Struct("<4sIII")  # MAGIC, the number of deals, and the bytes of the index and of the evidence.
LARGEST = {UNKNOWN: 1 << 16, SOLVED: MOST_MOVES, CLOSED: MOST_CLOSED, FILED: MOST_MEMBERS}


class DamagedError(Exception):
    """A file in a sweep's folder is not as it was written. The message says how."""


def index_format(count: int) -> str:
    """All the deals, then their kinds, sizes and microseconds. Like beside like compresses best."""
    return f"<{count}q{count}B{count}I{count}Q"


def checksum(variant: Variant, part: bytes) -> bytes:
    """It covers the rules too, so that a sweep never resumes from a file that was made for others."""
    words = [*map(str, settings_of(variant.rules).values()), variant.layout]
    return zlib.crc32(part, zlib.crc32(" ".join(words).encode())).to_bytes(4, "little")


def write_part(variant: Variant, records: Sequence[Record]) -> bytes:
    deals, kinds, sizes, times, pieces = zip(*records, strict=True)
    index = zlib.compress(struct.pack(index_format(len(deals)), *deals, *kinds, *sizes, *times), 1)
    evidence = zlib.compress(b"".join(pieces), 1)
    part = HEAD.pack(MAGIC, len(deals), len(index), len(evidence)) + index + evidence
    return part + checksum(variant, part)


def read_block(variant: Variant, block: int, data: bytes) -> dict[int, Record]:
    """Each deal's record. A later part overrules an earlier one, as when an unknown deal was retried."""
    records, at = {}, 0
    while at < len(data) or not at:
        if len(data) - at < HEAD.size or not data.startswith(MAGIC, at):
            raise DamagedError(f"byte {at}: no part begins here")
        _, count, index_size, evidence_size = HEAD.unpack_from(data, at)
        index, evidence, end = accumulate([at + HEAD.size, index_size, evidence_size])
        if data[end : end + 4] != checksum(variant, data[at:end]):
            raise DamagedError(f"byte {at}: the part is damaged, cut short or made for other rules")
        try:
            part = read_part(count, data[index:evidence], data[evidence:end])
        except (ValueError, zlib.error) as error:
            raise DamagedError(f"byte {at}: {error}") from None
        for record in part:
            if record.deal // BLOCK != block:
                raise DamagedError(f"byte {at}: deal {record.deal} belongs in another file")
            records[record.deal] = record
        at = end + 4
    return records


def read_part(count: int, index: bytes, evidence: bytes) -> list[Record]:
    if not 1 <= count <= BLOCK:
        raise ValueError(f"a part has 1 to {BLOCK} deals, not {count}")
    fields = struct.unpack(index_format(count), inflated(index, struct.calcsize(index_format(count))))
    deals, kinds, sizes, times = (fields[at : at + count] for at in range(0, 4 * count, count))
    if len(set(deals)) < count:
        raise ValueError("the part has a deal twice")
    ends = list(accumulate(map(evidence_bytes, kinds, sizes), initial=0))
    evidence = inflated(evidence, ends[-1])
    pieces = [evidence[first:last] for first, last in pairwise(ends)]
    for kind, piece in zip(kinds, pieces, strict=True):
        if kind == UNKNOWN:
            read_note(piece)
    return list(map(Record, deals, kinds, sizes, times, pieces))


def evidence_bytes(kind: int, size: int) -> int:
    if not 1 <= size <= LARGEST.get(kind, 0) and (kind, size) != (SOLVED, 0):
        raise ValueError(f"there is no evidence of kind {kind} and size {size}")
    return (size, 2 * size, 4 + 2 * (size - 1), 0)[kind]


def inflated(data: bytes, size: int) -> bytes:
    stream = zlib.decompressobj()
    found = stream.decompress(data, size + 1)
    if len(found) != size or not stream.eof or stream.unused_data:
        raise ValueError(f"expected {size} bytes once inflated")
    return found
