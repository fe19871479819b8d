"""A game: the rules and the start that a verdict is about."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import overload

from surecell.base.errors import InputError
from surecell.game.layouts import LAYOUTS, across
from surecell.game.patiences import PATIENCE_LAYOUTS, PATIENCES, row_by_row
from surecell.game.play import AnyPosition, AnyRules, canonical, cards_of, is_position
from surecell.game.presets import GAMES, name_of_rules, nearest_presets, preset_named
from surecell.game.settings import changes_in_words
from surecell.spec import deals
from surecell.spec.patience import DRAWN, Foundations, PatiencePosition, PatienceRules, Stock, building
from surecell.spec.rules import DECK, KING, STANDARD, Card, Position, Rules

DEAL_NUMBER = re.compile("-?[0-9]{1,30}")
"""What is taken for a deal number, though there may be no such deal."""
DEAL_NAME = re.compile(rf"(?:#|ms ?#?)?({DEAL_NUMBER.pattern})", re.IGNORECASE)

FIRST_PYSOL_SHUFFLE = 32000
PYSOL_NOTE = f"PySol's own numbers from {FIRST_PYSOL_SHUFFLE} up are another shuffle"


@dataclass(frozen=True)
class Game:
    """Rules and a start, with the number that it was dealt from if there is one."""

    rules: AnyRules
    start: AnyPosition
    deal: int | None = None
    layout: str = "freecell"
    """The preset whose way of dealing gave the start; "freecell" for all that deal row by row."""

    def __str__(self) -> str:
        """The start, and the patience or each rule that is not standard."""
        name = f"the position {self.start}" if self.deal is None else f"deal {self.deal}"
        return name + whose_rules(self)


def whose_rules(game: Game) -> str:
    """What follows a start's name, such as " of klondike (foundations=stay)". Nothing for plain FreeCell."""
    patience = patience_like(game.rules, game.layout)
    if game.deal is None and (nearest := nearest_presets(game.rules)[0]) in PATIENCES:
        patience = patience or nearest
    of = patience or game.layout
    return ("" if of == "freecell" else f" of {of}") + changed_rules(game.rules, patience)


def patience_like(rules: AnyRules, layout: str = "freecell") -> str | None:
    """The patience that deals the game, or else the one that has just these rules."""
    if layout in PATIENCES:
        return layout
    return next((name for name in PATIENCES if PATIENCES[name] == rules and layout == "freecell"), None)


def changed_rules(rules: AnyRules, patience: str | None = None) -> str:
    """The rules that are not FreeCell's, or not the patience's, in brackets after a space; or nothing."""
    return changes_in_words(rules, GAMES[patience or "freecell"])


def freecell_rules(rules: AnyRules, work: str) -> Rules:
    """The rules, for `work` that covers only FreeCell's rulebook. Raises InputError for a patience's."""
    if isinstance(rules, Rules):
        return rules
    raise InputError(f"{work} covers only FreeCell and its one-deck presets, not {name_of_rules(rules)}")


def as_freecell(game: Game, work: str) -> tuple[Rules, Position]:
    """The rules and the start, for `work` as in `freecell_rules`."""
    rules = freecell_rules(game.rules, work)
    assert isinstance(game.start, Position)
    return rules, game.start


@overload
def deal(number: int, rules: Rules = STANDARD) -> Position: ...
@overload
def deal(number: int, rules: PatienceRules) -> PatiencePosition: ...
def deal(number: int, rules: AnyRules = STANDARD) -> AnyPosition:
    """The start of a deal, 1 to 2^33-1, -1 or -2: across the columns, or as the rules' patience deals."""
    return numbered_game(number, rules).start


def is_plain_layout(layout: str) -> bool:
    """Does this preset deal all the cards across its columns, row by row, as FreeCell does?"""
    return preset_named(layout) not in (*LAYOUTS, *PATIENCES)


def numbered_game(number: int, rules: AnyRules | None = None, layout: str = "freecell") -> Game:
    """A deal as the preset `layout` lays it out, under `rules` or else that preset's own.

    Rules that are a patience's own are dealt as that patience is.
    """
    number, layout = number.__index__(), preset_named(layout)
    rules = rules or GAMES[layout]
    layout = "freecell" if is_plain_layout(layout) else layout
    layout = patience_like(rules, layout) or layout
    try:
        cards = deals.dealing_order(number, rules.decks if isinstance(rules, PatienceRules) else 1)
    except ValueError as error:
        raise InputError(str(error)) from None
    if layout in PATIENCES:
        return Game(rules, dealt_as_patience(cards, rules, layout), number, layout)
    lay_out = LAYOUTS.get(layout, across)
    if lay_out is None:
        raise InputError(f"{layout} has no numbered deals; give a board file")
    if isinstance(rules, Rules):
        return Game(rules, lay_out(cards, rules), number, layout)
    if rules.stock != Stock.NONE:
        raise InputError(f"{layout} deals no stock; name the layout of a patience that does")
    if layout == "freecell":
        return Game(rules, row_by_row(cards, rules), number)
    if rules.decks != 1:
        raise InputError(f"{layout} has no numbered deals of two decks; give a board file")
    return Game(rules, fitted(lay_out(cards, building(rules)), rules), number, layout)


