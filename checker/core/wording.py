"""From numbers back to words, to say why a file is rejected. No certificate is accepted on anything here."""

from collections.abc import Callable

from surecell.checker.core import tableau
from surecell.checker.core.card_game import CardGame
from surecell.checker.core.cards import CARD_NAMES, CARDS, FACE_DOWN, Ints
from surecell.checker.core.certificates import BadMoveError
from surecell.checker.core.closure import WON
from surecell.checker.core.tableau import first_foundation

REASONS = {
    tableau.NO_SUCH_PLACE: "these rules have no such place",
    tableau.OFF_FOUNDATION: "cards never leave a foundation",
    tableau.TOO_FEW_CARDS: "the source does not hold that many cards",
    tableau.RUN_UNDER_LIMITED: "with limited run moves, a run is written one card at a time",
    tableau.NOT_A_RUN: "the cards are not a run",
    tableau.SAME_PLACE: "a card must move to another place",
    tableau.RUN_NOT_TO_COLUMN: "a run moves only to a column",
    tableau.CELL_TAKEN: "a cell holds only one card",
    tableau.NOT_NEXT_HOME: "a foundation takes its suit in order from the ace",
    tableau.DOES_NOT_BUILD: "a card goes only on one a rank higher, building {build}",
    tableau.MAY_NOT_FILL: "an empty column takes {empty-column}",
}
NAMES = CARD_NAMES | {card + FACE_DOWN: f"<{name}>" for name, card in CARDS.items()}
TURNS = {"draw": ("stock", "waste"), "redeal": ("waste", "stock"), "deal": ("stock", "columns")}
TURNS["turn"] = "stock", "home"
TURN_WORDS = {places: word for word, places in TURNS.items()}


def names_of(cards: list[int]) -> str:
    return " ".join(NAMES[card] for card in cards)


def place_names(game: CardGame) -> list[str]:
    columns = [f"column {number + 1}" for number in range(game.tableau.columns)]
    cells = [f"cell {number + 1}" for number in range(game.tableau.cells)]
    return [*columns, *cells, *["home"] * game.foundations, *game.further_places]


def foundations(game: CardGame, row: Ints) -> Ints:
    return row[first_foundation(game.tableau) :][: game.foundations]


def position_line(game: CardGame, row: Ints) -> str:
    columns, home = game.tableau.columns, first_foundation(game.tableau)
    cells = " ".join(names_of(game.cards_in(pile)) or "-" for pile in row[columns:home]).rstrip(" -")
    piles = (names_of(game.cards_in(pile)) for pile in row[:columns])
    line = " ; ".join([" ".join(map(str, foundations(game, row))), cells, *piles])
    return " ".join(f"{line} {game.further_words(row)}".split())


def move_words(cards: list[int], source: str, target: str) -> str:
    return TURN_WORDS.get((source, target)) or f"{names_of(cards)} from {source} to {target}"


def rule_words(game: CardGame, rule: int) -> str:
    settings = game.header.settings
    build = f"by {settings['build']}".replace("by alternate-colour", "in alternate colours")
    return {**REASONS, **game.further_reasons}[rule].format_map({**settings, "build": build})


def explained(
    game: CardGame, fault: BadMoveError, note: str = "", outcome: Callable[[Ints], str] | None = None
) -> str:
    """`note` says more of the member, and `outcome` what is wrong with the position after the move."""
    member, row, move = fault.member, fault.row, game.move_of(fault.code)
    if fault.is_step:
        return f"step {member}: {rule_words(game, game.rulebook.broken_rule(*game.settings, row, *move))}"
    line = f" at line {game.line_numbers[member]}" if game.line_numbers else ""
    where = f"position {member + 1}{line} ({position_line(game, row)}){note}"
    if fault.code == WON:
        return f"{where} is won"
    (source, target, count), places, after = move, place_names(game), row[:]
    words = move_words(game.cards_at(row, source)[-count:], places[source], places[target])
    game.allocate(1)
    game.rulebook.play(*game.settings, after, *move)
    leads = outcome(after) if outcome else f"leads out of the set, to {position_line(game, after)}"
    return f"in {where}, the {'safe' if game.is_forced(row) else 'legal'} move {words} {leads}"
