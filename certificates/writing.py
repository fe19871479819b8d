"""A certificate's bytes, in any form. docs/formats.md defines them."""

import zlib
from collections.abc import Iterable, Iterator, Set
from functools import cache
from typing import BinaryIO

from surecell.checker.core import wording
from surecell.checker.core.card_game import game_of
from surecell.checker.core.cards import CLASSES, Ints
from surecell.checker.core.certificates import PLAIN, Engine, spans_of
from surecell.checker.core.forms import BINARY, Claim, Header, read_header
from surecell.checker.core.members import read_records
from surecell.checker.core.reading import MOST_COST, Lines
from surecell.checker.core.tableau import first_foundation
from surecell.checker.freecell.length import Length
from surecell.game.play import AnyPosition, AnyRules, is_freecell
from surecell.game.settings import header_lines, rules_from, widened
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.rules import Position, Rules


def classes_in(bits: int) -> set[CardClass]:
    """The blind classes, from the checker's bit for each."""
    return {each for each in ALL_CLASSES if bits & CLASSES[str(each)]}


def blind_words(blind: Set[CardClass]) -> str:
    return "all" if blind == ALL_CLASSES else " ".join(map(str, sorted(blind))) or "none"


def step_bytes(rules: AnyRules) -> int:
    return 2 if is_freecell(rules) else 4


def form_of(rules: AnyRules, noun: str, *, binary: bool = False) -> str:
    """A first line less its version, such as "surecell patience-solution"."""
    return (BINARY if binary else "surecell ") + ("" if is_freecell(rules) else "patience-") + noun


def binary_form(
    rules: AnyRules,
    start: AnyPosition,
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
    form = form_of(rules, "certificate", binary=True)
    *game, start_line = header_lines(rules, start, deal)
    lines = [f"{form} {2 if forced else 1}", *game, f"blind {blind_words(blind)}"]
    return sealed([*lines, *([forced_line(forced)] if forced else []), start_line], steps, step_bytes(rules))


def length_form(
    rules: Rules, start: Position, deal: int | None, at_least: int, steps: bytes, *, forced: bool = True
) -> bytes:
    """The binary certificate that a win takes `at_least` moves. Its steps are as in `binary_form`."""
    *game, start_line = header_lines(rules, start, deal)
    lines = [f"{BINARY}length-certificate 1", *game, forced_line(forced), f"at-least {at_least}", start_line]
    return sealed(lines, steps, step_bytes(rules))


def forced_line(forced: bool) -> str:
    return "forced safe" if forced else "forced none"


def sealed(lines: list[str], steps: bytes, size: int) -> bytes:
    header = encoded([*lines, f"positions {len(steps) // size + 1}"])
    return b"".join([header, steps, zlib.crc32(steps, zlib.crc32(header)).to_bytes(4, "little")])


def text_header(header: Header) -> list[str]:
    """The lines before the start. A patience that is plain FreeCell gets FreeCell's."""
    rules = rules_from(header.settings)
    rules = widened(rules) if "<" in header.start else rules
    if header.claim == Claim.NO_SHORTER:
        noun, claimed = "length-certificate", [forced_line(header.forced), f"at-least {header.at_least}"]
    else:
        noun, claimed = "certificate", [f"blind {blind_words(classes_in(header.blind))}"]
        claimed += [forced_line(header.forced)] if header.version > 1 else []
    return [f"{form_of(rules, noun)} {header.version}", *header_lines(rules, "", header.deal)[:-1], *claimed]


def text_form(stream: BinaryIO, engine: Engine = PLAIN, stage: str = "writing") -> Iterator[bytes]:
    """The text form of a valid certificate, of the same kind and version, a part at a time."""
    lines = Lines(stream)
    game = game_of(lines, read_header(lines), engine)
    columns, home = game.tableau.columns, first_foundation(game.tableau)
    # Members share their piles, and naming each pile once is several times faster.
    named = cache(lambda pile: wording.names_of(game.cards_in(pile)))

    def line_of(row: Ints) -> str:
        """No move names a cell in the text form, so it has no `-` for an empty one."""
        fields = [" ".join(map(str, wording.foundations(game, row))), " ".join(map(named, row[columns:home]))]
        line = " ; ".join([*fields, *map(named, row[:columns])])
        return " ".join(f"{line} {game.further_words(row)}".split())

    start = game.header.start if game.header.has_unseen else line_of(game.start)
    yield encoded([*text_header(game.header), f"start {start}"])
    records, row = read_records(game, lines), game.start[:]
    total, costs = len(records) // game.size, game.costs if isinstance(game, Length) else None

    def member_line(member: int) -> str:
        game.functions.packing.load(game.settings, records, member, row)
        # No length is above MOST_COST, so every cost from there up says the same.
        return (f"{min(costs[member], MOST_COST)} : " if costs else "") + line_of(row)

    for span in spans_of(total, 1024):
        engine.progress(stage, span[0], total)
        yield encoded(map(member_line, range(*span)))


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
