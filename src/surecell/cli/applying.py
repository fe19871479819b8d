"""Refusing a flag that does not apply to a game. One that only restates the game's own value is let by."""

from collections.abc import Mapping
from typing import Any

from surecell.base.errors import InputError
from surecell.game.patiences import PATIENCES
from surecell.game.play import AnyRules
from surecell.game.presets import name_of_rules
from surecell.notation.solutions.conventions import Conventions
from surecell.spec.patience import Foundations, PatienceRules
from surecell.spec.rules import Build

UNCOUNTED = "the bound on a win's length is proved only for FreeCell and its one-deck presets"
UNASKED = "no card goes home unasked there"
UNRATED = "hardness counts the cells of FreeCell and its one-deck presets"

# The flags that are only for FreeCell's rulebook, and why.
NOT_FOR_PATIENCES = {
    "--shortest": UNCOUNTED,
    "--forcing": "no move is proved safe there, so its certificates force none",
    "--hardness": UNRATED,
    "--hardness-evidence": UNRATED,
    "--autoplay": UNASKED,
    "--autoplay-at-start": UNASKED,
}


def require_flags_apply(rules: AnyRules, asked: Mapping[str, object]) -> None:
    """`asked` says of flags in NOT_FOR_PATIENCES whether they were given."""
    for flag, is_given in asked.items():
        if is_given and isinstance(rules, PatienceRules):
            raise InputError(f"{flag} does not apply to {name_of_rules(rules)}: {NOT_FOR_PATIENCES[flag]}")


def require_conventions_apply(rules: AnyRules, conventions: Conventions) -> None:
    from surecell.notation.boards.other_games import is_like_freecell  # The readers are slow to import.

    asked = {
        "--autoplay": conventions.autoplay not in (None, "none"),
        "--autoplay-at-start": conventions.autoplay_at_start,
    }
    if not is_like_freecell(rules):
        require_flags_apply(rules, asked)


def require_settings_apply(preset: str | None, changes: Mapping[str, Any]) -> None:
    """FreeCell's presets take every rule flag."""
    if preset is None or preset not in PATIENCES:
        return
    for setting, value in changes.items():
        if value != getattr(PATIENCES[preset], setting) and (why := fixed(PATIENCES[preset], setting, value)):
            flag = "--worry-back" if setting == "foundations" else f"--{setting.replace('_', '-')} {value}"
            raise InputError(f"{flag} does not apply to {preset}: {why}")


def fixed(own: PatienceRules, setting: str, value: object) -> str | None:
    """Why a patience cannot take this other value, or None if it can."""
    takes_whole_suits = own.foundations == Foundations.WHOLE_SUITS
    match setting:
        case "columns":
            return f"it is dealt to {own.columns} columns"
        case "decks":
            return f"it is dealt from {'one deck' if own.decks == 1 else 'two decks'}"
        case "cells" if not own.cells:
            return "it has no cells"
        case "sequence_move" if not own.cells:
            return "what moves together there does not depend on free space"
        case "foundations" if takes_whole_suits:
            return "its suits go home whole, and stay there"
        case "build" if takes_whole_suits and value == Build.ALTERNATE_COLOUR:
            return "a whole suit must be built before it goes home"
    return None
