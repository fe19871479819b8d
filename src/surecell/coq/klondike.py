"""Klondike's values, written in the words of proofs/coq/klondike."""

from surecell.coq.terms import SETTINGS, SUITS, card_term, foundations_term, list_term
from surecell.game.games import Game, numbered_game
from surecell.spec.patience import DRAW, REDEAL, Foundations, PatiencePosition, PatienceRules, Stock
from surecell.spec.rules import Card, Move

DRAWING = {Stock.DRAW_ONE: "DrawOne", Stock.DRAW_THREE: "DrawThree"}
RETURNING = {Foundations.STAY: "Stay", Foundations.WORRY_BACK: "WorryBack"}
NAMED = {
    "(Variant AlternateColour KingsOnly DrawOne WorryBack)": "klondike",
    "(Variant AlternateColour KingsOnly DrawThree WorryBack)": "klondike_by_threes",
}
MARKS = "?.ox"  # In the order of Gathering.v's digits.


def variant_term(rules: PatienceRules) -> str:
    """The number of columns is not in it: Coq reads it from the position."""
    tableau = f"{SETTINGS[rules.build]} {SETTINGS[rules.empty_column]}"
    term = f"(Variant {tableau} {DRAWING[rules.stock]} {RETURNING[rules.foundations]})"
    return NAMED.get(term, term)


def layout_term(position: PatiencePosition) -> str:
    def top_first(cards: tuple[Card, ...]) -> str:
        return list_term(map(card_term, reversed(cards)))

    piles = (
        f"Pile {top_first(column[hidden:])} {top_first(column[:hidden])}"
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    )
    talon = list_term(map(card_term, position.stock)), top_first(position.waste)
    return "\n  ".join([f"Layout {foundations_term(position.home)}", list_term(piles, ";\n   "), *talon])


def deal_number(game: Game) -> int | None:
    """The game's number, if `klondike_deal` gives its start. Moves and members name columns by their order."""
    if game.deal is None or game.deal < 1:
        return None
    return game.deal if numbered_game(game.deal, layout="klondike").start == game.start else None


def action_term(move: Move) -> str:
    if move in (DRAW, REDEAL):
        return "Draw" if move == DRAW else "Redeal"
    if move.source.kind == "column":
        source = f"(FromColumn {move.source.number + 1} {move.count})"
    else:
        source = f"(FromHome {SUITS[move.source.number]})" if move.source.kind == "home" else "FromWaste"
    target = "OnFoundation" if move.target.kind == "home" else f"(InColumn {move.target.number + 1})"
    return f"Move {source} {target}"


def member_term(line: str) -> str:
    """The number that `view_numbered` reads, for a member's line in the text form."""
    home, dealt, marks = line.split(";")
    digits = [(int(count), 3) for count in dealt.split()] + [(MARKS.index(sign), 2) for sign in marks.strip()]
    if home.strip() != "-":
        digits += [(int(height), 4) for height in home.split()] + [(1, 1)]
    number = 0
    for digit, bits in reversed(digits):
        number = number << bits | digit
    return hex(number)
