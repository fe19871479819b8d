"""A game: the rules and the start that a verdict is about."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from surecell.base.errors import InputError
from surecell.game.layouts import LAYOUTS
from surecell.game.presets import PRESETS, preset_named
from surecell.spec import deals
from surecell.spec.lines import position_line, settings_of
from surecell.spec.rules import DECK, STANDARD, Position, Rules, canonical, cards_of, is_position

DEAL_NUMBER = re.compile("-?[0-9]{1,30}")
"""What is taken for a deal number, though there may be no such deal."""
DEAL_NAME = re.compile(rf"(?:#|ms ?#?)?({DEAL_NUMBER.pattern})", re.IGNORECASE)

FIRST_PYSOL_SHUFFLE = 32000
PYSOL_NOTE = f"PySol's own numbers from {FIRST_PYSOL_SHUFFLE} up are another shuffle"


@dataclass(frozen=True)
class Game:
    """Rules and a start, with the number that it was dealt from if there is one."""

    rules: Rules
    start: Position
    deal: int | None = None
    layout: str = "freecell"
    """The preset whose way of dealing gave the start; "freecell" for all that deal row by row."""

    def __str__(self) -> str:
        """The start, and each rule that is not standard."""
        name = f"the position {position_line(self.start)}" if self.deal is None else f"deal {self.deal}"
        return name + ("" if self.layout == "freecell" else f" of {self.layout}") + changed_rules(self.rules)


def changed_rules(rules: Rules) -> str:
    """The rules that are not standard, in brackets after a space; or nothing."""
    standard = settings_of(STANDARD)
    changed = [f"{key}={value}" for key, value in settings_of(rules).items() if value != standard[key]]
    return f" ({' '.join(changed)})" if changed else ""


def deal(number: int, rules: Rules = STANDARD) -> Position:
    """The start of a deal, 1 to 2^33-1, -1 or -2, dealt across the rules' columns."""
    try:
        return deals.deal(number.__index__(), rules)
    except ValueError as error:
        raise InputError(str(error)) from None


def is_plain_layout(layout: str) -> bool:
    """Does this preset deal all 52 cards across its columns, row by row, as FreeCell does?"""
    return preset_named(layout) not in LAYOUTS


def numbered_game(number: int, rules: Rules | None = None, layout: str = "freecell") -> Game:
    """A deal as the preset `layout` lays it out, under `rules` or else that preset's own."""
    number, layout = number.__index__(), preset_named(layout)
    rules = rules or PRESETS[layout]
    if is_plain_layout(layout):
        return Game(rules, deal(number, rules), number)
    lay_out = LAYOUTS[layout]
    if lay_out is None:
        raise InputError(f"{layout} has no numbered deals; give a board file")
    try:
        cards = deals.dealing_order(number)
    except ValueError as error:
        raise InputError(str(error)) from None
    return Game(rules, lay_out(cards, rules), number, layout)


def game_of(game: int | Position | Game, rules: Rules | None = None) -> Game:
    """What the API's `game` and `rules` arguments stand for. Raises InputError if they do not fit."""
    if isinstance(game, Game):
        if rules not in (None, game.rules):
            raise InputError("the rules that were given are not the game's own")
        game = replace(game, start=fitted(game.start, game.rules))
        # Verdicts name a game by its number, which `replace(game, start=...)` carries to another start.
        return game if is_as_dealt(game) else Game(game.rules, game.start)
    rules = rules or STANDARD
    if isinstance(game, Position):
        return Game(rules, fitted(game, rules))
    if isinstance(game, bool) or not hasattr(game, "__index__"):
        raise TypeError(f"a game is a deal number, a Position or a Game, not {type(game).__name__}")
    return Game(rules, deal(game, rules), game.__index__())


def is_as_dealt(game: Game) -> bool:
    """Does its number give its start, up to the order of cells and columns?"""
    if game.deal is None:
        return False
    try:
        return canonical(numbered_game(game.deal, game.rules, game.layout).start) == canonical(game.start)
    except InputError:
        return False


def fitted(start: Position, rules: Rules) -> Position:
    """The start with as many cells as the rules have. Raises InputError unless that is a position."""
    if any(start.cells[rules.cells :]):
        raise InputError(f"the start has a card beyond the {rules.cells} cells of the rules")
    if len(start.columns) != rules.columns:
        raise InputError(f"the start has {len(start.columns)} columns, but the rules have {rules.columns}")
    if len(start.home) != 4 or not all(0 <= count <= 13 for count in start.home):
        raise InputError(f"the start needs four foundations of 0 to 13 cards, not {start.home}")
    cells = (*start.cells, *[None] * rules.cells)[: rules.cells]
    start = Position(tuple(start.home), cells, tuple(map(tuple, start.columns)))
    if not is_position(rules, start):
        counts = Counter(cards_of(start))
        faults = [f"{card} {'twice' if counts[card] else 'missing'}" for card in DECK if counts[card] != 1]
        raise InputError(f"the start must hold each card once: {', '.join(faults) or 'it has others'}")
    return start


def header_deal(game: Game) -> int | None:
    """The number for a file's `deal` line, which only ever means the eight-column Microsoft layout."""
    if game.deal is None or game.deal < 1 or game.rules.columns != 8:
        return None
    return game.deal if deal(game.deal, game.rules) == game.start else None
