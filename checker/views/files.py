"""A certificate's views, from either form, and back into words.

The conditions are tested on whatever records this gives, beginning with their shape.
"""

import re
from array import array
from collections.abc import Callable

from surecell.checker.core import reading
from surecell.checker.core.cards import KING, Ints, zeros
from surecell.checker.core.reading import Lines
from surecell.checker.core.steps import read_sealed, words_of
from surecell.checker.views.view import FIELDS, FORGOTTEN, MOST_DEALT, Start, View, dealt_in, height_of, store

Progress = Callable[[str, int, int], None]

SIGNS = ".?ox"  # Gone, untracked, left, and reachable too.
UNTRACKED, LEFT, REACHABLE = (str.maketrans(SIGNS, bits) for bits in ("0100", "0011", "0001"))


def binary_records(lines: Lines, progress: Progress) -> Ints:
    stated = lines.integer(lines.value(lines.next(), "members"), "a count", 0, reading.MOST_MEMBERS)
    records = zeros(0)
    for part in read_sealed(lines, 4 * FIELDS * stated, f"{stated} members"):
        progress("reading", len(records) // FIELDS, stated)
        records += words_of(part, 4)
    return records


def text_records(lines: Lines, start: Start, progress: Progress) -> tuple[Ints, "array[int]"]:
    """With the number of each one's line."""
    records, record, numbers = zeros(0), zeros(FIELDS), array("q")
    while line := lines.next():
        if len(numbers) == reading.MOST_MEMBERS:
            raise lines.error(f"a certificate has at most {reading.MOST_MEMBERS} members")
        store(read_view(lines, start, line), record, 0)
        records += record
        numbers.append(lines.number)
        if len(numbers) % 1024 == 0:
            progress("reading", len(numbers), 0)
    return records, numbers


def read_view(lines: Lines, start: Start, line: str) -> View:
    fields = [field.strip() for field in line.split(";")]
    if len(fields) != 3 and not (len(fields) == 4 and start.passes):
        raise lines.unexpected("a view (foundations ; dealt cards ; talon)", line)
    heights, counts, signs = fields[0].split(), fields[1].split(), fields[2]
    if heights != ["-"] and len(heights) != 4:
        raise lines.unexpected("'-' or four foundations", fields[0])
    if len(counts) != start.rules.columns:
        raise lines.unexpected(f"a count for each of {start.rules.columns} columns", fields[1])
    if len(signs) != len(start.talon) or not re.fullmatch(f"[{SIGNS}]*", signs):
        raise lines.unexpected(f"one of '{SIGNS}' for each of the talon's {len(start.talon)} cards", signs)

    def packed(numbers: list[str], what: str, highest: int, bits: int) -> int:
        return sum(lines.integer(text, what, 0, highest) << bits * at for at, text in enumerate(numbers))

    home = FORGOTTEN if heights == ["-"] else packed(heights, "a foundation", KING, 4)
    passes = lines.integer(fields[3], "a count of passes", 1, start.passes) if fields[3:] else 0
    untracked, left, reachable = (
        int("0" + signs[::-1].translate(bits), 2) for bits in (UNTRACKED, LEFT, REACHABLE)
    )
    return View(
        home, packed(counts, "a count of dealt cards", MOST_DEALT, 3), untracked, left, reachable, passes
    )


def view_line(start: Start, view: View) -> str:
    home = "-" if view.home == FORGOTTEN else " ".join(str(height_of(view, suit)) for suit in range(4))
    dealt = " ".join(str(dealt_in(view.dealt, column)) for column in range(start.rules.columns))
    left, marked = view.left, view.untracked | view.reachable
    signs = "".join(SIGNS[2 * ((left >> at) & 1) + ((marked >> at) & 1)] for at in range(len(start.talon)))
    return f"{home} ; {dealt} ; {signs}".rstrip() + (f" ; {view.passes}" if view.passes else "")
