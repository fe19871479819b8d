"""The games of a file, which may hold several, each as a diagram."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from surecell.base.text import Line, lines_of, without_comment
from surecell.game.play import AnyRules
from surecell.notation.boards.counting import count_of, deck_fault, pack_counts
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import POSITION_LINE, exact_diagram, from_position_line
from surecell.notation.boards.labels import STATEMENT, read_statement, unwrapped
from surecell.notation.boards.lines import DASHES, count_cards, diagram_of, skip
from surecell.notation.boards.other_games import is_like_klondike
from surecell.notation.boards.programs import bare, board_at
from surecell.notation.boards.respelling import respelt
from surecell.notation.boards.words import WORD, is_prose
from surecell.notation.json_text import json_values, without_asides

SEED = re.compile(r"\s*game: *([0-9]{1,10})", re.IGNORECASE)  # In a file of Klondike-Solver's.
MOST_IN_TITLES = 6  # Cards, which make a board seem to have more than it has.


class Part(NamedTuple):
    line: int
    """Where it begins."""
    diagram: Diagram
    seed: int | None = None
    """Klondike-Solver's, in place of any cards."""


def parts_of(text: str, rules: AnyRules) -> list[Part]:
    """At least one. A title belongs to the game under it, and a remark at the end to the last."""
    lines, parts, index, begin = lines_of(text), list[Part](), 0, 0
    if (brace := re.search(r"(?m)^[ \t]*\{", text)) and not has_cards(
        title := lines_of(text[: brace.start()])
    ):
        rest = "\n" * len(title) + without_asides(text[brace.start() :])
        values = json_values(rest)
        texts = [(line, json.dumps(value)) for line, value in values] if values[1:] else [(1, rest)]
        parts = [Part(line, exact_diagram(each) or Diagram()) for line, each in texts]
        add_remarks(parts[0].diagram, title, is_below=False)
        return parts
    while index < len(lines):
        if not (found := marked_at(lines, index, rules)):
            index += 1
            continue
        above = lines[begin:index]
        if has_cards(above):
            parts, above = [*parts, *unmarked(above, rules)], []
        part, index = found
        while index < len(lines) and read_statement(
            part.diagram, bare(lines[index][1]), f"line {lines[index][0]}"
        ):
            index += 1
        add_remarks(part.diagram, above, is_below=False)
        parts, begin = [*parts, part], index
    if parts and not has_cards(lines[begin:]):
        add_remarks(parts[-1].diagram, lines[begin:], is_below=True)
        return parts
    return [*parts, *unmarked(lines[begin:], rules)]


def marked_at(lines: Sequence[Line], index: int, rules: AnyRules) -> tuple[Part, int] | None:
    """A game that begins at this line, in a form that shows where it ends; and the index after it."""
    number, text = lines[index][0], without_comment(lines[index][1])
    if POSITION_LINE.fullmatch(text) and (diagram := from_position_line(text)):
        return Part(number, diagram), index + 1
    if (seed := SEED.fullmatch(bare(text))) and is_like_klondike(rules):
        return Part(number, Diagram(), int(seed[1])), index + 1
    found = board_at(lines, index, rules)
    return (Part(number, found[0]), found[1]) if found else None


def loosely(lines: Sequence[Line], rules: AnyRules) -> Diagram:
    text = respelt("".join(f"{text}\n" for _, text in lines))
    first = lines[0][0] if lines else 1
    return unwrapped(
        diagram_of([(first + number - 1, each) for number, each in lines_of(text)], rules), rules
    )


def has_cards(lines: Sequence[Line]) -> bool:
    """More than a title names in passing."""
    texts = respelt("\n".join(bare(text) for _, text in lines)).split("\n")
    return any(count_cards(text) and not is_prose(WORD.findall(text)) for text in texts)


def add_remarks(diagram: Diagram, lines: Sequence[Line], is_below: bool) -> None:
    remarks = Diagram(filled=is_below)
    for number, whole in lines:
        text, place = bare(whole).strip(), f"line {number}"
        if text and not DASHES.fullmatch(text) and not read_statement(diagram, text, place):
            skip(remarks, text, place)
            diagram.skipped.append((place, WORD.findall(text) or [text]))
    diagram.unread = diagram.unread or remarks.unread


def unmarked(lines: Sequence[Line], rules: AnyRules) -> Iterator[Part]:
    """Boards in the loose reader's forms. Another begins only after one that shows every card."""
    counts = [count_cards(without_comment(text)) for _, text in lines]
    begin, shown, left, size = 0, 0, sum(counts), pack_counts(rules).total()
    for index, count in enumerate(counts):
        shown, left = shown + count, left - count
        if not (count and size <= shown <= size + MOST_IN_TITLES and 2 * left > size):
            continue
        diagram, end = loosely(lines[begin : index + 1], rules), index + 1
        places = count_of(diagram, rules).places
        if deck_fault(diagram, rules) or sum(map(len, places.values())) + diagram.unseen < size:
            continue
        room = rules.columns - diagram.filled  # For empty columns, after the last that has cards.
        while (is_said := STATEMENT.match(text := lines[end][1])) or (room > 0 and text.strip() in ("", ":")):
            end, room = end + 1, room - (not is_said)
        yield Part(first_line(lines[begin:end]), loosely(lines[begin:end], rules))
        begin, shown = end, 0
    yield Part(first_line(lines[begin:]), loosely(lines[begin:], rules))


def first_line(lines: Sequence[Line]) -> int:
    return next((number for number, text in lines if bare(text).strip()), 1)
