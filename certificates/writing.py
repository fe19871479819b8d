"""A certificate's bytes, in any form. docs/formats.md defines them."""

import zlib
from collections.abc import Iterable, Iterator, Set
from functools import cache
from typing import BinaryIO

from surecell.checker import closure, either, patience_reading, patience_verdict, reading, verdict
from surecell.checker.reading import Claim
from surecell.checker.rules import Ints, first_foundation, new_piles
from surecell.game.settings import header_lines
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import Position, Rules


def classes_in(bits: int) -> set[CardClass]:
    """The blind classes, from the checker's bit for each."""
    return {each for each in ALL_CLASSES if bits & reading.CLASSES[str(each)]}


def blind_words(blind: Set[CardClass]) -> str:
    return "all" if blind == ALL_CLASSES else " ".join(map(str, sorted(blind))) or "none"


def step_bytes(rules: Rules | PatienceRules) -> int:
    return patience_reading.STEP_BYTES if isinstance(rules, PatienceRules) else 2


def binary_form(
    rules: Rules | PatienceRules,
    start: Position | PatiencePosition,
    deal: int | None,
    blind: Set[CardClass],
    steps: bytes,
    *,
    forced: bool = False,
) -> bytes:
    """The certificate whose members are the start and one for each little-endian step, of `step_bytes`.

    It is of version 2 only if safe moves are `forced`, so that older checkers read all that they can.
    A patience's has no deal, and forces nothing.
    """
    form = patience_reading.BINARY if isinstance(rules, PatienceRules) else reading.BINARY
    *game, start_line = header_lines(rules, start, deal)
    lines = [f"{form} {2 if forced else 1}", *game, f"blind {blind_words(blind)}"]
    return sealed([*lines, *([forced_line(forced)] if forced else []), start_line], steps, step_bytes(rules))


def length_form(
    rules: Rules, start: Position, deal: int | None, at_least: int, steps: bytes, *, forced: bool = True
) -> bytes:
    """The binary certificate that a win takes `at_least` moves. Its steps are as in `binary_form`."""
    *game, start_line = header_lines(rules, start, deal)
    lines = [f"{reading.LENGTH_BINARY} 1", *game, forced_line(forced), f"at-least {at_least}", start_line]
    return sealed(lines, steps, step_bytes(rules))


def forced_line(forced: int) -> str:
    return f"forced {reading.FORCING[forced]}"


def sealed(lines: list[str], steps: bytes, size: int) -> bytes:
    header = encoded([*lines, f"positions {len(steps) // size + 1}"])
    return b"".join([header, steps, zlib.crc32(steps, zlib.crc32(header)).to_bytes(4, "little")])


def text_header(header: reading.Header) -> list[str]:
    """The lines before the start."""
    is_patience = header.form in patience_reading.CLAIMS
    if header.claim == Claim.NO_SHORTER:
        form, claimed = reading.LENGTH_TEXT, [forced_line(header.rules.forced), f"at-least {header.at_least}"]
    else:
        form = patience_reading.TEXT if is_patience else reading.TEXT
        claimed = [f"blind {blind_words(classes_in(header.rules.blind))}"]
        claimed += [forced_line(header.rules.forced)] if header.version > 1 else []
    keys = patience_reading.SETTINGS if is_patience else reading.SETTINGS
    settings = " ".join(f"{key}={header.settings[key]}" for key in keys)
    deal = [] if header.deal is None else [f"deal {header.deal}"]
    return [f"{form} {header.version}", f"rules {settings}", *deal, *claimed]


def text_form(
    stream: BinaryIO, engine: verdict.Engine = verdict.PLAIN, stage: str = "writing"
) -> Iterator[bytes]:
    """The text form of a valid certificate, of the same kind and version, a part at a time."""
    lines = reading.Lines(stream)
    return (patience_text if either.is_patience(lines) else freecell_text)(lines, engine, stage)


def patience_text(lines: reading.Lines, engine: verdict.Engine, stage: str) -> Iterator[bytes]:
    patience = patience_verdict.Patience(lines, patience_reading.read_header(lines), engine)
    yield encoded([*text_header(patience.header), f"start {patience.position_words(patience.start)}"])
    (members, _), size = patience_verdict.read_members(lines, patience, engine.pulse), len(patience.start)
    total = len(members) // size
    for span in verdict.spans_of(total, 1024):
        engine.pulse(stage, span.start, total)
        yield encoded(patience.position_words(members[size * each : size * (each + 1)]) for each in span)


def freecell_text(lines: reading.Lines, engine: verdict.Engine, stage: str) -> Iterator[bytes]:
    """No move names a cell in the text form, so it has no `-` for an empty one."""
    piles, header = new_piles(), reading.read_header(lines)
    rules, home = header.rules, first_foundation(header.rules)
    start = reading.read_position(lines, header.start, rules, piles)
    # Members share their piles, and naming each pile once is several times faster.
    named = cache(lambda pile: reading.names_of(reading.cards_in(piles, pile)))

    def line_of(row: Ints) -> str:
        fields = [" ".join(map(str, row[home:])), " ".join(map(named, row[rules.columns : home]))]
        return " ".join(" ; ".join([*fields, *map(named, row[: rules.columns])]).split())

    yield encoded([*text_header(header), f"start {line_of(start)}"])
    (records, costs, _), position = verdict.read_members(lines, header, piles, start, engine), start[:]
    total = len(records) // closure.record_size(rules)

    def member_line(member: int) -> str:
        closure.read_record(rules, records, member, position)
        # No length is above MOST_COST, so every cost from there up says the same.
        cost = f"{min(costs[member], reading.MOST_COST)} : " if costs else ""
        return cost + line_of(position)

    for span in verdict.spans_of(total, 1024):
        engine.pulse(stage, span.start, total)
        yield encoded(map(member_line, span))


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
