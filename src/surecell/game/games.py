"""A game: the rules and the start that a verdict is about."""

from dataclasses import dataclass, replace
from typing import overload

from surecell.base.errors import InputError
from surecell.game.dealing import dealt, is_plain_layout, require_dealt_by
from surecell.game.play import AnyPosition, AnyRules, canonical, is_freecell, is_plain
from surecell.game.presets import GAMES, PATIENCES, RULE_FILES, preset_named
from surecell.game.settings import narrowed, widened
from surecell.game.sources import DealName, is_deal_name, name_in_words, read_deal_name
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
    source: str | None = None
    """Another program's number for it, such as "greenfelt:5". `deal` is then None, being only ever ours."""

    def __post_init__(self) -> None:
        """The one place where the family is chosen, so that a game has one spelling."""
        start = self.start
        if is_plain(start) and is_freecell(rules := narrowed(self.rules)):
            object.__setattr__(self, "rules", rules)
            object.__setattr__(self, "start", Position(start.home, start.cells, start.columns))

    def __str__(self) -> str:
        """The start, and the patience or each rule that is not standard."""
        if self.source:  # That program has many games, so even FreeCell is named.
            return name_in_words(self.source) + whose_rules(self.rules, self.layout, even_freecell=True)
        name = f"the position {self.start}" if self.deal is None else f"deal {self.deal}"
        return name + whose_rules(self.rules, self.layout)


def as_freecell(game: Game, work: str) -> tuple[Rules, Position]:
    """The rules and the start, for `work` as in `freecell_rules`."""
    rules = freecell_rules(game.rules, work)
    if not isinstance(game.start, Position):
        raise InputError(f"{work} covers no game with face-down cards")
    return rules, game.start


@overload
def deal(number: int | str, rules: Rules = STANDARD) -> Position: ...
@overload
def deal(number: int | str, rules: PatienceRules) -> PatiencePosition: ...
def deal(number: int | str, rules: AnyRules = STANDARD) -> AnyPosition:
    """The start of a deal, 1 to 2^33-1, -1 or -2: across the columns, or as the rules' patience deals."""
    game = game_of(number, rules) if isinstance(number, str) else numbered_game(number, rules)
    return fitted(game.start, rules)


def numbered_game(number: int | str, rules: AnyRules | None = None, layout: str = "freecell") -> Game:
    """A deal as the preset `layout` lays it out, under `rules` or else that preset's own.

    Rules that go by a patience's name are dealt as that patience is. Another program's number has its
    prefix, as in "pysol:32001", or is a Green Felt address.
    """
    if isinstance(number, str):
        return named_game(read_deal_name(number), rules, layout)
    number, layout = number.__index__(), preset_named(layout)
    rules = rules or GAMES[layout]
    layout = dealt_like(rules, layout)
    return Game(rules, dealt(number, rules, layout), number, layout)


def taken_from(rules: AnyRules) -> str | None:
    """The patience whose very object this is. Two patiences may differ in nothing but their deals."""
    return next((name for name in PATIENCES if PATIENCES[name] is rules), None)


def dealt_like(rules: AnyRules, layout: str) -> str:
    """A `Game`'s layout, for one that was asked for."""
    if layout == "freecell":
        layout = taken_from(rules) or layout
    if layout in PATIENCES or not is_plain_layout(layout):
        return layout
    if (like := patience_like(rules)) and PATIENCES[like] == rules:
        return dealer_of(rules)
    return like or "freecell"


def named_game(name: DealName, rules: AnyRules | None, layout: str) -> Game:
    if name.program is None:
        return numbered_game(name.number, rules, layout)
    if name.preset and rules is None and layout == "freecell":
        layout = name.preset
    preset = preset_named(layout)
    rules = rules or GAMES[preset]
    layout = dealt_like(rules, preset)
    require_dealt_by(name.program, preset if layout == "freecell" else layout)
    if name.preset and (stock := PATIENCES[name.preset].stock) != widened(rules).stock:
        raise InputError(
            f"the address is of a game with stock={stock}, but the rules have {widened(rules).stock}; give"
            f" --game {name.preset}, or {name.program}:{name.number} for its cards under these rules"
        )
    start = dealt(name.number, rules, layout, name.program)
    return Game(rules, start, None, layout, f"{name.program}:{name.number}")


def dealer_of(rules: AnyRules) -> str:
    """The preset with these rules. Another program's number means its deal of that game, not FreeCell's."""
    if own := taken_from(rules):
        return own
    same = [preset for preset in GAMES if widened(GAMES[preset]) == widened(rules)]
    if len({RULE_FILES[preset].layout for preset in same}) > 1:
        raise InputError(
            f"{', '.join(same)} have these rules, so say which: numbered_game(number, layout=...)"
        )
    return same[0] if same else "freecell"


def game_of(
    game: int | str | AnyPosition | Game, rules: AnyRules | None = None, *, unseen: bool = False
) -> Game:
    """What the API's `game` and `rules` arguments stand for. Raises InputError if they do not fit."""
    if isinstance(game, Game):
        if rules is not None and widened(rules) != widened(game.rules):
            raise InputError("the rules that were given are not the game's own")
        game = replace(game, start=fitted(game.start, game.rules, unseen=unseen))
        # Verdicts name a game by its number, which `replace(game, start=...)` carries to another start.
        return game if is_as_dealt(game) else Game(game.rules, game.start)
    if isinstance(game, str) and is_deal_name(game):
        return numbered_game(game, rules, dealer_of(rules) if rules else "freecell")
    rules = rules or STANDARD
    if isinstance(game, Position | PatiencePosition):
        return Game(rules, fitted(game, rules, unseen=unseen))
    if isinstance(game, bool) or not hasattr(game, "__index__"):
        raise TypeError(f"a game is a deal number, a Position or a Game, not {type(game).__name__}")
    return numbered_game(game, rules)


def is_as_dealt(game: Game) -> bool:
    """Does its number give its start, up to any order of cells and columns that does not matter?"""
    if (number := game.source or game.deal) is None:
        return False
    try:
        fresh = numbered_game(number, game.rules, game.layout)
    except InputError:
        return False
    return fresh.deal == game.deal and canonical(fresh.rules, fresh.start) == canonical(
        game.rules, game.start
    )


def header_deal(game: Game) -> int | None:
    """The number for a file's `deal` line, which only ever means the eight-column Microsoft layout."""
    if game.deal is None or game.deal < 1 or game.rules.columns != 8 or not is_freecell(game.rules):
        return None
    return game.deal if deal(game.deal, game.rules) == game.start else None