def dealt_as_patience(cards: list[Card], rules: AnyRules, layout: str) -> PatiencePosition:
    own = PATIENCES[layout]
    if not isinstance(rules, PatienceRules):
        raise InputError(f"{layout} is dealt under PatienceRules, not Rules")
    if (rules.columns, rules.decks) != (own.columns, own.decks):
        raise InputError(f"{layout} is dealt to {own.columns} columns, with decks={own.decks}")
    start = PATIENCE_LAYOUTS[layout](cards, rules)
    require_position(rules, start)
    return start


def game_of(game: int | AnyPosition | Game, rules: AnyRules | None = None) -> Game:
    """What the API's `game` and `rules` arguments stand for. Raises InputError if they do not fit."""
    if isinstance(game, Game):
        if rules not in (None, game.rules):
            raise InputError("the rules that were given are not the game's own")
        game = replace(game, start=fitted(game.start, game.rules))
        # Verdicts name a game by its number, which `replace(game, start=...)` carries to another start.
        return game if is_as_dealt(game) else Game(game.rules, game.start)
    rules = rules or STANDARD
    if isinstance(game, Position | PatiencePosition):
        return Game(rules, fitted(game, rules))
    if isinstance(game, bool) or not hasattr(game, "__index__"):
        raise TypeError(f"a game is a deal number, a Position or a Game, not {type(game).__name__}")
    return numbered_game(game, rules)


def is_as_dealt(game: Game) -> bool:
    """Does its number give its start, up to any order of cells and columns that does not matter?"""
    if game.deal is None:
        return False
    try:
        dealt = numbered_game(game.deal, game.rules, game.layout).start
    except InputError:
        return False
    return canonical(game.rules, dealt) == canonical(game.rules, game.start)


@overload
def fitted(start: AnyPosition, rules: Rules) -> Position: ...
@overload
def fitted(start: AnyPosition, rules: PatienceRules) -> PatiencePosition: ...
def fitted(start: AnyPosition, rules: AnyRules) -> AnyPosition:
    """The start, of the rules' kind and with as many cells. Raises InputError unless that is a position."""
    if any(start.cells[rules.cells :]):
        raise InputError(f"the start has a card beyond the {rules.cells} cells of the rules")
    cells = (*start.cells, *[None] * rules.cells)[: rules.cells]
    if isinstance(start, PatiencePosition) and isinstance(rules, Rules):
        raise InputError("the start is a patience's, so it needs the rules of one, such as PATIENCES has")
    if isinstance(start, Position) and isinstance(rules, PatienceRules):
        start = PatiencePosition(start.home, start.cells, start.columns)
    start = replace(start, cells=cells)
    require_position(rules, start)
    return start


def require_position(rules: AnyRules, start: AnyPosition) -> None:
    """Raises InputError, with the cause, unless the rules may start from it."""
    decks = rules.decks if isinstance(rules, PatienceRules) else 1
    if len(start.columns) != rules.columns:
        raise InputError(f"the start has {len(start.columns)} columns, but the rules have {rules.columns}")
    if len(start.home) != 4 * decks or not all(0 <= count <= 13 for count in start.home):
        many = "four" if decks == 1 else "eight"
        raise InputError(f"the start needs {many} foundations of 0 to 13 cards, not {start.home}")
    if is_position(rules, start):
        return
    counts = Counter(cards_of(start))
    if counts != Counter(DECK * decks) or isinstance(rules, Rules) or isinstance(start, Position):
        times = ["missing", "once", "twice", "more than twice" if decks > 1 else "twice"]
        faults = [f"{card} {times[min(counts[card], 3)]}" for card in DECK if counts[card] != decks]
        raise InputError(
            f"the start must hold each card {times[decks]}: {', '.join(faults) or 'it has others'}"
        )
    if start.stock and rules.stock == Stock.NONE:
        raise InputError("the start has a stock, but the rules have none")
    if start.waste and rules.stock not in DRAWN:
        raise InputError("the start has a waste, but the rules have none")
    if rules.foundations == Foundations.WHOLE_SUITS and set(start.home) - {0, KING}:
        raise InputError("only whole suits go home, so each foundation has 0 or 13 cards")
    raise InputError("each column needs a count of its face-down cards, and its last card must be face up")


def header_deal(game: Game) -> int | None:
    """The number for a file's `deal` line, which only ever means the eight-column Microsoft layout."""
    if game.deal is None or game.deal < 1 or game.rules.columns != 8 or not isinstance(game.rules, Rules):
        return None
    return game.deal if deal(game.deal, game.rules) == game.start else None
