"""A position laid out as on screen, in a form that `read_board` takes back."""

from collections.abc import Collection, Iterator

from rich.text import Text

from surecell.display.spots import Spot, piles_of
from surecell.game.play import AnyPosition, AnyRules
from surecell.spec.patience import DRAWN, STOCK, WASTE, PatiencePosition, PatienceRules, Stock, Together
from surecell.spec.rules import Place, is_red


def draw_board(position: AnyPosition, rules: AnyRules | None = None, marked: Collection[Spot] = ()) -> Text:
    """The cells and the foundations, then the numbered columns with their playable cards lowest.

    A rich console prints the red suits in red on a terminal; `str` gives the plain text. Given the rules,
    it shows a patience's stock and waste even while they are empty.
    """
    drawing = Drawing(position, marked)
    cells = Text.assemble("cells ", drawing.tops("cell"), "    ") if position.cells else ""
    lines = [Text.assemble(cells, "home ", drawing.tops("home"))]
    if isinstance(position, PatiencePosition):
        lines += talon_lines(
            drawing, position, rules if isinstance(rules, PatienceRules) else PatienceRules()
        )
    lines += [Text(), *drawing.columns()]
    for line in lines:
        line.rstrip()
    return Text("\n", no_wrap=True).join(lines)


def talon_lines(drawing: "Drawing", position: PatiencePosition, rules: PatienceRules) -> Iterator[Text]:
    if position.stock or rules.stock != Stock.NONE:
        yield Text.assemble("stock (next first) ", drawing.fanned(STOCK, top_first=True))
    if position.waste or rules.stock in DRAWN:
        yield Text.assemble("waste ", drawing.fanned(WASTE))
    # Or whoever reads this back could not tell that the marks were not just left out.
    if not any(position.hidden) and (rules.stock != Stock.NONE or rules.sequence_move == Together.FACE_UP):
        yield Text("face down: none")


class Drawing:
    """The parts of one position's drawing."""

    def __init__(self, position: AnyPosition, marked: Collection[Spot]) -> None:
        self.piles, self.marked = piles_of(position), marked
        self.hidden = position.hidden if isinstance(position, PatiencePosition) else ()

    def card(self, place: Place, row: int, gap: str = "--") -> Text:
        if row not in range(len(self.piles[place])):
            return Text(gap, "dim")
        card = self.piles[place][row]
        # Black suits keep the terminal's own colour, which shows on any background.
        style = ("dim" if self.is_face_down(place, row) else "bold") + " red" * is_red(card)
        return Text(str(card), style + " reverse" * (Spot(place, row) in self.marked))

    def is_face_down(self, place: Place, row: int) -> bool:
        return place.kind == "column" and bool(self.hidden) and row < self.hidden[place.number]

    def tops(self, kind: str) -> Text:
        piles = self.piles.items()
        return Text("  ").join(self.card(place, len(pile) - 1) for place, pile in piles if place.kind == kind)

    def fanned(self, place: Place, *, top_first: bool = False) -> Text:
        rows = range(max(1, len(self.piles[place])))
        return Text(" ").join(self.card(place, row) for row in (rows[::-1] if top_first else rows))

    def columns(self) -> Iterator[Text]:
        """The ruler, and each row. A patience's leave room for the marks of face-down cards."""
        places = [place for place in self.piles if place.kind == "column"]
        margin, between = (" ", " ") if self.hidden else ("", "  ")
        yield Text(between.join(f"{margin}{place.number + 1:2}{margin}" for place in places), "dim")
        for row in range(max(1, *(len(self.piles[place]) for place in places))):
            cards = []
            for place in places:
                left, right = "<>" if self.is_face_down(place, row) else (margin, margin)
                card = self.card(place, row, "  " if row else "--")
                cards.append(Text.assemble((left, "dim"), card, (right, "dim")))
            yield Text(between).join(cards)
