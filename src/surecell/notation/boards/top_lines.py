"""The cells and foundations that lines without a label can stand for, as above the columns of a screen."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from surecell.notation.boards.arranging import Grid, Lines, cards_in
from surecell.notation.boards.counting import foundations_of
from surecell.notation.boards.diagram import Diagram, Word
from surecell.spec.rules import STANDARD, SUITS, Card

MOST_WORDS = 12  # Eight cells and four foundations.


class Top(NamedTuple):
    home: tuple[int, ...]
    cells: tuple[Card | None, ...]
    shows_home: bool


def tops_of(lines: Lines, rest: Lines, diagram: Diagram, cells: int) -> list[Top]:
    """Each way to part one or two lines into cells and foundations, those with the most cards home first.

    Foundations stand on the left only if they cannot stand on the right. Partings that the gaps bear out
    are preferred, and in those the cards keep their cells.
    """
    words = [word for line in lines for word in line]
    if len(words) > MOST_WORDS:
        return []
    grid = Grid.of([line for line in rest if cards_in(line)] or lines)
    grid = grid._replace(origin=(grid.origin - diagram.margin) % grid.pitch + diagram.margin)
    is_spelt_out = len(lines) > 1 or not all(word.card for word in words)
    slots = list(range(len(words))) if is_spelt_out else grid.slots(words)
    cuts = [len(lines[0])] if len(lines) > 1 else range(len(words) + 1)

    def partings(is_home_first: bool) -> Iterator[tuple[bool, Top]]:
        for cut in cuts:
            left, right = slice(cut), slice(cut, None)
            at_cells, at_home = (right, left) if is_home_first else (left, right)
            held, tops, home_slots = words[at_cells], cards_in(words[at_home]), slots[at_home]
            home = home_under(tops, diagram)
            if home is None or (diagram.cells and cards_in(held)) or (is_home_first and not tops):
                continue
            first = (cut if is_spelt_out else len(SUITS)) if is_home_first else 0
            by_slot = {slot - first: word.card for slot, word in zip(slots[at_cells], held, strict=True)}
            is_placed = all(0 <= slot < cells for slot in by_slot) and (
                not home_slots or home_slots[-1] - home_slots[0] < len(SUITS)
            )
            keeps_cells = is_placed and (is_spelt_out or is_in_step(held, grid.pitch))
            in_cells = tuple(map(by_slot.get, range(cells))) if keeps_cells else cards_in(held)
            yield is_placed, Top(home, tuple(diagram.cells) or in_cells, bool(tops))

    right, left = list(partings(False)), list(partings(True))
    placed = [top for is_placed, top in right if is_placed] or [top for is_placed, top in left if is_placed]
    # Cells alone on a line with gaps leave the other side empty, so that parting says nothing of sides.
    if not any(top.shows_home for _, top in right):
        placed += [top for _, top in left]
    return sorted(dict.fromkeys(placed or [top for _, top in right + left]), key=lambda top: -sum(top.home))


def is_in_step(words: Sequence[Word], pitch: int) -> bool:
    return all((b.end - a.end) % pitch == 0 or (b.begin - a.begin) % pitch == 0 for a, b in pairwise(words))


def home_under(tops: Sequence[Card], diagram: Diagram) -> tuple[int, ...] | None:
    """The foundations, if these can be the top cards of all that have any, or are none."""
    home = foundations_of(diagram, STANDARD)
    if not tops:
        return home
    ranks = {top.suit: top.rank for top in tops}
    if (
        diagram.has_home
        or len(ranks) < len(tops)
        or any(ranks.get(suit, 1) != home[suit] + 1 for suit in SUITS)
    ):
        return None
    return tuple(ranks.get(suit, 0) for suit in SUITS)
