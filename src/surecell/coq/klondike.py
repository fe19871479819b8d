"""Klondike's values and theorems, written in the words of proofs/coq/klondike."""

from collections.abc import Sequence
from typing import TypeGuard

from surecell.coq.terms import SETTINGS, SUITS, Draft, card_term, foundations_term, list_term, lists_term
from surecell.game.games import Game, numbered_game
from surecell.game.play import AnyRules, as_patience
from surecell.spec.patience import DRAW, REDEAL, Foundations, PatiencePosition, PatienceRules, Stock, Together
from surecell.spec.rules import Build, Card, Move

VARYING = "columns", "build", "empty_column", "stock", "foundations"
DRAWING = {Stock.DRAW_ONE: "DrawOne", Stock.DRAW_THREE: "DrawThree"}
RETURNING = {Foundations.STAY: "Stay", Foundations.WORRY_BACK: "WorryBack"}
NAMED = {
    "(Variant AlternateColour KingsOnly DrawOne WorryBack)": "klondike",
    "(Variant AlternateColour KingsOnly DrawThree WorryBack)": "klondike_by_threes",
}
MARKS = "?.ox"  # In the order of Gathering.v's digits.
LIBRARIES = "Rules Klondike Replay Closed Gathering"


def is_klondike(rules: AnyRules) -> TypeGuard[PatienceRules]:
    """Can Klondike.v state these rules? A setting that it has no word for must have Klondike's value."""
    if not isinstance(rules, PatienceRules):
        return False
    chosen = {name: getattr(rules, name) for name in VARYING}
    is_like_it = rules == PatienceRules(cells=0, sequence_move=Together.UNLIMITED, **chosen)
    return (
        is_like_it
        and rules.build in tuple(Build)
        and (rules.stock in DRAWING and rules.foundations in RETURNING)
    )


def draft(rules: PatienceRules, game: Game, moves: Sequence[Move], members: Sequence[str]) -> Draft:
    """That the `moves` win or, if there are `members`, that no moves do. These are lines of the text form."""
    variant, number = variant_term(rules), deal_number(game)
    if number is None:
        name, start = "start", "start"
        definitions = [f"Definition start : layout := {layout_term(as_patience(game.start))}."]
    else:
        name = f"{variant if variant in NAMED.values() else 'deal'}_{number}"
        start, definitions = f"(klondike_deal {number})", []
    winnable = f"can_be_won {variant} {start}"
    if not members:
        definitions += [f"Definition moves : list action := concat\n  {lists_term(map(action_term, moves))}."]
        return Draft(LIBRARIES, definitions, f"{name}_winnable", winnable, "check_win_sound _ _ moves")
    numbers = lists_term(map(member_term, members))
    definitions += [f"Definition members := views_numbered {variant} {start}\n  {numbers}%N."]
    return Draft(
        LIBRARIES, definitions, f"{name}_unwinnable", f"~ {winnable}", "check_views_sound _ _ members"
    )


def variant_term(rules: PatienceRules) -> str:
    """The number of columns is not in it: Coq reads it from the position."""
    tableau = f"{SETTINGS[Build(rules.build)]} {SETTINGS[rules.empty_column]}"
    term = f"(Variant {tableau} {DRAWING[Stock(rules.stock)]} {RETURNING[rules.foundations]})"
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
    """The game's number, if `klondike_deal` gives its start. The order of the columns counts."""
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
