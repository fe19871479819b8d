"""From a deal's number to its start, by whichever layout a preset has."""

import re

from surecell.base.errors import InputError
from surecell.game.layouts import LAYOUTS
from surecell.game.patterns import is_pattern, read_pattern
from surecell.game.play import AnyPosition, AnyRules, is_freecell
from surecell.game.presets import PATIENCES, RULE_FILES, preset_named
from surecell.game.settings import widened
from surecell.game.sources import FIRST_PYSOL_SHUFFLE, KLONDIKES, PROGRAMS, PYSOL_GAMES, shuffled
from surecell.game.starts import fitted
from surecell.spec import deals
from surecell.spec.patience_settings import AS_DEALT, HOLES, PatienceRules, Stock
from surecell.spec.rules import ACE, HEARTS, KING, SPADES, Card, is_red

DEAL_NUMBER = re.compile("-?[0-9]{1,30}")
"""What is taken for a deal number, though there may be no such deal."""
DEAL_NAME = re.compile(rf"(?:#|ms ?#?)?({DEAL_NUMBER.pattern})", re.IGNORECASE)

PYSOL_NOTE = f"PySol's own numbers from {FIRST_PYSOL_SHUFFLE} up are another shuffle"
SPELL_OUT = "to deal it, the rule file needs a [layout] table, as in `surecell games canfield`"


def is_plain_layout(layout: str) -> bool:
    """Does this preset deal all the cards across its columns, row by row, as FreeCell does?"""
    return RULE_FILES[preset_named(layout)].layout == "rows"


def require_dealt_by(program: str, preset: str) -> None:
    """Raises InputError unless it is known how another program deals this preset."""
    title = PROGRAMS[program].title
    if program == "pysol" and preset not in PYSOL_GAMES:
        raise InputError(f"how {title} deals {preset} is not known, so give the game as a board")
    if program != "pysol" and preset not in KLONDIKES:
        bare = "; Microsoft's FreeCell numbers need no prefix" if program == "microsoft" else ""
        raise InputError(
            f"{title}'s numbers are known for Klondike alone, not {preset}, and do not say how many cards are"
            f" drawn: name the game, such as with --game klondike (draw 1) or --game klondike_by_threes{bare}"
        )


def dealt(number: int, rules: AnyRules, layout: str, program: str | None = None) -> AnyPosition:
    """`layout` is a `Game`'s. Raises InputError if there is no such deal, or the rules do not fit it."""
    wide, pattern = widened(rules), RULE_FILES[layout].layout
    try:
        cards = shuffled(program, number, wide.decks) if program else deals.dealing_order(number, wide.decks)
    except ValueError as error:
        raise InputError(str(error)) from None
    if is_pattern(pattern):
        return fitted(read_pattern(pattern)(in_play(cards, wide), wide), rules)
    if own := PATIENCES.get(layout):
        if (wide.columns, wide.decks) != (own.columns, own.decks):
            raise InputError(f"{layout} is dealt to {own.columns} columns, with decks={own.decks}")
    elif wide.stock != Stock.NONE:
        raise InputError(
            f"layout={pattern} does not go with stock={wide.stock}, since it deals no stock; {SPELL_OUT}"
        )
    elif wide.decks != 1 and pattern != "rows":
        raise InputError(f"{layout} has no numbered deals of two decks; give a board file")
    if pattern in ("klondike", "yukon") and is_freecell(rules):
        raise InputError(f"layout={pattern} needs a patience's rules, such as `surecell games {pattern}` has")
    needs = {"reserve": wide.reserve, "foundations": wide.foundations in HOLES, "base": wide.base == AS_DEALT}
    if pattern != "rows":
        needs |= {"base": wide.base != ACE, "ranks": wide.ranks != KING}
    for key in filter(needs.get, needs):
        raise InputError(f"layout={pattern} does not go with {key}={getattr(wide, key)}; {SPELL_OUT}")
    return fitted(LAYOUTS[pattern](in_play(cards, wide), wide), rules)


def in_play(cards: list[Card], rules: PatienceRules) -> list[Card]:
    """Shuffled decks as the game's pack. With one suit all are spades, and with two the red are hearts."""
    if rules.suits != 4:
        cards = [Card(card.rank, HEARTS if is_red(card) and rules.suits == 2 else SPADES) for card in cards]
    return [card for card in cards if card.rank <= rules.ranks]
