"""A game: the rules and the start that a verdict is about."""

from dataclasses import dataclass, replace
from typing import overload

from surecell.base.errors import InputError
from surecell.game.dealing import dealt, is_plain_layout
from surecell.game.play import AnyPosition, AnyRules, canonical, is_freecell, is_plain
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import narrowed, widened
from surecell.game.starts import fitted
from surecell.game.variants import freecell_rules, patience_like, whose_rules
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import STANDARD, Position, Rules


@dataclass(frozen=True)
class Game:
    """Rules and a start, with the number that it was dealt from if there is one."""

    rules: AnyRules
    start: AnyPosition
    deal: int | None = None
    layout: str = "freecell"
    """The preset whose way of dealing gave the start; "freecell" for all that deal row by row."""

    def __post_init__(self) -> None:
        """The one place where the family is chosen, so that a game has one spelling."""
        start = self.start
        if is_plain(start) and is_freecell(rules := narrowed(self.rules)):
            object.__setattr__(self, "rules", rules)
            object.__setattr__(self, "start", Position(start.home, start.cells, start.columns))

    def __str__(self) -> str:
        """The start, and the patience or each rule that is not standard."""
        name = f"the position {self.start}" if self.deal is None else f"deal {self.deal}"
        return name + whose_rules(self.rules, self.layout)


def as_freecell(game: Game, work: str) -> tuple[Rules, Position]:
    """The rules and the start, for `work` as in `freecell_rules`."""
    rules = freecell_rules(game.rules, work)
    if not isinstance(game.start, Position):
        raise InputError(f"{work} covers no game with face-down cards")
    return rules, game.start


@overload
def deal(number: int, rules: Rules = STANDARD) -> Position: ...
@overload
def deal(number: int, rules: PatienceRules) -> PatiencePosition: ...
def deal(number: int, rules: AnyRules = STANDARD) -> AnyPosition:
    """The start of a deal, 1 to 2^33-1, -1 or -2: across the columns, or as the rules' patience deals."""
    return fitted(numbered_game(number, rules).start, rules)


def numbered_game(number: int, rules: AnyRules | None = None, layout: str = "freecell") -> Game:
    """A deal as the preset `layout` lays it out, under `rules` or else that preset's own.

    Rules that go by a patience's name are dealt as that patience is.
    """
    number, layout = number.__index__(), preset_named(layout)
    rules = rules or GAMES[layout]
    layout = "freecell" if is_plain_layout(layout) else layout
    layout = patience_like(rules, layout) or layout
    return Game(rules, dealt(number, rules, layout), number, layout)


def game_of(game: int | AnyPosition | Game, rules: AnyRules | None = None) -> Game:
    """What the API's `game` and `rules` arguments stand for. Raises InputError if they do not fit."""
    if isinstance(game, Game):
        if rules is not None and widened(rules) != widened(game.rules):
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
        fresh = numbered_game(game.deal, game.rules, game.layout)
    except InputError:
        return False
    return canonical(fresh.rules, fresh.start) == canonical(game.rules, game.start)


def header_deal(game: Game) -> int | None:
    """The number for a file's `deal` line, which only ever means the eight-column Microsoft layout."""
    if game.deal is None or game.deal < 1 or game.rules.columns != 8 or not is_freecell(game.rules):
        return None
    return game.deal if deal(game.deal, game.rules) == game.start else None
