"""The boards of sigoden/klondike: labelled piles of suit signs, with a bar before the face-up cards."""

import re
from collections.abc import Iterator

from surecell.base.text import Line
from surecell.game.play import AnyRules
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.exact import add_column, cards_named
from surecell.notation.cards import CARD
from surecell.spec.patience import STOCK, WASTE

OPENS = re.compile(r"\s*(stock|waste|foundation[1-4]|tableau[1-7]|drawcount):(.*)", re.IGNORECASE)


def names_in(text: str) -> list[str]:
    return re.findall(rf"(?i){CARD}|\?\?|[^\s|,;]+", text)


def read(lines: Iterator[Line], rules: AnyRules) -> tuple[Diagram, int] | None:
    piles: dict[str, Line] = {}
    for number, text in lines:
        if not (match := OPENS.match(text)) or match[1].lower() in piles:
            break
        piles[match[1].lower()] = number, match[2]
    columns = [piles.get(f"tableau{column}", (0, "")) for column in range(1, 8)]
    bars = {text.count("|") for _, text in columns if text.strip()}
    # People use such labels too, and may list a stock from its other end. They put blanks between cards.
    is_its_own = "drawcount" in piles or any(re.search(r"[♣♦♥♠]\w", text) for _, text in piles.values())
    if bars != {1} or not is_its_own:
        return None
    diagram = Diagram(says_columns=True, is_explicit=True, has_home=True, program="sigoden/klondike")
    for number, text in columns:
        down, _, up = text.partition("|")
        add_column(diagram, [f"<{name}>" for name in names_in(down)] + names_in(up), f"line {number}")
    for label, (number, text) in piles.items():
        place = f"line {number}"
        if label == "drawcount":
            diagram.skipped.append((place, [f"DrawCount:{text}"]))
        elif label in ("stock", "waste"):
            diagram.put_in_pile(
                STOCK if label == "stock" else WASTE, cards_named(names_in(text), place), place
            )
        elif label.startswith("foundation"):
            diagram.listed_home += cards_named(names_in(text), place)
        if label == "waste" and names_in(text.partition("|")[2])[1:]:  # Only a draw of three fans cards.
            diagram.skipped.append((f"the fanned waste of {place}", ["draw 3"]))
    return diagram, max(number for number, _ in piles.values())
