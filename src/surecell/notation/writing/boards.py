"""Boards as fc-solve reads them."""

from surecell.game.play import AnyPosition
from surecell.notation.boards.arranging import Columns, is_even
from surecell.notation.boards.patience_readings import may_hide_cards
from surecell.spec.patience import PatiencePosition


def write_board(position: AnyPosition, *, marked: bool = False) -> str:
    """One column a line, from its buried card to its playable one.

    Each begins with a colon if `marked`, or if the lines could be taken for rows. A face-down card is `<7H>`,
    the stock follows `Talon:` with its next card first, and the waste's playable card is its last.
    """
    lines, hidden = [], (0,) * len(position.columns)
    if isinstance(position, PatiencePosition):
        lines, hidden = talon_lines(position), position.hidden
    # Rows of a deal with another number of columns have no foundations above them.
    is_deal_in_rows = passes_for_rows(position.columns) and len(set(map(len, position.columns[:-1]))) == 1
    if any(position.home) or is_deal_in_rows:
        piles = (f"{'CDHS'[n % 4]}-{'0A23456789TJQK'[count]}" for n, count in enumerate(position.home))
        lines.append(f"Foundations: {' '.join(piles)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(card or '-') for card in position.cells)}")
    colon = ": " if marked or passes_for_rows(position.columns) else ""
    for column, down in zip(position.columns, hidden, strict=True):
        names = (f"<{card}>" if row < down else str(card) for row, card in enumerate(column))
        lines.append(colon + " ".join(names) if column else ":")
    return "".join(f"{line}\n" for line in lines)


def talon_lines(position: PatiencePosition) -> list[str]:
    piles = {"Talon": position.stock, "Waste": position.waste}
    lines = [f"{name}: {' '.join(map(str, cards))}" for name, cards in piles.items() if cards]
    # Two decks without a stock are far likelier FreeCell's than Gypsy's, and fc-solve must read them.
    is_doubtful = may_hide_cards(position) and (bool(lines) or len(position.home) == 4)
    return lines + ["Face down: none"] * (is_doubtful and not any(position.hidden))


def passes_for_rows(columns: Columns) -> bool:
    lengths = [len(column) for column in columns]
    is_deal = is_even(columns) and lengths[0] != len(columns)
    return lengths == sorted(lengths, reverse=True) and all(lengths) and not is_deal
