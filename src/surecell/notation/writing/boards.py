"""Boards as fc-solve reads them."""

from collections.abc import Iterable

from surecell.game.piles import piles_of
from surecell.game.play import AnyPosition, as_patience, is_plain
from surecell.notation.boards.arranging import Columns, is_even
from surecell.notation.boards.face_down import has_face_down, may_hide_cards
from surecell.spec.patience import PatiencePosition, rank_at
from surecell.spec.patience_settings import suit_of_foundation
from surecell.spec.rules import ACE, Position

RANK_NAMES = "0A23456789TJQK"


def write_board(position: AnyPosition, *, marked: bool = False) -> str:
    """One column a line, from its buried card to its playable one.

    Each begins with a colon if `marked`, or if the lines could be taken for rows. A face-down card is `<7H>`,
    the stock follows `Talon:` with its next card first, and any other pile's playable card is its last.
    """
    piles = piles_of(position)
    columns = [pile for place, pile in piles.items() if place.kind == "column"]
    wide = as_patience(position)
    lines = [f"Talon: {names(wide.stock)}"] * bool(wide.stock) + [f"Waste: {names(wide.waste)}"] * bool(
        wide.waste
    )
    lines += [f"Reserve: {names(reserve_cards(wide))}"] * any(wide.reserve)
    # Without a colon, a first column that is no run could be the rest of the line above.
    marked |= (
        bool(lines) and not columns[0].face_down and len(columns[0].cards) > 1 and has_face_down(position)
    )
    # Two decks without a stock are far likelier FreeCell's than Gypsy's, and fc-solve must read them.
    is_doubtful = may_hide_cards(position) and (bool(lines) or len(position.home) == 4)
    if is_doubtful and not has_face_down(position) and not isinstance(position, Position):
        lines.append("Face down: none")
    # Rows of a deal with another number of columns have no foundations above them.
    is_deal_in_rows = passes_for_rows(position.columns) and len(set(map(len, position.columns[:-1]))) == 1
    if wide.hole:
        lines.append(f"Hole: {names(wide.hole)}")
    elif any(position.home) or is_deal_in_rows:
        tops = (
            f"{'CDHS'[suit_of_foundation(wide.suits, n)]}-{RANK_NAMES[count and rank_at(wide, count)]}"
            for n, count in enumerate(position.home)
        )
        lines.append(f"Foundations: {' '.join(tops)}")
    lines += [f"{name}: {value}" for name, value in statements(wide).items()]
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(card or '-') for card in position.cells)}")
    # Play may leave a patience in any shape, so even a deal's columns could be rows beside empty ones.
    lengths = [len(position.columns), *map(len, position.columns)]
    marked |= lengths == sorted(lengths, reverse=True) and not (is_plain(position) or has_face_down(position))
    colon = ": " if marked or passes_for_rows(position.columns) else ""
    for cards, down in columns:
        shown = names(f"<{card}>" if row < down else card for row, card in enumerate(cards))
        lines.append(colon + shown if cards else ":")
    return "".join(f"{line}\n" for line in lines)


def reserve_cards(position: PatiencePosition) -> list[object]:
    """A stacked reserve's, the playable one last; or a card or a dash for each pile of a loose one.

    Several piles that hold more have slashes between them.
    """
    if len(position.reserve) > 1 and any(pile[1:] for pile in position.reserve):
        return [card for pile in position.reserve for card in ("/", *(pile or ["-"]))][1:]
    return [card for pile in position.reserve for card in pile or ["-"]]


def statements(position: PatiencePosition) -> dict[str, object]:
    """What no card shows, by its label."""
    base: dict[str, object] = {"Base": RANK_NAMES[position.base]} if position.base != ACE else {}
    return base | ({"Redeals made": position.redeals} if position.redeals else {})


def names(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def passes_for_rows(columns: Columns) -> bool:
    lengths = [len(column) for column in columns]
    is_deal = is_even(columns) and lengths[0] != len(columns)
    return lengths == sorted(lengths, reverse=True) and all(lengths) and not is_deal
