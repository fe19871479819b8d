"""A position laid out as on screen, in a form that `read_board` takes back."""

from collections.abc import Collection, Iterator

from rich.text import Text

from surecell.display.spots import Spot
from surecell.game.piles import KINDS, piles_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, cards_of
from surecell.notation.boards.other_games import hides_cards
from surecell.notation.writing.boards import statements
from surecell.spec.patience import STOCK, WASTE
from surecell.spec.rules import HOME, UNSEEN, Place, is_red

# Other kinds of pile go by their own names.
LABELS = {"cell": "cells", "stock": "stock (next first)"}


def draw_board(
    position: AnyPosition,
    rules: AnyRules | None = None,
    highlighted: Collection[Spot] = (),
    starred: Collection[Spot] = (),
) -> Text:
    """The cells and the foundations, then the numbered columns with their playable cards lowest.

    A rich console prints the red suits in red on a terminal; `str` gives the plain text. Given the rules,
    it shows a patience's stock and waste even while they are empty. With `starred` cards it is for people
    alone.
    """
    drawing = Drawing(position, rules, highlighted, starred)
    wide = as_patience(position)
    kinds = dict.fromkeys(place.kind for place in drawing.piles if KINDS[place.kind].shows_top_only)
    shown = [labelled(kind, drawing.tops(kind)) for kind in kinds if not (wide.hole and kind == "home")]
    lines = [Text("    ").join(shown)] if shown else []
    if wide.hole:  # Which cards it has taken follows from the others, unless some of those are unseen.
        lines.append(
            labelled("hole", drawing.fanned(HOME) if UNSEEN in cards_of(wide) else drawing.tops("home"))
        )
    lines += [
        labelled(place.kind, drawing.fanned(place)) for place in (STOCK, WASTE) if place in drawing.piles
    ]
    if reserve := [drawing.fanned(place) for place in drawing.piles if place.kind == "reserve"]:
        between = " / " if any(pile[1:] for pile in wide.reserve) else "  "
        lines.append(labelled("reserve", Text(between).join(reserve)))
    lines += [Text(f"{name.lower()}: {value}") for name, value in statements(wide).items()]
    # Or whoever reads this back could not tell that the brackets were not just left out.
    if drawing.has_brackets and not drawing.columns_hide_cards:
        lines.append(Text("face down: none"))
    lines += [Text(), *drawing.rows()]
    for line in lines:
        line.rstrip()
    return Text("\n", no_wrap=True).join(lines)


def labelled(kind: str, cards: Text) -> Text:
    return Text.assemble(f"{LABELS.get(kind, kind)} ", cards)


class Drawing:
    """The parts of one position's drawing."""

    def __init__(
        self,
        position: AnyPosition,
        rules: AnyRules | None,
        highlighted: Collection[Spot],
        starred: Collection[Spot],
    ) -> None:
        self.piles, self.highlighted, self.starred = piles_of(position, rules), highlighted, starred
        self.columns = {place: pile for place, pile in self.piles.items() if place.kind == "column"}
        self.columns_hide_cards = any(pile.face_down for pile in self.columns.values())
        self.has_brackets = self.columns_hide_cards or bool(rules and hides_cards(rules))

    def card(self, place: Place, row: int, gap: str = "--") -> Text:
        cards, face_down = self.piles[place]
        if row not in range(len(cards)):
            return Text(gap, "dim")
        # Black suits keep the terminal's own colour, which shows on any background.
        style = ("dim" if row < face_down else "bold") + " red" * is_red(cards[row])
        return Text(str(cards[row]), style + " reverse" * (Spot(place, row) in self.highlighted))

    def tops(self, kind: str) -> Text:
        places = [place for place in self.piles if place.kind == kind]
        tops = (Spot(place, len(self.piles[place].cards) - 1) for place in places)
        return Text("  ").join(self.card(*top) + "*" * (top in self.starred) for top in tops)

    def fanned(self, place: Place) -> Text:
        rows = range(max(1, len(self.piles[place].cards)))
        return Text(" ").join(self.card(place, row) for row in (rows[::-1] if place == STOCK else rows))

    def rows(self) -> Iterator[Text]:
        """The ruler, and each row of the columns. Where cards may be face down, they leave space for `<>`."""
        margin, between = (" ", " ") if self.has_brackets else ("", "  ")
        yield Text(between.join(f"{margin}{place.number + 1:2}{margin}" for place in self.columns), "dim")
        for row in range(max(1, *(len(pile.cards) for pile in self.columns.values()))):
            cards = []
            for place, pile in self.columns.items():
                left, right = "<>" if row < pile.face_down else (margin, margin)
                card = self.card(place, row, "  " if row else "--")
                star = "*" * (Spot(place, row) in self.starred)
                after = (right.strip() + star).ljust(len(right + between))
                cards.append(Text.assemble((left, "dim"), card, (after, "dim")))
            yield Text().join(cards)
