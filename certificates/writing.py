"""A certificate's bytes, in either form. docs/formats.md defines both."""

import zlib
from collections.abc import Iterable, Iterator, Set
from functools import cache
from typing import BinaryIO

from surecell.checker import closure, reading, verdict
from surecell.checker.rules import Ints, first_foundation, new_piles
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.lines import header_lines
from surecell.spec.rules import Position, Rules

VERSION = 1


def classes_in(bits: int) -> set[CardClass]:
    """The blind classes, from the checker's bit for each."""
    return {each for each in ALL_CLASSES if bits & reading.CLASSES[str(each)]}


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


def text_form(
    stream: BinaryIO, engine: verdict.Engine = verdict.PLAIN, stage: str = "writing"
) -> Iterator[bytes]:
    """The text form of a valid certificate in either form, a part at a time.

    No move names a cell in the text form, so it has no `-` for an empty one.
    """
    lines, piles = reading.Lines(stream), new_piles()
    header = reading.read_header(lines)
    rules, home = header.rules, first_foundation(header.rules)
    start = reading.read_position(lines, header.start, rules, piles)
    # Members share their piles, and naming each pile once is several times faster.
    named = cache(lambda pile: reading.names_of(reading.cards_in(piles, pile)))

    def line_of(row: Ints) -> str:
        fields = [" ".join(map(str, row[home:])), " ".join(map(named, row[rules.columns : home]))]
        return " ".join(" ; ".join([*fields, *map(named, row[: rules.columns])]).split())

    settings = " ".join(f"{key}={header.settings[key]}" for key in reading.SETTINGS)
    deal = [] if header.deal is None else [f"deal {header.deal}"]
    blind = f"blind {blind_words(classes_in(rules.blind))}"
    yield encoded([f"{reading.TEXT} {VERSION}", f"rules {settings}", *deal, blind, f"start {line_of(start)}"])
    members, position = verdict.read_members(lines, header, piles, start, engine), start[:]
    total = len(members) // closure.record_size(rules)

    def member_line(member: int) -> str:
        closure.read_record(rules, members, member, position)
        return line_of(position)

    for span in verdict.spans_of(total, 1024):
        engine.pulse(stage, span.start, total)
        yield encoded(map(member_line, span))


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
