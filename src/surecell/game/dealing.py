"""From a deal's number to its start, by whichever layout a preset has."""

import re

from surecell.base.errors import InputError
from surecell.game.layouts import LAYOUTS, across
from surecell.game.patiences import PATIENCE_LAYOUTS, PATIENCES, row_by_row
from surecell.game.play import AnyPosition, AnyRules, building
from surecell.game.presets import preset_named
from surecell.game.starts import fitted, require_position
from surecell.spec import deals
from surecell.spec.patience import PatiencePosition, PatienceRules, Stock
from surecell.spec.rules import Card, Rules

DEAL_NUMBER = re.compile("-?[0-9]{1,30}")
"""What is taken for a deal number, though there may be no such deal."""
DEAL_NAME = re.compile(rf"(?:#|ms ?#?)?({DEAL_NUMBER.pattern})", re.IGNORECASE)

FIRST_PYSOL_SHUFFLE = 32000
PYSOL_NOTE = f"PySol's own numbers from {FIRST_PYSOL_SHUFFLE} up are another shuffle"


def is_plain_layout(layout: str) -> bool:
    """Does this preset deal all the cards across its columns, row by row, as FreeCell does?"""
    return preset_named(layout) not in (*LAYOUTS, *PATIENCES)


def dealt(number: int, rules: AnyRules, layout: str) -> AnyPosition:
    """`layout` is a `Game`'s. Raises InputError if there is no such deal, or the rules do not fit it."""
    try:
        cards = deals.dealing_order(number, rules.decks if isinstance(rules, PatienceRules) else 1)
    except ValueError as error:
        raise InputError(str(error)) from None
    if layout in PATIENCES:
        return dealt_as_patience(cards, rules, layout)
    lay_out = LAYOUTS.get(layout, across)
    if lay_out is None:
        raise InputError(f"{layout} has no numbered deals; give a board file")
    if isinstance(rules, Rules):
        return lay_out(cards, rules)
    if rules.stock != Stock.NONE:
        raise InputError(f"{layout} deals no stock; name the layout of a patience that does")
    if layout == "freecell":
        return row_by_row(cards, rules)
    if rules.decks != 1:
        raise InputError(f"{layout} has no numbered deals of two decks; give a board file")
    return fitted(lay_out(cards, building(rules)), rules)


def dealt_as_patience(cards: list[Card], rules: AnyRules, layout: str) -> PatiencePosition:
    own = PATIENCES[layout]
    if not isinstance(rules, PatienceRules):
        raise InputError(f"{layout} is dealt under PatienceRules, not Rules")
    if (rules.columns, rules.decks) != (own.columns, own.decks):
        raise InputError(f"{layout} is dealt to {own.columns} columns, with decks={own.decks}")
    start = PATIENCE_LAYOUTS[layout](cards, rules)
    require_position(rules, start)
    return start
